use declarant::shape;

#[shape]
pub struct Range(pub u16, pub u16);

fn main() {}
