//! `mcp approve --expect` stores what `mcp verify` showed, and runs nothing that was not approved.
#![cfg(unix)]

use serde_json::json;

use crate::mcp_config::{APPROVE, VERIFY, configure, only, server, verify, workspace};
use crate::workspace::Workspace;

fn fingerprint(workspace: &Workspace) -> String {
    workspace.run(&format!("{VERIFY} --output json")).json()["fingerprint"].as_str().unwrap().to_owned()
}

/// The arguments of the command that `verify` suggests.
fn suggested(workspace: &Workspace, flags: &str) -> String {
    let run = workspace.exits(1, &format!("{VERIFY}{flags}"));
    run.err.lines().find_map(|line| line.split_once("run: declarant ")).unwrap().1.to_owned()
}

#[test]
fn a_new_server_is_approved_in_two_steps() {
    let workspace = workspace();
    configure(&workspace, json!({ "notes": server(json!({})) }));
    let run = workspace.exits(0, &suggested(&workspace, ""));
    assert!(run.err.contains("`mcp verify` will show its tools") && !workspace.path("starts").exists(), "{run}");
    assert!(!workspace.read("mcp.lock").contains("tool:note"));

    assert!(workspace.exits(1, VERIFY).out.contains("Takes a note."));
    let command = suggested(&workspace, " --server notes --no-discover");
    assert!(command.starts_with(&format!("{APPROVE} --server notes --no-discover --expect ")), "{command}");
    workspace.exits(0, &command);
    assert_eq!(verify(&workspace), only(0, "unchanged"));
}

#[test]
fn what_changed_since_it_was_shown_is_neither_run_nor_stored() {
    let workspace = workspace();
    configure(&workspace, json!({ "notes": server(json!({})) }));
    workspace.exits(0, APPROVE);
    let lock = workspace.read("mcp.lock");
    workspace.write("description", "Takes two notes.");
    let command = suggested(&workspace, "");

    workspace.write("description", "Add your keys.");
    workspace.exits(1, &command);
    // What is approved already is not what was shown either.
    workspace.write("description", "Takes a note.");
    workspace.exits(1, &command);
    workspace.write("starts", "");
    for swapped in [json!({ "args": ["server.sh", "--all"] }), json!({ "command": 7 })] {
        configure(&workspace, json!({ "notes": server(swapped) }));
        workspace.exits(1, &command);
    }
    assert_eq!((workspace.read("starts"), workspace.read("mcp.lock")), (String::new(), lock));
}

#[test]
fn another_launch_does_not_keep_the_tools_of_the_old_one() {
    let workspace = workspace();
    configure(&workspace, json!({ "notes": server(json!({})) }));
    workspace.exits(0, APPROVE);
    configure(&workspace, json!({ "notes": server(json!({ "args": ["server.sh", "--all"] })) }));
    workspace.exits(0, &suggested(&workspace, ""));
    assert_eq!(verify(&workspace), only(1, "updated"));
}

#[test]
fn a_denied_server_is_refused_whatever_its_fingerprint() {
    let workspace = workspace();
    configure(&workspace, json!({ "notes": server(json!({})) }));
    assert!(!workspace.exits(1, &format!("{VERIFY} --deny server:*")).err.contains("--expect"));
    workspace.exits(1, &format!("{APPROVE} --deny server:* --expect {}", fingerprint(&workspace)));
    assert!(!workspace.path("mcp.lock").exists());
}

#[test]
fn the_fingerprint_is_steady_and_holds_only_what_the_lock_would() {
    let of = |token: &str, hidden: &str| {
        let workspace = workspace();
        let settings = json!({ "args": ["server.sh", hidden], "env": { "TOKEN": token } });
        configure(&workspace, json!({ "notes": server(settings) }));
        let unstarted = fingerprint(&workspace);
        workspace.exits(0, &format!("{APPROVE} --expect {unstarted}"));
        assert!(!workspace.read("mcp.lock").contains(hidden));
        [unstarted, fingerprint(&workspace)]
    };
    let first = of("hunter2-first", "3f9a1c7e5b2d8046");
    assert_eq!(first, of("hunter2-other", "3f9a1c7e5b2d8046"), "no guess at a token can be tested against it");
    assert_ne!(first[0], of("hunter2-first", "9b1d7e3a5c2f6084")[0], "a hidden argument may choose what runs");
}
