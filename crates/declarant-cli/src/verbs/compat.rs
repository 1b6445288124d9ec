//! `declarant compat`.

use std::io::Write;
use std::path::{Path, PathBuf};

use declarant::{Document, Shape};
use declarant_compat::Compatibility;
use declarant_jsonschema::{ForeignSchema, ProblemKind};

use crate::failure::{Failure, Outcome, Verdict};
use crate::input;
use crate::out::{Out, Output};

#[derive(clap::Args)]
pub struct Args {
    /// The schema that manifests were written for
    old_schema: PathBuf,
    /// The schema that is to replace it
    new_schema: PathBuf,
    /// How to print the changes
    #[arg(long, value_enum, default_value_t)]
    output: Output,
}

pub fn run(args: &Args, out: &mut Out) -> Outcome {
    if input::is_stdin(&args.old_schema) && input::is_stdin(&args.new_schema) {
        return Err(Failure::new("only one of the two schemas can come from standard input"));
    }
    let compatibility = Compatibility::between_schemas(&open(&args.old_schema)?, &open(&args.new_schema)?);
    match args.output {
        Output::Human => write!(out, "{compatibility}")?,
        Output::Json => out.json(&compatibility.to_json())?,
    }
    Ok(Verdict::clear_if(!compatibility.is_breaking()))
}

/// A schema that is only beyond a Shape gets a verdict; one that is no schema does not.
fn open(path: &Path) -> Result<Document, Failure> {
    let bytes = input::read(path)?;
    let document = Document::from_json(&bytes).map_err(|report| Failure::invalid(path, report))?;
    if Shape::from_schema(&bytes).is_err()
        && let Err(problem) = ForeignSchema::compile(&document.root().to_value())
        && problem.kind == ProblemKind::Invalid
    {
        return Err(Failure::at(path, problem));
    }
    Ok(document)
}
