//! `declarant mcp`.

mod asking;
mod call;
mod config;
mod consent;
mod list;

use crate::failure::Outcome;
use crate::out::Out;
use crate::session::Session;

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Check a call's arguments against the tool's own schema; nothing is called
    Call(call::Args),
    /// Print all of a server's tools
    List(list::Args),
    /// Print all that a server tells a model: instructions, tools, prompts and resource templates
    Describe(list::Args),
    /// Start every server of a client's configuration, show how it is reached and what it says, and approve that
    Approve(config::ApproveArgs),
    /// Judge every server of a client's configuration; a new or changed command is not run
    Verify(config::Args),
}

impl Verb {
    pub fn run(self, session: &Session, out: &mut Out) -> Outcome {
        match self {
            Self::Call(args) => call::run(&args, out),
            Self::List(args) => list::list(&args, out),
            Self::Describe(args) => list::describe(&args, out),
            Self::Approve(args) => config::approve(&args, session, out),
            Self::Verify(args) => config::verify(&args, session, out),
        }
    }
}
