//! A review for a terminal and as JSON, and the words that its Markdown shares.

use std::collections::BTreeSet;
use std::io::{self, Write};

use declarant::Power;
use declarant::text::visible;
use serde_json::{Value, json};

use super::items::{items, sections};
use super::{count, human, style, update};
use crate::{Extension, Review, Status};

/// Each extension that there is something to say about, and a closing count.
pub fn human(out: &mut impl Write, review: &Review) -> io::Result<()> {
    for extension in review.extensions.iter().filter(|extension| is_worth_showing(extension)) {
        let state = if extension.passes() { state(extension) } else { style::bad(state(extension)) };
        writeln!(out, "{}: {state}", style::strong(visible(&name(extension))))?;
        for (words, path) in places(extension) {
            writeln!(out, "  {words} {}", visible(&path))?;
        }
        for problem in &extension.problems {
            human::report(out, &problem.path, &problem.report)?;
        }
        for (section, items) in sections(&items(&extension.update)) {
            update::write_section(out, "  ", section, items)?;
        }
        if extension.problems.is_empty() {
            writeln!(out)?;
        }
    }
    let verdict = if review.passes() { style::good(verdict(review)) } else { style::bad(verdict(review)) };
    writeln!(out, "{verdict}. {}", tally(review))
}

/// Every extension, with its diff.
pub fn to_json(review: &Review) -> Value {
    let denied = review.extensions.iter().flat_map(|extension| &extension.update.denied);
    let denied: BTreeSet<&str> = denied.map(Power::key).collect();
    let mut record = json!({ "needs_approval": review.needs_approval(), "passes": review.passes(), "denied": denied });
    record["fingerprint"] = review.fingerprint.as_deref().into();
    record["extensions"] = review.extensions.iter().map(extension_record).collect();
    record
}

fn extension_record(extension: &Extension) -> Value {
    let problems = extension
        .problems
        .iter()
        .map(|problem| json!({ "path": problem.path.to_string_lossy(), "diagnostics": problem.report.diagnostics() }));
    let [path, moved_from, same_identity_as] = [&extension.path, &extension.moved_from, &extension.same_identity_as]
        .map(|path| path.as_ref().map(|path| path.to_string_lossy()));
    let mut record = json!({
        "identity": extension.identity,
        "path": path,
        "format": extension.format,
        "status": extension.status.name(),
        "moved_from": moved_from,
        "same_identity_as": same_identity_as,
        "problems": problems.collect::<Value>(),
    });
    record["diff"] = extension.update.to_json();
    record
}

pub(super) fn is_worth_showing(extension: &Extension) -> bool {
    extension.status != Status::Unchanged
        || !extension.passes()
        || extension.moved_from.is_some()
        || !extension.update.diff.ignored.is_empty()
}

/// Its identity, or else its path.
pub(super) fn name(extension: &Extension) -> String {
    let path = || extension.path.as_ref().map(|path| path.to_string_lossy().into_owned());
    extension.identity.clone().or_else(path).unwrap_or_default()
}

/// What happened to it, and each reason why it holds the review back.
pub(super) fn state(extension: &Extension) -> String {
    let only_moved = extension.status == Status::Unchanged && extension.moved_from.is_some();
    let mut words = vec![if only_moved { "moved" } else { extension.status.name() }];
    if !extension.update.denied.is_empty() {
        words.push("denied by the policy");
    }
    if extension.update.needs_approval() {
        words.push("needs approval");
    }
    if extension.same_identity_as.is_some() {
        words.push("shares its identity");
    }
    words.join(", ")
}

/// The paths that its name does not give, each after its words.
pub(super) fn places(extension: &Extension) -> Vec<(&'static str, String)> {
    let own = extension.path.as_ref().filter(|_| extension.identity.is_some());
    let places = [
        ("at", own),
        ("moved from", extension.moved_from.as_ref()),
        ("shared with", extension.same_identity_as.as_ref()),
    ];
    places.into_iter().filter_map(|(words, path)| Some((words, path?.to_string_lossy().into_owned()))).collect()
}

pub(super) fn verdict(review: &Review) -> String {
    match review.extensions.iter().filter(|extension| !extension.passes()).count() {
        0 => "No approval needed".to_owned(),
        1 => "1 extension needs a decision".to_owned(),
        number => format!("{number} extensions need a decision"),
    }
}

pub(super) fn tally(review: &Review) -> String {
    let mut parts = Vec::new();
    for status in [Status::Invalid, Status::New, Status::Updated, Status::Deleted, Status::Unchanged] {
        let number = review.extensions.iter().filter(|extension| extension.status == status).count();
        if number > 0 {
            parts.push(format!("{number} {}", status.name()));
        }
    }
    let total = count(review.extensions.len(), "extension");
    let skipped = super::skipped(review.extensions.iter().flat_map(|extension| &extension.update.skipped_rules));
    if parts.is_empty() { total } else { format!("{total}: {}{skipped}", parts.join(", ")) }
}
