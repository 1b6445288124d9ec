//! What was approved or refused, and what a lock holds.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use declarant::text::visible;
use declarant::{Lock, Power};
use serde_json::{Value, json};

use super::{count, powers, style};
use crate::Approval;

/// What one entry grants now.
pub fn entry(out: &mut impl Write, lock: &Path, name: &str, granted: &[Arc<Power>]) -> io::Result<()> {
    writeln!(out, "{} now grants {} to {}", super::path(lock), count(granted.len(), "power"), visible(name))?;
    powers::list(out, granted.iter().map(Arc::as_ref))
}

/// The approvals of one write, or why there was none. Of many, each gets one line.
pub fn human(out: &mut impl Write, lock: &Path, approvals: &[Approval]) -> io::Result<()> {
    if approvals.iter().any(Approval::is_refused) {
        for approval in approvals.iter().filter(|approval| approval.is_refused()) {
            refusal(out, approval)?;
        }
        return writeln!(out, "{}, and {} is as it was", style::bad("Nothing was approved"), super::path(lock));
    }
    if let [only] = approvals {
        entry(out, lock, &only.name, &only.granted)?;
        return match only.pinned_files {
            Some(files) => writeln!(out, "It pins the contents of {}", count(files, "file")),
            None => Ok(()),
        };
    }
    for approval in approvals {
        let files = approval.pinned_files.map(|files| format!(", {}", count(files, "pinned file"))).unwrap_or_default();
        writeln!(
            out,
            "  {}  {}{files}",
            style::strong(visible(&approval.name)),
            count(approval.granted.len(), "power")
        )?;
    }
    writeln!(out, "{} now approves these {} extensions", super::path(lock), approvals.len())
}

/// One approval as JSON.
pub fn to_json(approval: &Approval) -> Value {
    json!({
        "name": approval.name,
        "path": approval.path.to_string_lossy(),
        "granted": keys(&approval.granted),
        "denied": approval.denied.iter().map(Power::key).collect::<Value>(),
        "same_identity_as": approval.same_identity_as.as_ref().map(|path| path.to_string_lossy()),
        "ignored": super::ignored::pointers(&approval.ignored),
    })
}

/// Every entry of a lock, with its powers.
pub fn lock(out: &mut impl Write, lock: &Lock) -> io::Result<()> {
    for name in lock.names() {
        let files = if lock.pins_files(name) { ", and its files are pinned" } else { "" };
        writeln!(out, "{}: {}{files}", style::strong(visible(name)), count(lock.approved(name).len(), "power"))?;
        powers::list(out, lock.approved(name).iter().map(Arc::as_ref))?;
    }
    writeln!(out, "{} approved", count(lock.names().count(), "extension"))
}

/// The same as JSON, with the names that were just dropped.
pub fn lock_to_json(lock: &Lock, dropped: &[String]) -> Value {
    let entry =
        |name| json!({ "name": name, "powers": keys(lock.approved(name)), "pins_files": lock.pins_files(name) });
    json!({ "extensions": lock.names().map(entry).collect::<Value>(), "dropped": dropped })
}

fn refusal(out: &mut impl Write, approval: &Approval) -> io::Result<()> {
    let path = super::path(&approval.path);
    if let Some(twin) = &approval.same_identity_as {
        writeln!(out, "{path} has the identity {}, and so has {}", visible(&approval.name), super::path(twin))?;
    }
    if !approval.denied.is_empty() {
        writeln!(out, "{path} asks for {} that the policy denies", count(approval.denied.len(), "power"))?;
        powers::list(out, &approval.denied)?;
    }
    Ok(())
}

fn keys(powers: &[Arc<Power>]) -> Value {
    powers.iter().map(|power| power.key()).collect()
}
