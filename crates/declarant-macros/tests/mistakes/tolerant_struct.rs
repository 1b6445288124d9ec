use declarant_macros::shape;

#[shape(tolerant)]
pub struct View {}

fn main() {}
