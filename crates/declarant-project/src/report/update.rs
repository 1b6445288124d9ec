//! An update, sorted into what needs approval and what does not, and printed for a terminal.

use std::io::{self, Write};

use declarant::text::visible;
use declarant::{Diff, FieldChange, Policy};
use serde_json::{Map, Value};

use super::values::old_and_new;
use super::{count, style};
use crate::Update;

/// One line of a review, with what goes under it.
pub(super) struct Item<'a> {
    pub kind: Kind,
    pub key: &'a str,
    pub sentence: &'a str,
    pub needs_approval: bool,
    /// Our words, and the manifest's text that follows them.
    pub remarks: Vec<(&'static str, String)>,
    pub fields: &'a [FieldChange],
}

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Added,
    Changed,
    Lifted,
    Removed,
}

impl Kind {
    pub fn word(self) -> &'static str {
        match self {
            Self::Added => "added",
            Self::Changed => "changed",
            Self::Lifted => "lifted",
            Self::Removed => "removed",
        }
    }
}

/// The items under their headings, with what needs approval first. No section is empty.
pub(super) fn sections(diff: &Diff, policy: Policy) -> Vec<(&'static str, Vec<Item<'_>>)> {
    let item = |kind, key, sentence, needs_approval| Item {
        kind,
        key,
        sentence,
        needs_approval,
        remarks: Vec::new(),
        fields: &[],
    };
    let added = diff.added.iter().map(|added| {
        let remarks = [
            added.power.is_optional().then(|| ("optional: granted only by name", String::new())),
            added.covered_by.clone().map(|key| ("covered by", key)),
            added.witness.as_ref().map(|witness| ("newly allowed:", request(witness))),
        ];
        let remarks = remarks.into_iter().flatten().collect();
        Item { remarks, ..item(Kind::Added, added.power.key(), added.power.sentence(), added.needs_approval()) }
    });
    let changed = diff.changed.iter().map(|changed| Item {
        fields: &changed.fields,
        ..item(Kind::Changed, changed.power.key(), changed.power.sentence(), changed.needs_approval(policy))
    });
    let lifted = diff.lifted.iter().map(|lifted| Item {
        remarks: vec![("this no longer restricts", lifted.power.clone())],
        ..item(Kind::Lifted, lifted.restriction.key(), lifted.restriction.sentence(), lifted.needs_approval())
    });
    let removed = diff.removed.iter().map(|power| item(Kind::Removed, power.key(), power.sentence(), false));

    let (asking, others): (Vec<_>, Vec<_>) =
        added.chain(changed).chain(lifted).chain(removed).partition(|item| item.needs_approval);
    let sections = [("Needs approval", asking), ("Needs no approval", others)];
    sections.into_iter().filter(|(_, items)| !items.is_empty()).collect()
}

/// The closing count.
pub(super) fn tally(diff: &Diff) -> String {
    let lifted = match diff.lifted.len() {
        0 => String::new(),
        lifted => format!("; {} lifted", count(lifted, "restriction")),
    };
    let (added, changed, removed) = (diff.added.len(), diff.changed.len(), diff.removed.len());
    format!("{added} added, {changed} changed, {removed} removed, {} unchanged{lifted}", diff.unchanged.len())
}

/// The update for a terminal.
pub fn human(out: &mut impl Write, update: &Update) -> io::Result<()> {
    let (diff, policy) = (&update.diff, update.fail_on);
    for (heading, items) in sections(diff, policy) {
        writeln!(out, "{}", style::strong(heading))?;
        for item in items {
            writeln!(
                out,
                "  {:<7}  {}  {}",
                item.kind.word(),
                style::strong(visible(item.key)),
                visible(item.sentence)
            )?;
            for (words, text) in &item.remarks {
                writeln!(out, "{:11}{}", "", style::faint(format!("{words} {}", visible(text)).trim_end()))?;
            }
            for field in item.fields {
                let [old, new] = old_and_new(field);
                writeln!(out, "{:11}{}: {old} → {new}", "", visible(&field.name))?;
            }
        }
        writeln!(out)?;
    }
    let verdict =
        if diff.needs_approval(policy) { style::bad("Approval needed") } else { style::good("No approval needed") };
    writeln!(out, "{verdict}: {}", tally(diff))
}

fn request(witness: &Value) -> String {
    match (witness.as_object().map(Map::len), ["method", "path", "host"].map(|part| witness[part].as_str())) {
        (Some(2), [Some(method), Some(path), None]) => format!("{method} {path}"),
        (Some(1), [None, Some(place), None] | [None, None, Some(place)]) => place.to_owned(),
        _ => witness.to_string(),
    }
}
