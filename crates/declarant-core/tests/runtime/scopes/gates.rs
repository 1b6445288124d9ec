//! A host's gate, made from the powers that it granted.

use declarant_core::Gate;
use declarant_core::{Format, Policy, Shape, diff};
use fastrand::Rng;
use serde_json::{Value, json};

use super::plain;

fn format(restriction_scope: Option<&str>) -> Format {
    let list =
        |keyword: &str, meaning: Value| json!({ "type": "array", "items": { "type": "string", keyword: meaning } });
    let mut never = json!({ "key": "never:{$value}", "sentence": "-", "family": "read" });
    if let Some(scope) = restriction_scope {
        never["scope"] = scope.into();
    }
    let power = |family: &str, setting: &str, key: &str| json!({ "key": format!("{family}:{{$value}}"), "sentence": "-", "family": family, "scope": "glob", setting: key });
    let run = json!({ "key": "run:{user}:{args!json}", "sentence": "-", "family": "run", "scope": "arguments" });
    let schema = json!({ "type": "object", "properties": {
        "read": list("x-power", power("read", "always", "read:c/c")),
        "write": list("x-power", power("write", "implies", "read:{$value}")),
        "never": list("x-restricts", never),
        "tags": list("x-power", json!({ "key": "tag:{$value}", "sentence": "-", "family": "tag" })),
        "run": { "type": "object", "x-power": run, "properties": {
            "user": { "type": "string" },
            "args": { "type": "array", "items": { "type": "string" } },
        } },
    } });
    Format::new(Shape::from_schema(schema.to_string()).unwrap())
}

fn gate(format: &Format, family: &str, manifest: &Value) -> Gate {
    let requested = format.parse(manifest.to_string()).unwrap().powers();
    crate::support::saved_approval(&requested).gate("it", &requested, family, Policy::default()).unwrap()
}

#[test]
fn a_gate_agrees_with_the_plain_matcher_and_with_the_diff() {
    let (format, glob) = (format(Some("glob")), json!({ "name": "glob" }));
    let mut quiet = 0;
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let mut globs = || {
            let count = rng.usize(..=2);
            (0..count).map(|_| rng.choice(["a/a", "a/*", "*/b", "a/**", "**"]).unwrap()).collect::<Vec<_>>()
        };
        let [old, new] = [(); 2].map(|()| json!({ "read": globs(), "write": globs(), "never": globs() }));
        let [before, after] = [&old, &new].map(|manifest| format.parse(manifest.to_string()).unwrap().powers());
        let is_quiet = !diff(Some(&before), &after).needs_approval(Policy::Added);
        quiet += usize::from(is_quiet);
        let (old_gate, new_gate) = (gate(&format, "read", &old), gate(&format, "read", &new));
        for path in ["a", "a/a", "a/b", "b/b", "a/b/c", "a/*", "c/c"] {
            let is_in = |list: &str| plain::matches(&glob, &old[list], &path.into());
            let is_allowed = (path == "c/c" || is_in("read") || is_in("write")) && !is_in("never");
            assert_eq!(old_gate.allows([path]), is_allowed, "{path} in {old}");
            assert!(!is_quiet || is_allowed || !new_gate.allows([path]), "{path} from {old} to {new}");
        }
    }
    assert!(quiet > 10);
}

#[test]
fn a_request_has_a_value_for_each_hole() {
    let gate = gate(&format(Some("glob")), "run", &json!({ "run": { "user": "*", "args": ["log", "**"] } }));
    assert!(gate.allows([json!("*"), json!(["log", "-1"])]));
    assert!(!gate.allows([json!("root"), json!(["log"])]));
    assert!(!gate.allows([json!("*"), json!(["push"])]));
    assert!(!gate.allows([json!("*")]));
}

#[test]
fn a_restriction_that_cannot_be_read_denies() {
    let format = format(Some("glob"));
    assert!(!gate(&format, "read", &json!({ "read": ["**"], "never": ["{a,b}"] })).allows(["a"]));
    assert!(!gate(&format, "read", &json!({ "read": ["a/../b"], "never": ["b"] })).allows(["a/../b"]));
    assert!(!gate(&format, "read", &json!({ "read": ["**"] })).allows(["a/../b"]));
}

#[test]
fn a_family_with_no_scope_allows_its_very_values() {
    let gate = gate(&format(Some("glob")), "tag", &json!({ "tags": ["a*", "7"] }));
    assert!(gate.allows(["a*"]) && !gate.allows(["ab"]));
    assert_eq!(gate.allows_texts(&["7"]), Ok(true));
    assert!(gate.allows_texts(&["a", "b"]).unwrap_err().to_string().contains("`$value`"));
}

#[test]
fn an_exclusion_denies() {
    let gate = gate(&format(Some("glob")), "read", &json!({ "read": ["a/**", "!a/keys"] }));
    assert!(gate.allows(["a/notes"]) && !gate.allows(["a/keys"]));
}

#[test]
fn powers_alone_cannot_tell_what_restricts_an_unasked_grant() {
    assert!(format(Some("glob")).gate("read", []).unwrap_err().to_string().contains("`Lock::gate`"));
}

#[test]
fn a_family_that_can_have_no_gate_says_why() {
    for (family, why) in [("raed", "did you mean `read`"), ("read", "`never:{$value}`")] {
        let error = format(None).gate(family, []).unwrap_err();
        assert!(error.to_string().contains(why), "{error}");
    }
}
