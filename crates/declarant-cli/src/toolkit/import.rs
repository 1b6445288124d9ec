//! `declarant import`.

use std::io::Write;
use std::path::PathBuf;

use declarant_codegen::{Import, ImportOptions};
use declarant_project::input;
use declarant_project::report::json;

use crate::failure::{Failure, Outcome, Verdict, note};
use crate::out::{Out, Output};

#[derive(clap::Args)]
pub struct Args {
    /// A JSON Schema, from draft 4 to 2020-12
    schema: PathBuf,
    #[command(flatten)]
    options: ImportOptions,
    /// Rust source, or JSON with the source and what was not carried over
    #[arg(long, value_enum, default_value_t)]
    output: Output,
}

pub fn run(args: &Args, out: &mut Out) -> Outcome {
    let import = if input::is_stdin(&args.schema) {
        Import::from_json(input::read(&args.schema)?, &args.options)
    } else {
        Import::from_file(&args.schema, &args.options)
    };
    let import = import.map_err(|error| Failure::at(&args.schema, error))?;
    match args.output {
        Output::Human => {
            out.unguarded().write_all(import.source.as_bytes())?;
            import.losses.iter().for_each(note);
        }
        Output::Json => json::write(out.unguarded(), &import.to_json())?,
    }
    Ok(Verdict::clear_if(!import.losses.iter().any(|loss| loss.is_meaning)))
}
