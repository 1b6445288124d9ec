//! `declarant powers`.

use std::path::PathBuf;

use declarant_project::report;

use crate::failure::{Outcome, Verdict, note_ignored};
use crate::input::{DenyFlag, FormatFlags};
use crate::out::{Out, Output};
use crate::session::Session;

#[derive(clap::Args)]
pub struct Args {
    /// A manifest, its folder, or `-`
    path: PathBuf,
    #[command(flatten)]
    format: FormatFlags,
    #[command(flatten)]
    denied: DenyFlag,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    output: Output,
}

pub fn run(args: &Args, session: &Session, out: &mut Out) -> Outcome {
    let mut options = args.format.options();
    options.policy.deny.clone_from(&args.denied.deny);
    let project = session.project(options)?;
    let mut powers = project.powers(&args.path)?;
    let policy = project.policy_for(&args.path)?;
    policy.apply(&mut powers);
    let denied = policy.denied(&powers);
    match args.output {
        Output::Human => {
            note_ignored(&args.path, powers.ignored());
            report::powers::human(out, &powers, &denied)?;
        }
        Output::Json => out.json(&policy.list(&powers))?,
    }
    Ok(Verdict::clear_if(denied.is_empty()))
}
