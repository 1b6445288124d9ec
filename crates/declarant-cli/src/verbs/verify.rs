//! `declarant verify`.

use super::diff::Reporting;
use crate::consent::ApproveCommand;
use crate::failure::Outcome;
use crate::input::EntryFlags;
use crate::out::Out;
use crate::session::Session;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    entry: EntryFlags,
    #[command(flatten)]
    reporting: Reporting,
}

pub fn run(Args { entry, reporting }: &Args, session: &Session, out: &mut Out) -> Outcome {
    let options = entry.options();
    let mut approve = ApproveCommand::new(session.name, &entry.path, &options);
    if let Some(name) = &entry.name {
        approve.add("--name", name);
    }
    let update = session.project(options)?.verify(&entry.path, entry.name.as_deref())?;
    reporting.report(&entry.path, &update, approve, out)
}
