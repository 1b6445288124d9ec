// Warnings are errors here only so that this one is recorded.
#![deny(deprecated)]

use declarant::shape;

#[shape(missing_docs = "warn")]
pub struct Plugin {
    pub name: String,
}

fn main() {}
