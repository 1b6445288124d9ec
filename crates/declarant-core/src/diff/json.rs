//! A diff as the JSON that the command line prints.

use std::sync::Arc;

use serde_json::{Map, Value, json};

use super::{Diff, FieldChange, Policy, Reason, Unwatched};
use crate::powers::{Power, PowerPrinter};

impl Diff {
    /// The whole verdict as JSON. Print it through [`visible_json`](crate::text::visible_json).
    pub fn to_json(&self, policy: Policy) -> Value {
        let mut printer = PowerPrinter::default();
        let added = self.added.iter().map(|added| {
            let verdict = [
                ("needs_approval", added.needs_approval_under(policy).into()),
                ("covered_by", added.covered_by.clone().into()),
                ("witness", added.witness.clone().into()),
            ];
            with(printer.fields(&added.power), verdict)
        });
        let added = added.collect();
        let changed = self.changed.iter().map(|changed| {
            let verdict = [
                ("needs_approval", changed.needs_approval(policy).into()),
                ("pinned", changed.power.pinned.into()),
                ("narrows", changed.is_narrowing.into()),
                ("fields", changed.fields.iter().map(field).collect()),
            ];
            with(printer.fields(&changed.power), verdict)
        });
        let changed = changed.collect();
        let lifted = self.lifted.iter().map(|lifted| {
            json!({
                "key": lifted.restriction.key(),
                "sentence": lifted.restriction.sentence(),
                "power": lifted.power,
                "needs_approval": lifted.needs_approval(),
            })
        });
        let files = self
            .files
            .iter()
            .map(|file| json!({ "path": file.path, "change": file.kind.name(), "needs_approval": true }));
        let effects = self.effects.iter().map(|effect| {
            json!({
                "name": effect.name,
                "pointer": effect.pointer,
                "power": effect.power,
                "value": effect.value,
                "needs_approval": policy >= Policy::Changed,
            })
        });
        let identity_change = self.identity_change.as_ref().map(|(old, new)| json!({ "old": old, "new": new }));
        // `json!` would copy each large value.
        let fields = [
            ("needs_approval", self.needs_approval(policy).into()),
            ("reasons", self.reasons(policy).iter().map(Reason::to_json).collect()),
            ("added", added),
            ("removed", plain(&self.removed, &mut printer)),
            ("changed", changed),
            ("unchanged", plain(&self.unchanged, &mut printer)),
            ("lifted", lifted.collect()),
            ("files", files.collect()),
            ("effects", effects.collect()),
            ("identity_change", identity_change.into()),
            ("unwatched", self.unwatched.iter().map(unwatched).collect()),
            ("ignored", self.ignored.iter().map(|ignored| ignored.pointer.as_str()).collect()),
        ];
        with(Map::new(), fields)
    }
}

fn plain<'a>(powers: &'a [Arc<Power>], printer: &mut PowerPrinter<'a>) -> Value {
    powers.iter().map(|power| printer.fields(power)).collect()
}

fn with<const N: usize>(mut object: Map<String, Value>, fields: [(&str, Value); N]) -> Value {
    object.extend(fields.map(|(name, value)| (name.to_owned(), value)));
    object.into()
}

fn field(change: &FieldChange) -> Value {
    json!({ "pointer": change.pointer, "name": change.name, "old": change.old, "new": change.new })
}

fn unwatched(change: &Unwatched) -> Value {
    let mut record = json!({ "pointer": change.pointer, "old": change.old, "new": change.new });
    if !change.document.is_empty() {
        record["document"] = change.document.as_str().into();
    }
    record
}
