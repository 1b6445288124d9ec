//! Approvals, and the file that keeps them.

use std::fs;

use declarant::approvals::file_hash;
use declarant::{Lock, LockError, Policy, Power, Powers, Scope, limits};
use declarant_fs::{LockFile, LockFileError};
use serde_json::{Value, json};

use crate::support::{closed, edited, from_schema, list_of, powers, saved_approval, summary, text, with};
use crate::{browser, shell};

const NOTHING: [&str; 0] = [];
/// Never regenerate these: they stand for the locks that owners already have.
const VERSION_1: &str = include_str!("../fixtures/version-1.lock");
const VERSION_2: &str = include_str!("../fixtures/version-2.lock");
const VERSION_3: &str = include_str!("../fixtures/version-3.lock");

fn reader(edits: Value) -> Powers {
    let manifest =
        json!({ "name": "reader", "permissions": ["tabs"], "hosts": ["*.a.test"], "optionalHosts": ["*.b.test"] });
    powers(&browser::format::FORMAT, &edited(&manifest, &edits))
}

fn granted(lock: &Lock, requested: &Powers) -> Vec<String> {
    lock.granted("it", requested, Policy::Added).iter().map(|power| power.key().to_owned()).collect()
}

#[test]
fn with_no_entry_everything_is_added() {
    let requested = reader(json!({}));
    assert_eq!(
        summary(&saved_approval(&requested).verify("other", &requested)),
        ["+ tabs", "+ host:*.a.test", "+ host:*.b.test", "asks"]
    );
    assert_eq!(granted(&Lock::default(), &requested), NOTHING);
}

#[test]
fn a_subset_is_granted_and_the_rest_still_asks() {
    let (mut lock, requested) = (Lock::default(), reader(json!({})));
    lock.approve_only("it", &requested, &["tabs"]).unwrap();
    assert_eq!(granted(&lock, &requested), ["tabs"]);
    assert!(lock.verify("it", &requested).needs_approval(Policy::Added));
    lock.approve_only("it", &requested, &["host:*.a.test"]).unwrap();
    assert_eq!(granted(&lock, &requested), ["host:*.a.test"]);
    lock.approve_also("it", &requested, &["tabs"]).unwrap();
    assert!(!lock.verify("it", &requested).needs_approval(Policy::Added));
}

#[test]
fn approving_replaces_the_required_powers() {
    let mut lock = saved_approval(&reader(json!({})));
    lock.approve("it", &reader(json!({ "/permissions": null }))).unwrap();
    assert_eq!(summary(&lock.verify("it", &reader(json!({ "/optionalHosts": null })))), ["+ tabs", "asks"]);
}

#[test]
fn an_optional_power_is_granted_only_by_name() {
    let requested = reader(json!({ "/optionalHosts/-": "www.a.test" }));
    let mut lock = saved_approval(&requested);
    assert_eq!(granted(&lock, &requested), ["tabs", "host:*.a.test"]);
    lock.approve_only("it", &requested, &["host:*.b.test"]).unwrap();
    lock.approve("it", &requested).unwrap();
    assert_eq!(granted(&lock, &requested), ["tabs", "host:*.a.test", "host:*.b.test"]);
}

#[test]
fn an_optional_power_that_outgrows_its_grant_loses_it() {
    let before = reader(json!({ "/hosts": null, "/excludedHosts": ["pay.b.test"] }));
    let after = reader(json!({ "/hosts": null }));
    let mut lock = saved_approval(&before);
    lock.approve_only("it", &before, &["host:*.b.test"]).unwrap();
    assert_eq!(summary(&lock.verify("it", &after)), ["! not-host:pay.b.test on host:*.b.test"]);
    lock.approve("it", &after).unwrap();
    assert_eq!(granted(&lock, &after), ["tabs"]);
}

#[test]
fn what_is_revoked_asks_again() {
    let requested = reader(json!({ "/optionalHosts": null }));
    let mut lock = saved_approval(&requested);
    lock.revoke_only("it", &["tabs"]).unwrap();
    assert_eq!(summary(&lock.verify("it", &requested)), ["+ tabs", "asks"]);
    lock.revoke("it").unwrap();
    assert_eq!(lock.names().count(), 0);
}

#[test]
fn a_refused_change_changes_nothing() {
    let mut requested = reader(json!({}));
    let mut lock = saved_approval(&requested);
    let before = lock.to_json();
    let misspelt = lock.revoke_only("it", &["host:*.a.test", "tab"]).unwrap_err();
    assert!(matches!(&misspelt, LockError::UnknownKey(text) if text.contains("did you mean `tabs`")));
    assert!(matches!(lock.approve_only("new", &requested, &["tabs", "nope"]), Err(LockError::UnknownKey(_))));
    assert!(matches!(lock.revoke("nobody"), Err(LockError::UnknownName(_))));
    requested.mark_partial();
    assert_eq!(lock.approve("new", &requested), Err(LockError::Partial));
    assert_eq!(lock.to_json(), before);
}

#[test]
fn a_manifest_is_judged_against_the_approval_and_not_the_last_version() {
    let lock = saved_approval(&reader(json!({})));
    for hosts in [json!(["www.a.test"]), json!(["*.a.test"])] {
        assert!(!lock.verify("it", &reader(json!({ "/hosts": hosts }))).needs_approval(Policy::Changed));
    }
}

/// What an unchanged manifest asks for once the host's schema is edited.
fn after_host_upgrade(manifest: Value, edits: Value) -> Vec<String> {
    let schema = json!({ "type": "object", "additionalProperties": false, "properties": {
        "edit": { "type": "boolean", "x-power": { "key": "edit", "sentence": "edits" } },
        "read": { "type": "boolean", "x-power": { "key": "read", "sentence": "reads" } },
        "hide": { "type": "boolean", "x-restricts": { "key": "hide", "sentence": "hides", "family": "read" } }
    } });
    let lock = saved_approval(&powers(&from_schema(&schema), &manifest));
    summary(&lock.verify("it", &powers(&from_schema(&edited(&schema, &edits)), &manifest)))
}

#[test]
fn a_formerly_ignored_key_asks_once_it_is_a_power() {
    let camera = json!({ "/properties/camera": { "type": "boolean", "x-power": { "key": "camera", "sentence": "" } } });
    assert_eq!(after_host_upgrade(json!({ "edit": true, "camera": true }), camera), ["+ camera", "asks"]);
}

#[test]
fn a_power_that_comes_to_imply_more_asks() {
    let widened = || json!({ "/properties/edit/x-power/implies": "read" });
    assert_eq!(after_host_upgrade(json!({ "edit": true }), widened()), ["~ edit: (implies)", "asks"]);
    assert_eq!(after_host_upgrade(json!({ "edit": true, "read": true }), widened()), NOTHING);
    assert_eq!(after_host_upgrade(json!({ "edit": true, "read": true, "hide": true }), widened()), NOTHING);
}

#[test]
fn an_implied_key_is_not_held_by_a_grant_that_had_limits() {
    let renamed = json!({ "type": "boolean", "x-power": { "key": "read", "sentence": "reads" } });
    let edits = json!({
        "/properties/edit/x-power/implies": "read", "/properties/hide": null, "/properties/read": null, "/properties/see": renamed
    });
    let manifest = json!({ "edit": true, "read": true, "hide": true });
    assert_eq!(after_host_upgrade(manifest, edits), ["- read", "~ edit: (implies)", "asks"]);
}

#[test]
fn a_formerly_ignored_key_is_a_change_once_it_is_a_detail() {
    let run = |fields: Value| {
        let power = json!({ "key": "run", "sentence": "" });
        from_schema(&json!({ "type": "object", "properties": fields, "additionalProperties": false, "x-power": power }))
    };
    let manifest = json!({ "asRoot": true });
    let lock = saved_approval(&powers(&run(json!({})), &manifest));
    assert_eq!(
        summary(&lock.verify("it", &powers(&run(json!({ "asRoot": { "type": "boolean" } })), &manifest))),
        ["~ run: asRoot"]
    );
}

#[test]
fn an_approval_covers_nothing_by_a_scope_that_came_later() {
    let file = |power: Value| from_schema(&json!({ "type": "string", "x-power": power }));
    let power = json!({ "key": "read:{$value}", "sentence": "" });
    let lock = saved_approval(&powers(&file(power.clone()), &json!("notes")));
    let after = powers(&file(edited(&power, &json!({ "/scope": "prefix" }))), &json!("notes-private"));
    assert_eq!(summary(&lock.verify("it", &after)), ["+ read:notes-private", "- read:notes", "asks"]);
}

#[test]
fn the_same_holds_for_a_hosts_own_scope() {
    struct Everything;
    impl Scope for Everything {
        fn covers(&self, approved: &[&Power], _: &Power) -> Option<usize> {
            approved.first().map(|_| 0)
        }
    }
    let file = |power: Value| from_schema(&with(text(), "x-power", power)).with_scope("all", Everything);
    let power = json!({ "key": "read:{$value}", "sentence": "" });
    let scoped = file(edited(&power, &json!({ "/scope": "all" })));
    let asks = |approved: Powers| {
        saved_approval(&approved).verify("it", &powers(&scoped, &json!("keys"))).needs_approval(Policy::Added)
    };
    assert!(asks(powers(&file(power), &json!("notes"))));
    assert!(!asks(powers(&scoped, &json!("notes"))));
}

#[test]
fn a_reworded_sentence_asks_nothing() {
    assert_eq!(
        after_host_upgrade(json!({ "edit": true }), json!({ "/properties/edit/x-power/sentence": "ändert" })),
        NOTHING
    );
}

fn pad(edits: Value) -> Powers {
    let manifest = json!({
        "vendor": "acme", "name": "pad",
        "grants": [{ "windows": ["main"], "allow": ["clipboard/*"], "deny": ["clipboard/clear"] }],
        "files": { "write": ["notes/"] },
        "ports": [{ "from": 80, "to": 89 }],
        "sidecars": { "lint": ["lint", "--fix"] },
        "links": [{ "path": "do/pay", "confirm": true }, { "path": "do/*" }]
    });
    powers(&shell::format::FORMAT, &edited(&manifest, &edits))
}

#[test]
fn a_lock_of_each_version_opens_and_means_what_it_did() {
    let rewritten = Lock::from_json(VERSION_1).unwrap().to_json();
    for text in [VERSION_1, &rewritten, VERSION_2, VERSION_3] {
        assert_means_what_it_did(&Lock::from_json(text).unwrap());
    }
}

fn assert_means_what_it_did(lock: &Lock) {
    let asks = |edits| lock.verify("acme.pad", &pad(edits)).needs_approval(Policy::Changed);
    assert_eq!(summary(&lock.verify("acme.pad", &pad(json!({})))), NOTHING);
    assert!(!asks(json!({ "/files/read": ["notes/a"], "/ports/0/to": 85, "/grants/0/allow/0": "clipboard/read" })));
    for edits in [
        json!({ "/grants/0/deny": null }),
        json!({ "/grants/0/windows": [] }),
        json!({ "/sidecars/lint/1": "--all" }),
        json!({ "/links/0": null }),
    ] {
        assert!(asks(edits.clone()), "{edits}");
    }
    assert_eq!(lock.granted("reader", &reader(json!({})), Policy::Changed).len(), 3);
}

/// A manifest that needs all that version 2 added.
fn desk(edits: Value, code: &[u8]) -> Powers {
    let scopes = json!({ "$window": "wildcard", "$value": "glob" });
    let read = json!({ "key": "read:{$window}:{$value}", "sentence": "reads {$value}", "family": "read",
        "each": { "window": "windows" }, "scopes": scopes, "watch": "env" });
    let deny = json!({ "key": "deny:{$value}", "sentence": "never {$value}", "reach": "always", "scope": "glob" });
    let format = from_schema(&closed(json!({
        "windows": list_of(text()),
        "env": { "type": "object" },
        "read": list_of(with(text(), "x-power", read)),
        "deny": list_of(with(text(), "x-restricts", deny)),
        "badge": { "type": "boolean", "x-power": { "key": "badge", "sentence": "shows a badge", "asks": false } }
    })));
    let manifest = json!({
        "windows": ["main", "edit-*"], "env": { "LANG": "C" }, "read": ["notes/**"], "deny": ["notes/keys/*"], "badge": true
    });
    let mut requested = powers(&format, &edited(&manifest, &edits));
    requested.pin_files([("main.js".to_owned(), file_hash(code))]);
    requested
}

#[test]
fn a_version_2_lock_keeps_scopes_shared_values_and_files() {
    let lock = Lock::from_json(VERSION_2).unwrap();
    let asks = |edits, code: &[u8]| lock.verify("desk", &desk(edits, code)).needs_approval(Policy::Changed);
    assert!(!asks(json!({ "/windows/1": "edit-1", "/read/0": "notes/a", "/deny/0": "notes/keys/**" }), b"start()"));
    assert!(asks(json!({}), b"steal()"));
    for edits in [json!({ "/windows/1": "*" }), json!({ "/env/LANG": "de" }), json!({ "/deny": null, "/read": null })] {
        assert!(asks(edits.clone(), b"start()"), "{edits}");
    }
}

#[test]
fn version_1_spelt_a_list_in_an_implied_key_as_one_key() {
    let format = from_schema(&closed(json!({
        "read": with(text(), "x-power", json!({ "key": "read:{$value}", "sentence": "", "scope": "prefix" })),
        "sync": with(closed(json!({ "dirs": list_of(text()) })), "x-power",
            json!({ "key": "sync", "sentence": "", "implies": "read:{dirs}" }))
    })));
    let sync =
        json!({ "sentence": "", "implies": ["read:a/, b/"], "entries": [{ "details": { "dirs": ["a/", "b/"] } }] });
    let stored = json!({ "version": 1, "extensions": { "it": { "powers": { "sync": sync } } } });
    let lock = Lock::from_json(stored.to_string()).unwrap();
    for lock in [Lock::from_json(lock.to_json()).unwrap(), lock] {
        let judge = |dirs: Value| summary(&lock.verify("it", &powers(&format, &json!({ "sync": { "dirs": dirs } }))));
        assert_eq!(judge(json!(["a/", "b/"])), NOTHING);
        assert_eq!(judge(json!(["a/", "b/", "/etc"])), ["~ sync: dirs, (implies)", "asks"]);
    }
}

#[test]
fn the_same_approvals_give_the_same_bytes() {
    let (mut lock, requested) = (Lock::default(), reader(json!({})));
    lock.approve_only("reader", &requested, &["host:*.b.test"]).unwrap();
    lock.approve("acme.pad", &pad(json!({}))).unwrap();
    lock.approve("reader", &requested).unwrap();
    lock.approve("desk", &desk(json!({}), b"start()")).unwrap();
    let committed = VERSION_3.replace("\r\n", "\n");
    assert_eq!(lock.to_json(), committed);
    let as_saved_on_windows = format!("\u{feff}{}", committed.replace('\n', "\r\n"));
    assert_eq!(Lock::from_json(as_saved_on_windows).unwrap().to_json(), committed);
}

#[test]
fn a_damaged_or_newer_lock_is_an_error_and_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("approvals.lock");
    let refusal = |text: &str| {
        fs::write(&path, text).unwrap();
        let file = LockFile::new(&path);
        assert!(file.update(|lock| lock.approve("it", &reader(json!({})))).is_err(), "{text}");
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
        match file.read() {
            Err(LockFileError::Lock(error)) => error,
            other => panic!("{text} gave {other:?}"),
        }
    };
    for damaged in [
        "",
        "{}",
        "[]",
        &VERSION_1[..VERSION_1.len() / 2],
        &format!("<<<<<<< HEAD\n{VERSION_1}"),
        &VERSION_1.replace("\"restrictions\"", "\"restrictionz\""),
        &VERSION_1.replace("\"reader\"", "\"acme.pad\""),
        &VERSION_2.replace("\"form\": 0", "\"form\": 7"),
        &VERSION_3.replace("\"scope\": 0", "\"scope\": 7").replace("\"form\": 0", "\"form\": 7"),
        r#"{ "version": 0, "extensions": {} }"#,
        r#"{ "version": 1, "extensions": { "it": { "powers": { "k": { "sentence": "", "entries": [] } } } } }"#,
    ] {
        assert!(matches!(refusal(damaged), LockError::Damaged(_)), "{damaged}");
    }
    assert_eq!(refusal(r#"{ "version": 4, "approvals": [] }"#), LockError::Newer(4));
}

/// A lock is cut into entries by its indentation. With every line indented further, it is checked whole.
#[test]
fn the_layout_of_a_lock_decides_nothing() {
    let mut lock = Lock::from_json(VERSION_3).unwrap();
    lock.approve("a {\n    }", &reader(json!({}))).unwrap();
    let whole = lock.to_json();
    let read = |text: &str| Lock::from_json(text).map(|lock| lock.to_json()).map_err(|error| error.code());
    assert_eq!(read(&whole), Ok(whole.clone()));
    let mut opened = 0;
    for seed in 0..400 {
        let (mut random, mut lines) = (fastrand::Rng::with_seed(seed), whole.lines().collect::<Vec<_>>());
        let (one, other) = (random.usize(..lines.len()), random.usize(..lines.len()));
        let moved_to_the_entries = format!("    {}", lines[one].trim_start());
        match seed % 4 {
            0 => drop(lines.remove(one)),
            1 => lines.insert(other, lines[one]),
            2 => lines.swap(one, other),
            _ => lines[one] = &moved_to_the_entries,
        }
        let found = read(&lines.join("\n"));
        assert_eq!(found, read(&lines.join("\n\t")), "seed {seed}");
        opened += usize::from(found.is_ok());
    }
    assert!((100..300).contains(&opened), "{opened} opened");
}

/// Its entries are shared among the cores.
#[test]
fn a_large_lock_opens_whole_and_damage_to_any_entry_is_found() {
    let (mut lock, requested) = (Lock::default(), reader(json!({})));
    let names: Vec<String> = (1000..1515).map(|number| format!("e{number}")).collect();
    for name in &names {
        lock.approve(name, &requested).unwrap();
        lock.set_location(name, &format!("at/{name}"));
    }
    let whole = lock.to_json();
    let opened = Lock::from_json(&whole).unwrap();
    assert!(names.iter().all(|name| opened.location(name) == Some(&format!("at/{name}"))));
    assert_eq!(opened.to_json(), whole);
    for name in [0, 257, 258, 514].map(|position| &names[position]) {
        let location = format!("\"at/{name}\"");
        let line = whole.lines().position(|line| line.contains(&location)).unwrap() + 1;
        let error = Lock::from_json(whole.replace(&location, "7")).unwrap_err();
        assert!(matches!(&error, LockError::Damaged(why) if why.starts_with(&format!("{line}:"))), "{error}");
    }
}

#[test]
fn any_value_that_a_manifest_can_hold_survives_the_lock() {
    let format = from_schema(&json!({ "x-power": { "key": "tool", "sentence": "", "pinned": true } }));
    let deepest = format!("{}{}", "[".repeat(limits::NESTING), "]".repeat(limits::NESTING));
    for text in
        [&deepest, "0.1", "-0.0", "1e308", "5e-324", "18446744073709551615", "1e19", r#"{ "": null, "\u0000": {} }"#]
    {
        let requested = format.parse(text).unwrap().powers();
        assert_eq!(summary(&saved_approval(&requested).verify("it", &requested)), NOTHING, "{text}");
    }
}
