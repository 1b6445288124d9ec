//! A format names its files and their syntaxes.

use std::path::Path;

use declarant::formats::Files;
use declarant::{Shape, Syntax};
use serde_json::{Value, json};

use crate::support::from_schema;

fn files(settings: Value) -> Files {
    from_schema(&json!({ "x-files": settings })).shape().files().clone()
}

#[test]
fn the_ending_decides_among_the_syntaxes_that_a_format_reads() {
    let syntax = |files: &Files, name| files.syntax_of(Path::new(name), None).ok();
    let any = Files::default();
    assert_eq!(
        ["a.YML", "a.json", "a"].map(|name| syntax(&any, name)),
        [Syntax::Yaml, Syntax::Json, Syntax::Json].map(Some)
    );
    let own = files(json!({ "syntaxes": ["toml", "json-with-comments"] }));
    assert_eq!(
        ["a", "a.json", "a.jsonc", "a.yaml"].map(|name| syntax(&own, name)),
        [Some(Syntax::Toml), Some(Syntax::JsonWithComments), Some(Syntax::JsonWithComments), None]
    );
    assert!(from_schema(&json!({ "x-files": { "syntaxes": ["toml"] } })).parse("a = 1").is_ok());
}

#[test]
fn a_search_takes_the_named_files_or_else_json() {
    let searched =
        |files: &Files| ["p/a.json", "p/a.toml", "caps/a.toml"].map(|name| files.is_searched(Path::new(name)));
    assert_eq!(searched(&Files::default()), [true, false, false]);
    assert_eq!(searched(&files(json!({ "syntaxes": ["toml"] }))), [false, true, true]);
    assert_eq!(searched(&files(json!({ "names": ["caps/*.toml"] }))), [false, false, true]);
}

#[test]
fn a_sign_tells_a_manifest_from_another_file_of_its_name_even_when_it_is_broken() {
    let files = files(json!({ "names": ["manifest.json"], "signs": [["/manifest_version=3"]] }));
    let claims = |text: &str| files.claims(Path::new("a/manifest.json"), text.as_bytes());
    let texts = [r#"{"manifest_version": 3}"#, r#"{"manifest_version": 3,"#, r#"{"manifest_version": "3"}"#, "{"];
    assert_eq!(texts.map(claims), [true, true, false, false]);
}

#[test]
fn a_mistake_in_the_settings_is_refused_with_its_place() {
    for (settings, pointer) in [
        (json!({ "name": ["a"] }), "/x-files/name"),
        (json!({ "syntaxes": ["xml"] }), "/x-files/syntaxes/0"),
        (json!({ "names": ["**/a"] }), "/x-files/names/0"),
        (json!({ "signs": [["id"]] }), "/x-files/signs/0/0"),
    ] {
        assert_eq!(Shape::from_schema(json!({ "x-files": settings }).to_string()).unwrap_err().pointer, pointer);
    }
}
