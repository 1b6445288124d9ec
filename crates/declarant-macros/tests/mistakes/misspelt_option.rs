use declarant::shape;

#[shape(seeled)]
pub struct View {}

fn main() {}
