//! Files as people save them.

use declarant::{Document, Format, Mode, Shape, limits};
use serde_json::json;

use crate::browser::format::FORMAT;

/// The code, line and column of each problem.
fn problems(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let report = FORMAT.check(bytes, Mode::Strict);
    report.diagnostics().iter().map(|found| format!("{} {}:{}", found.code, found.line, found.column)).collect()
}

fn as_saved(text: &str) -> [String; 5] {
    let crlf = text.replace('\n', "\r\n");
    [text.to_owned(), format!("\u{feff}{text}"), format!("\u{feff}{crlf}"), crlf, text.replace('\n', "\r")]
}

#[test]
fn marks_line_endings_and_escapes_do_not_change_what_is_asked() {
    let text = "{\n\t\"name\": \"Zażółć\",\n\t\"hosts\": [\"café.test\"]\n}\n";
    let escaped = text.replace('é', "\\u00e9").replace("hosts", "\\u0068osts");
    for saved in as_saved(text).into_iter().chain([escaped]) {
        let parsed = FORMAT.parse_strict(saved).unwrap();
        assert_eq!(*parsed.value(), json!({ "name": "Zażółć", "hosts": ["café.test"] }));
        assert_eq!(parsed.power_keys(), ["host:café.test"]);
    }
}

#[test]
fn columns_count_characters_however_the_file_was_saved() {
    for saved in as_saved("{ \"nmae\": 1,\n\t\"name\": \"żółć😀\", \"hosts\": 7\n}") {
        assert_eq!(problems(&saved), ["unknown-key 1:3", "wrong-type 2:28"], "{saved:?}");
        let report = FORMAT.check(&saved, Mode::Strict);
        let underlined = report.diagnostics().iter().map(|found| &found.excerpt.text[found.excerpt.underline.clone()]);
        assert_eq!(underlined.collect::<Vec<_>>(), ["\"nmae\"", "7"]);
    }
}

#[test]
fn a_syntax_error_names_its_cause() {
    for (text, expected) in [
        ("", "empty-file 1:1"),
        ("{\n \"name\": \"é\",\n}", "trailing-comma 2:13"),
        ("{\n \"hosts\": [\"a\",]\n}", "trailing-comma 2:15"),
        ("{\n // mine\n}", "comment 2:2"),
        ("{\n \"name\": \"a\" /* mine */\n}", "comment 2:14"),
        ("{\n \"name\": \"a\", // mine\n \"hosts\": []\n}", "comment 2:15"),
        ("{\n 'name': 1\n}", "single-quote 2:2"),
        ("{\n \"name\": “a”\n}", "curly-quote 2:10"),
        ("{\n\u{a0}\"name\": \"a\"\n}", "invisible-character 2:1"),
        ("{\n<<<<<<< HEAD\n}", "merge-conflict 2:1"),
        ("{\n name: 1\n}", "syntax 2:2"),
        ("{\n \"name\": \"a\"\n \"hosts\": []\n}", "syntax 3:2"),
        ("{\n \"name\": \"C:\\dir\"\n}", "syntax 2:14"),
        ("{\n \"name\": \"a\"", "syntax 2:13"),
        ("{}\n{}", "syntax 2:1"),
        ("{\n \"name\": NaN\n}", "syntax 2:10"),
    ] {
        for saved in &as_saved(text)[..4] {
            assert_eq!(problems(saved), [expected], "{saved:?}");
        }
    }
}

#[test]
fn another_encoding_is_named() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    for bytes in
        [utf16("\u{feff}{}", u16::to_le_bytes), utf16("\u{feff}{}", u16::to_be_bytes), utf16("{}", u16::to_le_bytes)]
    {
        assert_eq!(problems(bytes), ["not-utf8 1:1"]);
    }
    assert_eq!(problems(b"{\n \"name\": \"caf\xe9\" }"), ["not-utf8 2:14"]);
}

#[test]
fn every_repeated_key_is_found_in_an_object_of_any_size() {
    let anything: Format = Format::new(Shape::from_schema("{}").unwrap());
    let mut random = fastrand::Rng::with_seed(1);
    for size in (0..400).map(|round| round % 100) {
        let keys: Vec<String> = (0..size).map(|_| format!("k{}z", random.usize(..size * size))).collect();
        let distinct: std::collections::HashSet<&String> = keys.iter().collect();
        let members: Vec<String> = keys.iter().map(|key| format!("\"{key}\": 0")).collect();
        let report = anything.check(format!("{{{}}}", members.join(",")), Mode::Strict);
        assert_eq!(report.diagnostics().len(), keys.len() - distinct.len(), "{keys:?}");
    }
}

#[test]
fn a_repeated_key_is_refused_in_both_modes_however_it_is_spelt() {
    for text in [
        r#"{ "name": "a", "name": "b" }"#,
        r#"{ "name": "a", "n\u0061me": "a" }"#,
        r#"{ "name": "a", "unknown": { "x": 1, "x": 2 } }"#,
    ] {
        assert_eq!(FORMAT.parse(text).unwrap_err().diagnostics()[0].code, "repeated-key", "{text}");
    }
}

#[test]
fn a_file_past_a_limit_is_refused_by_name() {
    assert_eq!(problems("[".repeat(100_000)), [format!("nesting-too-deep 1:{}", limits::NESTING + 1)]);
    assert_eq!(problems(vec![b' '; limits::FILE_BYTES + 1]), ["file-too-large 1:1"]);
    let many = json!({ "name": "a", "hosts": vec![0; 2 * limits::DIAGNOSTICS] });
    assert_eq!(problems(many.to_string()).len(), limits::DIAGNOSTICS + 1);
}

#[test]
fn damaged_bytes_are_read_as_serde_json_reads_them() {
    let text = r#"{"a":[1,-2.5e3,true,null],"żó":{"\u00e9\n":"😀\ud83d\ude00"},"":[[],{}]}"#.as_bytes();
    let mut random = fastrand::Rng::with_seed(3);
    let mut accepted = 0;
    for _ in 0..5000 {
        let (mut bytes, at) = (text.to_vec(), random.usize(..text.len()));
        match random.u8(..3) {
            0 => bytes.truncate(at),
            1 => drop(bytes.remove(at)),
            _ => bytes[at] = random.choice(b"\"\\{}[],:0-e. \n\t\xff").copied().unwrap(),
        }
        let reference = serde_json::from_slice::<serde_json::Value>(&bytes);
        assert_eq!(Document::from_json(&bytes).is_ok(), reference.is_ok(), "{}", String::from_utf8_lossy(&bytes));
        accepted += usize::from(reference.is_ok());
    }
    assert!(accepted > 200, "{accepted}");
}
