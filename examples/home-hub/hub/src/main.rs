//! The hub's installer: it lets an add-on run only within what the household approved.

mod approvals;

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use declarant::Policy;
use rusqlite::{Connection, TransactionBehavior};

/// Install or update an add-on
#[derive(Parser)]
struct Install {
    /// The add-on's manifest
    manifest: PathBuf,
    /// Where approvals are kept
    #[arg(long, default_value = "hub.sqlite")]
    database: PathBuf,
    /// Approve what the preview with this fingerprint showed
    #[arg(long, value_name = "FINGERPRINT")]
    approve: Option<String>,
    /// Say no, and run it within what was approved before
    #[arg(long, conflicts_with = "approve")]
    decline: bool,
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
    let mut database = Connection::open(&options.database)?;
    let transaction = database.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let mut lock = approvals::read(&transaction, id)?;
    if let Some(shown) = &options.approve {
        lock.approve_expecting(id, &powers, shown)?;
    }
    if !options.grant.is_empty() {
        lock.approve_also(id, &powers, &options.grant)?;
    }
    approvals::write(&transaction, id, &lock)?;
    transaction.commit()?;

    let reasons = lock.verify(id, &powers).reasons(Policy::default());
    if !reasons.is_empty() && !options.decline {
        println!("{id} is held back. Add --decline, or --approve {}", powers.fingerprint());
        reasons.iter().for_each(|reason| println!("- {}", reason.sentence));
        return Ok(ExitCode::FAILURE);
    }
    println!("{id} is installed. It:");
    lock.granted(id, &powers, Policy::default()).iter().for_each(|power| println!("- {}", power.sentence()));
    Ok(ExitCode::SUCCESS)
}
