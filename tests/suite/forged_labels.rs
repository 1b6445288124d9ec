//! Text from an extension's author stays text in everything that the library hands to a host.

use declarant::text::{visible, visible_json};
use declarant::{Lock, Mode, Policy, diff};
use serde_json::{Value, json};

use crate::browser::format::FORMAT;
use crate::support::{powers, saved_approval};

const HIDDEN: [char; 12] = [
    '\n',
    '\r',
    '\u{0}',
    '\u{8}',
    '\u{1b}',
    '\u{7f}',
    '\u{9b}',
    '\u{200b}',
    '\u{2028}',
    '\u{202e}',
    '\u{2066}',
    '\u{e0041}',
];

fn forged() -> String {
    HIDDEN.iter().map(|hidden| format!("{hidden}ok")).collect()
}

#[track_caller]
fn assert_plain(text: &str) {
    assert!(text.contains("ok") && !text.contains(HIDDEN), "{text:?}");
}

fn manifest() -> Value {
    json!({ "name": forged(), "hosts": [forged()], "excludedHosts": [forged()], "policy": { "scripts": [], forged(): 1 } })
}

#[test]
fn sentences_spell_out_hidden_characters_and_keys_keep_them() {
    let requested = powers(&FORMAT, &manifest());
    let host = requested.get(&format!("host:{}", forged())).unwrap();
    assert_plain(host.sentence());
    assert!(host.sentence().contains(r"\u{202e}ok"));
    assert_plain(host.restrictions().next().unwrap().sentence());
}

#[test]
fn a_diff_names_fields_in_plain_text() {
    let update = diff(
        Some(&powers(&FORMAT, &json!({ "name": "", "policy": { "scripts": [] } }))),
        &powers(&FORMAT, &manifest()),
    );
    assert_plain(&update.changed[0].fields[0].name);
    let json = update.to_json(Policy::Added);
    let printed = visible_json(&json.to_string()).into_owned();
    assert_plain(&printed);
    assert_eq!(serde_json::from_str::<Value>(&printed).unwrap(), json);
}

#[test]
fn a_lock_is_plain_text_and_loses_nothing() {
    let requested = powers(&FORMAT, &manifest());
    let mut lock = saved_approval(&requested);
    assert_plain(&lock.to_json().replace('\n', ""));
    assert!(!lock.verify("it", &requested).needs_approval(Policy::Changed));
    assert_plain(&lock.revoke(&forged()).unwrap_err().to_string());
}

#[test]
fn a_sentence_edited_into_a_lock_is_plain_too() {
    let stored = json!({ "version": 1, "extensions": { "it": { "powers": { "k": { "sentence": forged(), "entries": [{}] } } } } });
    assert_plain(Lock::from_json(stored.to_string()).unwrap().approved("it")[0].sentence());
}

#[test]
fn diagnostics_are_plain_text() {
    let report = FORMAT.check(json!({ "name": "", forged(): 1, "permissions": [forged()] }).to_string(), Mode::Strict);
    assert_eq!(report.diagnostics().len(), 2);
    for diagnostic in report.diagnostics() {
        assert_plain(&diagnostic.message);
        assert_plain(&diagnostic.excerpt.text);
    }
}

#[test]
fn inserted_text_is_never_expanded_and_cannot_flood_a_sentence() {
    let requested = powers(&FORMAT, &json!({ "name": "secret", "hosts": ["{name}", "x".repeat(5000)] }));
    let sentences: Vec<&str> = requested.iter().map(|power| power.sentence()).collect();
    assert_eq!(sentences, ["reads {name}", &format!("reads {}…", "x".repeat(300))]);
}

#[test]
fn other_scripts_and_emoji_are_left_alone() {
    for label in ["Zażółć", "עברית", "می\u{200c}خواهم", "👩\u{200d}💻"] {
        assert_eq!(visible(label), label);
    }
}
