//! The attributes for reach, paths, rules and files give their keywords, and their words for authors.

use declarant::shape;
use declarant_codegen::Generator;
use serde_json::{Value, json};

use crate::support::declaration;

const LEVELS: [&str; 2] = ["ro", "rw"];

/// A capability.
#[shape(files(names = ["capability.toml"], syntaxes = ["toml"]))]
#[rule(must("windows exists", when = "deny", warn, code = "no-windows", message = "name the windows"))]
#[rule(names("windows[]", at = "mode", code = "no-window", message = "there is no {value}"))]
pub struct Capability {
    /// Its windows.
    pub windows: Option<Vec<String>>,
    /// What they may read.
    #[meaning(items(power(
        key = "read:{$window}:{$value}",
        sentence = "reads {$value}",
        family = "read",
        each(window(of = "windows", absent = "*")),
        scope(hole = "$window", wildcard),
        scope(hole = "$value", glob(ignore_case, alias(name = "all", means = ["**"]))),
    )))]
    pub allow: Option<Vec<String>>,
    /// What they may not.
    #[meaning(items(restricts(
        key = "deny:{$value}",
        sentence = "never reads {$value}",
        family = "read",
        scope = "glob",
        reach = "file",
        meets(power = "$value", own = "$value"),
    )))]
    pub deny: Option<Vec<String>>,
    /// Its mode.
    #[meaning(power(key = "mode:{$value}", sentence = "is {$value}", asks = false, scope(ordered(values = LEVELS))))]
    pub mode: Option<String>,
    /// Its script.
    #[meaning(file(required = false))]
    pub script: Option<String>,
}

#[test]
fn each_attribute_gives_its_keyword() {
    let schema: Value = serde_json::from_str(&declaration::<Capability>().schema().unwrap()).unwrap();
    let glob = json!({ "name": "glob", "ignoreCase": true, "aliases": { "all": ["**"] } });
    for (pointer, expected) in [
        ("/x-files", json!({ "names": ["capability.toml"], "syntaxes": ["toml"] })),
        ("/properties/allow/items/x-power/each", json!({ "window": { "in": "windows", "absent": "*" } })),
        ("/properties/allow/items/x-power/scopes", json!({ "$window": "wildcard", "$value": glob })),
        ("/properties/deny/items/x-restricts/reach", json!("file")),
        ("/properties/deny/items/x-restricts/meets", json!({ "$value": "$value" })),
        ("/properties/mode/x-power/scope", json!({ "name": "ordered", "values": LEVELS })),
        ("/properties/mode/x-power/asks", json!(false)),
        ("/x-rules/0/severity", json!("warning")),
        ("/x-rules/1/names", json!("windows[]")),
        ("/properties/script/x-path", json!({ "kind": "file", "required": false })),
    ] {
        assert_eq!(schema.pointer(pointer), Some(&expected), "{pointer}");
    }
}

#[test]
fn hover_text_and_the_reference_explain_each_and_types_can_be_left_out() {
    let folder = tempfile::tempdir().unwrap();
    let format = declaration::<Capability>().schema_only().reference_at("reference.md");
    Generator::in_folder(folder.path()).format(format).write().unwrap();
    let read = |path: &str| std::fs::read_to_string(folder.path().join(path)).unwrap();
    for words in [
        "for each item of `windows`, or for `*` without that list",
        "`window` is compared as a wildcard",
        "it binds the whole file",
        "only the powers whose value meets its value",
        "a level: `ro` ",
        "gaining it does not ask",
        "name the windows",
        "`no-window`",
        "Names a file of the extension.",
    ] {
        assert!(read("generated/src/sample/schema.json").contains(words), "no hover text has {words}");
        assert!(read("reference.md").contains(words), "the reference lacks {words}");
    }
    assert!(read("reference.md").contains("Files: `capability.toml`"));
    let module = read("generated/src/sample/mod.rs");
    assert!(module.contains("pub fn format() -> declarant::Format {") && !module.contains("Capability"));
}

/// Its identity is made of two fields.
#[shape]
#[meaning(identity = "{publisher}.{name}")]
pub struct Identified {
    /// Part of the identity.
    pub publisher: String,
    /// Part of the identity.
    pub name: String,
    /// Has no meaning.
    pub homepage: String,
}

#[test]
fn a_field_of_the_identity_is_not_listed_as_unwatched() {
    let folder = tempfile::tempdir().unwrap();
    let declaration = crate::support::declaration::<Identified>().reference_at("reference.md");
    declarant_codegen::Generator::in_folder(folder.path()).format(declaration).write().unwrap();
    let page = std::fs::read_to_string(folder.path().join("reference.md")).unwrap();
    assert!(page.contains("| `/publisher` | asks |\n| `/name` | asks |\n| `/homepage` | unwatched |\n"), "{page}");
}
