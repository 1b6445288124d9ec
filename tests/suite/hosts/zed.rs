//! Zed's extensions.

use std::collections::BTreeSet;

use declarant::Mode;
use declarant_generated::zed::format;
use fastrand::Rng;
use serde_json::{Value, json};

use super::{asks, codes, document, items, needless_prompts, pick, up_to};

const KINDS: [(&str, &str, &str); 3] =
    [("process:exec", "command", "args"), ("download_file", "host", "path"), ("npm:install", "package", "")];

fn manifest(key: &str, value: Value) -> Value {
    json!({ "id": "ferns", "name": "Ferns", "version": "1", "schema_version": 1, key: value })
}

fn capability(rng: &mut Rng) -> Value {
    let (kind, head, tail) = KINDS[pick(rng, &[0, 0, 0, 0, 1, 2])];
    let mut entry = json!({ "kind": kind, head: pick(rng, &["a", "a", "*", "*", "**"]) });
    if !tail.is_empty() {
        entry[tail] = up_to(rng, 2, |rng| pick(rng, &["a", "", "*", "*", "**"])).into();
    }
    entry
}

fn tail_matches(pattern: &[Value], tail: &[&str]) -> bool {
    match (pattern, tail) {
        ([first, ..], _) if first == "**" => true,
        ([first, rest @ ..], [item, others @ ..]) => (first == "*" || first == item) && tail_matches(rest, others),
        _ => pattern.is_empty() && tail.is_empty(),
    }
}

fn requests(manifest: &Value) -> BTreeSet<(&'static str, &'static str, Vec<&'static str>)> {
    let mut tails = vec![Vec::new()];
    // The first 13 tails are those of up to two items.
    for shorter in 0..13 {
        let longer = ["a", "", "z"].map(|item| [tails[shorter].clone(), vec![item]].concat());
        tails.extend(longer);
    }
    let mut allowed = BTreeSet::new();
    for entry in items(&manifest["capabilities"]) {
        let (kind, head, tail) = KINDS.into_iter().find(|(kind, ..)| entry["kind"] == *kind).unwrap();
        for name in ["a", "**", "z"].into_iter().filter(|name| entry[head] == "*" || entry[head] == *name) {
            let matching = tails.iter().filter(|given| tail_matches(items(&entry[tail]), given));
            allowed.extend(matching.map(|given| (kind, name, given.clone())));
        }
    }
    allowed
}

#[test]
fn an_update_asks_exactly_when_it_allows_a_new_request() {
    let update = |rng: &mut Rng| {
        let [old, new] = [8, 2].map(|most| manifest("capabilities", up_to(rng, most, capability).into()));
        (old, new)
    };
    let (needless, _) = needless_prompts(&format(), 300, update, |old, new| !requests(new).is_subset(&requests(old)));
    assert_eq!(needless, [""; 0]);
}

#[test]
fn a_server_asks_by_its_table_and_key_alone() {
    let (format, old) = (format(), manifest("language_servers", json!({ "fern": {} })));
    assert!(!asks(&format, &old, &manifest("language_servers", json!({ "fern": { "languages": ["Fern"] } }))));
    assert!(asks(&format, &old, &manifest("language_servers", json!({ "Fern": {} }))));
    for table in ["context_servers", "debug_adapters", "debug_locators", "agent_servers"] {
        assert!(asks(&format, &old, &manifest(table, json!({ "fern": {} }))), "{table}");
    }
}

#[test]
fn a_grammar_has_one_name_for_its_revision() {
    let format = format();
    let problems = |grammar: Value| codes(&format, &manifest("grammars", json!({ "fern": grammar })), Mode::Lenient);
    assert!(problems(json!({ "repository": "r", "rev": "1" })).is_empty());
    assert!(problems(json!({ "repository": "r", "commit": "1" })).is_empty());
    assert_eq!(problems(json!({ "repository": "r" })), ["grammar-revision"]);
    assert_eq!(problems(json!({ "repository": "r", "rev": "1", "commit": "1" })), ["grammar-revision"]);
}

#[test]
fn an_author_is_told_of_a_schema_version_that_zed_does_not_take() {
    let is_valid = |version: i64, mode| {
        format().check_document(document(&manifest("schema_version", version.into())), mode).is_valid()
    };
    assert!(is_valid(1, Mode::Strict));
    assert!(!is_valid(2, Mode::Strict));
    assert!(is_valid(i32::MAX.into(), Mode::Lenient));
    assert!(!is_valid(i64::from(i32::MAX) + 1, Mode::Lenient));
}

#[test]
fn an_agent_asks_for_another_download() {
    let agent =
        |url: &str| manifest("agent_servers", json!({ "fern": { "targets": { "linux": { "archive": url } } } }));
    assert!(asks(&format(), &agent("https://a.example/a.zip"), &agent("https://b.example/a.zip")));
}
