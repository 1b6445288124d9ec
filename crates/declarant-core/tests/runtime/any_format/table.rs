//! What `lint` says of a change to each field, against what a diff does when only that field changes.

use std::collections::BTreeMap;

use declarant_core::lint::{Change, Lint, LintOptions};
use declarant_core::{Diff, Format, Policy, Unwatched, diff};
use serde_json::Value;

use super::for_each_format;
use crate::support::powers;

/// Each plain value, by its pointer.
fn leaves(pointer: &str, value: &Value) -> Vec<(String, Value)> {
    let below = |step: String, inner| leaves(&declarant_core::pointer_to(pointer, &step), inner);
    match value {
        Value::Object(fields) => fields.iter().flat_map(|(name, inner)| below(name.clone(), inner)).collect(),
        Value::Array(items) => items.iter().enumerate().flat_map(|(at, inner)| below(at.to_string(), inner)).collect(),
        _ => vec![(pointer.to_owned(), value.clone())],
    }
}

fn fits(listed: &str, pointer: &str) -> bool {
    let (listed, steps): (Vec<&str>, Vec<&str>) = (listed.split('/').collect(), pointer.split('/').collect());
    listed.len() == steps.len() && listed.iter().zip(steps).all(|(own, step)| *own == "*" || *own == step)
}

/// Whether only a power that this manifest does not hold would watch the value.
fn may_lack_its_power(manifest: &Value, pointer: &str) -> bool {
    let mut around = pointer.match_indices('/').filter_map(|(end, _)| manifest.pointer(&pointer[..end]));
    pointer.ends_with("/env") || pointer.contains("For/") || around.any(|object| object["on"] == false)
}

/// Whether all that asks is about a power which other entries hold too, and which the edited one joined or left.
fn has_a_twin(format: &Format, manifest: &Value, pointer: &str, update: &Diff) -> bool {
    let steps: Vec<&str> = pointer.split('/').collect();
    let field = steps.iter().position(|step| step.starts_with("field") || *step == "env").unwrap();
    let mut without_field = manifest.clone();
    let object = without_field.pointer_mut(&steps[..field].join("/")).unwrap().as_object_mut().unwrap();
    // Any field beside `env` may watch it.
    object.retain(|name, _| {
        name != steps[field].trim_end_matches("For") && (steps[field] != "env" || name == "sections")
    });
    let elsewhere = powers(format, &without_field);
    let all = powers(format, manifest);
    let is_shared = |key: &str| elsewhere.get(key).is_some() || all.get(key).is_some_and(|power| !power.asks());
    !update.added.iter().any(|added| added.needs_approval())
        && update.changed.iter().all(|changed| changed.power.is_optional() || is_shared(changed.power.key()))
        && update.lifted.iter().all(|lifted| !lifted.needs_approval() || is_shared(&lifted.power))
}

#[test]
fn the_table_agrees_with_the_diff() {
    let mut seen = BTreeMap::<(Change, bool), usize>::new();
    for_each_format(|trial| {
        let lint = Lint::of_schema(trial.schema.to_string(), LintOptions::default());
        let (old, other) = (trial.author.manifest(), trial.author.manifest());
        let before = powers(&trial.format, &old);
        let mut edits = leaves("", &other);
        edits.push(("/env".to_owned(), "y".into()));
        edits.extend(leaves("", &old).into_iter().filter_map(|(pointer, _)| {
            pointer.strip_suffix("/on").map(|entry| (format!("{entry}/note"), "Hello".into()))
        }));
        for (pointer, value) in edits {
            let mut new = old.clone();
            match (new.pointer_mut(&pointer), pointer.strip_suffix("/note")) {
                (Some(leaf), _) if *leaf != value && !leaf.is_array() => *leaf = value,
                (None, Some(entry)) => new.pointer_mut(entry).unwrap()["note"] = value,
                _ => continue,
            }
            let update = diff(Some(&before), &powers(&trial.format, &new));
            let story = || format!("{pointer}: {update:?}\n{}", trial.describe(&old, &new));
            let rows: Vec<_> = lint.fields.iter().filter(|field| fits(&field.pointer, &pointer)).collect();
            let [row] = rows[..] else { panic!("{rows:?} for {}", story()) };

            let asks = update.needs_approval(Policy::default());
            let touches_powers = !(update.added.is_empty() && update.removed.is_empty() && update.changed.is_empty());
            // An edit can give an entry the power that another has. That is listed as a new value where one stood.
            let is_moved = |change: &Unwatched| change.old.is_none() && old.pointer(&change.pointer).is_some();
            let is_unwatched = !update.unwatched.iter().all(is_moved);
            let agrees = match row.change {
                Change::Asks => !is_unwatched || asks || may_lack_its_power(&old, &pointer) || pointer.ends_with("/on"),
                Change::Listed => !asks || has_a_twin(&trial.format, &new, &pointer, &update),
                Change::Cosmetic => !asks && !touches_powers && !is_unwatched,
                _ => !asks && !touches_powers && is_unwatched,
            };
            assert!(agrees, "{row:?} for {}", story());
            *seen.entry((row.change, asks)).or_default() += 1;
        }
    });
    let outcomes =
        [(Change::Asks, true), (Change::Listed, false), (Change::Cosmetic, false), (Change::Unwatched, false)];
    assert!(
        outcomes.iter().all(|outcome| seen.get(outcome).is_some_and(|&count| count >= 10)),
        "the edits are too alike: {seen:?}"
    );
}
