//! `declarant approve`.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::PathBuf;

use clap::builder::NonEmptyStringValueParser;
use declarant::{LockError, Power};
use declarant_project::{Approvals, Grant};
use serde_json::{Value, json};

use crate::consent::{ConsentFlags, ask};
use crate::failure::{Failure, Outcome, Verdict, note, note_ignored};
use crate::input::{FormatFlags, GitSearchFlags, GrantFlags, LockFlag};
use crate::out::{Out, Output, standard_error};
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
    search: GitSearchFlags,
    #[command(flatten)]
    consent: ConsentFlags,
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
    let previewed =
        if args.all { project.preview_all(&[path])? } else { project.preview(&path, args.name.as_deref(), grant)? };
    let is_agreed = agree(args, &previewed, out)?;
    if is_agreed {
        project.approve_previewed(&previewed)?;
    }

    match args.output {
        Output::Human if is_agreed => approvals::stored(out, project.lock_path()?, &previewed)?,
        Output::Human => approvals::nothing_stored(out, project.lock_path()?)?,
        Output::Json if args.all => out.json(&all_to_json(&previewed, is_agreed))?,
        Output::Json => out.json(&approvals::to_json(&previewed.manifests[0], is_agreed))?,
    }
    // The process ends next, which frees a whole registry's powers faster than dropping them would.
    std::mem::forget(previewed);
    Ok(Verdict::clear_if(is_agreed))
}

/// Shows what would be approved, and says whether it may be.
fn agree(args: &Args, previewed: &Approvals<'_>, out: &mut Out) -> Result<bool, Failure> {
    let is_for_people = args.output == Output::Human;
    if previewed.is_refused() {
        if is_for_people {
            approvals::refusals(out, previewed)?;
        }
        return Ok(false);
    }
    if args.consent.expect.as_ref().is_some_and(|shown| shown != previewed.fingerprint.as_str()) {
        note(LockError::NotAsShown);
        return Ok(false);
    }
    let asks = args.consent.asks();
    if is_for_people || asks {
        for manifest in &previewed.manifests {
            note_ignored(&manifest.path, &manifest.approval.update.diff.ignored);
        }
    }
    if asks {
        // Standard output may be a file, and whoever answers must see what they answer to.
        let mut terminal = standard_error();
        approvals::preview(&mut terminal, previewed)?;
        terminal.flush()?;
        drop(terminal);
        return Ok(ask()?);
    }
    if is_for_people {
        approvals::preview(out, previewed)?;
    }
    Ok(true)
}

fn all_to_json(previewed: &Approvals<'_>, was_stored: bool) -> Value {
    let manifests = &previewed.manifests;
    let denied: BTreeSet<&str> = manifests.iter().flat_map(|one| &one.approval.denied).map(Power::key).collect();
    json!({
        "approved": was_stored,
        "fingerprint": previewed.fingerprint.as_str(),
        "extensions": manifests.iter().map(|one| approvals::to_json(one, was_stored)).collect::<Value>(),
        "denied": denied,
    })
}
