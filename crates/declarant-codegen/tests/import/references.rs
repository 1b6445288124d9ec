//! Where a `$ref` leads.

use declarant_codegen::{Import, ImportOptions};
use serde_json::{Value, json};

/// Imports `specs/main.json`, whose field `a` refers to something among the other files.
fn import(reference: &str, others: &[(&str, Value)]) -> Import {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("specs")).unwrap();
    let main = ("specs/main.json", json!({ "type": "object", "properties": { "a": { "$ref": reference } } }));
    for (path, schema) in others.iter().chain([&main]) {
        std::fs::write(folder.path().join(path), format!("\u{feff}{schema:#}").replace('\n', "\r\n")).unwrap();
    }
    Import::from_file(&folder.path().join(main.0), &ImportOptions::default()).unwrap()
}

#[test]
fn references_to_local_files() {
    let flag = json!({ "type": "boolean" });
    let cases = [
        ("../my flag.json", "my flag.json", flag.clone()),
        ("my%20flag.json#/$defs/a~1b%25", "specs/my flag.json", json!({ "$defs": { "a/b%": flag } })),
        ("urn:example:flag", "specs/other.json", json!({ "$id": "urn:example:flag", "type": "boolean" })),
        (
            "other.json",
            "specs/other.json",
            json!({ "$ref": "inner", "$defs": { "x": { "$id": "inner", "type": "boolean" } } }),
        ),
    ];
    for (reference, path, schema) in cases {
        let import = import(reference, &[(path, schema)]);
        assert!(import.losses.is_empty() && import.source.contains("pub a: Option<bool>,"), "{}", import.source);
    }
}

#[test]
fn files_that_refer_to_one_another() {
    let other = json!({ "type": "object", "properties": { "back": { "$ref": "specs/main.json" } } });
    let source = import("../other.json", &[("other.json", other)]).source;
    assert_eq!((source.matches("pub struct").count(), source.matches("Box<").count()), (2, 1), "{source}");
}

#[test]
fn a_loss_names_its_file() {
    let losses = import("../other.json", &[("other.json", json!({ "not": {} }))]).losses;
    assert_eq!(losses[0].place, "../other.json#/not");
}

#[test]
fn what_is_not_at_hand_is_listed() {
    for reference in ["absent.json", "urn:example:absent"] {
        let import = import(reference, &[]);
        assert_eq!(import.losses[0].place, "#/properties/a/$ref");
        assert!(import.source.contains("pub a: Option<serde_json::Value>,"));
    }
}
