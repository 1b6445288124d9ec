//! What was approved or refused, and what a lock holds.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use declarant::approvals::Approval;
use declarant::text::visible;
use declarant::{Lock, Power};
use serde_json::{Value, json};

use super::items::{Section, items};
use super::{count, powers, style, update};
use crate::{Approvals, ApprovedManifest};

/// What one entry grants now.
pub fn entry(out: &mut impl Write, lock: &Path, name: &str, granted: &[Arc<Power>]) -> io::Result<()> {
    writeln!(out, "{} now grants {} to {}", super::path(lock), count(granted.len(), "power"), visible(name))?;
    powers::list(out, granted.iter().map(Arc::as_ref))
}

/// What approvals grant anew and what they take back, for the owner to read before they are stored.
pub fn preview(out: &mut impl Write, approvals: &Approvals<'_>) -> io::Result<()> {
    for ApprovedManifest { approval, .. } in &approvals.manifests {
        let mut anew = items(&approval.update);
        anew.retain(|item| matches!(item.section, Section::Asks | Section::DoesNotAsk));
        let name = visible(&approval.name);
        if !anew.is_empty() {
            writeln!(out, "{}", style::strong(format!("Granted anew to {name}")))?;
            update::write_items(out, "", &anew)?;
            writeln!(out)?;
        }
        if !approval.taken_back.is_empty() {
            writeln!(out, "{}", style::strong(format!("Taken back from {name}")))?;
            powers::list(out, approval.taken_back.iter().map(Arc::as_ref))?;
            writeln!(out)?;
        }
    }
    Ok(())
}

/// Why approvals are refused.
pub fn refusals(out: &mut impl Write, approvals: &Approvals<'_>) -> io::Result<()> {
    for ApprovedManifest { approval, path, same_identity_as, .. } in &approvals.manifests {
        let path = super::path(path);
        if let Some(twin) = same_identity_as {
            writeln!(out, "{path} has the identity {}, and so has {}", visible(&approval.name), super::path(twin))?;
        }
        if !approval.denied.is_empty() {
            writeln!(out, "{path} asks for {} that the policy denies", count(approval.denied.len(), "power"))?;
            powers::list(out, &approval.denied)?;
        }
    }
    Ok(())
}

/// The last line if nothing was stored.
pub fn nothing_stored(out: &mut impl Write, lock: &Path) -> io::Result<()> {
    writeln!(out, "{}, and {} is as it was", style::bad("Nothing was approved"), super::path(lock))
}

/// What the lock holds after one write. Of many approvals, each gets one line.
pub fn stored(out: &mut impl Write, lock: &Path, approvals: &Approvals<'_>) -> io::Result<()> {
    if let [only] = &approvals.manifests[..] {
        let ApprovedManifest { approval: Approval { name, granted, .. }, pinned_files, .. } = only;
        writeln!(out, "{} now grants {} to {}", super::path(lock), count(granted.len(), "power"), visible(name))?;
        return pinned_files.map_or(Ok(()), |files| writeln!(out, "It pins the contents of {}", count(files, "file")));
    }
    for ApprovedManifest { approval, pinned_files, .. } in &approvals.manifests {
        let files = pinned_files.map(|files| format!(", {}", count(files, "pinned file"))).unwrap_or_default();
        let (name, powers) = (style::strong(visible(&approval.name)), count(approval.granted.len(), "power"));
        writeln!(out, "  {name}  {powers}{files}")?;
    }
    writeln!(out, "{} now approves these {} extensions", super::path(lock), approvals.manifests.len())
}

/// One approval as JSON. If nothing was stored, nothing is granted or taken back.
pub fn to_json(manifest: &ApprovedManifest, was_stored: bool) -> Value {
    let mut record = manifest.approval.to_json();
    record["approved"] = was_stored.into();
    record["path"] = manifest.path.to_string_lossy().into();
    record["same_identity_as"] = manifest.same_identity_as.as_ref().map(|path| path.to_string_lossy()).into();
    if !was_stored {
        for list in ["granted", "granted_anew", "taken_back"] {
            record[list] = json!([]);
        }
    }
    record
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

fn keys(powers: &[Arc<Power>]) -> Value {
    powers.iter().map(|power| power.key()).collect()
}
