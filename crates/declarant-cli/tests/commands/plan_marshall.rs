//! plan-marshall's documents and trees, and the host's three verbs.

use serde_json::{Value, json};

use crate::workspace::Workspace;

const SKILL: &str = "marketplace/bundles/kit/skills/tidy/SKILL.md";
const OWN: &str = ".claude/skills/finalize-step-own/SKILL.md";

fn with_default(default: &str) -> String {
    format!(
        "---\nimplements: ref\nconfigurable:\n  - key: merge\n    default: {default}\n    description: Merges.\n---\n"
    )
}

fn added(diff: &Value) -> Vec<&str> {
    diff["added"].as_array().unwrap().iter().map(|power| power["key"].as_str().unwrap()).collect()
}

#[test]
fn documents_trees_and_records_are_recognised() {
    let record = json!({ "name": "kit", "build_systems": ["npm"], "paths": { "module": "." } }).to_string();
    let workspace = Workspace::with(&[(SKILL, "---\ndefault_on: no\n---\n"), ("README.md", "# Kit\n")]);
    for path in [".", "marketplace", "marketplace/bundles/kit", SKILL] {
        let run = workspace.run(&format!("check {path} --output json"));
        assert_eq!((run.code, run.problems()), (1, vec!["not-a-boolean 2:13".to_owned()]), "{path}");
    }
    workspace.write("kit.json", record);
    assert_eq!(workspace.run("check . --output json").json()["files"][1]["format"], "plan-marshall-module");
}

#[test]
fn other_peoples_skills_are_left_alone() {
    let workspace = Workspace::with(&[(".claude/skills/notes/SKILL.md", "---\nname: notes\n---\n")]);
    workspace.run("check .").assert_failed("no manifest was found");
    assert_eq!(workspace.run("check . --format plan-marshall").code, 0);
}

#[test]
fn two_files_are_versions_of_one_document_whatever_their_names() {
    let workspace = Workspace::with(&[("old.md", &with_default("false")), ("new.md", &with_default("true"))]);
    let run = workspace.run("diff old.md new.md --output json");
    assert_eq!((run.code, added(&run.json())), (1, vec!["param:new.md:merge=true"]));
}

#[test]
fn a_tree_is_judged_against_its_lock_and_its_history() {
    let workspace = Workspace::with(&[(SKILL, &with_default("false"))]);
    ["init -q", "add .", "commit -q -m first"].into_iter().for_each(|arguments| workspace.git(arguments));
    assert_eq!(workspace.run("approve . --lock powers.lock --name kit").code, 0);
    let judgements =
        ["verify . --lock powers.lock --name kit", "diff --base HEAD .", &format!("diff --base HEAD {SKILL}")];
    judgements.iter().for_each(|command| assert_eq!(workspace.run(command).code, 0, "{command}"));

    workspace.write(SKILL, with_default("true"));
    for command in judgements {
        let run = workspace.run(&format!("{command} --output json"));
        assert_eq!((run.code, added(&run.json())), (1, vec![&*format!("param:{SKILL}:merge=true")]), "{command}");
    }
}

#[test]
fn the_verbs_print_toon() {
    let workspace = Workspace::with(&[(OWN, &with_default("ask"))]);
    let resolved = workspace.run("plan-marshall resolve --step-id project:finalize-step-own");
    assert_eq!(
        resolved.to_string(),
        "exit 0\nstatus: success\nstep_id: \"project:finalize-step-own\"\ndefaults:\n  merge: ask\n"
    );
    let parsed = workspace.run(&format!("plan-marshall parse --path {OWN}"));
    assert_eq!(
        parsed.out,
        format!("status: success\npath: {OWN}\nparams[1]{{key,default,description}}:\n  merge,ask,Merges.\n")
    );
    let none = workspace.run("plan-marshall implementors --ext-point other");
    assert_eq!(none.to_string(), "exit 0\nstatus: success\next_point: other\ncount: 0\nimplementors[0]:\n");
}

#[test]
fn all_adds_what_the_host_misses_and_a_hidden_block_is_noted() {
    let step = with_default("1");
    let workspace =
        Workspace::with(&[(OWN, &step), (".claude/agents/a.md", &step), (SKILL, &format!("\u{feff}{step}"))]);
    let run = |flags| workspace.run(&format!("plan-marshall implementors --ext-point ref --output json{flags}"));
    assert_eq!([&run("").json()["count"], &run(" --all").json()["count"]], [1, 2]);
    assert!(run("").err.contains("byte order mark"));
    let failed = run(" --root nowhere");
    assert!(failed.code == 2 && failed.err.contains("nowhere") && failed.json()["error"].is_object(), "{failed}");
}

#[test]
fn a_bad_document_is_a_record_on_standard_error() {
    let run =
        Workspace::with(&[("a.md", "---\nconfigurable:\n- key: a\n---\n")]).run("plan-marshall parse --path a.md");
    let record = "status: error\ncode: missing-subfield\nerror: \"a.md:3: this parameter has no `default`\"\n";
    assert_eq!((run.code, &*run.out, &*run.err), (1, "", record));
}

#[test]
fn control_characters_in_a_document_stay_text() {
    let run = Workspace::with(&[("a.md", &with_default("a\u{1b}[2K\u{202e}b"))]).run("plan-marshall parse --path a.md");
    assert!(run.out.contains(r"merge,a\u{1b}[2K\u{202e}b,"), "{run}");
}
