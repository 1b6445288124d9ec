//! Searching a derived schema through its references.

use std::collections::HashSet;

use serde_json::Value;

const MEANINGS: [&str; 4] = ["x-power", "x-restricts", "x-effect", "x-mints-server"];

/// Every value in some schemas, and in the definitions that they refer to.
pub(super) fn reachable<'a>(
    mut pending: Vec<&'a Value>,
    definition: impl Fn(&Value) -> Option<&'a Value>,
) -> Vec<&'a Value> {
    let (mut found, mut followed) = (Vec::new(), HashSet::new());
    while let Some(value) = pending.pop() {
        found.push(value);
        if reference(value).is_some_and(|reference| followed.insert(reference)) {
            pending.extend(definition(value));
        }
        match value {
            Value::Object(keywords) => pending.extend(keywords.values()),
            Value::Array(items) => pending.extend(items),
            _ => {}
        }
    }
    found
}

pub(super) fn reference(schema: &Value) -> Option<&str> {
    schema.get("$ref")?.as_str()
}

/// Whether this very object states a meaning.
pub(super) fn is_meaning(schema: &Value) -> bool {
    MEANINGS.iter().any(|keyword| schema.get(keyword).is_some())
}
