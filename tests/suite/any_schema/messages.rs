//! What an author is told under keywords that our own formats do not use.

use serde_json::json;

use super::problems;

#[test]
fn a_union_reports_its_nearest_member_with_that_members_advice() {
    let closed = |name: &str, value| json!({ "type": "object", "properties": { name: value }, "required": [name], "additionalProperties": false });
    let url = json!({ "type": "string", "pattern": "^https:", "patternErrorMessage": "begin with https:" });
    let schema = json!({ "oneOf": [closed("path", json!({ "type": "string" })), closed("url", url)] });
    let found = problems(&schema, &json!({ "url": "ftp://a" }));
    assert!(found.len() == 1 && found[0].contains(" /url: ") && found[0].contains("begin with https:"), "{found:?}");
}

#[test]
fn a_forbidden_key_is_named() {
    for schema in [json!({ "not": { "required": ["old"] } }), json!({ "properties": { "old": false } })] {
        assert_eq!(problems(&schema, &json!({ "old": 1 })), ["not-allowed /old: the key `old` is not allowed here"]);
    }
}

#[test]
fn two_members_of_a_one_of_are_named_by_their_keys() {
    let schema = json!({ "type": "object", "oneOf": [{ "required": ["path"] }, { "required": ["url"] }] });
    let found = problems(&schema, &json!({ "path": "a", "url": "b" }));
    assert_eq!(found, ["ambiguous-shape : only one of `path` and `url` may be written here"]);
}

#[test]
fn an_unevaluated_key_gets_a_suggestion_from_every_branch_that_applies() {
    let schema = json!({ "if": true, "then": { "properties": { "colour": {} } }, "unevaluatedProperties": false });
    let found = problems(&schema, &json!({ "color": 1 }));
    assert_eq!(found, ["unknown-key /color: unknown key `color`; did you mean `colour`?"]);
}

#[test]
fn our_keywords_hold_beside_any_other() {
    let schema = json!({
        "type": "array",
        "x-unique-by": "id",
        "items": { "properties": { "id": {} }, "not": { "required": ["old"] } },
    });
    let found = problems(&schema, &json!([{ "id": 1 }, { "id": 1 }]));
    assert!(found.len() == 1 && found[0].starts_with("duplicate-entry"), "{found:?}");
}

#[test]
fn a_pattern_from_another_language_is_read_with_a_note() {
    let format = crate::support::from_schema(&json!({ "pattern": "(?i)^a\\_b$" }));
    assert!(format.parse(r#""A_B""#).is_ok() && format.parse(r#""A-B""#).is_err());
    assert!(format.shape().notes()[0].message.contains("an editor may refuse it"));
}
