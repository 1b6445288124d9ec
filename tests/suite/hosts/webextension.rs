//! Browser extensions.

use std::collections::BTreeSet;

use declarant::Mode;
use declarant_generated::webextension::format;
use fastrand::Rng;
use serde_json::{Value, json};

use super::{asks, codes, items, needless_prompts, pick, up_to};

const HOSTS: [&str; 5] = ["a.c", "b.a.c", "z.a.c", "ba.c", "z"];
const PATTERNS: [&str; 11] = [
    "<all_urls>",
    "*://*/*",
    "http://*/",
    "https://*/a",
    "*://*.a.c/*",
    "https://*.a.c/",
    "http://A.c:8/x",
    "https://a.c/*",
    "*://b.a.c:*/",
    "https://ba.c/",
    "file:///notes/*",
];
const NAMES: [&str; 16] = [
    "tabs",
    "windows",
    "sessions",
    "sessions",
    "history",
    "webNavigation",
    "topSites",
    "proxy",
    "debugger",
    "webAuthenticationProxy",
    "declarativeNetRequest",
    "storage",
    "bookmarks",
    "menus",
    "https://a.c",
    "*://a.c:8/",
];

fn manifest(version: u8, more: Value) -> Value {
    let mut manifest = json!({ "manifest_version": version, "name": "Ferns", "version": "1.0" });
    manifest.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    manifest
}

fn random_manifest(rng: &mut Rng, size: usize) -> Value {
    let any_entry = |rng: &mut Rng| if rng.u8(..5) == 0 { pick(rng, &PATTERNS) } else { pick(rng, &NAMES) };
    let mut keys = json!({
        "permissions": up_to(rng, 2 * size, any_entry),
        "host_permissions": up_to(rng, size, |rng| pick(rng, &PATTERNS)),
        "optional_permissions": up_to(rng, 2, any_entry),
        "content_scripts": up_to(rng, 1, |rng| json!({ "matches": [pick(rng, &PATTERNS)], "js": ["a.js"] })),
    });
    if rng.u8(..10) == 0 {
        keys["devtools_page"] = pick(rng, &["a.html", "b.html"]).into();
    }
    manifest(rng.u8(2..=3), keys)
}

/// Each as `scheme host`.
fn reached(pattern: &str) -> Vec<String> {
    if pattern == "<all_urls>" {
        return ["*://*/", "ws://*/", "file:///"].into_iter().flat_map(reached).collect();
    }
    let (scheme, rest) = pattern.split_once("://").unwrap();
    let name = rest.split([':', '/']).next().unwrap().to_lowercase();
    let fits = |host: &&str| match name.strip_prefix("*.") {
        Some(domain) => *host == domain || host.ends_with(&name[1..]),
        None => name == "*" || name == *host,
    };
    let schemes = match scheme {
        "file" => return vec!["file".to_owned()],
        "*" => vec!["http", "https"],
        one => vec![one],
    };
    schemes
        .iter()
        .flat_map(|scheme| HOSTS.into_iter().filter(fits).map(move |host| format!("{scheme} {host}")))
        .collect()
}

fn requested(manifest: &Value) -> BTreeSet<String> {
    let texts = |list| items(list).iter().map(|item| item.as_str().unwrap()).collect::<Vec<_>>();
    let (is_two, names) = (manifest["manifest_version"] == 2, texts(&manifest["permissions"]));
    let mut patterns = if is_two { Vec::new() } else { texts(&manifest["host_permissions"]) };
    patterns.extend(items(&manifest["content_scripts"]).iter().flat_map(|script| texts(&script["matches"])));
    patterns.extend(manifest.get("devtools_page").map(|_| "*://*/*"));
    let mut wanted = BTreeSet::new();
    for &name in &names {
        match name {
            "storage" | "sessions" => {}
            "proxy" => patterns.push("*://*/*"),
            _ if is_two && PATTERNS.contains(&name) => patterns.push(name),
            _ => wanted.extend([name.replace("windows", "tabs")]),
        }
    }
    if names.contains(&"sessions") && wanted.contains("tabs") {
        wanted.insert("synced".to_owned());
    }
    wanted.into_iter().chain(patterns.into_iter().flat_map(reached)).collect()
}

fn held(manifest: &Value) -> BTreeSet<String> {
    let mut held = requested(manifest);
    if held.contains("debugger") {
        held.extend(reached("*://*/*"));
    }
    // Stronger ones come first, so one pass reaches all. Only the host `*` reaches `z`.
    for (stronger, weaker) in [
        ("http z", &["webAuthenticationProxy"][..]),
        ("https z", &["webAuthenticationProxy"]),
        ("webAuthenticationProxy", &["tabs", "synced", "declarativeNetRequest"]),
        ("history", &["tabs", "synced"]),
        ("webNavigation", &["tabs"]),
        ("tabs", &["webNavigation", "topSites"]),
    ] {
        if held.contains(stronger) {
            held.extend(weaker.iter().map(|&name| name.to_owned()));
        }
    }
    held
}

#[test]
fn an_update_asks_exactly_when_it_requests_what_was_not_held() {
    let update = |rng: &mut Rng| (random_manifest(rng, 3), random_manifest(rng, 1));
    let (needless, _) = needless_prompts(&format(), 400, update, |old, new| !requested(new).is_subset(&held(old)));
    assert_eq!(needless, [""; 0]);
}

#[test]
fn an_override_asks_by_what_the_user_would_see() {
    let format = format();
    let changes = |key: &str, old: Value, new: Value| {
        asks(&format, &manifest(3, json!({ key: old })), &manifest(3, json!({ key: new })))
    };
    let search = |url: &str, name: &str| json!({ "search_provider": { "search_url": url, "name": name } });
    assert!(changes("chrome_url_overrides", json!({}), json!({ "newtab": "" })));
    assert!(!changes("chrome_url_overrides", json!({ "newtab": "a" }), json!({ "newtab": "b", "history": "c" })));
    assert!(changes("chrome_settings_overrides", search("https://a/", "A"), search("https://a/b", "A")));
    assert!(!changes("chrome_settings_overrides", search("https://a/", "A"), search("https://a/", "B")));
    let suggesting = json!({ "search_provider": { "search_url": "https://a/", "suggest_url": "https://b/" } });
    assert!(changes("chrome_settings_overrides", search("https://a/", "A"), suggesting));
    assert!(changes("sockets", json!({ "udp": {} }), json!({ "tcp": {} })));
    assert!(changes("permissions", json!([{ "socket": ["a"] }]), json!([{ "socket": ["b"] }])));
}

#[test]
fn a_strict_check_knows_the_keys_of_each_browser_and_version() {
    let format = format();
    let is_clean = |version, keys: Value| codes(&format, &manifest(version, keys), Mode::Strict).is_empty();
    assert!(is_clean(
        3,
        json!({ "browser_specific_settings": { "gecko": {} }, "action": { "default_area": "navbar" } })
    ));
    assert!(is_clean(2, json!({ "sidebar_action": {}, "permissions": ["menus"] })));
    assert!(!is_clean(3, json!({ "host_permission": [] })));
    assert!(!is_clean(2, json!({ "host_permissions": [] })));
    assert!(format.parse(manifest(2, json!({ "host_permissions": 1 })).to_string()).is_ok());
}

#[test]
fn a_site_is_a_repeat_only_within_one_list() {
    let format = format();
    let script = json!({ "matches": ["https://a/*"], "js": ["a.js"] });
    let in_three_lists = json!({ "host_permissions": ["https://a/*"], "content_scripts": [script, script] });
    assert!(codes(&format, &manifest(3, in_three_lists), Mode::Strict).is_empty());
    let twice = json!({ "host_permissions": ["https://a/*", "https://a/*"] });
    assert_eq!(codes(&format, &manifest(3, twice), Mode::Strict), ["shared-power-key"]);
}

#[test]
fn a_permission_of_the_wrong_type_gets_a_short_message() {
    let report = format().check(manifest(3, json!({ "permissions": [1] })).to_string(), Mode::Strict);
    assert_eq!(report.diagnostics()[0].message, "expected a string or an object, found 1");
}

#[test]
fn a_content_script_needs_a_file_and_well_formed_patterns() {
    let format = format();
    let is_valid =
        |script: Value| format.parse(manifest(3, json!({ "content_scripts": [script] })).to_string()).is_ok();
    for pattern in ["<all_urls>", "file://*", "*://[::1]:*/", "http://a:65535/", "ftp://*.a/"] {
        assert!(is_valid(json!({ "matches": [pattern], "css": ["a"] })), "{pattern}");
    }
    for pattern in ["file://", "*://a:80/", "http://a:65536/", "ws://a/", "http://a", "http://a.*/", "HTTP://a/"] {
        assert!(!is_valid(json!({ "matches": [pattern], "css": ["a"] })), "{pattern}");
    }
    assert!(!is_valid(json!({ "matches": ["<all_urls>"], "js": [], "css": [] })));
}
