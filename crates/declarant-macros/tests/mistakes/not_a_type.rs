use declarant_macros::shape;

#[shape]
pub fn view() {}

fn main() {}
