//! The `intentic` verbs.

use insta::assert_snapshot;
use serde_json::json;

use crate::workspace::{MANIFEST, Workspace, manifest};

#[test]
fn reach_says_which_rule_decided() {
    let permissions = json!({ "sandbox": ["GET /notes/*"], "daemon": ["POST /listeners/*/*"] });
    let workspace = Workspace::with(&[(MANIFEST, &manifest(json!({ "permissions": permissions })))]);
    let requests = [
        "GET /notes/a --as sandbox",
        "GET /notes/.. --as sandbox",
        "GET /extension/settings --as extension",
        "POST /listeners/chat/state --as extension",
        "GET /a --as public",
    ];
    let rulings =
        requests.map(|request| format!("{request}: {}", workspace.run(&format!("intentic reach . {request}"))));
    assert_snapshot!(rulings.concat());
}

#[test]
fn a_bundle_problem_has_its_place() {
    let workspace = Workspace::with(&[
        ("main.js", "import { h, hh } from 'vue';\nrun();\nimport('./late.js');"),
        ("exports.json", r#"{ "vue": ["h"] }"#),
    ]);
    assert_snapshot!(workspace.run("intentic bundle main.js"));
    let leading = workspace.run("intentic bundle main.js --leading --exports exports.json --output json").json();
    assert_eq!((&leading["problem"], &leading["missing"]), (&json!("missing"), &json!({ "vue": ["hh"] })));
}

#[cfg(unix)]
#[test]
fn a_scan_reports_each_extension_and_a_count() {
    let workspace = Workspace::with(&[
        ("all/broken/intentic-extension.json", "{,"),
        ("all/good/intentic-extension.json", &manifest(json!({ "name": "good", "entry": "main.js" }))),
        ("all/good/main.js", "import 'vue'"),
        ("all/old/intentic-extension.json", &manifest(json!({ "entry": "gone.js", "engines": { "intentic": "1" } }))),
    ]);
    assert_snapshot!(workspace.run("intentic scan all --host-version 2.1"));
    let scan = workspace.run("intentic scan all --output json").json();
    let states = scan["extensions"].as_array().unwrap().iter().map(|record| [&record["manifest"], &record["bundle"]]);
    assert_eq!(states.collect::<Vec<_>>(), [["invalid", "unchecked"], ["ok", "ok"], ["ok", "absent"]]);
}
