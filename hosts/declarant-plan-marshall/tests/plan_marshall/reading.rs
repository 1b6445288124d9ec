//! What the host reads, and where YAML reads otherwise.

use std::path::Path;

use declarant::Mode;
use declarant_plan_marshall::{self as plan_marshall, read_frontmatter};
use serde_json::{Value, json};

use crate::fixtures::{check, codes, document, problems};

fn read(lines: &str) -> Value {
    read_frontmatter(document(lines)).unwrap().root().to_value()
}

#[test]
fn scalars_are_pythons() {
    for (written, value) in [
        ("", json!("")),
        ("'12'", json!("12")),
        (r#""a\tb""#, json!(r"a\tb")),
        ("\"", json!("\"")),
        ("FaLsE", json!(false)),
        ("~", json!(null)),
        ("-007", json!(-7)),
        ("2_500", json!(2500)),
        ("2__5", json!("2__5")),
        ("_2", json!("_2")),
        (".5", json!(0.5)),
        ("0b11", json!("0b11")),
        ("no", json!("no")),
        ("a: b # c", json!("a: b # c")),
        ("[a]", json!("[a]")),
        ("[]", json!([])),
    ] {
        assert_eq!(read(&format!("x: {written}"))["x"], value, "{written}");
    }
}

#[test]
fn the_first_implements_wins_and_the_last_of_any_other_key() {
    assert_eq!(
        read("notes: |\n  implements: a\nimplements: b\norder: 1\norder: 2"),
        json!({ "notes": "|", "implements": "a", "order": 2 })
    );
    assert_eq!(read("implements:\n- 'a'\n\n# why\n- b\norder: 1")["implements"], json!(["a", "b"]));
}

#[test]
fn discovery_falls_back_on_direct_children_of_metadata() {
    let value = read("order: 1\nmetadata:\n  order: 2\n  default_on: true\n  deeper:\n    name: lost");
    assert_eq!((&value["order"], &value["default_on"], &value["name"]), (&json!(1), &json!(true), &Value::Null));
}

#[test]
fn a_lane_keeps_step_ids_whole() {
    let lines = "lane:\n  profile: full\n  steps:\n    default:push: off\n    \"project:lint\": ask";
    assert_eq!(read(lines)["lane"]["steps"], json!({ "default:push": "off", "project:lint": "ask" }));
    assert_eq!(problems(lines), [""; 0]);
}

#[test]
fn each_tool_has_its_own_span() {
    let document = read_frontmatter(document("name: é\ntools: \"Read,  Bash(a, b)\"")).unwrap();
    let written: Vec<&str> =
        document.root().get("tools").unwrap().items().map(|tool| &document.source()[tool.span()]).collect();
    assert_eq!(written, ["Read", "Bash(a, b)"]);
}

#[test]
fn parse_gives_typed_values() {
    let component = plan_marshall::parse(document("order: 010\npresets: full\ndefault_on: no")).unwrap().into_value();
    assert_eq!((component.order, component.default_on), (Some(10), Some(true)));
    assert_eq!(component.presets.unwrap(), ["full"]);
    assert_eq!(plan_marshall::format().unsupplied(), [""; 0]);
}

#[test]
fn each_difference_from_yaml_is_flagged() {
    for (lines, wanted) in [
        ("description: fast: or slow", &["not-yaml?"][..]),
        ("a: b: c\nd: *.md\ne: 1 # one", &["not-yaml?", "not-yaml?", "trailing-comment?"]),
        ("a: 'open\n  and on", &["not-yaml?"]),
        ("implements: ref # why", &["trailing-comment"]),
        ("implements: [ref]", &["inline-list"]),
        ("canonicals: [a, b]", &["inline-list"]),
        ("metadata:\n  canonicals: [a, b]", &["inline-list"]),
        ("requires: [a, b]", &["inline-list?"]),
        ("description: >-\n  Folded.", &["block-text?"]),
        ("description: one\n  two", &["yaml-differs?"]),
        ("x: 1_0", &["yaml-differs?"]),
        ("x: nan", &["yaml-differs?"]),
        ("\"x\": 1", &["yaml-differs?", "yaml-differs?"]),
        ("x: |\n  ---\ny: 1", &["yaml-differs?", "block-text?"]),
        ("default_on: no", &["not-a-boolean"]),
        ("mutates_source: 'false'", &["not-a-boolean"]),
        ("metadata:\n  implements: ref", &["indented-implements"]),
        ("name: a\nname: b\nname: c", &["repeated-key", "repeated-key"]),
        ("name: a\u{2028}default_on: true", &["not-yaml?", "odd-line-break"]),
        ("presets: full", &["not-a-list?"]),
        ("order: last", &["wrong-type"]),
        ("name: 'a: b # c'\nx: off\ny: 010\nz: 1e3\nbig: 123456789012345678901234567890", &[]),
        ("# Only a comment.", &[]),
    ] {
        assert_eq!(problems(lines), wanted, "{lines}");
    }
}

#[test]
fn a_host_is_only_warned_of_what_it_would_carry_on_with() {
    let report = check("implements: [ref]\ndefault_on: no\nname: a\nname: b", Mode::Lenient);
    assert_eq!(codes(&report), ["inline-list?", "not-a-boolean?", "repeated-key?"]);
}

#[test]
fn places_are_the_same_whatever_ends_the_lines() {
    for ending in ["\n", "\r\n", "\r"] {
        let text = document("name: é\n\nnote: é: é\ndefault_on:   nope").replace('\n', ending);
        let report = plan_marshall::check(Path::new("/draft.md"), text, Mode::Strict);
        let places: Vec<_> = report.diagnostics().iter().map(|found| (found.line, found.column)).collect();
        assert_eq!(places, [(4, 7), (5, 15)], "{ending:?}");
    }
}

#[test]
fn a_block_that_the_host_cannot_see_is_explained() {
    for (text, cause) in [
        ("\u{feff}---\na: 1\n---\n", "byte order mark"),
        ("\n---\na: 1\n---\n", "very first bytes"),
        ("---\na: 1\n", "closes"),
        ("# Title\n", "does not start"),
        ("-\0-\0-\0", "UTF-16"),
    ] {
        let report = read_frontmatter(text).unwrap_err().to_string();
        assert!(report.contains(cause), "{report}");
    }
}
