//! `powers` and `diff`.

use insta::assert_snapshot;
use serde_json::json;

use crate::workspace::{MANIFEST, Workspace, manifest, with_routes};

fn version(routes: &[&str], command: &str) -> String {
    let processes = json!([{ "name": "sync", "command": command }]);
    manifest(json!({ "permissions": { "sandbox": routes }, "contributes": { "processes": processes } }))
}

#[test]
fn an_update_in_each_output() {
    let workspace = Workspace::with(&[
        ("old.json", &version(&["GET /notes/*", "PUT /notes/a"], "node sync.js")),
        ("new.json", &version(&["GET /notes/a", "PUT /notes/*"], "node sync.js --all")),
    ]);
    for output in ["human", "markdown", "json"] {
        assert_snapshot!(output, workspace.run(&format!("diff old.json new.json --output {output}")));
    }
    assert_snapshot!("powers", workspace.run("powers new.json"));
}

#[test]
fn a_change_asks_unless_told_otherwise() {
    let workspace = Workspace::with(&[("old.json", &version(&[], "a")), ("new.json", &version(&[], "b"))]);
    assert_eq!(workspace.run("diff old.json new.json").code, 1);
    assert_eq!(workspace.run("diff old.json new.json --fail-on added").code, 0);
}

#[test]
fn a_lifted_cap_is_not_also_listed_as_given_up() {
    let cap = json!({ "key": "jobs:{$value}", "sentence": "runs {$value} jobs", "scope": "ordered" });
    let schema = json!({ "type": "object", "properties": { "jobs": { "type": "integer", "x-power": cap } } });
    let files = [("schema.json", &*schema.to_string()), ("old.json", r#"{"jobs": 4}"#), ("new.json", "{}")];
    let run = Workspace::with(&files).run("diff old.json new.json --schema schema.json");
    assert_eq!((run.code, run.out.matches("runs 4 jobs").count()), (1, 1), "{run}");
}

#[test]
fn an_invalid_manifest_is_not_judged() {
    let workspace = Workspace::with(&[("old.json", &with_routes(&[])), ("new.json", &with_routes(&["GET"]))]);
    workspace.run("diff old.json new.json").assert_failed("route-permission");
    workspace.run("powers new.json").assert_failed("route-permission");
}

#[test]
fn the_old_version_may_come_from_git() {
    let workspace = Workspace::with(&[("kit/intentic-extension.json", &with_routes(&["GET /a"]))]);
    ["init -q", "add .", "commit -qm first"].into_iter().for_each(|arguments| workspace.git(arguments));
    assert_eq!(workspace.run("diff --base HEAD kit").code, 0);

    workspace.write("kit/intentic-extension.json", with_routes(&["GET /a", "GET /b"]));
    let update = workspace.run("diff --base HEAD kit --output json").json();
    assert_eq!(
        (&update["added"][0]["key"], &update["unchanged"][0]["key"]),
        (&json!("sandbox:GET /b"), &json!("sandbox:GET /a"))
    );

    workspace.write(MANIFEST, with_routes(&["GET /a"]));
    let first = workspace.run("diff --base HEAD intentic-extension.json");
    assert!(first.code == 1 && first.err.contains("first install"), "{first}");
    workspace.run("diff --base nowhere kit").assert_failed("nowhere");
}

#[test]
fn a_new_identity_shows_in_every_output() {
    let renamed = manifest(json!({ "publisher": "other" }));
    let workspace = Workspace::with(&[("old.json", &with_routes(&[])), ("new.json", &renamed)]);
    let run = |output: &str| workspace.run(&format!("diff old.json new.json --output {output}"));
    workspace.exits(1, "diff old.json new.json");
    workspace.exits(0, "diff old.json new.json --fail-on added");
    for shown in [run("human").out, run("markdown").out] {
        assert!(
            shown.contains("another identity") && shown.contains("acme.kit") && shown.contains("other.kit"),
            "{shown}"
        );
    }
    assert_eq!(run("json").json()["identity_change"]["new"], "other.kit");
}
