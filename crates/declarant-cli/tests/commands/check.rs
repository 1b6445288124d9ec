//! `check`: its diagnostics, its outputs and its walk.

use std::fs::File;
use std::process::Stdio;

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::workspace::{MANIFEST, Run, Workspace, manifest};

const MISTAKES: &str = r#"{
  "publisher": "Acme", "name": "kit", "version": null,
  "engines": {},
  "permissions": { "sandbox": ["GET /notes/*.md"], "event": [] },
  "contributes": {
    "views": [{ "id": "a", "label": "", "surface": "rails" }],
    "capabilities": [
      { "kind": "phone", "id": "p", "skil": "s.md", "fields": [],
        "catalog": { "name": "N", "description": "D", "category": "C" } },
      { "kind": "browsr" }
    ]
  }
}"#;

fn paths(run: &Run) -> Vec<String> {
    let files = run.json()["files"].as_array().unwrap().clone();
    files.iter().map(|file| file["path"].as_str().unwrap().replace('\\', "/")).collect()
}

#[test]
fn every_problem_shows_in_one_run() {
    assert_snapshot!(Workspace::with(&[(MANIFEST, MISTAKES)]).run("check intentic-extension.json"));
}

#[test]
fn annotations_for_ci() {
    let text = r#"{"publisher":"é","name":"kit","version":"1","engines":{"intentic":"2"},"icn":"a"}"#;
    let workspace = Workspace::with(&[("a,b%.json", text)]);
    for output in ["github", "sarif", "json"] {
        let run = workspace.run(&format!("check a,b%.json --output {output}"));
        assert_snapshot!(output, run.to_string().replace(env!("CARGO_PKG_VERSION"), "[version]"));
    }
}

#[test]
fn leniency_and_warnings_decide_the_exit_status() {
    let workspace = Workspace::with(&[
        ("newer.json", &manifest(json!({ "newer": 1 }))),
        ("warned.json", &manifest(json!({ "contributes": { "agent": { "path": "../up" } } }))),
    ]);
    let runs = ["newer.json", "newer.json --lenient", "warned.json", "warned.json --deny-warnings", "absent.json"];
    assert_eq!(runs.map(|arguments| workspace.run(&format!("check {arguments}")).code), [1, 0, 0, 1, 2]);
}

#[test]
fn standard_input_is_known_by_its_shape() {
    let workspace = Workspace::with(&[("known", &manifest(json!({}))), ("unknown", "{}")]);
    let piped = |name| -> Run {
        workspace.command("check -").stdin(File::open(workspace.path(name)).unwrap()).output().unwrap().into()
    };
    assert_eq!(piped("known").code, 0);
    piped("unknown").assert_failed("--format with one of: intentic");
}

#[test]
fn a_walk_is_sorted_and_respects_gitignore() {
    let good = manifest(json!({}));
    let workspace = Workspace::with(&[
        ("all/.gitignore", "build/\n"),
        ("all/b/intentic-extension.json", &good),
        ("all/a/intentic-extension.json", "{"),
        ("all/build/intentic-extension.json", "{"),
        ("all/package.json", "{}"),
        ("none/package.json", "{}"),
    ]);
    let run = workspace.run("check all --output json");
    assert_eq!(paths(&run), ["all/a/intentic-extension.json", "all/b/intentic-extension.json"]);
    assert_eq!(run.code, 1);
    workspace.run("check none").assert_failed("no manifest was found");
}

#[cfg(unix)]
#[test]
fn a_walk_goes_on_past_what_cannot_be_read() {
    use std::os::unix::fs::symlink;

    let workspace = Workspace::with(&[("a/keep", ""), ("b/keep", ""), ("c/keep", "")]);
    workspace.write("d/intentic-extension.json", manifest(json!({ "nam": "x" })));
    symlink("..", workspace.path("a/loop")).unwrap();
    symlink("gone", workspace.path("b").join(MANIFEST)).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(workspace.path("c").join(MANIFEST)).status().unwrap().success());

    let problems = workspace.run("check . --output json").problems();
    let codes: Vec<&str> = problems.iter().filter_map(|problem| problem.split(' ').next()).collect();
    assert_eq!(codes, ["link-loop", "file-not-found", "not-a-file", "unknown-key"]);
}

#[test]
fn no_manifest_hides_from_a_search() {
    let unknown_key = manifest(json!({ "nam": "x" }));
    let broken = r#"{ "$schema": "./intentic-extension.schema.json", }"#;
    let workspace = Workspace::with(&[
        ("plugin.json", r#"{ "specCompat": "1" }"#),
        ("extractors/other/manifest.json", r#"{ "mode": "deterministic", "notAnAction": 1 }"#),
        ("a.json", &unknown_key),
        ("b.json", broken),
        ("deeper/actions/x/extension.json", "{"),
        ("ignored/.gitignore", "*"),
        ("ignored/intentic-extension.json", &unknown_key),
    ]);
    let invalid_files = |flags: &str| {
        let checked = workspace.run(&format!("check . ./a.json --output json{flags}")).json();
        let invalid = checked["files"].as_array().unwrap().iter().filter(|file| file["valid"] == false);
        let mut tops: Vec<String> =
            invalid.map(|file| file["path"].as_str().unwrap().split(['/', '\\']).nth(1).unwrap().to_owned()).collect();
        tops.dedup();
        tops
    };
    assert_eq!(invalid_files(""), ["a.json", "b.json", "deeper"]);
    assert_eq!(invalid_files(" --no-ignore"), ["a.json", "b.json", "deeper", "ignored"]);
    assert_eq!(workspace.run("intentic scan . --output json").json()["extensions"][0]["id"], "acme.kit");
}

#[test]
fn each_limit_is_named() {
    let workspace = Workspace::with(&[("deep.json", &"[".repeat(100_000))]);
    File::create(workspace.path("large.json")).unwrap().set_len((16 << 20) + 1).unwrap();
    workspace.write("many.json", manifest(json!({ "permissions": { "sandbox": vec![0; 600] } })));

    for (file, words) in [("deep", "limit of 100 levels"), ("large", "limit of 16 MB"), ("many", "limit is 500")] {
        let run = workspace.run(&format!("check --format intentic {file}.json"));
        assert!(run.code == 1 && run.out.contains(words), "{run}");
    }
}

#[test]
fn colour_obeys_the_environment() {
    let workspace = Workspace::with(&[(MANIFEST, MISTAKES)]);
    let is_coloured = |variables: &[&str]| {
        let mut command = workspace.command("check .");
        command.env_remove("NO_COLOR").envs(variables.iter().map(|name| (name, "1")));
        command.output().unwrap().stdout.contains(&0x1b)
    };
    assert_eq!([&[][..], &["CLICOLOR_FORCE"], &["CLICOLOR_FORCE", "NO_COLOR"]].map(is_coloured), [false, true, false]);
}

#[test]
fn a_closed_pipe_is_quiet() {
    let workspace = Workspace::new();
    for arguments in ["schema --format intentic", "completions bash"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run: Run = workspace.command(arguments).stdout(Stdio::from(writer)).output().unwrap().into();
        assert_eq!((run.code, run.err.as_str()), (0, ""));
    }
}

#[test]
fn the_printed_schema_is_the_published_one() {
    let printed: Value = Workspace::new().run("schema --format intentic").json();
    assert_eq!(printed["$id"], declarant_formats::intentic::SCHEMA_URL);
}
