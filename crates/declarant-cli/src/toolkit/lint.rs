//! `declarant lint`.

use std::path::PathBuf;

use declarant::lint::LintOptions;
use declarant_project::{lint_schema, report};

use crate::failure::{Outcome, Verdict};
use crate::out::{Out, Output};

#[derive(clap::Args)]
pub struct Args {
    /// A JSON Schema with meanings, or `-`
    schema: PathBuf,
    /// Fail on a field that no meaning covers
    #[arg(long)]
    deny_unwatched: bool,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    output: Output,
}

pub fn run(args: &Args, out: &mut Out) -> Outcome {
    let mut options = LintOptions::default();
    options.denies_unwatched = args.deny_unwatched;
    let lint = lint_schema(&args.schema, options)?;
    match args.output {
        Output::Human => report::lint::human(out, &lint)?,
        Output::Json => out.json(&lint.to_json())?,
    }
    Ok(Verdict::clear_if(lint.passes()))
}
