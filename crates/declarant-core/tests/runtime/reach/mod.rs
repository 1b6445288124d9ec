//! How updates are judged, by example. The declarations are keywords, as a host without Rust would write them.

mod caps;
mod constructs;
mod costs;
mod defaults;
mod groups;
mod moved;
mod operators;
mod unusual;
mod values;

use declarant_core::{Format, Policy, diff};
use serde_json::{Value, json};

use crate::support::{powers, saved_approval, summary, with};

fn power(schema: Value, key: &str, settings: Value) -> Value {
    with(schema, "x-power", declaration(key, settings))
}

fn restricts(schema: Value, key: &str, settings: Value) -> Value {
    with(schema, "x-restricts", declaration(key, settings))
}

fn declaration(key: &str, settings: Value) -> Value {
    with(with(settings, "key", key.into()), "sentence", json!(""))
}

/// Judges an update from the old file and from a saved lock, which must agree.
#[track_caller]
fn asks(format: &Format, old: &Value, new: Value) -> bool {
    let (before, after) = (powers(format, old), powers(format, &new));
    let updates = [diff(Some(&before), &after), saved_approval(&before).verify("it", &after)];
    let [by_file, by_lock] = updates.each_ref().map(|update| update.needs_approval(Policy::Added));
    assert_eq!(by_file, by_lock, "{:?}", updates.each_ref().map(summary));
    by_file
}
