//! References, within one file and across several.

use declarant::formats::SchemaFiles;
use declarant::{Document, Format, Shape, ShapeError};
use serde_json::{Value, json};

use crate::support::{from_schema, keys, powers};

fn net() -> Value {
    json!({ "type": "string", "x-power": { "key": "net:{$value}", "sentence": "talks to {$value}" } })
}

/// `others` maps names beside `https://example.com/root.json` to their schemas.
fn gathered(mut root: Value, others: &Value) -> Result<Shape, ShapeError> {
    root["$id"] = "https://example.com/root.json".into();
    Shape::from_files(&SchemaFiles::gather(Document::from_json(root.to_string()).unwrap(), |address| {
        let name = address.trim_start_matches("https://example.com/");
        let schema = others.get(name).ok_or("there is no such file")?;
        Ok(Document::from_json(schema.to_string()).unwrap().named(name))
    }))
}

#[test]
fn every_spelling_of_a_reference_leads_to_its_meaning() {
    let named = |keyword: &str, name: &str| {
        let mut schema = net();
        schema[keyword] = name.into();
        schema
    };
    for (reference, definitions) in [
        ("#/$defs/a%20b", json!({ "a b": net() })),
        ("#/$defs/a~1b~0", json!({ "a/b~": net() })),
        ("#host", json!({ "a": named("$anchor", "host") })),
        ("urn:example:host", json!({ "a": named("$id", "urn:example:host") })),
    ] {
        let format = from_schema(&json!({ "items": { "$ref": reference }, "$defs": definitions }));
        assert_eq!(keys(&powers(&format, &json!(["a.org"]))), ["net:a.org"], "{reference}");
    }
}

#[test]
fn a_meaning_beside_a_reference_counts_even_in_draft_7() {
    let mut items = net();
    items["$ref"] = "#/definitions/name".into();
    let draft = "http://json-schema.org/draft-07/schema#";
    let format =
        from_schema(&json!({ "$schema": draft, "items": items, "definitions": { "name": { "minLength": 1 } } }));
    assert_eq!(keys(&powers(&format, &json!(["a.org"]))), ["net:a.org"]);
    assert!(format.shape().notes()[0].message.contains("ignores `type` beside `$ref`"));
}

#[test]
fn files_may_refer_to_each_other_in_a_circle() {
    let others = json!({
        "parts/group.json": { "properties": { "host": { "$ref": "../host.json" }, "more": { "$ref": "../root.json" } } },
        "host.json": net(),
    });
    let format: Format = Format::new(gathered(json!({ "items": { "$ref": "parts/group.json" } }), &others).unwrap());
    let manifest = json!([{ "host": "a.org", "more": [{ "host": "b.org" }] }]);
    assert_eq!(keys(&powers(&format, &manifest)), ["net:a.org", "net:b.org"]);
}

#[test]
fn a_mistake_names_its_file_and_a_missing_file_its_reason() {
    let root = json!({ "items": { "$ref": "host.json" } });
    let in_other = gathered(root.clone(), &json!({ "host.json": { "x-powr": {} } })).unwrap_err();
    assert_eq!((in_other.file.as_str(), in_other.pointer.as_str()), ("host.json", "/x-powr"));
    assert!(gathered(root, &json!({})).unwrap_err().message.contains("there is no such file"));
}
