//! `declarant plan-marshall parse`.

use std::path::PathBuf;

use declarant_formats::plan_marshall::{Reply, params, params_at};

use super::flags::Output;
use declarant_project::input;

use crate::failure::Outcome;
use crate::out::Out;

#[derive(clap::Args)]
pub struct Args {
    /// A Markdown document, or `-`
    #[arg(long, value_name = "FILE")]
    path: PathBuf,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    output: Output,
}

pub fn run(args: &Args, out: &mut Out) -> Outcome {
    let found = if input::is_stdin(&args.path) { params(input::read(&args.path)?) } else { params_at(&args.path) };
    args.output.print(found.map(|params| Reply::of_params(&args.path.to_string_lossy(), &params)), out)
}
