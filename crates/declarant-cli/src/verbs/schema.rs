//! `declarant schema`.

use std::io::Write;

use crate::failure::{Failure, Outcome, Verdict};
use crate::out::{Out, Output};
use crate::session::Session;

#[derive(clap::Args)]
pub struct Args {
    /// The format; it may be left out if there is only one
    #[arg(long, value_name = "NAME")]
    format: Option<String>,
    /// Either way, the schema is printed as it is published
    #[arg(long, value_enum, default_value_t)]
    output: Output,
}

pub fn run(args: &Args, session: &Session, out: &mut Out) -> Outcome {
    let format = match (&args.format, session.catalog.formats()) {
        (Some(name), _) => session.format_named(name),
        (None, [only]) => Some(only),
        (None, _) => None,
    };
    let format = format.ok_or_else(|| Failure::new("give --format NAME; --help lists the names"))?;
    let schema = format.schema().ok_or_else(|| Failure::new(format!("`{}` has no schema", format.name())))?;
    out.write_all(schema.as_bytes())?;
    Ok(Verdict::Clear)
}
