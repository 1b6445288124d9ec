//! `declarant allows`.

use std::io::Write;

use declarant_project::report::style;
use serde_json::json;

use crate::failure::{Failure, Outcome, Verdict};
use crate::input::EntryFlags;
use crate::out::{Out, Output};
use crate::session::Session;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    entry: EntryFlags,
    /// The family of powers that the request needs
    family: String,
    /// A value for each hole of the family's key, in order; JSON where the hole is no text
    #[arg(value_name = "VALUE")]
    request: Vec<String>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    output: Output,
}

pub fn run(Args { entry, family, request, output }: &Args, session: &Session, out: &mut Out) -> Outcome {
    let gate = session.project(entry.options())?.gate(&entry.path, entry.name.as_deref(), family)?;
    let is_allowed = gate.allows_texts(request).map_err(|error| Failure::new(error).with_code("wrong-usage"))?;
    match output {
        Output::Human => {
            writeln!(out, "{}", if is_allowed { style::good("Allowed") } else { style::bad("Not allowed") })?
        }
        Output::Json => out.json(&json!({ "allowed": is_allowed }))?,
    }
    Ok(Verdict::clear_if(is_allowed))
}
