//! `declarant revoke`.

use std::path::PathBuf;

use declarant_fs::LockFile;

use crate::failure::{Failure, Outcome};
use crate::out::{Out, Output};

#[derive(clap::Args)]
pub struct Args {
    /// The entry's name
    name: String,
    /// The lock file
    #[arg(long, value_name = "FILE")]
    lock: PathBuf,
    /// Take back just this power [repeatable]
    #[arg(long, value_name = "KEY")]
    only: Vec<String>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    output: Output,
}

pub fn run(args: &Args, out: &mut Out) -> Outcome {
    let left = LockFile::new(&args.lock).update(|lock| {
        if args.only.is_empty() { lock.revoke(&args.name) } else { lock.revoke_only(&args.name, &args.only) }?;
        Ok(lock.approved(&args.name).to_vec())
    });
    let left = left.map_err(|error| Failure::at(&args.lock, error))?;
    super::approve::report_entry(out, args.output, &args.lock, &args.name, &left)
}
