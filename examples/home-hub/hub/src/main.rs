//! The hub's installer: it lets an add-on run only within what the household approved.

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use declarant::{Diff, Policy};
use declarant::fs::LockFile;

/// Install or update an add-on
#[derive(Parser)]
struct Install {
    /// The add-on's manifest
    manifest: PathBuf,
    /// Where approvals are kept
    #[arg(long, default_value = "approvals.lock")]
    lock: PathBuf,
    /// Approve every power that the add-on requires
    #[arg(long)]
    approve: bool,
    /// Grant this optional power too
    #[arg(long, value_name = "KEY")]
    grant: Vec<String>,
}

fn main() -> ExitCode {
    let options = Install::parse();
    install(&options).unwrap_or_else(|error| {
        eprintln!("cannot install {}: {error}", options.manifest.display());
        ExitCode::from(2)
    })
}

fn install(options: &Install) -> Result<ExitCode, Box<dyn Error>> {
    let parsed = hub::format().parse(declarant::fs::read(&options.manifest)?)?;
    let (id, powers) = (&parsed.value().id, parsed.powers());
    let file = LockFile::new(&options.lock);
    if options.approve {
        file.update(|lock| lock.approve(id, &powers))?;
    }
    if !options.grant.is_empty() {
        file.update(|lock| lock.approve_also(id, &powers, &options.grant))?;
    }

    let lock = file.read()?;
    let update = lock.verify(id, &powers);
    if update.needs_approval(Policy::default()) {
        println!("{id} is held back until you approve:");
        reasons(&update).for_each(|reason| println!("- {reason}"));
        return Ok(ExitCode::FAILURE);
    }
    println!("{id} is installed. It:");
    lock.granted(id, &powers, Policy::default()).iter().for_each(|power| println!("- {}", power.sentence()));
    Ok(ExitCode::SUCCESS)
}

fn reasons(update: &Diff) -> impl Iterator<Item = String> {
    let added = update.added.iter().filter(|added| added.needs_approval());
    let changed = update.changed.iter().filter(|changed| changed.needs_approval(Policy::default()));
    let lifted = update.lifted.iter().filter(|lifted| lifted.needs_approval());
    added
        .map(|added| format!("new: {}", added.power.sentence()))
        .chain(changed.map(|changed| format!("changed: {}", changed.power.sentence())))
        .chain(lifted.map(|lifted| format!("no longer promised: {}", lifted.restriction.sentence())))
}
