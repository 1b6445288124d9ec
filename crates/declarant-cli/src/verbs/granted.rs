//! `declarant granted`.

use std::io::Write;

use declarant::Power;
use declarant_project::report::{count, powers};
use serde_json::json;

use crate::failure::{Outcome, Verdict};
use crate::input::EntryFlags;
use crate::out::{Out, Output};
use crate::session::Session;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    entry: EntryFlags,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    output: Output,
}

pub fn run(Args { entry, output }: &Args, session: &Session, out: &mut Out) -> Outcome {
    let granted = session.project(entry.options())?.granted(&entry.path, entry.name.as_deref())?;
    match output {
        Output::Human => {
            powers::list(out, &granted)?;
            writeln!(out, "{} may be used now", count(granted.len(), "power"))?;
        }
        Output::Json => out.json(&json!({ "granted": granted.iter().map(Power::key).collect::<Vec<_>>() }))?,
    }
    Ok(Verdict::Clear)
}
