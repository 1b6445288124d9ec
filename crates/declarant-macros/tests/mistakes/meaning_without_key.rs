use declarant_macros::shape;

#[shape]
pub struct Slug(#[meaning(cosmetic)] pub String);

fn main() {}
