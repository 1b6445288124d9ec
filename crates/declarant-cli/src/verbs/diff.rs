//! `declarant diff`.

use std::io::Write;
use std::path::{Path, PathBuf};

use declarant_project::Update;

use crate::consent::ApproveCommand;
use crate::failure::{Outcome, Verdict, note, note_ignored};
use crate::input::{FormatFlags, PolicyFlags};
use crate::out::Out;
use crate::render;
use crate::session::Session;

#[derive(clap::Args)]
pub struct Args {
    /// The old version; with --base, the present one
    #[arg(value_name = "OLD")]
    first: PathBuf,
    /// The new version; left out with --base
    #[arg(required_unless_present = "base", conflicts_with = "base")]
    new: Option<PathBuf>,
    /// Read the old version from this git revision; `REV...` is the merge base
    #[arg(long, value_name = "REV")]
    base: Option<String>,
    #[command(flatten)]
    format: FormatFlags,
    #[command(flatten)]
    policy: PolicyFlags,
    #[command(flatten)]
    reporting: Reporting,
}

/// The flags of every verb that reports as `diff` does.
#[derive(clap::Args)]
pub struct Reporting {
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    output: Output,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Output {
    /// For people
    #[default]
    Human,
    /// For programs
    Json,
    /// A comment for a pull request
    Markdown,
}

impl Reporting {
    /// `path` is the new version, and `approve` the command that approves it.
    pub fn report(&self, path: &Path, update: &Update, approve: ApproveCommand, out: &mut Out) -> Outcome {
        if update.is_partial {
            note("this is one page of a longer list: the other pages were not judged");
        }
        match self.output {
            Output::Human => {
                note_ignored(path, &update.diff.ignored);
                render::update::human(out, update)?;
                out.flush()?;
                let is_approvable = update.needs_approval() && update.denied.is_empty() && !update.is_partial;
                if let Some(fingerprint) = update.fingerprint.as_ref().filter(|_| is_approvable) {
                    approve.suggest(fingerprint);
                }
            }
            Output::Json => out.json(&update.to_json())?,
            Output::Markdown => out.write_all(render::markdown::update(update).as_bytes())?,
        }
        Ok(Verdict::clear_if(update.passes()))
    }
}

pub fn run(args: &Args, session: &Session, out: &mut Out) -> Outcome {
    let mut options = args.format.options();
    args.policy.add_to(&mut options);
    let path = args.new.as_ref().unwrap_or(&args.first);
    let mut approve = ApproveCommand::new(session.name, path, &options);
    let project = session.project(options)?;
    let update = match &args.new {
        Some(new) => project.diff(&args.first, new)?,
        None => project.diff_since(args.base.as_deref().unwrap_or_default(), &args.first)?,
    };
    if project.lock_path().is_err() {
        approve.add("--lock", "FILE");
    }
    if update.identity.is_none() && !project.catalog().is_assigned(path) {
        approve.add("--name", "NAME");
    }
    args.reporting.report(path, &update, approve, out)
}
