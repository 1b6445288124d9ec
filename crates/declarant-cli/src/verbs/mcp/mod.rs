//! `declarant mcp`.

mod asking;
mod call;
mod list;

use crate::failure::Outcome;
use crate::out::Out;

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Check a call's arguments against the tool's own schema; nothing is called
    Call(call::Args),
    /// Print all of a server's tools
    List(list::Args),
    /// Print all that a server tells a model: instructions, tools, prompts and resource templates
    Describe(list::Args),
}

impl Verb {
    pub fn run(self, out: &mut Out) -> Outcome {
        match self {
            Self::Call(args) => call::run(&args, out),
            Self::List(args) => list::list(&args, out),
            Self::Describe(args) => list::describe(&args, out),
        }
    }
}
