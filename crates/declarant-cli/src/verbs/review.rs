//! `declarant review`.

use std::io::Write;
use std::path::PathBuf;

use declarant_project::{Catalog, REVIEW_CODES, Review};

use crate::consent::ApproveCommand;
use crate::failure::{Failure, Outcome, Verdict};
use crate::input::{FormatFlags, GitSearchFlags, LockFlag, PolicyFlags};
use crate::out::Out;
use crate::render;
use crate::session::Session;

#[derive(clap::Args)]
pub struct Args {
    /// Folders to search, or manifests
    #[arg(default_value = ".", value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Judge against this git revision, whose declarant.toml and schemas judge too; `REV...` is the merge base
    #[arg(long, value_name = "REV", conflicts_with = "lock")]
    base: Option<String>,
    #[command(flatten)]
    lock: LockFlag,
    #[command(flatten)]
    format: FormatFlags,
    #[command(flatten)]
    policy: PolicyFlags,
    #[command(flatten)]
    search: GitSearchFlags,
    #[command(flatten)]
    reporting: Reporting,
}

/// The flags of every verb that reports as `review` does.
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
    /// GitHub Actions annotations
    Github,
    /// SARIF 2.1.0
    Sarif,
}

impl Reporting {
    pub fn is_for_people(&self) -> bool {
        matches!(self.output, Output::Human)
    }

    pub fn report(&self, review: &Review, catalog: &Catalog<'_>, out: &mut Out) -> Outcome {
        match self.output {
            Output::Human => render::review::human(out, review)?,
            Output::Json => out.json(&render::review::to_json(review))?,
            Output::Markdown => out.write_all(render::markdown::review(review).as_bytes())?,
            Output::Github => render::github::files(out, &review.to_files(catalog))?,
            Output::Sarif => {
                render::sarif::files(out, &review.to_files(catalog), &[REVIEW_CODES, &catalog.codes()].concat())?;
            }
        }
        Ok(Verdict::clear_if(review.passes()))
    }
}

pub fn run(args: &Args, session: &Session, out: &mut Out) -> Outcome {
    let mut options = args.format.options();
    options.lock.clone_from(&args.lock.lock);
    args.policy.add_to(&mut options);
    options.walk = args.search.walk();
    options.wants_fingerprint = matches!(args.reporting.output, Output::Json);
    let mut approve = ApproveCommand::new(session.name, &args.paths[0], &options);
    let project = session.project(options)?;
    let review = match &args.base {
        Some(revision) => project.review_since(revision, &args.paths)?,
        None if project.lock_path().is_ok() => project.review_against_lock(&args.paths)?,
        None => return Err(Failure::new("give --base REV or --lock FILE, or set `lock` in declarant.toml")),
    };
    let verdict = args.reporting.report(&review, project.catalog(), out)?;

    // `approve --all` takes one folder, and refuses a denied power.
    let is_approvable = args.paths.len() == 1 && review.extensions.iter().all(|one| one.update.denied.is_empty());
    let is_worth_suggesting = args.reporting.is_for_people() && review.needs_approval() && is_approvable;
    if let Some(fingerprint) = review.fingerprint.as_ref().filter(|_| is_worth_suggesting) {
        out.flush()?;
        approve.add_switch("--all", true);
        approve.add_switch("--no-ignore", args.search.folders.no_ignore);
        approve.add_switch("--tracked", args.search.tracked);
        if project.lock_path().is_err() {
            approve.add("--lock", "FILE");
        }
        approve.suggest(fingerprint);
    }
    Ok(verdict)
}
