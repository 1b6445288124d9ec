//! What an author is told beyond the error itself: where a key belongs, and what is deprecated.

use declarant::{Format, Mode, Shape};
use serde_json::{Value, json};

use crate::support::from_schema;

fn closed(properties: Value) -> Value {
    json!({ "type": "object", "additionalProperties": false, "properties": properties })
}

fn kind(tag: &str, own_field: &str) -> Value {
    let mut member = closed(json!({ "kind": { "const": tag }, own_field: {} }));
    member["required"] = json!(["kind"]);
    member
}

fn format() -> Format {
    let text = || json!({ "type": "string" });
    let mut schema = closed(json!({
        "name": text(),
        "host": { "type": ["string", "number"] },
        "legacy": { "type": ["string", "boolean"], "deprecationMessage": "Use `name`." },
        "speed": { "enum": ["slow", "turbo"], "x-values": { "turbo": { "deprecated": true } } },
        "allow": closed(json!({ "network": closed(json!({ "domains": { "type": "array" } })), "timeout": {} })),
        "adds": closed(json!({
            "menus": { "type": "array", "items": closed(json!({ "caption": text() })) },
            "jobs": { "type": "array", "items": { "oneOf": [kind("timer", "every"), kind("hook", "address")] } },
            "timeout": {},
        })),
    }));
    schema["x-host-version"] = json!({ "at": "/host", "newest": "2.4" });
    from_schema(&schema)
}

fn messages(manifest: Value, mode: Mode) -> Vec<String> {
    format().check(manifest.to_string(), mode).diagnostics().iter().map(|found| found.message.clone()).collect()
}

#[track_caller]
fn check(manifest: Value, expected: &str) {
    assert_eq!(messages(manifest, Mode::Strict), [expected]);
}

#[test]
fn a_misplaced_key_is_shown_its_place() {
    check(json!({ "menus": [] }), "unknown key `menus`; does it belong in `adds`?");
    check(json!({ "domains": [] }), "unknown key `domains`; does it belong in `allow.network`?");
    check(json!({ "adds": { "name": "a" } }), "unknown key `name`; does it belong at the top level?");
    check(json!({ "allow": { "menus": [] } }), "unknown key `menus`; does it belong in `adds`?");
    check(json!({ "adds": { "menus": [{ "jobs": [] }] } }), "unknown key `jobs`; does it belong in `adds`?");
    check(
        json!({ "adds": { "jobs": [{ "kind": "hook", "every": 5 }] } }),
        "unknown key `every`; it is only for an entry whose `kind` is `timer`",
    );
}

#[test]
fn no_place_is_named_that_would_not_do() {
    check(json!({ "menus": "main" }), "unknown key `menus`");
    check(json!({ "menus": [], "adds": { "menus": [] } }), "unknown key `menus`");
    check(json!({ "timeout": 5 }), "unknown key `timeout`");
    check(json!({ "caption": "a" }), "unknown key `caption`");
}

#[test]
fn a_key_that_is_there_is_not_suggested() {
    check(json!({ "nane": "b" }), "unknown key `nane`; did you mean `name`?");
    check(json!({ "nane": "b", "name": "a" }), "unknown key `nane`");
    let unevaluated = json!({ "anyOf": [{ "properties": { "name": {} } }, {}], "unevaluatedProperties": false });
    let report = from_schema(&unevaluated).check(r#"{ "nane": 1, "name": 2 }"#, Mode::Strict);
    assert_eq!(report.diagnostics()[0].message, "unknown key `nane`");
}

#[test]
fn a_newer_host_may_be_why_a_key_is_unknown() {
    for host in [json!("^2.5"), json!(">=2.10.1, <3"), json!("v3"), json!("^3 || ^4"), json!(3)] {
        let report = format().check(json!({ "host": host, "names": "a" }).to_string(), Mode::Strict);
        let [found] = report.diagnostics() else { panic!("{report}") };
        assert!(found.message.contains("is for a newer host"), "{host}: {found}");
        assert_eq!((found.suggestion.as_deref(), found.replacement.as_deref()), (Some("name"), None));
    }
    for host in [json!("^2.4.9"), json!("2"), json!("<9"), json!("^2 || ^3"), json!("*"), json!(2)] {
        check(json!({ "host": host, "other": 1 }), "unknown key `other`");
    }
}

#[test]
fn a_mistake_in_the_host_version_is_refused_with_its_place() {
    let cases = [
        (json!("/host"), "/x-host-version"),
        (json!({ "at": "host", "newest": "2" }), "/x-host-version/at"),
        (json!({ "at": "/host", "newest": 2.1 }), "/x-host-version/newest"),
        (json!({ "at": "/host", "latest": "2" }), "/x-host-version/latest"),
    ];
    for (setting, pointer) in cases {
        let refusal = Shape::from_schema(json!({ "x-host-version": setting }).to_string()).unwrap_err();
        assert_eq!(refusal.pointer, pointer);
    }
}

#[test]
fn only_the_author_is_warned_of_what_is_deprecated() {
    check(json!({ "legacy": true }), "`legacy` is deprecated: Use `name`.");
    check(json!({ "speed": "turbo" }), "`turbo` is deprecated");
    assert_eq!(messages(json!({ "speed": "slow" }), Mode::Strict), [""; 0]);
    let manifest = json!({ "legacy": true, "speed": "turbo" });
    assert!(format().parse_strict(manifest.to_string()).is_ok());
    assert_eq!(messages(manifest, Mode::Lenient), [""; 0]);
}

#[test]
fn a_form_that_was_only_tried_deprecates_nothing() {
    let old = json!({ "type": "object", "properties": { "id": { "deprecated": true } }, "required": ["id", "old"] });
    let format = from_schema(&json!({ "anyOf": [old, { "type": "object" }] }));
    assert_eq!(format.check(r#"{ "id": 1 }"#, Mode::Strict).diagnostics(), []);
    assert_eq!(format.check(r#"{ "id": 1, "old": 1 }"#, Mode::Strict).diagnostics()[0].pointer, "/id");
}
