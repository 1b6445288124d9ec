use declarant::shape;

#[shape(open, sealed)]
pub struct View {}

#[shape(open)]
pub struct Slug(pub String);

fn main() {}
