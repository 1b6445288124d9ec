//! `declarant.toml`.

use serde_json::json;

use crate::workspace::{MANIFEST, Run, Workspace, running};

const SETTINGS: &str = "lock = 'lock'\n[[manifests]]\nfiles = 'plugins/*/plugin.toml'\nschema = 'schema.json'\n";

fn schema(has_power: bool) -> String {
    let mut net = json!({ "type": "boolean" });
    if has_power {
        net["x-power"] = json!({ "key": "net", "sentence": "uses the network" });
    }
    let other = json!({ "type": "boolean", "x-power": { "key": "disk", "sentence": "uses the disk" } });
    json!({ "type": "object", "properties": { "net": net, "disk": other } }).to_string()
}

fn project() -> Workspace {
    Workspace::with(&[
        ("declarant.toml", SETTINGS),
        ("schema.json", &schema(true)),
        ("plugins/a/plugin.toml", "net = false"),
    ])
}

#[test]
fn paths_count_from_the_file_in_any_working_folder() {
    let workspace = project();
    let inside =
        |arguments| Run::from(workspace.command(arguments).current_dir(workspace.path("plugins/a")).output().unwrap());
    assert_eq!(inside("approve .").code, 0);
    assert_eq!(workspace.statuses("plugins"), ["plugins/a/plugin.toml unchanged"]);
    assert!(workspace.exits(0, "check .").out.starts_with("1 file checked"));

    workspace.write("plugins/a/plugin.toml", "net = true");
    assert_eq!(inside("verify plugin.toml").code, 1);
    assert_eq!(inside("review ..").code, 1);
    workspace.exits(0, "revoke plugins/a/plugin.toml");
    workspace.run("check . --no-settings").assert_failed("no manifest");
}

#[test]
fn a_mistake_in_the_settings_has_its_place_and_stops_the_verb() {
    for (text, code, line) in [
        ("[policy]\ndney = ['process:*']", "did you mean `deny`", 2),
        ("[policy]\ndeny = 'process:*'", "wrong-type", 2),
        ("[[manifests]]\nfiles = 'a'\nformat = 'intentik'", "did you mean `intentic`", 3),
        ("[[manifests]]\nfiles = 'a['\nformat = 'intentic'", "not a pattern", 2),
        ("[[manifests]]\nfiles = 'a'", "either `schema` or `format`", 1),
    ] {
        let workspace = Workspace::with(&[("declarant.toml", text), (MANIFEST, &running("a"))]);
        let run = workspace.run("approve . --lock lock");
        run.assert_failed(code);
        run.assert_failed(&format!("declarant.toml:{line}:"));
    }
}

#[test]
fn the_settings_are_checked_and_mended_like_any_manifest() {
    let workspace = Workspace::with(&[("declarant.toml", "\u{feff}[policy]\r\ndney = [] # none\r\n")]);
    workspace.exits(1, "check declarant.toml");
    workspace.exits(0, "check declarant.toml --fix");
    assert_eq!(workspace.read("declarant.toml"), "\u{feff}[policy]\r\ndeny = [] # none\r\n");
}

#[test]
fn a_flag_adds_to_the_policy() {
    let workspace = Workspace::with(&[("declarant.toml", "[policy]\ndeny = ['process:*']"), (MANIFEST, &running("a"))]);
    workspace.exits(1, "powers . --deny view:*");
    workspace.exits(0, "powers . --deny view:* --no-settings");
}

#[test]
fn an_update_cannot_drop_the_policy() {
    for policy in ["pin = ['process:*']", "deny = ['process:*']"] {
        let workspace =
            Workspace::with(&[("declarant.toml", &format!("[policy]\n{policy}")), (MANIFEST, &running("a"))]);
        workspace.commit();
        workspace.remove("declarant.toml");
        workspace.write(MANIFEST, running("b"));
        workspace.exits(1, "review --base HEAD --fail-on added");
        workspace.exits(1, "diff --base HEAD . --fail-on added");
        workspace.exits(0, "review --base HEAD --fail-on added --no-settings");
    }
}

#[test]
fn an_update_cannot_change_what_judges_it() {
    let blind = schema(false);
    let loosenings: [&[(&str, &str)]; 3] = [
        &[("schema.json", &blind)],
        &[("declarant.toml", &SETTINGS.replace("schema.json", "other.json")), ("other.json", &blind)],
        &[("declarant.toml", "")],
    ];
    for files in loosenings {
        let workspace = project();
        workspace.commit();
        workspace.write("plugins/a/plugin.toml", "net = true");
        for (name, text) in files {
            workspace.write(name, text);
        }
        assert!(workspace.exits(1, "review --base HEAD").out.contains("uses the network"), "{files:?}");
        assert_ne!(workspace.run("diff --base HEAD plugins/a/plugin.toml").code, 0, "{files:?}");
    }
}

#[test]
fn the_base_gives_a_schema_from_a_flag_and_the_files_it_refers_to() {
    let workspace = project();
    workspace.write("root.json", r#"{ "$ref": "schema.json" }"#);
    workspace.commit();
    workspace.write("plugins/a/plugin.toml", "net = true");
    workspace.write("schema.json", schema(false));
    workspace.exits(1, "diff --base HEAD plugins/a/plugin.toml --schema root.json");
    workspace.exits(1, "review --base HEAD plugins --schema root.json --syntax toml");
}

#[test]
fn a_pattern_that_finds_no_file_is_an_error() {
    let workspace = project();
    workspace.write(&format!("kit/{MANIFEST}"), running("a"));
    workspace.exits(0, "approve --all");
    workspace.commit();
    let verbs = ["review", "review kit", "review --base HEAD", "approve --all", "approvals --prune kit", "check ."];
    for verb in verbs {
        assert_eq!(workspace.exits(0, verb).err, "");
    }

    // Deleting its last file is no mistake in the pattern.
    workspace.remove("plugins");
    workspace.exits(0, "review --base HEAD");
    workspace.write("declarant.toml", SETTINGS.replace("plugins/", "plugin/"));
    for verb in verbs {
        assert!(workspace.exits(2, verb).err.contains("no file matches `plugin/*/plugin.toml`"), "{verb}");
    }
}

#[test]
fn a_listed_file_is_not_passed_over_or_read_otherwise_from_another_folder() {
    let workspace = project();
    workspace.write("plugins/a/blind.json", schema(true));
    workspace.write("plugins/a/declarant.toml", "[[manifests]]\nfiles = 'plugin.toml'\nschema = 'blind.json'");
    workspace.run_in("plugins/a", "approve . --lock ../../lock").assert_failed("gives this its format");
    let review = format!("review {} --lock none", workspace.path("plugins").display());
    Workspace::new().run(&review).assert_failed("gives this its format");
}
