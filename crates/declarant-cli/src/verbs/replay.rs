//! `declarant replay`.

use std::path::PathBuf;

use declarant_project::{Progress, Project, report};
use indicatif::{ProgressBar, ProgressStyle};

use crate::failure::{Failure, Outcome, Verdict, note};
use crate::input::{FailOnFlag, FormatFlags};
use crate::out::{Out, Output};
use crate::session::Session;

#[derive(clap::Args)]
pub struct Args {
    /// Folders or manifests in a git work tree
    #[arg(default_value = ".", value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    format: FormatFlags,
    #[command(flatten)]
    fail_on: FailOnFlag,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    output: Output,
}

pub fn run(args: &Args, session: &Session, out: &mut Out) -> Outcome {
    let mut options = args.format.options();
    args.fail_on.add_to(&mut options);
    // It is drawn only on a terminal.
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}").map_err(Failure::new)?;
    let bar = ProgressBar::no_length().with_style(style);
    let note_above_bar = |text: &str| bar.suspend(|| note(text));
    let project = Project::open(&session.catalog, options, &note_above_bar)?;
    let replay = project.replay(&args.paths, &|Progress { unit, done, total, .. }| {
        if bar.message() != unit {
            bar.set_length(total as u64);
            bar.set_message(unit);
        }
        bar.set_position(done as u64);
    });
    bar.finish_and_clear();
    match args.output {
        Output::Human => report::replay::human(out, &replay?)?,
        Output::Json => out.json(&replay?.to_json())?,
    }
    Ok(Verdict::Clear)
}
