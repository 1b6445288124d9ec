use declarant::shape;

#[shape]
pub fn view() {}

fn main() {}
