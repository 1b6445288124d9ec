//! What Chromium and Firefox load, and what Firefox asks for.

use std::collections::BTreeSet;
use std::path::Path;

use declarant::{Lock, Mode, Policy, Powers, Report, diff};
use declarant_project::{FileContents, KnownFormat};
use fastrand::Rng;
use serde_json::{Value, json};

use super::{pick, up_to};

fn known_format() -> KnownFormat<'static> {
    declarant_formats::known_formats().into_iter().find(|format| format.name() == "webextension").unwrap()
}

fn manifest(names_gecko: bool, keys: &Value) -> String {
    let mut manifest = json!({ "manifest_version": 3, "name": "Ferns", "version": "1" });
    if names_gecko {
        manifest["browser_specific_settings"] = json!({ "gecko": { "id": "ferns@example.com" } });
    }
    manifest.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    manifest.to_string()
}

fn check(names_gecko: bool, keys: &Value) -> Report {
    let text = manifest(names_gecko, keys);
    known_format().file_reader().check(FileContents::new(Path::new("-"), text.as_bytes()), Mode::Strict)
}

fn powers(names_gecko: bool, keys: &Value) -> Powers {
    let text = manifest(names_gecko, keys);
    known_format().file_reader().powers(FileContents::new(Path::new("-"), text.as_bytes())).unwrap()
}

/// By a diff, which a stored lock must agree with.
fn asks(names_gecko: bool, old: &Value, new: &Value) -> bool {
    let (before, after) = (powers(names_gecko, old), powers(names_gecko, new));
    let mut lock = Lock::default();
    lock.approve("x", &before).unwrap();
    let by_lock = Lock::from_json(lock.to_json()).unwrap().verify("x", &after).needs_approval(Policy::Changed);
    assert_eq!(diff(Some(&before), &after).needs_approval(Policy::Changed), by_lock, "{old} to {new}");
    by_lock
}

#[test]
fn a_manifest_is_valid_if_its_browser_loads_it() {
    for row in include_str!("loading.txt").lines().filter(|line| line.contains('{') && !line.starts_with('#')) {
        let (loaded_by, keys) = row.split_once(' ').unwrap();
        let keys: Value = serde_json::from_str(keys).unwrap();
        let browsers: &[&str] = if row.contains("\"gecko\"") { &["firefox"] } else { &["chromium", "firefox"] };
        for &browser in browsers {
            let report = check(browser == "firefox", &keys);
            assert_eq!(report.is_valid(), ["both", browser].contains(&loaded_by), "{browser}: {row}\n{report}");
        }
    }
}

#[test]
fn an_entry_that_grants_nothing_gets_a_warning() {
    for (keys, code, suggestion) in [
        (json!({ "permissions": ["storge"] }), "unknown-permission", Some("storage")),
        (json!({ "optional_permissions": ["tabhide"] }), "unknown-permission", Some("tabHide")),
        (json!({ "permissions": ["https://example.com/*"] }), "misplaced-site", None),
        (json!({ "host_permissions": ["https://example.com"] }), "malformed-site", Some("https://example.com/*")),
        (json!({ "optional_host_permissions": ["example.com"] }), "malformed-site", None),
        (json!({ "manifest_version": 2, "permissions": ["https://a.*/"] }), "malformed-site", None),
    ] {
        let report = check(false, &keys);
        let found: Vec<_> =
            report.diagnostics().iter().map(|one| (one.code.as_str(), one.suggestion.as_deref())).collect();
        assert_eq!((report.is_valid(), found), (true, vec![(code, suggestion)]), "{keys}");
    }
    let sound = json!({ "permissions": ["menus", "tabs", "proxy"], "optional_permissions": ["*://*/*"], "devtools_page": "a.html" });
    assert_eq!(check(true, &sound).diagnostics(), []);
}

#[test]
fn with_gecko_an_update_asks_when_either_browser_would() {
    const NAMES: [&str; 12] = [
        "tabs",
        "webNavigation",
        "sessions",
        "proxy",
        "history",
        "topSites",
        "browsingData",
        "declarativeNetRequest",
        "declarativeNetRequestFeedback",
        "*://*/*",
        "storage",
        "debugger",
    ];
    let random = |rng: &mut Rng, most| {
        let mut keys = json!({ "manifest_version": 2, "permissions": up_to(rng, most, |rng| pick(rng, &NAMES)) });
        if rng.u8(..6) == 0 {
            keys["devtools_page"] = "a.html".into();
        }
        keys
    };
    // Firefox takes each name by itself.
    let prompted = |keys: &Value| -> BTreeSet<String> {
        let names = keys["permissions"].as_array().unwrap().iter().map(|name| name.as_str().unwrap());
        let names = names.filter(|name| !["storage", "debugger"].contains(name));
        names.chain(keys.get("devtools_page").map(|_| "devtools")).map(str::to_owned).collect()
    };
    let mut only_for_firefox = 0;
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let (old, new) = (random(rng, 8), random(rng, 2));
        let (firefox, chromium) = (!prompted(&new).is_subset(&prompted(&old)), asks(false, &old, &new));
        assert_eq!(asks(true, &old, &new), firefox || chromium, "{old} to {new}");
        only_for_firefox += usize::from(firefox && !chromium);
    }
    assert!(only_for_firefox > 30, "{only_for_firefox}");
}

#[test]
fn a_new_kind_of_data_asks_once_it_is_required() {
    let collecting = |list: &str, kind: &str| json!({ "browser_specific_settings": { "gecko": { "data_collection_permissions": { list: [kind] } } } });
    assert!(!asks(true, &json!({}), &collecting("required", "none")));
    assert!(!asks(true, &json!({}), &collecting("optional", "searchTerms")));
    assert!(asks(true, &collecting("optional", "searchTerms"), &collecting("required", "searchTerms")));
}

#[test]
fn a_wildcard_for_subdomains_covers_no_address() {
    let site = |host: &str| json!({ "host_permissions": [format!("https://{host}/*")] });
    for (wildcard, address) in [("*.0.0.1", "127.0.0.1"), ("*.1", "10.0.0.1"), ("*.0x1", "127.0.0.0x1")] {
        assert!(asks(false, &site(wildcard), &site(address)), "{wildcard}");
        assert!(!asks(false, &site("*"), &site(address)));
    }
}

#[test]
fn a_search_engine_asks_to_become_the_default_and_not_to_stop() {
    let engine = |is_default: bool| json!({ "chrome_settings_overrides": { "search_provider": { "search_url": "https://a/", "is_default": is_default } } });
    assert!(asks(false, &engine(false), &engine(true)));
    assert!(!asks(false, &engine(true), &engine(false)));
}
