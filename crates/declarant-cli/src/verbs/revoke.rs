//! `declarant revoke`.

use declarant_project::Purpose;
use serde_json::json;

use crate::failure::{Outcome, Verdict};
use crate::input::{FormatFlags, LockFlag};
use crate::out::{Out, Output};
use crate::render::approvals;
use crate::session::Session;

#[derive(clap::Args)]
pub struct Args {
    /// The entry's name
    name: String,
    #[command(flatten)]
    lock: LockFlag,
    /// Take back just this power [repeatable]
    #[arg(long, value_name = "KEY")]
    only: Vec<String>,
    #[command(flatten)]
    format: FormatFlags,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    output: Output,
}

pub fn run(args: &Args, session: &Session, out: &mut Out) -> Outcome {
    let mut options = args.format.options();
    options.lock.clone_from(&args.lock.lock);
    options.purpose = Purpose::Check;
    let project = session.project(options.clone()).or_else(|failure| {
        // Broken settings must not stand in the way of taking an approval back.
        options.ignores_settings = true;
        if options.lock.is_some() { session.project(options) } else { Err(failure) }
    })?;

    let left = project.revoke(&args.name, &args.only)?;
    match args.output {
        Output::Human => approvals::entry(out, project.lock_path()?, &args.name, &left)?,
        Output::Json => {
            let keys: Vec<&str> = left.iter().map(|power| power.key()).collect();
            out.json(&json!({ "name": args.name, "granted": keys }))?;
        }
    }
    Ok(Verdict::Clear)
}
