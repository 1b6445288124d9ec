//! A host that lets a plugin run only within what the owner approved.

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use declarant::{Diff, Policy};
use declarant::fs::LockFile;

/// Load a plugin
#[derive(Parser)]
struct Load {
    /// The plugin's manifest
    manifest: PathBuf,
    /// Approve every power that it requires
    #[arg(long)]
    approve: bool,
}

fn main() -> ExitCode {
    let options = Load::parse();
    load(&options).unwrap_or_else(|error| {
        eprintln!("cannot load {}: {error}", options.manifest.display());
        ExitCode::from(2)
    })
}

fn load(options: &Load) -> Result<ExitCode, Box<dyn Error>> {
    let parsed = host::format().parse(declarant::fs::read(&options.manifest)?)?;
    let (name, powers) = (&parsed.value().name, parsed.powers());
    let approvals = LockFile::new("approvals.lock");
    if options.approve {
        approvals.update(|lock| lock.approve(name, &powers))?;
    }

    let lock = approvals.read()?;
    let update = lock.verify(name, &powers);
    if update.needs_approval(Policy::default()) {
        println!("{name} is refused until you approve that it:");
        reasons(&update).for_each(|reason| println!("- {reason}"));
        return Ok(ExitCode::FAILURE);
    }
    println!("{name} runs. It:");
    lock.granted(name, &powers, Policy::default()).iter().for_each(|power| println!("- {}", power.sentence()));
    Ok(ExitCode::SUCCESS)
}

fn reasons(update: &Diff) -> impl Iterator<Item = String> {
    let added = update.added.iter().filter(|added| added.needs_approval());
    let changed = update.changed.iter().filter(|changed| changed.needs_approval(Policy::default()));
    let lifted = update.lifted.iter().filter(|lifted| lifted.needs_approval());
    added
        .map(|added| added.power.sentence().to_owned())
        .chain(changed.map(|changed| format!("{}, on other terms", changed.power.sentence())))
        .chain(lifted.map(|lifted| format!("drops its promise: {}", lifted.restriction.sentence())))
}
