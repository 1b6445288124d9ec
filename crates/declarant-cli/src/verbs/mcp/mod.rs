//! `declarant mcp`.

mod call;
mod list;

use crate::failure::Outcome;
use crate::out::Out;

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Check a call's arguments against the tool's own schema; nothing is called
    Call(call::Args),
    /// Start a stdio server, and print all of its tools
    List(list::Args),
}

impl Verb {
    pub fn run(self, out: &mut Out) -> Outcome {
        match self {
            Self::Call(args) => call::run(&args, out),
            Self::List(args) => list::run(&args, out),
        }
    }
}
