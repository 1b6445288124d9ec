//! Roughly how much memory the validator's copies take. It keeps one of each `not`, `const` and
//! `enum`, and each failure has its own, with the paths to it.

use serde_json::Value;

/// The bytes of the keywords of one subschema that a failure may copy.
pub(crate) fn of_copied_keywords(schema: &Value) -> usize {
    let copied = ["not", "const", "enum", "pattern", "required", "dependentRequired"];
    copied.into_iter().filter_map(|keyword| schema.get(keyword)).map(of_value).sum()
}

/// The bytes of the keys on the longest path into a value.
pub(crate) fn of_longest_path(value: &Value) -> usize {
    let longest = match value {
        Value::Array(items) => items.iter().map(of_longest_path).max(),
        Value::Object(entries) => entries.iter().map(|(key, below)| key.len() + of_longest_path(below)).max(),
        _ => None,
    };
    longest.unwrap_or_default()
}

fn of_value(value: &Value) -> usize {
    let held = match value {
        Value::String(text) => text.len(),
        Value::Array(items) => items.iter().map(of_value).sum(),
        Value::Object(entries) => entries.iter().map(|(key, below)| key.len() + of_value(below)).sum(),
        _ => 0,
    };
    size_of::<Value>() + held
}
