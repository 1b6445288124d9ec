//! `declarant plan-marshall resolve`.

use declarant_formats::plan_marshall::{Reply, resolve};

use super::flags::{Output, Root};
use crate::failure::Outcome;
use crate::out::Out;

#[derive(clap::Args)]
pub struct Args {
    /// `default:NAME`, `project:FOLDER`, or a built-in step's bare name
    #[arg(long, value_name = "STEP")]
    step_id: String,
    #[command(flatten)]
    root: Root,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    output: Output,
}

pub fn run(args: &Args, out: &mut Out) -> Outcome {
    let found = resolve(args.root.open()?, &args.step_id);
    args.output.print(found.map(|params| Reply::of_defaults(&args.step_id, &params)), out)
}
