//! `declarant diff`.

use std::io::Write;
use std::path::{Path, PathBuf};

use declarant::text::quoted;
use declarant::{Diff, Policy, Powers};
use declarant_formats::Formats;
use declarant_fs::OldVersion;
use serde_json::json;

use crate::failure::{Failure, Outcome, Verdict, note};
use crate::input::{FormatChoice, Input, is_stdin};
use crate::out::Out;
use crate::render;

#[derive(clap::Args)]
#[command(override_usage = "declarant diff [OPTIONS] <OLD> <NEW>\n       declarant diff [OPTIONS] --base <REV> <PATH>")]
pub struct Args {
    /// The old version; with --base, the present one
    #[arg(value_name = "OLD")]
    first: PathBuf,
    /// The new version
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
    pub fn report(&self, diff: &Diff, old_identity: Option<&str>, requested: &Powers, out: &mut Out) -> Outcome {
        let renaming = old_identity.zip(requested.identity()).filter(|(old, new)| old != new);
        if let Some((old, new)) = renaming {
            note(format!(
                "the identity changes from {} to {}, and approvals do not carry over",
                quoted(old),
                quoted(new)
            ));
        }
        if requested.is_partial() {
            note("this is one page of a longer list: the other pages were not judged");
        }
        let policy = match self.fail_on {
            FailOn::Added => Policy::Added,
            FailOn::Changed => Policy::Changed,
        };
        match self.output {
            Output::Human => render::diff::human(out, diff, policy)?,
            Output::Json => {
                let mut record = diff.to_json(policy);
                record["identity_change"] = renaming.map(|(old, new)| json!({ "old": old, "new": new })).into();
                out.json(&record)?;
            }
            Output::Markdown => out.write_all(render::markdown::comment(diff, renaming, policy).as_bytes())?,
        }
        Ok(Verdict::clear_if(!diff.needs_approval(policy)))
    }
}

pub fn run(args: &Args, out: &mut Out) -> Outcome {
    let formats = args.format.formats_with_powers()?;
    let (old, new) = match &args.new {
        Some(new) => two_paths(&args.first, new, &formats).map(|(old, new)| (Some(old), new))?,
        None => against_revision(args.base.as_deref().unwrap_or_default(), &args.first, &formats)?,
    };
    args.review.report(&declarant::diff(old.as_ref(), &new), old.as_ref().and_then(Powers::identity), &new, out)
}

fn two_paths(old: &Path, new: &Path, formats: &Formats<'_>) -> Result<(Powers, Powers), Failure> {
    if is_stdin(old) && is_stdin(new) {
        return Err(Failure::new("standard input can be only one of the two versions"));
    }
    let (old, new) = (Input::open(old, formats)?, Input::open(new, formats)?);
    let judge = match (old.format(formats), new.format(formats)) {
        (Ok(old), Ok(new)) if old.name() != new.name() => {
            return Err(Failure::new(format!("the old version is `{}` and the new one `{}`", old.name(), new.name())));
        }
        (Ok(judge), _) => judge,
        (Err(_), judge) => judge?,
    };
    if judge.keys_hold_the_path() {
        let path = if is_stdin(new.path()) { old.path() } else { new.path() };
        return Ok((old.powers_as(path, judge)?, new.powers_as(path, judge)?));
    }
    Ok((old.powers(judge)?, new.powers(judge)?))
}

fn against_revision(revision: &str, path: &Path, formats: &Formats<'_>) -> Result<(Option<Powers>, Powers), Failure> {
    if is_stdin(path) {
        return Err(Failure::new("--base needs a path in a git work tree, not standard input"));
    }
    let new = Input::open(path, formats)?;
    let judge = new.format(formats)?;
    let requested = new.powers(judge)?;
    let Some(copy) = OldVersion::at(revision, new.path()).map_err(|error| Failure::at(path, error))? else {
        note(format!("{} is not in {revision}, so this is a first install", new.path().display()));
        return Ok((None, requested));
    };
    let old = Input::open(copy.path(), formats).and_then(|old| old.powers(judge));
    let shown = PathBuf::from(format!("{revision}:{}", new.path().display()));
    Ok((Some(old.map_err(|failure| failure.renaming(copy.path(), &shown))?), requested))
}
