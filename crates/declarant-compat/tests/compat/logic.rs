//! Changes under `oneOf`, `not`, `if`, patterns for keys, and items by position.

use serde_json::{Value, json};

use crate::{check, compare, list, object, text, with};

fn step(name: &str) -> Value {
    with(&object(json!({ name: text() })), json!({ "required": [name] }))
}

#[test]
fn a_one_of_whose_members_cannot_overlap() {
    let old = json!({ "oneOf": [step("copy"), step("run")] });
    check(&old, &json!({ "oneOf": [step("run"), step("copy")] }), &[]);
    check(&old, &json!({ "anyOf": [step("copy"), step("run")] }), &[]);
    assert!(!compare(&old, &json!({ "oneOf": [step("copy"), step("run"), step("wait")] })).is_breaking());

    let starting = |letter: &str| with(&text(), json!({ "pattern": format!("^{letter}") }));
    let numbers = [json!({ "type": "integer", "maximum": 0 }), json!({ "type": "number", "minimum": 0.5 })];
    let members = json!([starting("a"), starting("b"), numbers[0], numbers[1]]);
    check(&json!({ "anyOf": members }), &json!({ "oneOf": members }), &[]);
}

#[test]
fn a_member_that_overlaps_breaks_the_values_of_both() {
    let short = with(&text(), json!({ "maxLength": 2 }));
    check(
        &json!({ "oneOf": [text(), list(text())] }),
        &json!({ "oneOf": [text(), list(text()), short] }),
        &["!condition-tightened"],
    );
}

#[test]
fn a_constant_is_the_closed_object_that_equals_it() {
    let closed = with(
        &object(json!({ "on": { "const": true }, "tags": { "type": "array", "maxItems": 0 } })),
        json!({ "required": ["on", "tags"] }),
    );
    let constant = json!({ "const": { "tags": [], "on": true } });
    check(&closed, &constant, &[]);
    check(&constant, &closed, &[]);
    check(&object(json!({ "on": { "const": true } })), &json!({ "const": {} }), &["!value-removed"]);
}

#[test]
fn not() {
    let plain = object(json!({ "a": { "type": "integer" }, "b": text() }));
    let without = |names: &[&str]| {
        let tests: Vec<Value> = names.iter().map(|name| json!({ "required": [name] })).collect();
        with(&plain, json!({ "not": { "anyOf": tests } }))
    };
    check(&plain, &without(&["a"]), &["!undecided"]);
    check(&without(&["a", "b"]), &without(&["b"]), &["condition-loosened"]);
    check(&plain, &without(&["c"]), &[]);
}

#[test]
fn a_change_in_a_branch_is_named_with_its_place() {
    let versioned = |most: u8| {
        let fields = json!({ "version": { "enum": [2, 3] }, "name": text() });
        let then = json!({ "properties": { "name": { "maxLength": most } } });
        let branches = json!({ "if": { "properties": { "version": { "const": 3 } } }, "then": then, "else": {} });
        with(&with(&object(fields), json!({ "required": ["version"] })), branches)
    };
    check(&versioned(4), &versioned(3), &["!undecided /name"]);
    check(&versioned(3), &versioned(4), &["condition-loosened /name"]);
}

#[test]
fn many_branches_are_matched_in_any_order() {
    let branch = |kind: usize, most: usize| {
        let test = json!({ "properties": { "kind": { "const": kind } } });
        json!({ "if": test, "then": { "properties": { "value": { "maxLength": most } } } })
    };
    let fields = object(json!({ "kind": { "type": "integer" }, "value": text() }));
    let schema = |branches: Vec<Value>| with(&fields, json!({ "allOf": branches }));
    let old = schema((0..100).map(|kind| branch(kind, 9)).collect());
    let reversed = |most| schema((0..100).rev().map(|kind| branch(kind, most)).collect());
    check(&old, &reversed(9), &[]);
    check(&old, &reversed(8), &["!limit-tightened /value"]);
    check(&old, &reversed(10), &["limit-loosened /value"]);
}

#[test]
fn patterns_for_keys() {
    let by_pattern = |patterns: Value| with(&object(json!({})), json!({ "patternProperties": patterns }));
    let old = by_pattern(json!({ "^x-": text() }));
    check(&old, &by_pattern(json!({ "^x": text() })), &["object-opened"]);
    check(&old, &by_pattern(json!({ "^x-": with(&text(), json!({ "minLength": 1 })) })), &["!limit-tightened /*"]);
    check(&old, &by_pattern(json!({ "^x-a": text() })), &["!object-closed"]);
}

#[test]
fn items_by_position() {
    let pair = |second: Value| json!({ "type": "array", "prefixItems": [text(), second], "items": false });
    check(&pair(json!({ "type": "number" })), &pair(json!({ "type": "integer" })), &["!type-narrowed /1"]);
    check(&pair(text()), &list(text()), &["limit-loosened"]);
    check(&pair(text()), &with(&list(text()), json!({ "maxItems": 2 })), &[]);
}

#[test]
fn a_rule_that_is_code_proves_nothing_under_not() {
    let values = json!({ "enum": ["a", "b"] });
    assert!(compare(&values, &with(&values, json!({ "x-check": "semver" }))).is_breaking());
    let old = with(&values, json!({ "not": { "x-check": "semver" } }));
    assert!(compare(&old, &json!({ "enum": ["a"] })).is_breaking());
}

#[test]
fn declared_rules() {
    let manifest = |default: &str, rule: Value| {
        let fields = json!({ "mode": { "enum": ["a", "b", "c"], "default": default }, "port": { "type": "integer" } });
        let rule = with(&json!({ "code": "bad-mode", "message": "this mode will not do" }), rule);
        with(&object(fields), json!({ "x-rules": [rule] }))
    };
    let (narrow, wide) = (json!({ "must": r#"mode == "a""# }), json!({ "must": r#"mode == "a" || mode == "b""# }));
    check(&manifest("a", wide.clone()), &manifest("a", narrow.clone()), &["!rule-tightened"]);
    check(&manifest("a", narrow.clone()), &manifest("a", wide.clone()), &["rule-loosened"]);
    check(&manifest("a", wide.clone()), &manifest("a", with(&wide, json!({ "message": "no", "code": "no" }))), &[]);
    check(&manifest("a", narrow.clone()), &manifest("b", narrow.clone()), &["!undecided /mode"]);
    let warning = with(&narrow, json!({ "severity": "warning" }));
    check(&manifest("a", narrow), &manifest("a", warning), &["warning-added", "rule-loosened"]);
}

#[test]
fn the_rules_of_an_added_member_bind_the_values_that_fit_it() {
    let rule = json!({ "code": "no-a", "message": "not this one", "must": r#"$value != "a""# });
    let new = json!({ "anyOf": [text(), with(&text(), json!({ "x-rules": [rule] }))] });
    check(&text(), &new, &["!rule-tightened"]);
}
