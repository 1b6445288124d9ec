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
fn a_pattern_that_can_match_nothing_is_an_error() {
    let workspace = Workspace::with(&[(MANIFEST, &running("a"))]);
    workspace.commit();
    workspace.write(MANIFEST, running("b"));
    for verb in [
        "approve . --lock lock",
        "approve --all --lock lock",
        "powers .",
        "diff . .",
        "diff --base HEAD .",
        "verify . --lock lock",
        "review --lock lock",
        "review --base HEAD",
    ] {
        let run = workspace.run(&format!("{verb} --deny view:* --deny proces:*"));
        run.assert_failed("`proces:*` can match no power of `intentic`; did you mean `process`?");
    }
    assert!(!workspace.path("lock").exists());
    workspace.run("diff . . --pin process").assert_failed("a whole key");
    workspace.run("powers . --deny sandbox:DELETE").assert_failed("a whole key");
}

#[test]
fn the_settings_may_deny_what_another_format_has() {
    let workspace = Workspace::with(&[(MANIFEST, &running("a"))]);
    for (pattern, status) in [
        ("site:https://bank.example/*", 0),
        ("server:command", 0),
        ("stores:*", 0),
        ("tool:*", 0),
        ("site:bank.example", 2),
        ("permission:cookeis", 2),
        ("proces:*", 2),
    ] {
        workspace.write("declarant.toml", format!("[policy]\ndeny = ['{pattern}']"));
        assert_eq!(workspace.run("powers .").code, status, "{pattern}");
    }
}

#[test]
fn every_policy_above_the_lock_and_the_manifest_holds() {
    for folder in [".", "registry", "registry/ext", "registry/ext/kit", "locks"] {
        let workspace = Workspace::with(&[
            (&format!("registry/ext/kit/{MANIFEST}"), &running("a")),
            ("registry/ext/kit/declarant.toml", ""),
            ("locks/README", ""),
            ("elsewhere/README", ""),
        ]);
        workspace.write(&format!("{folder}/declarant.toml"), "[policy]\ndeny = ['process:*']");
        for (working_folder, top) in [("elsewhere", ".."), ("registry/ext/kit", "../../..")] {
            for verb in ["approve", "verify", "approve --all", "review"] {
                let path = if verb.contains("all") || verb == "review" { "registry" } else { "registry/ext/kit" };
                let run = workspace
                    .run_in(working_folder, &format!("{verb} {top}/{path} --lock {top}/locks/lock --output json"));
                assert_eq!((run.code, &run.json()["denied"]), (1, &json!(["process:p"])), "{folder}: {verb}");
            }
        }
    }
}

#[test]
fn an_update_escapes_no_inner_policy_by_moving_or_dropping_it() {
    let workspace = Workspace::with(&[
        ("a/declarant.toml", "[policy]\ndeny = ['process:*']"),
        (&format!("a/kit/{MANIFEST}"), &running("a")),
    ]);
    workspace.commit();
    workspace.remove("a/declarant.toml");
    workspace.exits(1, "review --base HEAD");
    workspace.exits(1, "diff --base HEAD a/kit");
    std::fs::rename(workspace.path("a"), workspace.path("b")).unwrap();
    workspace.exits(1, "review --base HEAD");
}

#[test]
fn a_changed_detail_asks_unless_the_operator_says_otherwise() {
    let workspace = Workspace::with(&[(&format!("kit/{MANIFEST}"), &running("a"))]);
    workspace.exits(0, "approve kit --lock lock");
    workspace.commit();
    workspace.write(&format!("kit/{MANIFEST}"), running("b"));
    workspace.exits(1, "verify kit --lock lock");
    workspace.exits(0, "verify kit --lock lock --fail-on added");

    workspace.write("kit/declarant.toml", "[policy]\nfail_on = 'added'");
    assert_eq!(workspace.run_in("kit", "verify . --lock ../lock").code, 1);
    workspace.write("declarant.toml", "[policy]\nfail_on = 'added'");
    workspace.exits(0, "verify kit --lock lock");
    workspace.exits(1, "verify kit --lock lock --fail-on changed");
    workspace.exits(1, "review --base HEAD");
    workspace.write("declarant.toml", "[policy]\nfail_on = 'any'");
    workspace.exits(1, "verify kit --lock lock --fail-on added");
}

#[test]
fn a_deny_reaches_what_a_browser_may_grant_later_or_may_read_as_a_site() {
    for (field, entry, pattern, status) in [
        ("optional_permissions", "cookies", "permission:cookies", 1),
        ("optional_permissions", "history", "permission:tabs", 1),
        ("optional_permissions", "proxy", "site:https://bank.example/*", 1),
        ("optional_permissions", "<all_urls>", "site:https://bank.example/*", 1),
        ("optional_permissions", "cookies", "site:https://bank.example/*", 0),
        ("optional_permissions", "https://other.example/*", "site:https://bank.example/*", 0),
        ("optional_permissions", "https://other.example/*", "permission:tabs", 0),
        ("optional_host_permissions", "<all_urls>", "site:https://bank.example/*", 1),
        ("optional_host_permissions", "https://other.example/*", "site:https://bank.example/*", 0),
        ("host_permissions", "https://*:+443/*", "site:https://bank.example/*", 1),
        ("host_permissions", "https://other.example:+443/*", "site:https://bank.example/*", 0),
        ("host_permissions", "https://bank.example/*", "site:https://*.bank.example/*", 1),
        ("permissions", "someOtherBrowsers", "site:https://bank.example/*", 0),
    ] {
        let manifest = json!({ "manifest_version": 3, "name": "Kit", "version": "1", field: [entry] });
        let run =
            Workspace::with(&[("manifest.json", &manifest.to_string())]).run(&format!("powers . --deny {pattern}"));
        assert_eq!(run.code, status, "{entry} under {pattern}: {run}");
    }
}

#[test]
fn denying_a_tauri_plugin_spares_the_others() {
    let status = |permission: serde_json::Value, pattern: &str| {
        let capability = json!({ "identifier": "main", "windows": ["*"], "permissions": [permission] });
        Workspace::with(&[("a.json", &capability.to_string())]).run(&format!("powers a.json --deny {pattern}")).code
    };
    for pattern in ["*use:shell:*", "*:shell:*", "use:*:allow-open*", "*use:shell:*window=main*"] {
        assert_eq!(["shell:allow-open", "core:default"].map(|name| status(name.into(), pattern)), [1, 0], "{pattern}");
    }
    let every_file = json!({ "identifier": "fs:allow-read", "allow": ["/**"] });
    assert_eq!(["*use:shell:*", "*/etc/passwd*"].map(|pattern| status(every_file.clone(), pattern)), [0, 1]);
}

#[test]
fn a_pin_makes_a_change_ask_and_stays_in_the_lock() {
    let workspace = Workspace::with(&[("old.json", &running("a")), ("new.json", &running("b"))]);
    assert!(workspace.exits(0, "diff old.json new.json --fail-on added --pin view:*").out.starts_with("To review"));
    workspace.exits(1, "diff old.json new.json --fail-on added --pin process:*");

    workspace.exits(0, "approve old.json --lock lock");
    workspace.exits(0, "verify old.json --lock lock --pin process:*");
    workspace.exits(1, "verify new.json --lock lock --fail-on added --pin process:*");
    workspace.exits(0, "approve old.json --lock lock --pin process:*");
    workspace.exits(1, "verify new.json --lock lock --fail-on added");
}
