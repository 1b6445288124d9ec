//! `declarant approvals`.

use std::path::PathBuf;

use declarant::text::quoted;

use crate::failure::{Outcome, Verdict, note};
use crate::input::{FormatFlags, LockFlag, SearchFlags};
use crate::out::{Out, Output};
use crate::render::approvals;
use crate::session::Session;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    lock: LockFlag,
    /// First drop the entries whose manifests were under these folders and are gone
    #[arg(long, value_name = "PATH", num_args = 1..)]
    prune: Vec<PathBuf>,
    #[command(flatten)]
    format: FormatFlags,
    #[command(flatten)]
    search: SearchFlags,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    output: Output,
}

pub fn run(args: &Args, session: &Session, out: &mut Out) -> Outcome {
    let mut options = args.format.options();
    options.lock.clone_from(&args.lock.lock);
    options.walk = args.search.walk();
    let project = session.project(options)?;

    let dropped = if args.prune.is_empty() { Vec::new() } else { project.prune(&args.prune)? };
    let lock = project.read_lock()?;
    if !project.lock_path()?.exists() {
        note(format!("there is no {}, so nothing is approved", project.lock_path()?.display()));
    }
    match args.output {
        Output::Human => {
            for name in &dropped {
                note(format!("dropped {}, whose manifest is gone", quoted(name)));
            }
            approvals::lock(out, &lock)?;
        }
        Output::Json => out.json(&approvals::lock_to_json(&lock, &dropped))?,
    }
    Ok(Verdict::Clear)
}
