//! What comes with a power, and what a manifest holds beside its powers, reaches the reader.

use serde_json::json;

use crate::workspace::Workspace;

const SCHEMA: &str = r#"{
  "type": "object", "additionalProperties": false, "x-identity": "kit",
  "properties": {
    "apis": { "type": "array", "items": { "enum": ["tabs"], "x-tolerant": true } },
    "read": { "type": "string", "x-power": { "key": "read:{$value}", "sentence": "reads {$value}" } },
    "job": {
      "type": "object", "properties": { "dir": { "type": "string" }, "env": { "type": "object" } },
      "x-power": { "key": "job", "sentence": "runs a job", "implies": "read:{dir}", "optional": true, "pinned": true }
    }
  }
}"#;

fn update_to(manifest: &str) -> Workspace {
    Workspace::with(&[("schema.json", SCHEMA), ("old.json", "{}"), ("new.json", manifest)])
}

#[test]
fn an_added_power_shows_what_it_implies_and_its_details() {
    let workspace = update_to(r#"{ "job": { "dir": "/home", "env": { "PRELOAD": "x" } } }"#);
    for verb in ["diff old.json new.json", "review new.json --lock none"] {
        for output in ["human", "markdown", "json"] {
            let shown = workspace.run(&format!("{verb} --schema schema.json --output {output}")).out;
            assert!(shown.contains("read:/home") && shown.contains("PRELOAD"), "{shown}");
        }
    }
}

#[test]
fn every_verb_names_what_it_ignored() {
    let workspace = update_to(r#"{ "apis": ["debugger"], "root": true }"#);
    for verb in ["check --lenient", "powers", "diff old.json", "approve --lock lock", "verify --lock lock"] {
        let arguments = format!("{verb} new.json --schema schema.json");
        let notes = workspace.exits(0, &arguments).err;
        assert!(notes.contains("`debugger`") && notes.contains("`root`"), "{verb}: {notes}");
        let report = workspace.run(&format!("{arguments} --output json")).json();
        assert_eq!(report.pointer("/files/0").unwrap_or(&report)["ignored"], json!(["/apis/0", "/root"]), "{verb}");
    }
}

#[test]
fn an_unknown_key_is_no_warning() {
    update_to(r#"{ "root": true }"#).exits(0, "check new.json --schema schema.json --lenient --deny-warnings");
}

#[test]
fn an_optional_power_that_outgrew_its_grant_is_not_reported_as_granted() {
    let workspace = update_to(r#"{ "job": { "dir": "a" } }"#);
    let granted = |flags: &str| {
        workspace.run(&format!("approve new.json --schema schema.json --lock lock {flags}--output json")).json()["granted"].take()
    };
    assert_eq!(granted("--only job "), json!(["job"]));
    assert_eq!(granted(""), json!(["job"]));
    workspace.write("new.json", r#"{ "job": { "dir": "/" } }"#);
    assert_eq!(granted(""), json!([]));
}
