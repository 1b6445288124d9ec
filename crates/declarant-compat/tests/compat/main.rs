//! What each kind of change to a format is reported as.

mod logic;
mod meanings;
mod random;
mod validity;

use declarant::{Document, Format, Mode, Shape};
use declarant_compat::Compatibility;
use serde_json::{Value, json};

/// Expects these changes, each as `code pointer`, with `!` before one that is breaking.
#[track_caller]
fn check(old: &Value, new: &Value, expected: &[&str]) {
    for schema in [old, new] {
        assert_eq!(compare(schema, schema).changes(), [], "a schema differs from itself");
    }
    let compatibility = compare(old, new);
    let changes = compatibility.changes().iter();
    let found: Vec<String> = changes
        .map(|change| format!("{}{} {}", if change.breaking { "!" } else { "" }, change.code, change.pointer))
        .collect();
    assert_eq!(found.iter().map(|line| line.trim_end()).collect::<Vec<_>>(), expected, "\n{compatibility}");
}

/// Also has every example checked: by `jsonschema`, or by a host's parse if only hosts can tell.
#[track_caller]
fn compare(old: &Value, new: &Value) -> Compatibility {
    let shape = |schema: &Value| Shape::from_schema(schema.to_string()).unwrap();
    let compatibility = Compatibility::between(&shape(old), &shape(new));
    for change in compatibility.changes() {
        let Some(example) = &change.example else { continue };
        let accepts = |schema: &Value| {
            if change.mode == Mode::Strict
                && !["x-unique-by", "x-rules", "x-alias-of"].iter().any(|ours| schema.to_string().contains(ours))
            {
                return jsonschema::is_valid(schema, example);
            }
            let document = Document::from_json(example.to_string()).unwrap();
            Format::<()>::new(shape(schema)).check_document(document, change.mode).is_valid()
        };
        assert_eq!((accepts(old), accepts(new)), (change.breaking, !change.breaking), "{change}\n{old}\n{new}");
    }
    compatibility
}

/// A closed object whose fields are all optional.
fn object(fields: Value) -> Value {
    json!({ "type": "object", "properties": fields, "additionalProperties": false })
}

/// A schema with more keywords.
fn with(schema: &Value, keywords: Value) -> Value {
    schema.as_object().unwrap().clone().into_iter().chain(keywords.as_object().unwrap().clone()).collect()
}

fn list(items: Value) -> Value {
    json!({ "type": "array", "items": items })
}

fn text() -> Value {
    json!({ "type": "string" })
}
