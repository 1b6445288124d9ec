//! What the topics share: editing a manifest, and a diff as a few lines of text.

use declarant_core::{Diff, Format, FromChecked, Policy, Powers, Shape, diff};
use serde_json::{Value, json};

/// The format of a schema that is known to be sound.
pub fn from_schema(schema: &Value) -> Format {
    Format::new(Shape::from_schema(schema.to_string()).unwrap())
}

/// The schema of a string.
pub fn text() -> Value {
    json!({ "type": "string" })
}

/// The schema of a list.
pub fn list_of(items: Value) -> Value {
    json!({ "type": "array", "items": items })
}

/// The schema of an object with just these fields.
pub fn closed(properties: Value) -> Value {
    json!({ "type": "object", "properties": properties, "additionalProperties": false })
}

/// A schema with one more keyword.
pub fn with(mut schema: Value, keyword: &str, value: Value) -> Value {
    schema[keyword] = value;
    schema
}

#[track_caller]
/// What a valid manifest asks for.
pub fn powers<T: FromChecked>(format: &Format<T>, manifest: &Value) -> Powers {
    format.parse(manifest.to_string()).unwrap_or_else(|report| panic!("{report}\nin {manifest}")).powers()
}

/// The keys of some powers.
pub fn keys(powers: &Powers) -> Vec<&str> {
    powers.iter().map(|power| power.key()).collect()
}

/// `edits` maps JSON Pointers to values. `null` removes, `-` appends, and a missing parent is made.
#[track_caller]
pub fn edited(manifest: &Value, edits: &Value) -> Value {
    let mut manifest = manifest.clone();
    for (pointer, value) in edits.as_object().unwrap() {
        let (parents, last) = pointer.rsplit_once('/').unwrap();
        let parent = parents.split('/').skip(1).fold(&mut manifest, |around, step| match step.parse::<usize>() {
            Ok(position) => &mut around[position],
            Err(_) => &mut around[step],
        });
        match (parent, value) {
            (Value::Array(items), Value::Null) => drop(items.remove(last.parse().unwrap())),
            (Value::Object(fields), Value::Null) => drop(fields.remove(last).unwrap()),
            (Value::Array(items), _) if last == "-" => items.push(value.clone()),
            (Value::Array(items), _) => items[last.parse::<usize>().unwrap()] = value.clone(),
            (object, _) => object[last] = value.clone(),
        }
    }
    manifest
}

/// `+` added, `-` removed, `~` changed and `!` lifted, then `asks` if approval is needed.
pub fn summary(diff: &Diff) -> Vec<String> {
    let added = diff.added.iter().map(|added| match &added.covered_by {
        Some(coverer) => format!("+ {} within {coverer}", added.power.key()),
        None => format!("+ {}", added.power.key()),
    });
    let removed = diff.removed.iter().map(|power| format!("- {}", power.key()));
    let changed = diff.changed.iter().map(|changed| {
        let names: Vec<&str> = changed.fields.iter().map(|field| field.name.as_str()).collect();
        format!("~ {}: {}", changed.power.key(), names.join(", "))
    });
    let lifted = diff.lifted.iter().map(|lifted| format!("! {} on {}", lifted.restriction.key(), lifted.power));
    let verdict = diff.needs_approval(Policy::Added).then(|| "asks".to_owned());
    added.chain(removed).chain(changed).chain(lifted).chain(verdict).collect()
}

/// Judges an update from the old file and from a saved lock, which must agree.
#[track_caller]
pub fn check_update<T: FromChecked>(format: &Format<T>, old: &Value, edits: Value, expected: &[&str]) -> Diff {
    let (before, after) = (powers(format, old), powers(format, &edited(old, &edits)));
    let update = diff(Some(&before), &after);
    assert_eq!(summary(&update), expected, "after {edits}");
    if before.iter().all(|power| !power.is_optional()) {
        let sorted = |diff: &Diff| summary(diff).into_iter().collect::<std::collections::BTreeSet<_>>();
        assert_eq!(sorted(&saved_approval(&before).verify("it", &after)), sorted(&update), "by a lock, after {edits}");
    }
    update
}

/// A lock that approves these powers as `it`, written and read back.
pub fn saved_approval(powers: &Powers) -> declarant_core::Lock {
    let mut lock = declarant_core::Lock::default();
    lock.approve("it", powers).unwrap();
    declarant_core::Lock::from_json(lock.to_json()).unwrap()
}
