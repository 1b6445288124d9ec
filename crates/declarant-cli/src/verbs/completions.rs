//! `declarant completions`.

use std::io::Write;

use clap_complete::Shell;

use crate::failure::{Outcome, Verdict};
use crate::out::{Out, Output};
use crate::session::Session;

#[derive(clap::Args)]
pub struct Args {
    /// The shell
    shell: Shell,
    /// How to print the script
    #[arg(long, value_enum, default_value_t)]
    output: Output,
}

pub fn run(args: &Args, session: &Session, out: &mut Out) -> Outcome {
    // The generator panics when a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut session.command(), session.name, &mut script);
    match args.output {
        Output::Human => out.write_all(&script)?,
        Output::Json => out.json(&serde_json::json!({ "script": String::from_utf8_lossy(&script) }))?,
    }
    Ok(Verdict::Clear)
}
