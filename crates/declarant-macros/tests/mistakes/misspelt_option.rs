use declarant_macros::shape;

#[shape(seeled)]
pub struct View {}

fn main() {}
