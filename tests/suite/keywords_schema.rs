//! The published schema of our own keywords, against the reader.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use declarant::lint::{Lint, LintOptions};
use declarant::{Format, Mode, Shape};

const SCHEMA: &str = include_str!("../../site/public/keywords.schema.json");

fn in_checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

fn texts_under(folder: &Path) -> Vec<String> {
    let read = |path: PathBuf| if path.is_dir() { texts_under(&path) } else { vec![fs::read_to_string(path).unwrap()] };
    fs::read_dir(folder).unwrap().flat_map(|entry| read(entry.unwrap().path())).collect()
}

/// Every word that the reader's source or the schema quotes, so that neither can gain a setting unnoticed.
fn words() -> BTreeSet<String> {
    let mut texts = texts_under(&in_checkout("crates/declarant-core/src/shape"));
    texts.extend([
        SCHEMA.to_owned(),
        fs::read_to_string(in_checkout("crates/declarant-core/src/document/syntax.rs")).unwrap(),
    ]);
    let is_word = |text: &&str| text.len() > 1 && text.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'-');
    let starts_small = |text: &&str| text.starts_with(char::is_lowercase);
    texts.iter().flat_map(|text| text.split('"').filter(is_word).filter(starts_small)).map(str::to_owned).collect()
}

fn format() -> Format {
    Format::new(Shape::from_schema(SCHEMA).unwrap())
}

fn reader_says(schema: &str) -> String {
    Lint::of_schema(schema, LintOptions::default()).files[0].1.to_string()
}

#[test]
fn every_built_in_schema_fits() {
    let (format, schemas) = (format(), texts_under(&in_checkout("site/public")));
    assert!(schemas.len() > 10);
    for schema in schemas {
        assert_eq!(format.check(&schema, Mode::Strict).to_string(), "", "{}", &schema[..200]);
    }
}

#[test]
fn it_has_every_keyword_of_the_reader() {
    let schema: serde_json::Value = serde_json::from_str(SCHEMA).unwrap();
    let ours: Vec<String> = words().into_iter().filter(|word| word.len() > 2 && word.starts_with("x-")).collect();
    assert!(ours.len() > 20);
    for keyword in ours {
        assert!(schema["definitions"]["Schema"]["properties"][&keyword]["description"].is_string(), "{keyword}");
    }
}

#[test]
fn it_has_exactly_the_settings_of_the_reader() {
    let scopes = ["route", "segments", "prefix", "host", "subset", "wildcard", "glob", "url", "arguments", "ordered"];
    let of_scopes = scopes.map(|name| format!(r#"{{ "x-narrows": {{ "WORD": 7, "name": "{name}" }} }}"#));
    let others = [
        r#"{ "x-power": { "WORD": 7 } }"#,
        r#"{ "x-restricts": { "WORD": 7 } }"#,
        r#"{ "x-rules": { "WORD": 7 } }"#,
        r#"{ "x-path": { "WORD": 7 } }"#,
        r#"{ "x-files": { "WORD": 7 } }"#,
        r#"{ "x-host-version": { "WORD": 7 } }"#,
        r#"{ "x-power": { "key": "a", "sentence": "", "each": { "one": { "WORD": 7 } } } }"#,
    ];
    let (format, words) = (format(), words());
    for probes in others.iter().map(|probe| vec![(*probe).to_owned()]).chain([of_scopes.to_vec()]) {
        for word in &words {
            let mut schemas = probes.iter().map(|probe| probe.replace("WORD", word));
            let is_refused = |said: String| said.contains("unknown setting") || said.contains("has no option");
            let is_read = schemas.clone().any(|schema| !is_refused(reader_says(&schema)));
            let report = format.check(schemas.next().unwrap(), Mode::Strict);
            let is_unknown = report.diagnostics().iter().any(|found| found.code == "unknown-key");
            assert_eq!(is_read, !is_unknown, "`{word}` in {}: {report}", probes[0]);
        }
    }
}

#[test]
fn it_has_exactly_the_choices_of_the_reader() {
    let rule = r#""code": "a", "message": "", "names": "$value""#;
    let probes = [
        r#"{ "x-power": { "key": "a", "sentence": "", "level": "WORD" } }"#.to_owned(),
        r#"{ "x-power": { "key": "a", "sentence": "", "context": "WORD" } }"#.to_owned(),
        r#"{ "x-restricts": { "key": "a", "sentence": "", "family": "b", "reach": "WORD" }, "x-power": { "key": "b", "sentence": "" } }"#.to_owned(),
        r#"{ "x-narrows": { "name": "WORD", "field": "a" } }"#.to_owned(),
        r#"{ "x-path": "WORD" }"#.to_owned(),
        r#"{ "x-files": { "syntaxes": ["WORD"] } }"#.to_owned(),
        format!(r#"{{ "type": "string", "x-rules": {{ {rule}, "severity": "WORD" }} }}"#),
        format!(r#"{{ "type": "string", "x-rules": {{ {rule}, "pick": "WORD" }} }}"#),
    ];
    let (format, words) = (format(), words());
    for probe in probes {
        let schemas = || words.iter().map(|word| (word, probe.replace("WORD", word)));
        let read: Vec<_> = schemas().filter(|(_, schema)| Shape::from_schema(schema).is_ok()).collect();
        let offered: Vec<_> = schemas().filter(|(_, schema)| format.check(schema, Mode::Strict).is_valid()).collect();
        assert!(!read.is_empty(), "{probe}");
        assert_eq!(read, offered);
    }
}
