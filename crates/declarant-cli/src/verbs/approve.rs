//! `declarant approve`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use declarant::text::visible;
use declarant::{Power, Powers};
use declarant_fs::LockFile;
use declarant_project::Purpose;
use declarant_project::input::powers_at;
use serde_json::json;

use crate::failure::{Failure, Outcome, Verdict};
use crate::input::FormatChoice;
use crate::out::{Out, Output};
use crate::render::{self, count};
use crate::session::Session;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    subject: Subject,
    /// Grant just this power; an optional one is granted only so [repeatable]
    #[arg(long, value_name = "KEY")]
    only: Vec<String>,
    /// With --only, keep everything that was granted before
    #[arg(long, requires = "only")]
    keep: bool,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    output: Output,
}

/// A manifest and its entry in a lock.
#[derive(clap::Args)]
pub struct Subject {
    /// A manifest, its folder, or `-`
    path: PathBuf,
    /// The lock file
    #[arg(long, value_name = "FILE")]
    pub lock: PathBuf,
    /// The entry's name [default: the manifest's identity]
    #[arg(long, value_parser = clap::builder::NonEmptyStringValueParser::new())]
    name: Option<String>,
    #[command(flatten)]
    format: FormatChoice,
}

impl Subject {
    /// The entry's name, and what the manifest asks for.
    pub fn read(&self, session: &Session) -> Result<(String, Powers), Failure> {
        let powers = powers_at(&self.path, &self.format.catalog(session, Purpose::Powers)?)?;
        let name = self.name.as_deref().or(powers.identity()).map(str::to_owned);
        let nameless = || Failure::at(&self.path, "this has no identity to keep approvals under; give --name");
        Ok((name.ok_or_else(nameless)?, powers))
    }
}

pub fn run(args: &Args, session: &Session, out: &mut Out) -> Outcome {
    let (name, requested) = args.subject.read(session)?;
    let granted = LockFile::new(&args.subject.lock).update(|lock| {
        match (&args.only[..], args.keep) {
            ([], _) => lock.approve(&name, &requested),
            (keys, false) => lock.approve_only(&name, &requested, keys),
            (keys, true) => lock.approve_also(&name, &requested, keys),
        }?;
        Ok(lock.approved(&name).to_vec())
    });
    let granted = granted.map_err(|error| Failure::at(&args.subject.lock, error))?;
    report_entry(out, args.output, &args.subject.lock, &name, &granted)
}

/// Prints what an entry now holds.
pub fn report_entry(out: &mut Out, output: Output, lock: &Path, name: &str, granted: &[Arc<Power>]) -> Outcome {
    match output {
        Output::Json => {
            out.json(&json!({ "name": name, "granted": granted.iter().map(|power| power.key()).collect::<Vec<_>>() }))?
        }
        Output::Human => {
            writeln!(out, "{} now grants {} to {}", render::path(lock), count(granted.len(), "power"), visible(name))?;
            render::powers::list(out, granted.iter().map(Arc::as_ref))?;
        }
    }
    Ok(Verdict::Clear)
}
