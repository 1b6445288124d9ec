//! A host that lets a plugin run only within what the owner approved.

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use declarant::Policy;
use declarant::fs::LockFile;

/// Load a plugin
#[derive(Parser)]
struct Load {
    /// The plugin's manifest
    manifest: PathBuf,
    /// Approve what was shown beside this fingerprint
    #[arg(long, value_name = "FINGERPRINT")]
    approve: Option<String>,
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
    if let Some(shown) = &options.approve {
        approvals.update(|lock| lock.approve_expecting(name, &powers, shown))?;
    }

    let lock = approvals.read()?;
    let reasons = lock.verify(name, &powers).reasons(Policy::default());
    if !reasons.is_empty() {
        println!("{name} is refused until you approve:");
        reasons.iter().for_each(|reason| println!("- {}", reason.sentence));
        println!("To approve, add --approve {}", powers.fingerprint());
        return Ok(ExitCode::FAILURE);
    }
    println!("{name} runs. It:");
    lock.granted(name, &powers, Policy::default()).iter().for_each(|power| println!("- {}", power.sentence()));
    Ok(ExitCode::SUCCESS)
}
