//! Keywords that would leave a power unseen are refused, with their place in the schema.

use declarant_core::Shape;
use serde_json::{Value, json};

/// `field` is the schema of the one field beside `methods`, a list of strings.
#[track_caller]
fn check(field: Value, place: &str, words: &str) {
    let methods = json!({ "type": "array", "items": { "type": "string" } });
    let schema = json!({ "type": "object", "properties": { "methods": methods, "field": field } });
    let error = Shape::from_schema(schema.to_string()).unwrap_err();
    assert_eq!(error.pointer, format!("/properties/field{place}"), "{error}");
    assert!(error.message.contains(words), "{error}");
}

fn power() -> Value {
    json!({ "key": "run", "sentence": "runs" })
}

#[test]
fn a_misspelt_or_unknown_keyword_is_named() {
    check(json!({ "x-powr": power() }), "/x-powr", "did you mean `x-power`");
    check(
        json!({ "x-power": { "key": "a", "sentence": "", "pined": true } }),
        "/x-power/pined",
        "did you mean `pinned`",
    );
    check(json!({ "x-power": { "key": "a" } }), "/x-power", "`sentence`");
    check(json!({ "xPower": power() }), "/xPower", "did you mean `x-power`");
    check(json!({ "propertys": { "a": { "x-power": power() } } }), "/propertys", "would be lost");
}

#[test]
fn meanings_of_values_need_those_values() {
    let values = json!({ "root": { "x-power": power() } });
    check(json!({ "enum": ["user"], "x-values": values }), "/x-values/root", "does not list this value");
    check(json!({ "type": "string", "x-values": values }), "/x-values", "needs an `enum`");
}

#[test]
fn a_condition_that_can_never_hold_is_refused() {
    check(
        json!({ "x-power": { "key": "a", "sentence": "", "when": "methods == 'POST'" } }),
        "/x-power/when",
        "is never \"POST\"",
    );
    let nullable = json!({ "anyOf": [{ "enum": ["root"] }, { "type": "null" }], "x-power": { "key": "a", "sentence": "", "when": "$value == 'rot'" } });
    check(nullable, "/x-power/when", "is never \"rot\"");
}

#[test]
fn one_key_cannot_stand_under_two_scopes() {
    let file = json!({ "key": "fs:{$value}", "sentence": "", "family": "fs" });
    let tree = json!({ "key": "fs:{$value}", "sentence": "", "family": "fs", "scope": "prefix" });
    check(json!({ "type": "string", "x-power": [file, tree] }), "/x-power/1/key", "one `scope`");
}

#[test]
fn the_branches_of_a_key_must_differ() {
    check(json!({ "x-power": { "key": "to:{field?{field}:all}", "sentence": "" } }), "/x-power/key", "the same text");
}

#[test]
fn a_first_match_entry_carries_its_own_power() {
    let entry = json!({ "type": "object", "properties": { "path": { "type": "string", "x-power": power() } } });
    check(json!({ "type": "array", "x-first-match": true, "items": entry }), "/x-first-match", "on the entry itself");
}

#[test]
fn a_meaning_cannot_sit_where_nothing_reads_it() {
    check(json!({ "type": "object", "propertyNames": { "x-power": power() } }), "", "a map's keys");
    check(json!({ "not": { "x-power": power() } }), "", "under `not` or `if`");
    check(json!({ "if": { "items": { "x-power": power() } } }), "", "under `not` or `if`");
    check(json!({ "then": { "x-power": power() } }), "/then", "without `if`");
    check(json!({ "type": "string", "x-set": true }), "/x-set", "only a list");
    check(json!({ "type": "string", "x-tolerant": true }), "/x-tolerant", "only an enum");
}
