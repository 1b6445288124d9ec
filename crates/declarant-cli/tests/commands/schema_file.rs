//! `--schema FILE`, for hosts that are not written in Rust.

use insta::assert_snapshot;
use serde_json::json;

use crate::workspace::{Workspace, manifest, with_routes};

#[test]
fn a_published_schema_answers_as_the_compiled_format_does() {
    let views = json!([{ "id": "a", "label": "A", "surface": "rail", "badge": true }]);
    let workspace = Workspace::with(&[
        ("schema.json", declarant_formats::intentic::SCHEMA),
        ("old.json", &with_routes(&["GET /a/*"])),
        (
            "new.json",
            &manifest(json!({ "permissions": { "sandbox": ["GET /a/b"] }, "contributes": { "views": views } })),
        ),
        ("typo.json", &manifest(json!({ "entri": "a" }))),
    ]);
    let verbs = ["check typo.json", "powers new.json", "diff old.json new.json", "approve old.json --lock lock.json"];
    for verb in verbs.into_iter().chain(["verify new.json --lock lock.json"]) {
        let compiled = workspace.run(&format!("{verb} --format intentic"));
        if verb.starts_with("approve") {
            workspace.remove("lock.json");
        }
        let published = workspace.run(&format!("{verb} --schema schema.json"));
        assert_eq!((published.code, published.out), (compiled.code, compiled.out));
    }
}

#[test]
fn a_schema_without_meanings_checks_and_says_that_it_has_no_powers() {
    let schema = json!({
        "type": "object",
        "properties": { "port": { "not": { "const": 22 } }, "colour": { "enum": ["red", "green"] } },
        "additionalProperties": false,
    });
    let workspace = Workspace::with(&[
        ("schema.json", &schema.to_string()),
        ("app.json", "{\n  \"port\": 22,\n  \"color\": 1,\n  \"colour\": \"gren\"\n}"),
    ]);
    assert_snapshot!(workspace.run("check app.json --schema schema.json"));
    workspace.write("app.json", "{}");
    assert!(workspace.exits(2, "powers app.json --schema schema.json").err.contains("no `x-power`"));
}

#[test]
fn a_schema_says_which_rules_it_skips() {
    let schema =
        r#"{ "x-code-rules": ["reserved-name"], "properties": { "id": { "type": "string", "format": "slug" } } }"#;
    let workspace = Workspace::with(&[("schema.json", schema), ("a.json", "{}")]);
    let notes = workspace.exits(0, "check a.json --schema schema.json --deny-warnings").err;
    assert!(notes.contains("skipped: `reserved-name`, `slug`"), "{notes}");
}
