//! The owner's step: approving exactly what was shown, and going on after a no.

use serde_json::json;

use crate::workspace::{Workspace, running};

const SCHEMA: &str = r#"{ "type": "object", "x-identity": "kit", "properties": {
    "hosts": { "type": "array", "items": { "type": "string",
        "x-power": { "key": "net:{$value}", "sentence": "talks to {$value}", "family": "net", "scope": "host" } } },
    "port": { "type": "integer",
        "x-power": { "key": "port:{$value}", "sentence": "listens", "family": "port", "scope": "ordered", "level": "high" } },
    "path": { "type": "string", "x-check": "no-dots" },
    "home": { "type": "string" }
} }"#;
const FLAGS: &str = "--schema s.json --lock lock";

#[test]
fn the_command_that_is_shown_approves_only_what_was_shown() {
    let workspace = Workspace::with(&[("m.json", &running("node a.js"))]);
    let note = workspace.exits(1, "verify m.json --lock lock --pin process:*").err;
    let command = note.split("run: declarant ").nth(1).unwrap().trim().replace('\'', "");
    workspace.write("m.json", running("sh b.sh"));
    assert!(workspace.exits(1, &command).err.contains("no longer what was shown"));
    workspace.write("m.json", running("node a.js"));
    assert!(workspace.exits(0, &command).out.contains("node a.js"));
    workspace.exits(0, "verify m.json --lock lock");
}

#[test]
fn a_review_has_the_fingerprint_of_approving_all() {
    let workspace = Workspace::with(&[("a/intentic-extension.json", &running("a"))]);
    let shown = workspace.exits(1, "review --lock lock --output json").json()["fingerprint"].clone();
    let approve = format!("approve --all --lock lock --output json --expect {}", shown.as_str().unwrap());
    workspace.write("a/intentic-extension.json", running("b"));
    assert_eq!(workspace.exits(1, &approve).json()["approved"], false);
    workspace.write("a/intentic-extension.json", running("a"));
    assert_eq!(workspace.exits(0, &approve).json()["extensions"][0]["granted_anew"], json!(["process:p"]));
}

#[test]
fn after_a_no_the_old_grant_answers_requests() {
    let workspace = Workspace::with(&[("s.json", SCHEMA), ("m.json", r#"{ "hosts": ["*.a.test"], "port": 80 }"#)]);
    workspace.exits(0, &format!("approve m.json {FLAGS}"));
    workspace.write("m.json", r#"{ "hosts": ["*.a.test", "b.test"], "port": 80 }"#);
    let granted = workspace.exits(0, &format!("granted m.json {FLAGS} --output json")).json();
    assert_eq!(granted, json!({ "granted": ["net:*.a.test", "port:80"] }));
    for (request, status) in
        [("net eu.a.test", 0), ("net b.test", 1), ("port 79", 0), ("port 81", 1), ("net", 2), ("nett a", 2)]
    {
        workspace.exits(status, &format!("allows m.json {request} {FLAGS}"));
    }
    workspace.exits(1, &format!("allows m.json net eu.a.test {FLAGS} --deny net:pay.a.test"));
}

#[test]
fn a_report_puts_the_gravest_first_folds_a_run_and_lists_what_nothing_watches() {
    let hosts: Vec<String> = (0..12).map(|number| format!("h{number}.test")).collect();
    let new = json!({ "hosts": hosts, "port": 80, "home": "b.test" }).to_string();
    let workspace = Workspace::with(&[("s.json", SCHEMA), ("old.json", "{}"), ("new.json", &new)]);
    insta::assert_snapshot!(workspace.exits(1, "diff old.json new.json --schema s.json").out);
}

#[test]
fn a_skipped_rule_is_counted_and_stops_an_approval() {
    let workspace = Workspace::with(&[("s.json", SCHEMA), ("m.json", r#"{ "path": ".." }"#)]);
    for verb in ["check m.json", "powers m.json", "diff m.json m.json"] {
        assert!(workspace.exits(0, &format!("{verb} --schema s.json")).out.ends_with("1 rule skipped\n"), "{verb}");
    }
    assert!(workspace.exits(2, &format!("approve m.json {FLAGS}")).err.contains("--skip-rule"));
    workspace.exits(0, &format!("approve m.json {FLAGS} --skip-rule no-dots"));
}

#[test]
fn a_failure_is_json_too() {
    let workspace = Workspace::with(&[("s.json", SCHEMA), ("m.json", r#"{ "port": "a" }"#), ("lock", "{")]);
    workspace.write("good.json", "{}");
    for (verb, code) in [
        ("powers m.json", "invalid-manifest"),
        ("powers none.json", "file-not-found"),
        ("verify good.json --lock lock", "lock-damaged"),
        ("powers", "wrong-usage"),
    ] {
        let error = &workspace.exits(2, &format!("{verb} --schema s.json --output json")).json()["error"];
        assert_eq!(error["code"], code, "{verb}");
        assert_eq!(error["diagnostics"][0]["code"] == "wrong-type", code == "invalid-manifest");
    }
}
