//! A diff as the JSON that the command line prints.

use std::sync::Arc;

use serde_json::{Value, json};

use super::{Diff, FieldChange, Policy};
use crate::powers::Power;

impl Diff {
    /// The whole verdict as JSON. Print it through [`visible_json`](crate::text::visible_json).
    pub fn to_json(&self, policy: Policy) -> Value {
        let added = self.added.iter().map(|added| {
            with(&added.power, json!({ "needs_approval": added.needs_approval(), "covered_by": added.covered_by, "witness": added.witness }))
        });
        let changed = self.changed.iter().map(|changed| {
            let fields: Vec<Value> = changed.fields.iter().map(field).collect();
            with(&changed.power, json!({ "needs_approval": changed.needs_approval(policy), "pinned": changed.power.pinned, "fields": fields }))
        });
        let lifted = self.lifted.iter().map(|lifted| {
            json!({ "key": lifted.restriction.key, "sentence": lifted.restriction.sentence, "power": lifted.power, "needs_approval": lifted.needs_approval() })
        });
        let plain = |powers: &[Arc<Power>]| powers.iter().map(|power| with(power, json!({}))).collect::<Value>();
        object([
            ("needs_approval", self.needs_approval(policy).into()),
            ("added", added.collect()),
            ("removed", plain(&self.removed)),
            ("changed", changed.collect()),
            ("unchanged", plain(&self.unchanged)),
            ("lifted", lifted.collect()),
        ])
    }
}

/// `json!` would copy each large value.
fn object<const N: usize>(fields: [(&str, Value); N]) -> Value {
    fields.into_iter().collect()
}

fn with(power: &Power, more: Value) -> Value {
    let mut all = object([
        ("key", power.key().into()),
        ("sentence", power.sentence().into()),
        ("optional", power.optional.into()),
    ]);
    if let (Value::Object(all), Value::Object(more)) = (&mut all, more) {
        all.extend(more);
    }
    all
}

fn field(change: &FieldChange) -> Value {
    json!({ "pointer": change.pointer, "name": change.name, "old": change.old, "new": change.new })
}
