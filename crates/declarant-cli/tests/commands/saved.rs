//! Files as people save them.

use serde_json::json;

use crate::workspace::{MANIFEST, Workspace, manifest};

const CHECK: &str = "check intentic-extension.json --output json";

fn problems(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let workspace = Workspace::new();
    workspace.write(MANIFEST, bytes);
    workspace.run(CHECK).problems()
}

#[test]
fn layout_changes_no_result() {
    let view = json!({ "id": "a", "label": "Büro 収件箱 📥", "surface": "rail" });
    let clean = manifest(json!({ "entry": "main.js", "contributes": { "views": [view] } }));
    let minified = serde_json::from_str::<serde_json::Value>(&clean).unwrap().to_string();
    let powers = |text: &str| Workspace::with(&[(MANIFEST, text)]).run("powers . --output json").json();
    for saved in [format!("\u{feff}{clean}"), clean.replace('\n', "\r\n"), clean.replace("  ", "\t"), minified] {
        assert_eq!(problems(&saved), [""; 0]);
        assert_eq!(powers(&saved), powers(&clean));
    }
}

#[test]
fn columns_count_characters() {
    let head = r#"{"publisher":"a","name":"b","engines":{"intentic":"2"},"#;
    assert_eq!(problems(format!("\u{feff}{head}\r\n\t\"version\":\"é収📥\",\"x\":1}}")), ["unknown-key 2:18"]);
    assert_eq!(problems(format!("\u{feff}{head}\"version\":1}}")), ["wrong-type 1:66"]);
}

#[test]
fn what_is_no_json_is_told_its_cause() {
    let utf16: Vec<u8> = "\u{feff}{}".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let cases: [(&[u8], &str); 9] = [
        (b" \n", "empty-file 2:1"),
        (b"{\"a\": [1,\n]}", "trailing-comma 1:9"),
        (b"{\n  // note\n}", "comment 2:3"),
        (b"{'a': 1}", "single-quote 1:2"),
        ("{“a”: 1}".as_bytes(), "curly-quote 1:2"),
        ("{\"a\":\u{a0}1}".as_bytes(), "invisible-character 1:6"),
        (b"{\n<<<<<<< HEAD\n}", "merge-conflict 2:1"),
        (b"{\"a\": \"caf\xe9\"}", "not-utf8 1:11"),
        (&utf16, "not-utf8 1:1"),
    ];
    for (bytes, cause) in cases {
        assert_eq!(problems(bytes), [cause]);
    }
}
