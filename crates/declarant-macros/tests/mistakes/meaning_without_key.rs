use declarant::shape;

#[shape]
pub struct Slug(#[meaning(cosmetic)] pub String);

fn main() {}
