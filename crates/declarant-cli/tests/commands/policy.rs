//! `--deny` and `--pin`.

use serde_json::json;

use crate::workspace::{MANIFEST, Workspace, running, with_routes};

#[test]
fn a_denied_power_is_a_finding_though_it_is_approved_and_unchanged() {
    let workspace = Workspace::with(&[(MANIFEST, &running("a"))]);
    workspace.exits(1, "approve . --lock lock --deny process:*");
    assert!(!workspace.path("lock").exists());
    workspace.exits(0, "approve . --lock lock");
    workspace.commit();

    for verb in [
        "powers .",
        "diff . .",
        "diff --base HEAD .",
        "verify . --lock lock",
        "review --lock lock",
        "review --base HEAD",
    ] {
        workspace.exits(0, &format!("{verb} --deny view:*"));
        let run = workspace.exits(1, &format!("{verb} --deny view:* --deny process:* --output json"));
        assert_eq!(run.json()["denied"], json!(["process:p"]), "{verb}");
        assert!(workspace.run(&format!("{verb} --deny process:*")).out.contains("Denied by the policy"), "{verb}");
    }
}

#[test]
fn a_wildcard_is_denied_for_what_it_reaches_and_the_rest_can_be_approved() {
    let workspace = Workspace::with(&[(MANIFEST, &with_routes(&["GET /*", "PUT /notes"]))]);
    let approve = |flags: &[&str]| {
        workspace.command("approve . --lock lock").args(["--deny", "sandbox:GET /keys"]).args(flags).output().unwrap()
    };
    assert_eq!(approve(&[]).status.code(), Some(1));
    assert_eq!(approve(&["--only", "sandbox:PUT /notes"]).status.code(), Some(0));
}

#[test]
fn a_pattern_that_begins_almost_as_a_key_does_gets_one_note() {
    let workspace = Workspace::with(&[(MANIFEST, &running("a"))]);
    workspace.commit();
    workspace.write(MANIFEST, running("b"));
    for verb in [
        "approve . --lock lock",
        "powers .",
        "diff . .",
        "diff --base HEAD .",
        "verify . --lock lock",
        "review --lock lock",
        "review --base HEAD",
    ] {
        let notes = workspace.exits(0, &format!("{verb} --deny proces:* --deny view:* --deny proc*:other")).err;
        assert_eq!(notes.matches("the policy's pattern").count(), 1, "{verb}: {notes}");
        assert!(notes.contains("`proces:*` begins with `proces`; did you mean `process`?"), "{verb}: {notes}");
    }
}

#[test]
fn a_pin_makes_a_change_ask_and_stays_in_the_lock() {
    let workspace = Workspace::with(&[("old.json", &running("a")), ("new.json", &running("b"))]);
    assert!(workspace.exits(0, "diff old.json new.json --pin view:*").out.starts_with("To review"));
    workspace.exits(1, "diff old.json new.json --pin process:*");

    workspace.exits(0, "approve old.json --lock lock");
    workspace.exits(0, "verify old.json --lock lock --pin process:*");
    workspace.exits(1, "verify new.json --lock lock --pin process:*");
    workspace.exits(0, "approve old.json --lock lock --pin process:*");
    workspace.exits(1, "verify new.json --lock lock");
}
