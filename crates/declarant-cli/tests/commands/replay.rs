//! `replay`, over small histories.

use serde_json::{Value, json};

use crate::workspace::{MANIFEST, Workspace, named, with_routes};

fn commit(workspace: &Workspace, folder: &str, manifest: impl AsRef<[u8]>) {
    workspace.write(&format!("{folder}/{MANIFEST}"), manifest);
    workspace.commit();
}

/// The updates, the invalid versions, and the keys of each prompt.
fn replay(workspace: &Workspace, arguments: &str) -> Value {
    let report = workspace.exits(0, &format!("replay {arguments} --output json")).json();
    let keys: Value = report["prompts"].as_array().unwrap().iter().map(|prompt| prompt["keys"].clone()).collect();
    json!([report["updates"], report["invalid"], keys])
}

#[test]
fn each_prompt_is_one_that_diff_gives() {
    let (workspace, mut rng) = (Workspace::new(), fastrand::Rng::with_seed(22));
    let (mut last, mut updates, mut expected) = ([None, None], 0, Vec::new());
    for _ in 0..16 {
        for (last, name) in last.iter_mut().zip(["a", "b"]) {
            let routes: Vec<&str> = ["GET /a/*", "GET /a/b", "PUT /c"].into_iter().filter(|_| rng.bool()).collect();
            let (path, manifest) = (format!("{name}/{MANIFEST}"), named(name, &routes));
            workspace.write(&path, &manifest);
            if let Some(old) = last.replace(manifest.clone()).filter(|old| *old != manifest) {
                updates += 1;
                let verdict = workspace.run_with_input(&format!("diff - {path} --format intentic --output json"), &old);
                workspace.remove("standard-input");
                expected.extend((verdict.code == 1).then(|| json!([path, verdict.json()["reasons"]])));
            }
        }
        workspace.commit();
    }
    let report = workspace.exits(0, "replay --output json").json();
    let prompts: Vec<_> =
        report["prompts"].as_array().unwrap().iter().map(|one| json!([one["path"], one["reasons"]])).collect();
    assert!(expected.len() > 5 && expected.len() < updates);
    assert_eq!((&report["updates"], prompts), (&json!(updates), expected));
}

#[test]
fn an_invalid_version_is_counted_and_passed_over() {
    let workspace = Workspace::new();
    for manifest in [&with_routes(&["GET /a"]), "{", &with_routes(&["GET /a", "PUT /b"])] {
        commit(&workspace, "kit", manifest);
    }
    assert_eq!(replay(&workspace, "kit"), json!([1, 1, [["sandbox:PUT /b"]]]));
    let shown = workspace.exits(0, "replay").out;
    assert!(shown.ends_with("1 update: 1 would have asked; 1 invalid version not judged\n"), "{shown}");
}

#[test]
fn a_manifest_is_followed_when_it_moves_and_after_it_is_gone() {
    let workspace = Workspace::new();
    commit(&workspace, "all/z", with_routes(&[]));
    workspace.git("mv all/z all/m");
    workspace.commit();
    workspace.remove("all/m");
    commit(&workspace, "all/a", with_routes(&["PUT /b"]));
    commit(&workspace, "other", named("other", &[]));
    commit(&workspace, "other", named("other", &["GET /c"]));
    workspace.remove("all");
    workspace.commit();
    assert_eq!(replay(&workspace, "all"), json!([1, 0, [["sandbox:PUT /b"]]]));
    assert_eq!(replay(&workspace, &format!("other/{MANIFEST}")), json!([1, 0, [["sandbox:GET /c"]]]));
}

#[test]
fn a_merged_branch_is_one_update() {
    let workspace = Workspace::new();
    commit(&workspace, "kit", with_routes(&[]));
    workspace.git("checkout -q -b side");
    commit(&workspace, "kit", with_routes(&["DELETE /*"]));
    commit(&workspace, "kit", with_routes(&["GET /a"]));
    workspace.git("checkout -q -");
    workspace.git("merge -q --no-ff -m merge side");
    assert_eq!(replay(&workspace, "."), json!([1, 0, [["sandbox:GET /a"]]]));
}

#[test]
fn todays_schema_judges_and_what_it_does_not_watch_is_counted() {
    let schema = |keyword: &str| {
        let timer = json!({ "type": "boolean", keyword: { "key": "timer", "sentence": "", "asks": false } });
        json!({ "type": "object", "required": ["timer"], "properties": { "timer": timer } }).to_string()
    };
    let workspace = Workspace::with(&[("s.json", &schema("x-power"))]);
    for (timer, role) in [(false, "user"), (true, "admin")] {
        workspace.write("kit.json", json!({ "timer": timer, "role": role }).to_string());
        workspace.commit();
    }
    assert_eq!(replay(&workspace, "--schema s.json"), json!([1, 0, []]));
    assert_eq!(replay(&workspace, "--schema s.json --fail-on any"), json!([1, 0, [["timer"]]]));
    let report = workspace.run("replay --schema s.json --output json").json();
    assert_eq!(report["unwatched"], json!([{ "pointer": "/role", "updates": 1 }]));

    workspace.run("replay").assert_failed("no manifest was ever committed");
    workspace.write("s.json", schema("power"));
    workspace.run("replay --schema s.json").assert_failed("its schema must be mended");
}

#[test]
fn a_history_that_is_not_all_there_is_told() {
    let workspace = Workspace::new();
    workspace.run("replay").assert_failed("not in a git work tree");
    commit(&workspace, "kit", with_routes(&[]));
    commit(&workspace, "kit", with_routes(&["GET /a"]));
    workspace.git("clone -q --no-local --depth 1 . copy");
    let run = workspace.run_in("copy", "replay");
    assert!(run.err.contains("shallow") && run.out.starts_with("0 updates"), "{run}");
}
