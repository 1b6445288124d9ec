//! `declarant verify`.

use std::path::PathBuf;

use clap::builder::NonEmptyStringValueParser;

use super::diff::Reporting;
use crate::failure::Outcome;
use crate::input::{FormatFlags, LockFlag, PolicyFlags};
use crate::out::Out;
use crate::session::Session;

#[derive(clap::Args)]
pub struct Args {
    /// A manifest, its folder, or `-`
    path: PathBuf,
    #[command(flatten)]
    lock: LockFlag,
    /// The entry's name [default: the manifest's identity]
    #[arg(long, value_parser = NonEmptyStringValueParser::new())]
    name: Option<String>,
    #[command(flatten)]
    format: FormatFlags,
    #[command(flatten)]
    policy: PolicyFlags,
    #[command(flatten)]
    reporting: Reporting,
}

pub fn run(args: &Args, session: &Session, out: &mut Out) -> Outcome {
    let mut options = args.format.options();
    options.lock.clone_from(&args.lock.lock);
    args.policy.add_to(&mut options);
    let update = session.project(options)?.verify(&args.path, args.name.as_deref())?;
    args.reporting.report(&args.path, &update, out)
}
