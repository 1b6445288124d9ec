//! `declarant diff`.

use std::io::Write;
use std::path::PathBuf;

use declarant::Policy;
use declarant::text::quoted;
use declarant_project::{OperatorPolicy, Purpose, Update};

use crate::failure::{Outcome, Verdict, note};
use crate::input::FormatChoice;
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
    /// Read the old version from this git revision
    #[arg(long, value_name = "REV")]
    base: Option<String>,
    #[command(flatten)]
    format: FormatChoice,
    #[command(flatten)]
    review: Review,
}

/// The flags of every verb that reports as `diff` does.
#[derive(clap::Args)]
pub struct Review {
    /// What needs approval
    #[arg(long, value_enum, default_value_t)]
    fail_on: FailOn,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    output: Output,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum FailOn {
    /// An uncovered power, a change to a pinned one, or a lost restriction
    #[default]
    Added,
    /// Also a change to any power's details
    Changed,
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

impl Review {
    pub fn policy(&self) -> OperatorPolicy {
        let mut policy = OperatorPolicy::default();
        policy.fail_on = match self.fail_on {
            FailOn::Added => Policy::Added,
            FailOn::Changed => Policy::Changed,
        };
        policy
    }

    pub fn report(&self, update: &Update, out: &mut Out) -> Outcome {
        if let Some((old, new)) = &update.identity_change {
            let (old, new) = (quoted(old), quoted(new));
            note(format!("the identity changes from {old} to {new}, and approvals do not carry over"));
        }
        if update.is_partial {
            note("this is one page of a longer list: the other pages were not judged");
        }
        match self.output {
            Output::Human => render::update::human(out, update)?,
            Output::Json => out.json(&update.to_json())?,
            Output::Markdown => out.write_all(render::markdown::update(update).as_bytes())?,
        }
        Ok(Verdict::clear_if(!update.needs_approval()))
    }
}

pub fn run(args: &Args, session: &Session, out: &mut Out) -> Outcome {
    let (catalog, policy) = (args.format.catalog(session, Purpose::Powers)?, args.review.policy());
    let update = match &args.new {
        Some(new) => Update::between_paths(&args.first, new, &catalog, &policy)?,
        None => {
            let revision = args.base.as_deref().unwrap_or_default();
            Update::since_revision(revision, &args.first, &catalog, &policy, &|text| note(text))?
        }
    };
    args.review.report(&update, out)
}
