//! `approve`, `revoke` and `verify`.

use std::process::Stdio;

use serde_json::json;

use crate::workspace::{MANIFEST, Run, Workspace, manifest, with_routes};

#[test]
fn an_approval_is_given_narrowed_and_taken_back() {
    let workspace = Workspace::with(&[(MANIFEST, &manifest(json!({ "entry": "a.js", "server": "b.js" })))]);
    let asked = || {
        let run = workspace.run("verify . --lock lock.json --output json");
        let keys = run.json()["added"].as_array().unwrap().iter().map(|power| power["key"].clone()).collect::<Vec<_>>();
        assert_eq!(run.code, i32::from(!keys.is_empty()));
        keys
    };
    let succeed = |arguments| assert_eq!(workspace.run(&format!("{arguments} --lock lock.json")).code, 0);

    assert_eq!(asked(), ["entry", "server"]);
    succeed("approve . --only entry");
    assert_eq!(asked(), ["server"]);
    succeed("approve . --only server --keep");
    assert_eq!(asked(), [""; 0]);
    succeed("revoke acme.kit --only entry");
    assert_eq!(asked(), ["entry"]);
    succeed("revoke acme.kit");
    assert_eq!(asked(), ["entry", "server"]);
    workspace.run("approve . --only sever --lock lock.json").assert_failed("sever");
}

#[test]
fn concurrent_approvals_lose_no_entry() {
    let workspace = Workspace::with(&[(MANIFEST, &with_routes(&["GET /a"]))]);
    let start = |name| {
        workspace.command(&format!("approve . --lock lock.json --name {name}")).stdout(Stdio::null()).spawn().unwrap()
    };
    for mut child in (0..12).map(start).collect::<Vec<_>>() {
        assert!(child.wait().unwrap().success());
    }
    for name in 0..12 {
        assert_eq!(workspace.run(&format!("verify . --lock lock.json --name {name}")).code, 0);
    }
}

#[test]
fn a_damaged_lock_is_an_error_and_stays_as_it_is() {
    let workspace = Workspace::with(&[(MANIFEST, &with_routes(&["GET /a"]))]);
    workspace.run("approve . --lock lock.json");
    let whole = workspace.read("lock.json");
    for damaged in [&whole[..whole.len() / 2], "", "{}"] {
        workspace.write("lock.json", damaged);
        for verb in ["verify .", "approve .", "revoke acme.kit"] {
            workspace.run(&format!("{verb} --lock lock.json")).assert_failed("lock.json");
            assert_eq!(workspace.read("lock.json"), damaged);
        }
    }
}

#[test]
fn a_power_that_would_stay_usable_is_not_revoked() {
    let schema = json!({ "x-identity": "kit", "properties": {
        "hosts": { "items": { "x-power": { "key": "net:{$value}", "sentence": "talks", "scope": "host", "always": ["net:home.test"] } } },
        "feed": { "x-power": { "key": "feed", "sentence": "reads a feed", "implies": "net:feed.test" } },
        "clock": { "x-power": { "key": "clock", "sentence": "reads the time", "asks": false } }
    } });
    let manifest = json!({ "hosts": ["*.a.test", "b.a.test", "feed.test", "home.test"], "feed": true, "clock": true });
    let workspace = Workspace::with(&[("schema.json", &schema.to_string()), ("m.json", &manifest.to_string())]);
    workspace.exits(0, "approve m.json --schema schema.json --lock lock");
    let whole = workspace.read("lock");
    for (flags, reason) in [
        ("net:b.a.test", "`net:*.a.test` allows it too"),
        ("net:feed.test", "`feed` allows it too"),
        ("clock", "without an approval"),
        ("net:home.test --schema schema.json", "without an approval"),
    ] {
        workspace.run(&format!("revoke kit --lock lock --only {flags}")).assert_failed(reason);
        assert_eq!(workspace.read("lock"), whole);
    }
    workspace.exits(0, "revoke kit --lock lock --only net:b.a.test --only net:*.a.test");
}

#[test]
fn a_power_that_several_scopes_cover_is_not_revoked() {
    let capability = json!({ "identifier": "main", "windows": ["*", "main"], "permissions": ["core:default"] });
    let workspace = Workspace::with(&[("a.json", &capability.to_string())]);
    workspace.exits(0, "approve a.json --lock lock --name app");
    let key = "use:core:default window=main webview=* platforms=";
    assert!(declarant::Lock::from_json(workspace.read("lock")).unwrap().revoke_only("app", &[key]).is_err());
    let mut revoke = workspace.command("revoke app --lock lock --only");
    let run = Run::from(revoke.arg(key).output().unwrap());
    run.assert_failed("would stay usable");
}
