//! Changes to which manifests are valid.

use declarant::Document;
use declarant_compat::Compatibility;
use serde_json::{Value, json};

use crate::{check, compare, list, object, text, with};

fn required(fields: Value) -> Value {
    let names: Vec<&String> = fields.as_object().unwrap().keys().collect();
    with(&object(fields.clone()), json!({ "required": names }))
}

#[test]
fn spelling_and_wording_are_no_change() {
    let view = required(json!({ "id": with(&text(), json!({ "maxLength": 8 })), "size": { "enum": ["s", "l"] } }));
    let respelt = required(json!({
        "size": { "description": "How large.", "oneOf": [{ "const": "l" }, { "const": "s" }] },
        "id": { "allOf": [text(), { "maxLength": 8 }, { "maxLength": 9 }] },
    }));
    let new = object(json!({ "views": list(json!({ "$ref": "#/$defs/View" })) }));
    check(&object(json!({ "views": list(view) })), &with(&new, json!({ "$defs": { "View": respelt } })), &[]);
    check(&json!({ "type": "integer", "minimum": 1 }), &json!({ "type": "integer", "exclusiveMinimum": 0 }), &[]);
}

#[test]
fn fields() {
    let (one, two) = (object(json!({ "a": text() })), object(json!({ "a": text(), "b": text() })));
    check(&one, &two, &["field-added /b"]);
    check(&two, &one, &["!field-removed /b"]);
    check(&one, &required(json!({ "a": text() })), &["!field-required /a"]);
    check(&required(json!({ "a": text() })), &one, &["field-optional /a"]);
    check(&two, &with(&two, json!({ "dependentRequired": { "a": ["b"] } })), &["!field-required /b"]);
}

#[test]
fn naming_a_key_of_an_open_object_narrows_it() {
    let new = json!({ "type": "object", "properties": { "a": text() } });
    let changes = compare(&json!({ "type": "object" }), &new);
    assert!(changes.changes().iter().all(|change| change.pointer == "/a" && change.example.is_some()), "{changes}");
    assert!(changes.is_breaking());
    check(&new, &object(json!({ "a": text() })), &["!object-closed"]);
}

#[test]
fn limits() {
    let cases = [
        (text(), json!({ "maxLength": 3 })),
        (text(), json!({ "minLength": 1 })),
        (text(), json!({ "pattern": "^[a-z]+$" })),
        (json!({ "type": "number" }), json!({ "maximum": 0.5 })),
        (json!({ "type": "integer" }), json!({ "minimum": -7 })),
        (json!({ "type": "integer", "multipleOf": 2 }), json!({ "multipleOf": 4 })),
        (json!({ "type": "integer" }), json!({ "maximum": 9_007_199_254_740_993_u64 })),
        (list(text()), json!({ "maxItems": 2 })),
        (list(text()), json!({ "uniqueItems": true })),
        (list(required(json!({ "id": text() }))), json!({ "x-unique-by": "id" })),
        (json!({ "type": "object" }), json!({ "maxProperties": 2 })),
    ];
    for (loose, limit) in cases {
        let (loose, tight) = (object(json!({ "a": loose })), object(json!({ "a": with(&loose, limit) })));
        check(&loose, &tight, &["!limit-tightened /a"]);
        check(&tight, &loose, &["limit-loosened /a"]);
    }
}

#[test]
fn patterns_are_compared_by_what_they_match() {
    let pattern = |source: &str| with(&text(), json!({ "pattern": source }));
    check(&pattern("^[a-c]+$"), &pattern("^(a|b|c)[abc]*$"), &[]);
    check(&pattern("^[a-z]+$"), &pattern("^[a-z-]+$"), &["limit-loosened"]);
    check(&pattern("^[a-z]{1,4}$"), &with(&pattern("^[a-z]{1,4}$"), json!({ "maxLength": 4 })), &[]);
    check(&pattern("^[a-z]+$"), &pattern("^(?!admin$)[a-z]+$"), &["!limit-tightened"]);
}

#[test]
fn an_example_is_a_whole_manifest() {
    let manifest = |most: u8| {
        let view = required(json!({
            "id": with(&text(), json!({ "pattern": r"^v-\d{3}$" })),
            "rank": { "type": "integer", "minimum": 10, "maximum": most },
        }));
        required(json!({ "name": { "const": "demo" }, "views": with(&list(view), json!({ "minItems": 1 })) }))
    };
    let example = json!({ "name": "demo", "views": [{ "id": "v-000", "rank": 20 }] });
    assert_eq!(compare(&manifest(20), &manifest(19)).changes()[0].example, Some(example));
}

#[test]
fn unions() {
    let member = |kind: &str, value: Value| required(json!({ "kind": { "const": kind }, "value": value }));
    let old = json!({ "oneOf": [member("a", text()), member("b", text())] });
    check(&old, &json!({ "oneOf": [member("b", text()), member("a", text())] }), &[]);
    let new = json!({ "oneOf": [member("a", with(&text(), json!({ "minLength": 1 }))), member("c", text())] });
    check(&old, &new, &["!value-removed", "!limit-tightened /value", "value-added"]);
    check(&text(), &json!({ "anyOf": [list(text()), text()] }), &["type-widened"]);
    check(&json!({ "type": "number" }), &json!({ "type": "integer" }), &["!type-narrowed"]);
}

#[test]
fn a_type_that_contains_itself() {
    let tree = |label: Value| object(json!({ "label": label, "children": list(json!({ "$ref": "#" })) }));
    let changes = compare(&tree(text()), &tree(with(&text(), json!({ "maxLength": 2 }))));
    assert_eq!((changes.changes()[0].code, changes.changes()[0].pointer.as_str()), ("limit-tightened", "/label"));
}

#[test]
fn changes_that_only_hosts_can_tell() {
    let closed = object(json!({ "a": text() }));
    check(&closed, &with(&closed, json!({ "x-sealed": true })), &["!object-sealed"]);
    let kinds = |tolerant: bool| list(json!({ "enum": ["a"], "x-tolerant": tolerant }));
    check(&kinds(true), &kinds(false), &["!tolerance-removed /*"]);
    check(
        &kinds(true),
        &list(with(&text(), json!({ "pattern": "^a$" }))),
        &["!tolerance-removed /*", "type-widened /*"],
    );
    let limit = |authoring_only: bool| with(&text(), json!({ "maxLength": 2, "x-authoring-only": authoring_only }));
    check(&limit(true), &limit(false), &["!limit-enforced"]);
}

#[test]
fn what_cannot_be_decided_is_breaking() {
    let ruled = with(&text(), json!({ "x-check": "semver" }));
    check(&text(), &ruled, &["!undecided"]);
    assert!(compare(&text(), &ruled).to_string().contains("cannot be decided"));
}

#[test]
fn a_schema_that_cannot_be_read_is_undecided() {
    let schema = Document::from_json(r#"{ "$ref": "other.json" }"#).unwrap();
    assert_eq!(Compatibility::between_schemas(&schema, &schema).changes()[0].code, "undecided");
}

#[test]
fn a_schemas_text_stays_text() {
    let shown = compare(&object(json!({ "a\n\u{1b}[2K\u{202e}": text() })), &object(json!({}))).to_string();
    assert_eq!(shown.lines().count(), 3, "{shown}");
    assert!(!shown.contains(['\u{1b}', '\u{202e}']), "{shown:?}");
}
