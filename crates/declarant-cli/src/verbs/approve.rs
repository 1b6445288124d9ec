//! `declarant approve`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use clap::builder::NonEmptyStringValueParser;
use declarant::Power;
use declarant_project::{Approval, Grant};
use serde_json::{Value, json};

use crate::failure::{Outcome, Verdict, note_ignored};
use crate::input::{FormatFlags, GrantFlags, LockFlag, SearchFlags};
use crate::out::{Out, Output};
use crate::render::approvals;
use crate::session::Session;

#[derive(clap::Args)]
pub struct Args {
    /// A manifest, its folder, or `-`; with --all, the folder to search [default there: .]
    #[arg(required_unless_present = "all")]
    path: Option<PathBuf>,
    #[command(flatten)]
    lock: LockFlag,
    /// Approve every manifest under the folder, in one write
    #[arg(long, conflicts_with_all = ["name", "only"])]
    all: bool,
    /// The entry's name [default: the manifest's identity]
    #[arg(long, value_parser = NonEmptyStringValueParser::new())]
    name: Option<String>,
    /// Grant just this power; an optional one is granted only so [repeatable]
    #[arg(long, value_name = "KEY")]
    only: Vec<String>,
    /// With --only, keep everything that was granted before
    #[arg(long, requires = "only")]
    keep: bool,
    /// Approve although this `x-check` rule, which is the host's code, was not run [repeatable]
    #[arg(long, value_name = "NAME")]
    skip_rule: Vec<String>,
    #[command(flatten)]
    format: FormatFlags,
    #[command(flatten)]
    policy: GrantFlags,
    #[command(flatten)]
    search: SearchFlags,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    output: Output,
}

pub fn run(args: &Args, session: &Session, out: &mut Out) -> Outcome {
    let mut options = args.format.options();
    options.lock.clone_from(&args.lock.lock);
    options.policy = args.policy.policy();
    options.excused_rules.clone_from(&args.skip_rule);
    options.walk = args.search.walk();
    let project = session.project(options)?;

    let path = args.path.clone().unwrap_or_else(|| ".".into());
    let grant = match (args.only.as_slice(), args.keep) {
        ([], _) => Grant::Required,
        (keys, false) => Grant::Only(keys),
        (keys, true) => Grant::Also(keys),
    };
    let made = if args.all {
        project.approve_all(&[path])?
    } else {
        vec![project.approve(&path, args.name.as_deref(), grant)?]
    };

    match args.output {
        Output::Human => {
            for approval in &made {
                note_ignored(&approval.path, &approval.ignored);
            }
            approvals::human(out, project.lock_path()?, &made)?;
        }
        Output::Json if args.all => {
            let denied: BTreeSet<&str> = made.iter().flat_map(|approval| &approval.denied).map(Power::key).collect();
            out.json(
                &json!({ "extensions": made.iter().map(approvals::to_json).collect::<Value>(), "denied": denied }),
            )?;
        }
        Output::Json => out.json(&approvals::to_json(&made[0]))?,
    }
    let verdict = Verdict::clear_if(!made.iter().any(Approval::is_refused));
    // The process ends next, which frees a whole registry's powers faster than dropping them would.
    std::mem::forget(made);
    Ok(verdict)
}
