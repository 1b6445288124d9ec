//! An author's text stays text in every output.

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
