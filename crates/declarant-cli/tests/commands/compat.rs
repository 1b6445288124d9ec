//! `declarant compat`, as a maintainer runs it.

use std::process::Command;

use serde_json::{Value, json};

const SIZES: &str = r#"{ "type": "object", "properties": { "size": { "enum": ["small", "large"] } } }"#;
const SMALL_ONLY: &str = r#"{ "type": "object", "properties": { "size": { "enum": ["small"] } } }"#;

/// The exit status, standard output and standard error.
fn compat(old: &str, new: &str, flags: &[&str]) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("old.json"), old).unwrap();
    std::fs::write(folder.path().join("new.json"), new).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_declarant"));
    let output = command.args(["compat", "old.json", "new.json"]).args(flags).current_dir(&folder).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn a_breaking_change_is_a_finding_with_an_example() {
    let (status, stdout, _) = compat(SIZES, SMALL_ONLY, &[]);
    assert_eq!(status, 1);
    insta::assert_snapshot!(stdout, @r#"
    breaking[value-removed] /size: the value `large` is no longer valid
        example: {"size":"large"}
    1 change, breaking
    "#);
}

#[test]
fn an_addition_is_reported_and_passes() {
    let (status, stdout, _) = compat(SMALL_ONLY, SIZES, &["--output", "json"]);
    let report: Value = serde_json::from_str(&stdout).unwrap();
    let change = &report["changes"][0];
    assert_eq!((status, &report["breaking"]), (0, &json!(false)));
    assert_eq!(
        json!([change["code"], change["pointer"], change["breaking"], change["example"]]),
        json!(["value-added", "/size", false, { "size": "large" }])
    );
}

#[test]
fn a_byte_order_mark_and_line_endings_are_no_change() {
    let saved_on_windows = format!("\u{feff}{}", SIZES.replace(", ", ",\r\n"));
    assert_eq!(compat(SIZES, &saved_on_windows, &[]), (0, "no changes\n".to_owned(), String::new()));
}

#[test]
fn a_change_in_another_file_is_found() {
    let folder = tempfile::tempdir().unwrap();
    for (version, sizes) in [("old", "enum: [small, large]"), ("new", "enum: [small]")] {
        std::fs::create_dir(folder.path().join(version)).unwrap();
        std::fs::write(folder.path().join(version).join("main.json"), r#"{ "$ref": "size.yaml" }"#).unwrap();
        std::fs::write(folder.path().join(version).join("size.yaml"), sizes).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_declarant"));
    let output = command.args(["compat", "old/main.json", "new/main.json"]).current_dir(&folder).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(output.stdout.starts_with(b"breaking[value-removed]"), "{output:?}");
}

#[test]
fn what_is_no_schema_gets_no_verdict() {
    for broken in ["{", "[1]", r#"{ "type": "strng" }"#] {
        let (status, stdout, stderr) = compat(SIZES, broken, &[]);
        assert_eq!((status, stdout.as_str()), (2, ""), "{broken}");
        assert!(stderr.contains("new.json"), "{stderr}");
    }
}
