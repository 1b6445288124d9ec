//! The types that common spellings become.

use declarant_codegen::{Import, ImportOptions};
use serde_json::{Value, json};

/// The source without its comments, on one line.
fn types(schema: &Value) -> String {
    let source = Import::from_json(schema.to_string(), &ImportOptions::default()).unwrap().source;
    source.lines().map(str::trim).filter(|line| !line.starts_with("//")).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn check(schema: &Value, expected: &[&str]) {
    let types = types(schema);
    for text in expected {
        assert!(types.contains(text), "{text}\n{types}");
    }
}

#[test]
fn the_fields_of_branches_are_kept() {
    let object = |fields: Value| json!({ "type": "object", "properties": fields });
    let (text, flag) = (json!({ "type": "string" }), json!({ "type": "boolean" }));
    let schema = json!({
        "type": "object",
        "properties": { "version": { "type": "integer" }, "page": object(json!({ "title": text })) },
        "if": { "properties": { "version": { "const": 3 } } },
        "then": { "properties": { "hosts": text, "policy": text, "page": object(json!({ "worker": text })) } },
        "else": { "properties": { "policy": flag } },
        "dependentSchemas": { "hosts": { "properties": { "proxy": flag } } },
        "unevaluatedProperties": false,
    });
    check(
        &schema,
        &[
            "#[shape] pub struct Manifest",
            "pub hosts: Option<String>",
            "pub proxy: Option<bool>",
            "pub title: Option<String>, pub worker: Option<String>",
            "pub enum Policy { Text(String), Flag(bool), }",
        ],
    );
}

#[test]
fn single_value_enums_are_one_enum() {
    let (low, high) = (json!({ "enum": ["low"], "description": "Little." }), json!({ "enum": ["high"] }));
    check(&json!({ "oneOf": [low, high] }), &["pub enum Manifest { Low, High, }"]);
    check(&json!({ "anyOf": [low, { "enum": ["mid", "high"] }] }), &["pub enum Manifest { Low, Mid, High, }"]);
    check(&json!({ "oneOf": [low, { "type": "integer" }, high] }), &["{ Low, High, }", "Integer(i64)"]);
}

#[test]
fn another_name_for_a_struct_is_that_struct() {
    let schema = json!({
        "type": "object",
        "properties": { "major": { "$ref": "#/$defs/major" }, "minor": { "$ref": "#/$defs/minor" } },
        "$defs": { "major": { "$ref": "#", "type": "object" }, "minor": { "allOf": [{ "$ref": "#" }] } },
    });
    assert_eq!(types(&schema).matches("pub struct").count(), 1);
}

#[test]
fn a_tuple_is_a_list_of_any_of_its_items() {
    let pair = json!({ "type": "array", "prefixItems": [{ "type": "string" }, { "type": "boolean" }], "items": false });
    check(&json!({ "type": "object", "properties": { "pair": pair } }), &["max_items = 2", "Text(String), Flag(bool)"]);
}
