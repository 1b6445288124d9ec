use declarant::shape;

#[shape]
#[rule(must(code = "a", message = "a"))]
#[rule(must("left ==", code = "b", message = "b"))]
pub struct Plugin {}

fn main() {}
