//! `declarant schema`.

use std::io::Write;

use crate::failure::{Failure, Outcome, Verdict};
use crate::input::{format_named, format_names};
use crate::out::{Out, Output};

#[derive(clap::Args)]
pub struct Args {
    /// The format
    #[arg(long, value_name = "NAME", value_parser = format_names())]
    format: String,
    /// Either way, the schema is printed as it is published
    #[arg(long, value_enum, default_value_t)]
    output: Output,
}

pub fn run(args: &Args, out: &mut Out) -> Outcome {
    let schema = format_named(&args.format).and_then(|judge| judge.schema());
    let schema =
        schema.ok_or_else(|| Failure::new(format!("`{}` is rules about a folder, and has no schema", args.format)))?;
    out.write_all(schema.as_bytes())?;
    Ok(Verdict::Clear)
}
