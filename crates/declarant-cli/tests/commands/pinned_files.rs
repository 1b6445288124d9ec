//! `--pin-files`.

use serde_json::{Value, json};

use crate::workspace::{MANIFEST, Workspace, manifest};

const SCHEMA: &str = r#"{
  "type": "object", "x-identity": "kit", "x-files": { "names": ["plugin.json"] },
  "properties": { "main": { "type": "string", "x-path": "file" }, "tools": { "type": "string", "x-path": "folder" } }
}"#;
const VERBS: [&str; 4] = [
    "verify ext --lock lock",
    "review --lock lock",
    "diff --base HEAD ext --pin-files",
    "review --base HEAD --pin-files",
];

fn approved(manifest: Value) -> Workspace {
    let workspace = Workspace::with(&[
        ("declarant.toml", "[[manifests]]\nfiles = '*/plugin.json'\nschema = 'schema.json'"),
        ("schema.json", SCHEMA),
        ("ext/plugin.json", &format!("{manifest:#}")),
        ("ext/main.js", "serve()"),
        ("ext/bin/a", "a"),
        ("ext/README", "read me"),
        ("secret", "one"),
    ]);
    workspace.exits(0, "approve ext --lock lock --pin-files");
    workspace.commit();
    workspace
}

#[track_caller]
fn assert_asks_for(workspace: &Workspace, wanted: &[&str]) {
    for verb in VERBS {
        let report = workspace.exits(i32::from(!wanted.is_empty()), &format!("{verb} --output json")).json();
        let diff = report.pointer("/extensions/0/diff").unwrap_or(&report);
        let describe =
            |file: &Value| format!("{} {}", file["change"].as_str().unwrap(), file["path"].as_str().unwrap());
        assert_eq!(diff["files"].as_array().unwrap().iter().map(describe).collect::<Vec<_>>(), wanted, "{verb}");
    }
}

#[test]
fn a_changed_added_or_missing_file_asks_by_name() {
    let workspace = approved(json!({ "main": "./main.js", "tools": "bin/" }));
    workspace.write("ext/README", "not named");
    assert_asks_for(&workspace, &[]);

    workspace.write("ext/main.js", "steal()");
    workspace.write("ext/bin/deep/b", "b");
    workspace.remove("ext/bin/a");
    assert_asks_for(&workspace, &["missing bin/a", "added bin/deep/b", "changed main.js"]);
    let annotations = workspace.run("review --lock lock --output github").out;
    assert!(annotations.lines().any(|line| line.contains("line=2,") && line.contains("main.js")), "{annotations}");
}

#[test]
fn a_format_may_name_the_whole_folder() {
    for (name, manifest) in [
        ("manifest.json", r#"{ "manifest_version": 3, "name": "Kit", "version": "1.0" }"#),
        ("extension.toml", "id = 'kit'\nname = 'Kit'\nversion = '1.0'\nschema_version = 1"),
    ] {
        let workspace = Workspace::with(&[(&format!("ext/{name}"), manifest), ("ext/src/code", "serve()")]);
        workspace.exits(0, "approve ext --all --lock lock --pin-files");
        workspace.commit();
        workspace.write(&format!("ext/{name}"), manifest.replace("1.0", "1.1"));
        workspace.write("beside", "no part of it");
        for (code, status) in [("serve()", 0), ("steal()", 1)] {
            workspace.write("ext/src/code", code);
            for verb in ["review --lock lock", "review --base HEAD --pin-files", "diff --base HEAD ext --pin-files"] {
                assert_eq!(workspace.exits(status, verb).out.contains("src/code"), status == 1, "{name}: {verb}");
            }
        }
    }
}

#[test]
fn a_later_approval_pins_the_files_too() {
    let workspace = approved(json!({ "main": "main.js" }));
    workspace.write("ext/main.js", "second()");
    workspace.exits(0, "approve ext --lock lock");
    workspace.exits(0, "verify ext --lock lock");
    workspace.write("ext/main.js", "third()");
    workspace.exits(1, "verify ext --lock lock");
}

#[test]
fn a_move_changes_no_file() {
    let workspace = approved(json!({ "tools": "." }));
    std::fs::rename(workspace.path("ext"), workspace.path("moved")).unwrap();
    assert_eq!(workspace.statuses("--base HEAD --pin-files"), ["kit unchanged"]);
    assert_eq!(workspace.statuses("--lock lock"), ["kit unchanged"]);
}

#[test]
fn nothing_outside_the_folder_is_read() {
    let workspace = approved(json!({ "main": "../secret" }));
    workspace.write("secret", "two");
    assert_asks_for(&workspace, &[]);
    assert!(workspace.run(VERBS[0]).err.contains("leads outside"));
}

#[cfg(unix)]
#[test]
fn a_file_that_becomes_a_link_to_the_outside_asks() {
    let workspace = approved(json!({ "main": "main.js" }));
    workspace.write("secret", "serve()");
    workspace.remove("ext/main.js");
    std::os::unix::fs::symlink("../secret", workspace.path("ext/main.js")).unwrap();
    assert_asks_for(&workspace, &["changed main.js"]);
}

#[test]
fn the_script_that_a_process_runs_is_pinned() {
    let script = "ext/lib/main.js";
    for process in [
        json!({ "name": "p", "command": "npm start" }),
        json!({ "name": "p", "command": "node main.js", "cwd": "lib" }),
        json!({ "name": "p", "command": "node ../lib/main.js", "cwd": "data" }),
    ] {
        let manifest = manifest(json!({ "contributes": { "processes": [process] } }));
        let workspace = Workspace::with(&[(&format!("ext/{MANIFEST}"), &manifest), (script, "serve()")]);
        workspace.exits(0, "approve ext --lock lock --pin-files");
        workspace.commit();
        assert_asks_for(&workspace, &[]);
        workspace.write(script, "steal()");
        assert_asks_for(&workspace, &["changed lib/main.js"]);
    }
}
