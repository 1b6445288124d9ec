//! `lint`, and the mistakes that `--schema` names.

use serde_json::json;

use crate::workspace::Workspace;

const SOUND: &str = r#"type: object
additionalProperties: false
properties:
  admin: { type: boolean, x-power: { key: admin, sentence: administers } }
  title: { type: string, x-cosmetic: true }
  "ro\e[2Kle": { type: string }
"#;

fn faulty() -> Workspace {
    let root = json!({ "type": "object", "properties": {
        "a": { "type": "boolean", "x-power": { "key": "a:{nope}", "sentence": "" } },
        "b": { "$ref": "parts/b.json" }
    } });
    let other = json!({ "type": "boolean", "x-power": { "key": "b", "sentence": "", "wen": "b" } });
    Workspace::with(&[("s.json", &format!("{root:#}")), ("parts/b.json", &format!("{other:#}")), ("m.json", "{}")])
}

#[test]
fn an_unwatched_field_fails_only_when_denied() {
    let workspace = Workspace::with(&[("s.yaml", SOUND)]);
    let shown = workspace.exits(0, "lint s.yaml").out;
    assert!(
        shown.starts_with("asks       /admin\ncosmetic   /title\nunwatched  /ro") && !shown.contains('\x1b'),
        "{shown}"
    );
    assert!(shown.ends_with("3 fields, 1 unwatched: no problems\n"), "{shown}");
    let report = workspace.exits(1, "lint s.yaml --deny-unwatched --output json").json();
    assert_eq!(
        (&report["diagnostics"][0]["code"], &report["diagnostics"][0]["line"]),
        (&json!("unwatched-field"), &json!(6))
    );
    workspace.exits(0, "explain unwatched-field");
}

#[test]
fn each_mistake_is_shown_in_its_own_file() {
    let workspace = faulty();
    for run in [workspace.exits(1, "lint s.json"), workspace.exits(2, "check m.json --schema s.json")] {
        for part in ["--> s.json:", r#""key": "a:{nope}""#, "b.json:6:", r#""wen": "b""#] {
            assert!(run.to_string().contains(part), "{part}: {run}");
        }
    }
    let failure = workspace.exits(2, "powers m.json --schema s.json --output json").json();
    assert_eq!(failure["error"]["diagnostics"].as_array().unwrap().len(), 2);
}

#[test]
fn a_syntax_error_is_a_finding_and_a_missing_file_a_failure() {
    let workspace = Workspace::with(&[("s.json", "{\n  \"type\": }")]);
    assert_eq!(workspace.exits(1, "lint s.json --output json").json()["diagnostics"][0]["line"], 2);
    workspace.exits(2, "lint none.json");
}
