use declarant::shape;

#[shape(tolerant)]
pub struct View {}

fn main() {}
