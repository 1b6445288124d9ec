//! Objects that only group settings, and that a manifest may leave out.

use declarant_core::Format;
use serde_json::{Value, json};

use super::{asks, power, restricts};
use crate::support::{closed, from_schema, powers, text, with};

fn keys(format: &Format, manifest: Value) -> Vec<String> {
    powers(format, &manifest).iter().map(|power| power.key().to_owned()).collect()
}

fn sandbox() -> Value {
    let mode = json!({ "scope": { "name": "ordered", "values": ["ro", "rw"], "absent": "rw" } });
    let fields = json!({
        "offline": power(json!({ "type": "boolean" }), "network", json!({ "when": "!offline" })),
        "clipboard": power(json!({ "type": "boolean", "default": true }), "clipboard", json!({})),
        "disk": closed(json!({ "mode": power(json!({ "enum": ["ro", "rw"] }), "disk:{$value}", mode) })),
        "user": text(),
    });
    with(closed(fields), "type", json!(["object", "null"]))
}

#[test]
fn a_group_that_is_left_out_has_the_powers_of_an_empty_one() {
    let format = from_schema(&closed(json!({ "sandbox": sandbox() })));
    let old = json!({ "sandbox": { "offline": true, "clipboard": false, "disk": { "mode": "ro" } } });
    for silent in
        [json!({ "sandbox": { "disk": {} } }), json!({ "sandbox": {} }), json!({ "sandbox": null }), json!({})]
    {
        assert_eq!(keys(&format, silent.clone()), ["network", "clipboard", "disk:"], "{silent}");
        assert!(asks(&format, &old, silent.clone()) && !asks(&format, &json!({}), silent));
    }
}

#[test]
fn an_object_with_a_power_or_a_required_field_is_no_group() {
    for sandbox in [power(sandbox(), "sandbox", json!({})), with(sandbox(), "required", json!(["user"]))] {
        assert!(keys(&from_schema(&closed(json!({ "sandbox": sandbox }))), json!({})).is_empty());
    }
}

#[test]
fn a_required_field_that_is_cosmetic_or_has_a_default_leaves_it_a_group() {
    for required in ["user", "clipboard"] {
        let mut sandbox = with(sandbox(), "required", json!([required]));
        sandbox["properties"]["user"]["x-cosmetic"] = true.into();
        let format = from_schema(&closed(json!({ "sandbox": sandbox })));
        let old = json!({ "sandbox": { "user": "a", "clipboard": false } });
        assert!(asks(&format, &old, json!({})), "{required}");
    }
}

#[test]
fn a_group_that_is_left_out_restricts_nothing() {
    let strict = restricts(json!({ "type": "boolean", "default": true }), "strict", json!({ "family": "run" }));
    let schema =
        closed(json!({ "run": power(text(), "run", json!({})), "rules": closed(json!({ "strict": strict })) }));
    assert!(asks(&from_schema(&schema), &json!({ "run": "a", "rules": {} }), json!({ "run": "a" })));
}

#[test]
fn a_group_that_contains_itself_ends() {
    let on = power(json!({ "type": "boolean", "default": true }), "on", json!({}));
    let step = closed(json!({ "on": on, "next": { "$ref": "#/definitions/step" } }));
    let schema = closed(json!({ "first": { "$ref": "#/definitions/step" } }));
    let format = from_schema(&with(schema, "definitions", json!({ "step": step })));
    assert_eq!(keys(&format, json!({})), ["on"]);
    assert!(keys(&format, json!({ "first": { "on": false } })).is_empty());
}
