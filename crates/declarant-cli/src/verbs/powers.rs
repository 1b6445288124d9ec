//! `declarant powers`.

use std::path::PathBuf;

use declarant_project::input::powers_at;
use declarant_project::{Purpose, report};

use crate::failure::{Outcome, Verdict};
use crate::input::FormatChoice;
use crate::out::{Out, Output};
use crate::session::Session;

#[derive(clap::Args)]
pub struct Args {
    /// A manifest, its folder, or `-`
    path: PathBuf,
    #[command(flatten)]
    format: FormatChoice,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    output: Output,
}

pub fn run(args: &Args, session: &Session, out: &mut Out) -> Outcome {
    let powers = powers_at(&args.path, &args.format.catalog(session, Purpose::Powers)?)?;
    match args.output {
        Output::Human => report::powers::human(out, &powers)?,
        Output::Json => out.json(&report::powers::to_json(&powers))?,
    }
    Ok(Verdict::Clear)
}
