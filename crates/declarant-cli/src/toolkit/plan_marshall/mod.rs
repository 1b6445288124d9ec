//! `declarant plan-marshall`. These verbs keep the habits of the host's scripts: TOON, and status 1 for a bad document.

mod flags;
mod implementors;
mod parse;
mod resolve;

use crate::failure::Outcome;
use crate::out::Out;

#[derive(clap::Subcommand)]
pub enum Verb {
    /// List the documents that fill an extension point
    Implementors(implementors::Args),
    /// List the parameters in a document's `configurable:` block
    Parse(parse::Args),
    /// Print a step's parameters with their defaults
    Resolve(resolve::Args),
}

impl Verb {
    pub fn run(self, out: &mut Out) -> Outcome {
        match self {
            Self::Implementors(args) => implementors::run(&args, out),
            Self::Parse(args) => parse::run(&args, out),
            Self::Resolve(args) => resolve::run(&args, out),
        }
    }
}
