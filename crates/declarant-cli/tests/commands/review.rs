//! `review`, `approve --all` and `approvals`.

use insta::assert_snapshot;
use serde_json::json;

use crate::workspace::{MANIFEST, Workspace, manifest, named};

fn registry(names: &[&str]) -> Workspace {
    let workspace = Workspace::new();
    for name in names {
        put(&workspace, name, &named(name, &["GET /a"]));
    }
    workspace.commit();
    workspace
}

fn put(workspace: &Workspace, folder: &str, text: &str) {
    workspace.write(&format!("ext/{folder}/{MANIFEST}"), text);
}

#[test]
fn a_pull_request_in_each_output() {
    let workspace = registry(&["broken", "gone", "moved", "narrower", "same", "wider"]);
    put(&workspace, "broken", "{ \"name\": ");
    put(&workspace, "elsewhere", &named("moved", &["GET /a"]));
    put(&workspace, "fresh", &named("fresh", &["DELETE /a"]));
    put(&workspace, "narrower", &named("narrower", &[]));
    put(&workspace, "wider", &named("wider", &["GET /a", "GET /b/*"]));
    workspace.remove("ext/gone");
    workspace.remove("ext/moved");
    for output in ["human", "markdown", "github"] {
        assert_snapshot!(
            output,
            workspace.run(&format!("review --base HEAD --deny sandbox:DELETE* --output {output}"))
        );
    }
}

#[test]
fn sarif_marks_the_line_that_asks_and_explains_its_rule() {
    let workspace = registry(&["a"]);
    let text = named("a", &["GET /a", "GET /b"]);
    put(&workspace, "a", &text);
    let log = workspace.exits(1, "review --base HEAD --output sarif").json();
    let place = &log["runs"][0]["results"][0]["locations"][0]["physicalLocation"];
    assert_eq!(place["artifactLocation"]["uri"], format!("ext/a/{MANIFEST}"));
    assert_eq!(place["region"]["startLine"], text.lines().position(|line| line.contains("GET /b")).unwrap() + 1);
    let meaning = log["runs"][0]["tool"]["driver"]["rules"][0]["shortDescription"]["text"].as_str().unwrap();
    assert!(workspace.exits(0, "explain needs-approval").out.contains(meaning));
}

#[test]
fn gitignore_hides_nothing_that_git_tracks() {
    let workspace = registry(&["a"]);
    put(&workspace, "shy/deep", &named("shy", &["GET /a"]));
    workspace.write("ext/.gitignore", "shy/\n");
    assert_eq!(workspace.statuses("--base HEAD"), ["acme.a unchanged"]);
    workspace.git("add --force ext");
    assert_eq!(workspace.statuses("--base HEAD"), ["acme.a unchanged", "acme.shy new"]);
    assert_eq!(workspace.statuses("--lock none"), ["acme.a new", "acme.shy new"]);
    workspace.remove(".git");
    assert_eq!(workspace.statuses("--lock none"), ["acme.a new", "acme.shy new"]);
}

#[test]
fn a_manifest_that_was_invalid_is_new() {
    let workspace = registry(&[]);
    put(&workspace, "a", "{ broken");
    workspace.commit();
    workspace.exits(1, "review --base HEAD");
    put(&workspace, "a", &named("a", &[]));
    assert_eq!(workspace.statuses("--base HEAD"), ["acme.a new"]);
}

#[test]
fn a_manifest_cannot_leave_by_dropping_the_signs_of_its_format() {
    let workspace = Workspace::with(&[("a.json", &named("a", &[]))]);
    workspace.commit();
    workspace.write("a.json", "{}");
    assert_eq!(workspace.statuses("--base HEAD"), ["acme.a invalid"]);
}

#[test]
fn a_new_unknown_key_is_an_update_to_read() {
    let workspace = registry(&["a"]);
    put(&workspace, "a", &manifest(json!({ "name": "a", "permissions": { "sandbox": ["GET /a"], "root": true } })));
    assert_eq!(workspace.statuses("--base HEAD"), ["acme.a updated"]);
    assert!(workspace.exits(0, "review --base HEAD --output markdown").out.contains("`/permissions/root`"));
}

#[test]
fn a_deleted_folder_may_be_named_and_a_misspelt_one_may_not() {
    let workspace = registry(&["a", "b"]);
    workspace.remove("ext/a");
    assert_eq!(workspace.statuses("ext/a ext/b ./ext/b --base HEAD"), ["acme.a deleted", "acme.b unchanged"]);
    workspace.run("review ext/c --base HEAD").assert_failed("no such file or folder");
    workspace.run("review ext").assert_failed("--base REV or --lock FILE");
}

#[test]
fn all_are_approved_or_none() {
    let workspace = registry(&["a", "b"]);
    put(&workspace, "copy", &named("a", &[]));
    assert!(workspace.exits(1, "approve --all --lock lock").out.contains("ext/copy"));
    put(&workspace, "copy", "{");
    workspace.run("approve --all --lock lock").assert_failed("nothing was approved");
    put(&workspace, "copy", &named("c", &["DELETE /a"]));
    workspace.exits(1, "approve --all --lock lock --deny *DELETE*");
    assert!(!workspace.path("lock").exists());

    workspace.exits(0, "approve --all --lock lock");
    let listed = workspace.exits(0, "approvals --lock lock --output json").json();
    assert_eq!(
        listed["extensions"][2],
        json!({ "name": "acme.c", "powers": ["sandbox:DELETE /a"], "pins_files": false })
    );
}

#[test]
fn pruning_keeps_what_it_cannot_rule_out() {
    let workspace = registry(&["a", "b"]);
    workspace.exits(0, "approve ext --all --lock lock");
    let whole = workspace.read("lock");
    workspace.write("empty/README", "");
    put(&workspace, "b", "{");
    for (folder, reason) in [("ext", "nothing was dropped"), ("typo", "no such file"), ("empty", "no manifest")] {
        workspace.run(&format!("approvals --lock lock --prune {folder}")).assert_failed(reason);
        assert_eq!(workspace.read("lock"), whole);
    }
    workspace.remove("ext/b");
    assert_eq!(
        workspace.exits(0, "approvals --lock lock --prune ext --output json").json()["dropped"],
        json!(["acme.b"])
    );
}

#[test]
fn one_large_update_does_not_push_another_out_of_the_comment() {
    let workspace = Workspace::new();
    let routes: Vec<String> = (0..1500).map(|number| format!("GET /some/long/way/to/{number}")).collect();
    put(&workspace, "a", &named("a", &routes.iter().map(String::as_str).collect::<Vec<_>>()));
    put(&workspace, "z", &named("z", &["DELETE /last"]));
    let comment = workspace.exits(1, "review --lock none --output markdown").out;
    assert!(comment.len() < 65_536 && comment.contains("DELETE /last") && comment.contains("more**"));

    for number in 0..700 {
        put(&workspace, &format!("n{number}"), &named(&format!("n{number}"), &["GET /a"]));
    }
    let comment = workspace.exits(1, "review --lock none --output markdown").out;
    let left_out: usize = comment.split("**And ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
    assert!(comment.len() < 65_536);
    assert_eq!(comment.matches("\n### `").count() + left_out, 702);
}
