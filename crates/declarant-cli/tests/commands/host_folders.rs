//! What a browser and Tauri read beside a manifest.

use serde_json::{Value, json};

use crate::archives::zip;
use crate::workspace::Workspace;

const REVIEWS: [&str; 2] = ["review --base HEAD", "review --lock lock"];

fn translated_extension() -> String {
    let settings = json!({ "homepage": "https://__MSG_Site__/" });
    json!({ "manifest_version": 3, "name": "A", "version": "1", "default_locale": "en", "chrome_settings_overrides": settings })
        .to_string()
}

fn site(host: &str) -> String {
    json!({ "site": { "message": "www.$HOST$", "placeholders": { "host": { "content": host } } } }).to_string()
}

fn approved(files: &[(&str, &str)]) -> Workspace {
    let workspace = Workspace::with(files);
    workspace.exits(0, "approve --all . --lock lock");
    workspace.commit();
    workspace
}

#[test]
fn a_home_page_that_any_language_changes_asks_and_is_shown() {
    let workspace =
        approved(&[("a/manifest.json", &translated_extension()), ("a/_locales/en/messages.json", &site("a.example"))]);
    let verbs =
        ["verify a --lock lock", "diff --base HEAD a", "diff --base HEAD a/manifest.json", REVIEWS[0], REVIEWS[1]];
    workspace.write("a/_locales/de/messages.json", "{}");
    for verb in verbs {
        workspace.exits(0, verb);
    }
    workspace.write("a/_locales/de/messages.json", site("b.example"));
    for verb in verbs {
        assert!(workspace.exits(1, verb).out.contains("changes your home page to https://www.b.example/"), "{verb}");
    }
    workspace.remove("a/_locales/de");
    workspace.write("a/_locales/en/messages.json", site("c.example"));
    for verb in verbs {
        workspace.exits(1, verb);
    }
}

#[test]
fn translations_are_read_from_an_archive_and_must_be_there() {
    let (workspace, manifest) = (Workspace::new(), translated_extension());
    workspace.write("a.xpi", zip(&[("manifest.json", &manifest), ("_locales/en/messages.json", &site("a.example"))]));
    assert!(workspace.exits(0, "powers a.xpi").out.contains("https://www.a.example/"));

    workspace.write("a/manifest.json", manifest);
    workspace.run("powers a").assert_failed("missing-translation");
    for messages in ["{}", "{", r#"{ "site": { "message": "a" }, "SITE": { "message": "b" } }"#] {
        workspace.write("a/_locales/en/messages.json", messages);
        workspace.run("powers a").assert_failed("missing-translation");
    }
}

#[test]
fn a_folder_that_lacks_a_named_file_gets_a_warning() {
    let manifest =
        json!({ "manifest_version": 3, "name": "A", "version": "1", "icons": { "16": "/a.png" } }).to_string();
    let workspace = Workspace::with(&[("manifest.json", &manifest), ("b.png", "")]);
    assert!(workspace.exits(0, "check manifest.json").out.contains("there is no file `a.png`"));
    workspace.write("a.png", "");
    assert_eq!(workspace.exits(0, "check manifest.json --output json").problems(), [""; 0]);
}

fn capability(identifier: &str, permission: &str) -> Value {
    json!({ "identifier": identifier, "windows": ["main"], "permissions": [permission] })
}

fn configuration(capabilities: Value) -> String {
    json!({ "identifier": "com.example.ferns", "app": { "security": { "capabilities": capabilities } } }).to_string()
}

fn app(configuration: &str) -> Workspace {
    approved(&[
        ("app/tauri.conf.json", configuration),
        ("app/capabilities/a.json", &capability("a", "core:default").to_string()),
        ("app/capabilities/b.json", &capability("b", "core:window:deny-close").to_string()),
        ("app/capabilities/schemas/desktop.json", "{}"),
    ])
}

#[track_caller]
fn assert_reviews_exit(workspace: &Workspace, code: i32, words: &str) {
    for review in REVIEWS {
        let run = workspace.exits(code, review);
        assert!(run.out.contains(words), "{review}: {run}");
    }
}

#[test]
fn every_file_that_tauri_loads_is_judged_or_named() {
    let shell = capability("c", "shell:allow-execute");
    for (file, text, words) in [
        (
            "capabilities/x/y/c.toml",
            "identifier = 'c'\nwindows = ['main']\npermissions = ['shell:allow-execute']".to_owned(),
            "shell:allow-execute",
        ),
        ("capabilities/x/c.json5", format!("// Why.\n{shell}"), "shell:allow-execute"),
        ("capabilities/x/c.json5", "{ identifier: 'c', permissions: [] }".to_owned(), "c.json5"),
        ("capabilities/c.json5", format!("// Why.\u{2028}\n{shell}"), "c.json5"),
        ("tauri.conf.json", configuration(json!([shell])), "shell:allow-execute"),
        ("tauri.linux.conf.json", configuration(json!([shell])), "shell:allow-execute"),
        ("Tauri.toml", "[app.security]\ncapabilities = ['a']".to_owned(), "turns on the capability a"),
    ] {
        let workspace = app("{}");
        workspace.write(&format!("app/{file}"), text);
        assert_reviews_exit(&workspace, 1, words);
    }
}

#[test]
fn a_deleted_file_asks_only_if_it_denied_something() {
    let workspace = app("{}");
    workspace.git("rm -q app/capabilities/a.json");
    assert_reviews_exit(&workspace, 0, "a.json");
    workspace.git("rm -q app/capabilities/b.json");
    assert_reviews_exit(&workspace, 1, "core:window:deny-close");
}

#[test]
fn any_other_choice_of_files_in_the_configuration_asks() {
    let workspace = app(&configuration(json!(["a", "b"])));
    for (text, code) in [
        (configuration(json!(["b", "a"])), 0),
        (configuration(json!(["a"])), 1),
        (configuration(json!(["a", "b", "c"])), 1),
        (configuration(json!(["a", "b", { "identifier": "b", "permissions": [] }])), 1),
        (configuration(json!([])), 1),
        ("{}".to_owned(), 1),
    ] {
        workspace.write("app/tauri.conf.json", text);
        assert_reviews_exit(&workspace, code, "");
    }

    let workspace = app(&configuration(json!([capability("c", "core:default")])));
    workspace.write(
        "app/tauri.conf.json",
        configuration(json!([capability("c", "core:default"), { "identifier": "d", "permissions": [] }])),
    );
    assert_reviews_exit(&workspace, 0, "");
    workspace.write("app/tauri.conf.json", "{}");
    assert_reviews_exit(&workspace, 1, "only the capabilities that it lists");
}
