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
        assert_eq!(workspace.run(&format!("{verb} --schema schema.json")).to_string(), compiled.to_string());
    }
}

#[test]
fn a_schema_beyond_a_shape_checks_but_gives_no_powers() {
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
    workspace.run("powers app.json --schema schema.json").assert_failed("not");
}
