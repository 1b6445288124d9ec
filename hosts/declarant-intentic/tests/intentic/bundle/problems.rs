//! Missing names, and problems with their words and positions.

use declarant_intentic::bundle::{HostExports, scan};

fn exports() -> HostExports {
    HostExports::from([("ui".into(), ["draw".into()].into()), ("api".into(), [].into())])
}

#[track_caller]
fn check(source: &str, expected: &str) {
    let problem = scan(source).problem(&["ui", "api", "open"], Some(&exports())).unwrap();
    let (kind, line, column) = (problem.kind.as_str(), problem.line, problem.column);
    assert_eq!(format!("{kind} {line}:{column} {problem}"), expected);
}

#[test]
fn missing_lists_only_what_a_listed_specifier_lacks() {
    let imports = scan("import z, {draw, a} from 'ui'; import * as b from 'api'; import c from 'open'");
    assert_eq!(imports.missing(&exports()), [("ui", vec!["default", "a"])].into());
}

#[test]
fn names_are_checked_only_against_given_exports() {
    assert_eq!(scan("import {gone} from 'ui'").problem(&["ui"], None), None);
    assert_eq!(scan("import {draw} from 'ui'").problem(&["ui"], Some(&exports())), None);
}

#[test]
fn kinds_come_in_order() {
    check(
        "import a from 'ui';\nimport 'fs';\nimport('../b'); import '/c'",
        r#"relative 3:8 the bundle must be a single file, but it imports "../b" and "/c""#,
    );
    check(
        "import a from 'ui';\nimport 'ui/extra'",
        r#"unpublished 2:8 the bundle imports "ui/extra", but the host publishes "ui", "api" and "open""#,
    );
    check(
        "import {draw} from 'ui';\nimport  a from 'api';\nimport {b} from 'ui'",
        r#"missing 2:9 the host does not export "default" from "api" and "b" from "ui""#,
    );
}

#[test]
fn positions_count_lines_and_characters() {
    for (before, position) in
        [("\u{feff}", (1, 8)), ("/*é😀*/", (1, 14)), ("\r\n\r\n", (3, 8)), ("\n\r\u{2028}\u{2029}\t", (5, 9))]
    {
        let problem = scan(&format!("{before}import 'a'")).problem(&[], None).unwrap();
        assert_eq!((problem.line, problem.column), position, "after {before:?}");
    }
}

#[test]
fn source_text_stays_text() {
    check(
        "import './\\x1b[2J\\n\"\u{85}\u{202e}\u{2066}\u{200f}\u{61c}\u{2028}ż'",
        r#"relative 1:8 the bundle must be a single file, but it imports "./\u{1b}[2J\n\"\u{85}\u{202e}\u{2066}\u{200f}\u{61c}\u{2028}ż""#,
    );
}

#[test]
fn messages_stay_short() {
    let source: String = (0..100).map(|index| format!("import '{}{index}';", "ż".repeat(999))).collect();
    let message = scan(&source).problem(&[], None).unwrap().to_string();
    assert!(message.ends_with("ż\"... and 92 more, but the host publishes nothing"), "{message}");
    assert!(message.chars().count() < 1200);
}
