//! The formats of browsers, Tauri and Zed, each against an oracle that lists what a manifest allows.

mod browsers;
mod tauri;
mod webextension;
mod zed;

use std::path::Path;

use declarant::{Document, Format, Lock, Mode, Policy, diff};
use fastrand::Rng;
use serde_json::Value;

fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())].clone()
}

fn up_to<T>(rng: &mut Rng, most: usize, mut make: impl FnMut(&mut Rng) -> T) -> Vec<T> {
    (0..rng.usize(..=most)).map(|_| make(rng)).collect()
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// Whatever the format's own syntax is.
fn document(manifest: &Value) -> Document {
    Document::from_json(manifest.to_string()).unwrap()
}

/// By a diff, which a stored lock must agree with.
fn asks(format: &Format, old: &Value, new: &Value) -> bool {
    let powers = |manifest: &Value| format.parse_document(document(manifest), Mode::Lenient).unwrap().powers();
    let (before, after) = (powers(old), powers(new));
    let mut lock = Lock::default();
    lock.approve("x", &before).unwrap();
    let by_lock = Lock::from_json(lock.to_json()).unwrap().verify("x", &after).needs_approval(Policy::Changed);
    assert_eq!(diff(Some(&before), &after).needs_approval(Policy::Changed), by_lock, "{old} to {new}");
    by_lock
}

/// Every widening must ask. Returns the other updates that asked, and how many others there were.
fn needless_prompts(
    format: &Format,
    rounds: usize,
    update: impl Fn(&mut Rng) -> (Value, Value),
    widens: impl Fn(&Value, &Value) -> bool,
) -> (Vec<String>, usize) {
    let (mut needless, mut quiet) = (Vec::new(), 0);
    for seed in 0..rounds as u64 {
        let (old, new) = update(&mut Rng::with_seed(seed));
        if widens(&old, &new) {
            assert!(asks(format, &old, &new), "{old} to {new}");
            continue;
        }
        quiet += 1;
        if asks(format, &old, &new) {
            needless.push(format!("{old} to {new}"));
        }
    }
    assert!((rounds / 10..rounds * 9 / 10).contains(&quiet), "{quiet} updates were quiet");
    (needless, quiet)
}

fn codes(format: &Format, manifest: &Value, mode: Mode) -> Vec<String> {
    format.check_document(document(manifest), mode).diagnostics().iter().map(|problem| problem.code.clone()).collect()
}

#[test]
fn files_are_recognised_by_name_or_shape() {
    let formats = declarant_formats::known_formats();
    for (path, text, expected) in [
        ("manifest.json", "// A comment\n{ \"manifest_version\": 3 }", Some("webextension")),
        ("manifest.json", r#"{ "manifest_version": 2, }"#, Some("webextension")),
        ("manifest.json", r#"{ "name": "A web app", "start_url": "/" }"#, None),
        ("manifest.json", r#"{ "manifest_version": "0.2" }"#, None),
        ("ferns/extension.toml", "id = 'ferns'", Some("zed")),
        ("capabilities/main.toml", "identifier = 'main'\npermissions = []", Some("tauri-capability")),
        ("main.json", r#"[{ "identifier": "main", "permissions": [] }]"#, Some("tauri-capability")),
        ("capabilities/other.json", r#"{ "permissions": [] }"#, None),
    ] {
        let claiming = formats.iter().find(|format| format.files().claims(Path::new(path), text.as_bytes()));
        assert_eq!(claiming.map(|format| format.name()), expected, "{path}: {text}");
    }
}
