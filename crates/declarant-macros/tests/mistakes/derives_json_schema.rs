use declarant::shape;

#[shape]
#[derive(Debug, schemars::JsonSchema)]
pub struct Plugin {}

fn main() {}
