//! `declarant compat`.

use std::io::Write;
use std::path::{Path, PathBuf};

use declarant::{Document, Shape, Syntax};
use declarant_compat::Compatibility;
use declarant_project::gather_files;
use declarant_project::input;

use crate::failure::{Failure, Outcome, Verdict};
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
    let compatibility = Compatibility::between(&open(&args.old_schema)?, &open(&args.new_schema)?);
    match args.output {
        Output::Human => write!(out, "{compatibility}")?,
        Output::Json => out.json(&compatibility.to_json())?,
    }
    Ok(Verdict::clear_if(!compatibility.is_breaking()))
}

fn open(path: &Path) -> Result<Shape, Failure> {
    let syntax = Syntax::of_path(path).unwrap_or(Syntax::Json);
    let root = Document::read(input::read(path)?, syntax).map_err(|report| Failure::invalid(path, report))?;
    Shape::from_files(&gather_files(root, path, declarant_fs::read_regular)).map_err(|error| Failure::at(path, error))
}
