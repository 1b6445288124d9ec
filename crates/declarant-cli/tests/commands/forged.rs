//! An author's text stays text in every output.

use std::io::Write;

use declarant_project::report::log::WithoutCommands;
use insta::assert_snapshot;
use serde_json::json;

use crate::workspace::{Workspace, manifest};

const LABEL: &str = "x\"\nForged\r\u{1b}[2K\u{9b}\u{202e}\u{2028} ``<img src=x> @all [a](b)\n::error::x";

#[test]
fn a_label_cannot_forge_a_line_or_markup() {
    let version = |command: &str| {
        let views = json!([{ "id": "a", "label": LABEL, "surface": "rail" }]);
        let points = json!({ "views": views, "processes": [{ "name": "p", "command": command }] });
        manifest(json!({ "contributes": points, LABEL: 1 }))
    };
    let workspace = Workspace::with(&[
        ("none.json", &manifest(json!({}))),
        ("old.json", &version("a")),
        ("new.json", &version(LABEL)),
    ]);
    let verbs = [
        ("check new.json", &["human", "json", "github", "sarif"][..]),
        ("powers new.json", &["human", "json"]),
        ("diff none.json new.json", &["human", "json", "markdown"]),
        ("diff old.json new.json", &["human", "json", "markdown"]),
        ("review new.json --lock lock.json --deny view:*", &["human", "json", "markdown", "github", "sarif"]),
        ("approve new.json --lock lock.json --deny view:*", &["human", "json"]),
        ("approve new.json --lock lock.json", &["human", "json"]),
        ("approvals --lock lock.json", &["human", "json"]),
    ];
    let is_hidden =
        |character: char| character != '\n' && (character.is_control() || "\u{202e}\u{2028}".contains(character));
    for (verb, outputs) in verbs {
        for output in outputs {
            let run = workspace.run(&format!("{verb} --output {output}"));
            assert!(
                run.code < 2 && !run.out.contains(is_hidden) && !run.err.contains(is_hidden),
                "{verb}, {output}: {run}"
            );
            assert!(!run.out.contains("\n::error::x") && !run.out.contains("\nForged"), "{verb}, {output}: {run}");
        }
    }
    assert!(!workspace.read("lock.json").contains(is_hidden));
    assert_snapshot!(workspace.run("diff none.json old.json --output markdown"));
}

/// What GitHub's runner obeys.
fn is_command(line: &str) -> bool {
    line.trim_start().starts_with("::") || line.contains("##[")
}

#[cfg(unix)]
#[test]
fn no_line_is_a_workflow_command_but_an_annotation() {
    let browser =
        json!({ "manifest_version": 3, "name": "n", "version": "1", "permissions": ["##[notice]x"], "##[a]": 1 });
    let workspace = Workspace::with(&[("::notice::x/manifest.json", &browser.to_string())]);
    for arguments in [
        "check .",
        "review --lock lock",
        "review --lock lock --output markdown",
        "review --lock lock --output json",
        "approve --all --lock ::lock",
        "approvals --lock ::lock",
        "powers ##[absent]",
        "powers --##[flag]",
    ] {
        let run = workspace.run(arguments);
        assert!(!run.out.lines().chain(run.err.lines()).any(is_command), "{arguments}: {run}");
    }
    assert_eq!(workspace.run("powers ::notice::x --output json").json()["powers"][0]["key"], "unknown:##[notice]x");
    let annotations = workspace.run("review --lock lock --output github").out;
    assert!(annotations.starts_with("::error file=") && !annotations.contains("##["), "{annotations}");
}

#[test]
fn pieces_of_a_line_spell_no_command_between_them() {
    const PIECES: [&str; 11] = [":", "::", "#", "##", "[", " ", "\u{3000}", "\n", "\r", "a", "\u{1b}[1m"];
    let plain = |text: &str| text.replace("\u{1b}[1m", "").replace('\r', "\n");
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..5000 {
        let pieces: Vec<&str> = (0..8).map(|_| PIECES[rng.usize(..PIECES.len())]).collect();
        let mut stream = WithoutCommands::new(Vec::new());
        for piece in &pieces {
            stream.write_all(piece.as_bytes()).unwrap();
        }
        let (given, written) = (pieces.concat(), String::from_utf8(stream.unguarded().clone()).unwrap());
        assert!(!plain(&written).lines().any(is_command), "{written:?}");
        assert_eq!(written != given, plain(&given).lines().any(is_command), "{given:?}");
        assert_eq!(written.replace(r"\u003a", ":").replace(r"\u005b", "["), given);
    }
}
