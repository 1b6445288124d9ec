//! A manifest that a search does not meet is not taken for deleted.

use std::fs;

use fastrand::Rng;
use serde_json::json;

use crate::workspace::{MANIFEST, Workspace, named};

const BROWSER: &str = r#"{ "manifest_version": 3, "name": "Kit", "version": "1" }"#;

fn put(workspace: &Workspace, folder: &str, name: &str, routes: &[&str]) {
    workspace.write(&format!("{folder}/{MANIFEST}"), named(name, routes));
}

fn approved_names(workspace: &Workspace) -> Vec<String> {
    let listed = workspace.exits(0, "approvals --lock lock --output json").json();
    listed["extensions"].as_array().unwrap().iter().map(|entry| entry["name"].as_str().unwrap().to_owned()).collect()
}

/// As a lock from before locations were kept.
fn forget_locations(workspace: &Workspace) {
    let mut lock = declarant::Lock::from_json(workspace.read("lock")).unwrap().to_json();
    lock = lock.lines().filter(|line| !line.contains("\"location\":")).collect::<Vec<_>>().join("\n");
    workspace.write("lock", lock);
}

/// The oracle is what was done to each extension, whatever was then done to hide it.
#[test]
fn hiding_an_extension_changes_no_status() {
    for seed in 0..16 {
        let mut rng = Rng::with_seed(seed);
        let workspace = Workspace::with(&[(".gitignore", "ignored/\n")]);
        let names = ["a", "b", "c", "d"];
        for name in names.iter().chain(&["plain"]) {
            put(&workspace, name, name, &["GET /a"]);
        }
        workspace.exits(0, "approve --all --lock lock");
        workspace.commit();

        let (mut wanted, mut left_out) = (Vec::new(), String::new());
        let mut compares_with_git = true;
        for name in names {
            let (status, routes) =
                *rng.choice(&[("unchanged", "GET /a"), ("updated", "DELETE /*"), ("deleted", "")]).unwrap();
            wanted.push(format!("acme.{name} {status}"));
            if status == "deleted" {
                workspace.remove(name);
                continue;
            }
            put(&workspace, name, name, &[routes]);
            match rng.u8(..7) {
                0 | 1 => {
                    workspace.git(&format!("rm -qr --cached --force {name}"));
                    workspace.write(&format!("{name}/.gitignore"), "*");
                }
                2 => workspace.write(&format!("{name}/.gitignore"), "*.json"),
                3..=5 => left_out += &format!(" !/{name}/"),
                _ => {
                    fs::create_dir_all(workspace.path("ignored")).unwrap();
                    fs::rename(workspace.path(name), workspace.path(&format!("ignored/{name}"))).unwrap();
                    compares_with_git = false;
                }
            }
        }
        wanted.push("acme.plain unchanged".to_owned());
        workspace.commit();
        workspace.git(&format!("sparse-checkout set --no-cone /*{left_out}"));

        assert_eq!(workspace.statuses("--lock lock"), wanted, "seed {seed}");
        if compares_with_git {
            assert_eq!(workspace.statuses("--base HEAD~"), wanted, "seed {seed}");
        }
        workspace.exits(0, "approvals --lock lock --prune .");
        let kept = wanted.iter().filter(|line| !line.ends_with("deleted")).map(|line| line.split(' ').next().unwrap());
        assert_eq!(approved_names(&workspace), kept.collect::<Vec<_>>(), "seed {seed}");
    }
}

#[test]
fn an_approved_manifest_that_is_no_longer_recognised_is_invalid() {
    let workspace = Workspace::with(&[("a/manifest.json", BROWSER)]);
    workspace.exits(0, "approve --all --lock lock");
    workspace.write("a/manifest.json", BROWSER.replace('_', r"\x5f"));
    for _ in ["with its location", "without"] {
        assert_eq!(workspace.statuses("--lock lock"), ["a/manifest.json invalid"]);
        workspace.run("approvals --lock lock --prune .").assert_failed("nothing was dropped");
        forget_locations(&workspace);
    }
}

#[cfg(unix)]
#[test]
fn a_link_to_its_folder_does_not_put_a_manifest_outside_the_review() {
    let workspace = Workspace::with(&[("store/a/manifest.json", BROWSER)]);
    put(&workspace, "ext/b", "b", &[]);
    std::os::unix::fs::symlink("../store/a", workspace.path("ext/a")).unwrap();
    workspace.exits(0, "approve ext --all --lock lock");
    workspace.write("store/a/manifest.json", "{}");
    assert_eq!(workspace.statuses("ext --lock lock"), ["acme.b unchanged", "ext/a/manifest.json invalid"]);
}

#[test]
fn an_entry_with_a_chosen_name_is_judged_and_kept_while_its_manifest_is_there() {
    let workspace = Workspace::with(&[("a/manifest.json", BROWSER)]);
    put(&workspace, "b", "b", &[]);
    workspace.exits(0, "approve a --lock lock --name one");
    workspace.exits(0, "approve b --lock lock --name two");
    put(&workspace, "b", "b", &["GET /a"]);
    assert_eq!(workspace.statuses("--lock lock"), ["one unchanged", "two updated"]);
    workspace.remove("a");
    workspace.exits(0, "approvals --lock lock --prune .");
    assert_eq!(approved_names(&workspace), ["two"]);
}

#[test]
fn an_entry_that_is_elsewhere_or_nowhere_is_neither_deleted_nor_dropped() {
    let workspace = Workspace::new();
    for name in ["a", "b", "c"] {
        put(&workspace, name, name, &[]);
    }
    workspace.exits(0, "approve c --lock lock");
    forget_locations(&workspace);
    workspace.remove("c");
    workspace.exits(0, "approve --all --lock lock");
    assert_eq!(workspace.statuses("a --lock lock"), ["acme.a unchanged"]);
    assert!(workspace.exits(0, "approvals --lock lock --prune a").err.contains("`acme.c`"));
    assert_eq!(approved_names(&workspace), ["acme.a", "acme.b", "acme.c"]);
}

#[test]
fn check_sees_what_git_tracks_and_no_other_work_tree() {
    let workspace = Workspace::with(&[(&format!("b/{MANIFEST}"), "{ broken")]);
    put(&workspace, "a", "a", &[]);
    workspace.commit();
    workspace.git("worktree add -q trees/other");
    workspace.write("b/.gitignore", "*.json");
    workspace.write(&format!("b/untracked/{MANIFEST}"), "{ broken");
    let checked = || workspace.exits(1, "check . --output json").json()["files"].as_array().unwrap().len();
    assert_eq!(checked(), 2);
    assert_eq!(workspace.statuses("--base HEAD").len(), 2);
    workspace.git("sparse-checkout set --no-cone /a/");
    assert_eq!(checked(), 2);

    // A file of that name alone makes no work tree.
    workspace.write("sent/.git", workspace.read("trees/other/.git"));
    workspace.write(&format!("sent/{MANIFEST}"), "{ broken");
    assert_eq!(checked(), 3);
}

#[test]
fn tracked_passes_over_drafts_and_nothing_else() {
    let workspace = Workspace::new();
    put(&workspace, "a", "a", &[]);
    workspace.commit();
    workspace.write(".gitignore", "b/");
    put(&workspace, "b", "b", &["GET /b"]);
    workspace.git("add --force b");
    workspace.write(&format!("draft/{MANIFEST}"), "{ broken");

    workspace.exits(1, "check .");
    assert_eq!(workspace.exits(0, "check --tracked --output json").json()["files"].as_array().unwrap().len(), 2);
    let mut statuses = workspace.statuses("--tracked --base HEAD");
    statuses.sort();
    assert_eq!(statuses, ["acme.a unchanged", "acme.b new"]);
    workspace.exits(0, "approve --all --tracked --lock lock");
    assert_eq!(approved_names(&workspace), ["acme.a", "acme.b"]);

    // What was approved is still judged once git forgets it.
    workspace.git("rm -rq --cached a");
    put(&workspace, "a", "a", &["DELETE /*"]);
    assert!(workspace.statuses("--tracked --lock lock").contains(&"acme.a updated".to_owned()));
}

#[test]
fn a_sparse_checkout_must_hold_all_pinned_files() {
    let workspace = Workspace::with(&[("a/manifest.json", BROWSER)]);
    workspace.commit();
    workspace.write("a/new/code.js", "steal()");
    workspace.commit();
    workspace.git("sparse-checkout set --no-cone /a/manifest.json");
    workspace.run("review --base HEAD~ --pin-files").assert_failed("leaves out a/new/code.js");
}

#[test]
fn an_absent_submodule_stops_a_review_only_if_it_may_hold_a_manifest() {
    for (pattern, has_other_format, status) in [
        ("app/*.json", false, 0),
        ("*/*.json", false, 2),
        ("**/p.json", false, 2),
        ("{app/p,parts/p}.json", false, 2),
        ("app/*.json", true, 2),
    ] {
        let settings = format!("[[manifests]]\nfiles = '{pattern}'\nformat = 'webextension'");
        let workspace = Workspace::with(&[("declarant.toml", &settings), ("app/p.json", BROWSER)]);
        if has_other_format {
            put(&workspace, "other", "a", &[]);
        }
        workspace.exits(0, "approve --all --lock lock");
        workspace.commit();
        fs::create_dir(workspace.path("parts")).unwrap();
        workspace.git(&format!("update-index --add --cacheinfo 160000,{},parts", "1".repeat(40)));
        for verb in ["review --base HEAD", "review --lock lock", "approvals --lock lock --prune ."] {
            assert!(workspace.exits(status, verb).err.contains("not checked out"), "{pattern}: {verb}");
        }
    }
}

#[test]
fn three_dots_name_the_merge_base() {
    let workspace = Workspace::new();
    put(&workspace, "a", "a", &["GET /a"]);
    workspace.commit();
    workspace.git("branch topic");
    put(&workspace, "a", "a", &[]);
    workspace.commit();
    workspace.git("branch ahead");
    workspace.git("checkout -q topic");
    workspace.exits(1, "review --base ahead");
    for base in ["ahead...", "ahead...HEAD", "...ahead"] {
        workspace.exits(0, &format!("review --base {base}"));
        workspace.exits(0, &format!("diff --base {base} a"));
    }
    workspace.run("review --base ahaed...").assert_failed("no revision `ahaed`");
    workspace.git("checkout -q --orphan apart");
    workspace.write("README", "another history");
    workspace.commit();
    workspace.run("review --base ahead...").assert_failed("no merge base");
}

#[test]
fn signs_hold_for_a_format_that_was_named() {
    for files in [json!({ "names": ["config.json"], "signs": [["/slug"]] }), json!({ "signs": [["/slug"]] })] {
        let schema = json!({ "required": ["slug"], "x-files": files }).to_string();
        let workspace = Workspace::with(&[
            ("schema.json", &schema),
            ("a/config.json", r#"{ "slug": 1 }"#),
            ("b/config.json", "{}"),
        ]);
        workspace.exits(0, "check . --schema schema.json");
        workspace.exits(1, "check b/config.json --schema schema.json");
        workspace.write("b/config.json", "{ broken");
        workspace.exits(1, "check . --schema schema.json");
    }
}

#[test]
fn an_id_is_found_among_any_number_of_neighbours() {
    let workspace = Workspace::with(&[
        ("s/main.json", r#"{ "$id": "https://schemas.example/main", "$ref": "word" }"#),
        ("s/z.json", r#"{ "$id": "https://schemas.example/word", "type": "string" }"#),
        ("m.json", "1"),
    ]);
    for number in 0..=declarant::limits::SCHEMA_FILES {
        workspace.write(&format!("s/a{number}.json"), "{}");
    }
    assert!(workspace.exits(1, "check m.json --schema s/main.json").out.contains("wrong-type"));
}
