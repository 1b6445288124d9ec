//! Tauri's capability files.

use std::collections::BTreeSet;

use declarant::Mode;
use declarant_formats::tauri::capability_format;
use declarant_generated::tauri_capability::format;
use fastrand::Rng;
use serde_json::{Value, json};

use super::{asks, codes, items, needless_prompts, pick, up_to};
use crate::support::plain;

const LABELS: [&str; 3] = ["main", "m2", "z"];
/// The app's own pages are `""`.
const ORIGINS: [&str; 3] = ["", "https://b.a.c/", "https://z.a.c/"];
const FIELDS: [&str; 6] = ["permissions", "windows", "webviews", "platforms", "local", "remote"];

/// A platform, an origin, a window and a webview.
type Caller = [&'static str; 4];

/// Patterns, and requests that tell them apart.
fn targets(name: &str) -> (Vec<Value>, &'static [&'static str]) {
    match plugin(name) {
        "fs" => (vec![json!("/a/b"), json!({ "path": "/a/*" }), json!("/a/**")], &["/a/b", "/a/z", "/a/z/z"]),
        "http" => (vec![json!({ "url": "https://b.a.c" }), json!("https://*.a.c")], &ORIGINS[1..]),
        _ => (vec![json!("x"), json!("*")], &["x", "*"]),
    }
}

fn plugin(name: &str) -> &str {
    name.split_once(':').map_or("", |(plugin, _)| plugin)
}

fn entry(rng: &mut Rng) -> Value {
    let name = pick(rng, &["fs:read", "fs:read", "fs:write", "fs:scope", "fs:deny-read", "http:default", "greet"]);
    if rng.u8(..3) == 0 {
        return name.into();
    }
    let [allow, deny] = [2, 1].map(|most| up_to(rng, most, |rng| pick(rng, &targets(name).0)));
    json!({ "identifier": name, "allow": allow, "deny": deny })
}

fn field(rng: &mut Rng, name: &str) -> Value {
    let label = |rng: &mut Rng| pick(rng, &["main", "main", "m2", "m*", "*"]);
    match name {
        "permissions" => up_to(rng, 3, entry).into(),
        "windows" => up_to(rng, 2, label).into(),
        "webviews" if rng.u8(..3) == 0 => json!([label(rng)]),
        "webviews" => json!([]),
        "platforms" => pick(rng, &[Value::Null, Value::Null, json!([]), json!(["linux"]), json!(["iOS", "linux"])]),
        "local" => (rng.u8(..4) > 0).into(),
        _ if rng.u8(..3) == 0 => json!({ "urls": up_to(rng, 2, |rng| pick(rng, &["https://b.a.c", "https://*.a.c"])) }),
        _ => Value::Null,
    }
}

fn update(rng: &mut Rng) -> (Value, Value) {
    let mut capability = |identifier: &str| {
        let fields = FIELDS.map(|name| (name, field(rng, name)));
        fields.into_iter().chain([("identifier", identifier.into())]).collect::<Value>()
    };
    let old = json!([capability("one"), capability("two")]);
    let mut new = old.clone();
    for _ in 0..rng.usize(1..=2) {
        let (position, name) = (rng.usize(..2), pick(rng, &FIELDS));
        new[position][name] = if rng.u8(..4) == 0 { old[1 - position][name].clone() } else { field(rng, name) };
    }
    (old, new)
}

#[derive(Default)]
struct Reach {
    uses: BTreeSet<(Caller, String)>,
    blocks: BTreeSet<(Caller, String)>,
    allowed: BTreeSet<(Caller, String, &'static str)>,
    denied: BTreeSet<(Caller, String, &'static str)>,
}

fn is_app_wide(name: &str) -> bool {
    name.ends_with(":scope") || name.contains(":deny-")
}

fn any_matches(scope: &str, patterns: &Value, request: &str) -> bool {
    items(patterns).iter().any(|pattern| {
        let pattern = pattern.get("path").or(pattern.get("url")).unwrap_or(pattern);
        plain::matches(&json!({ "name": scope }), pattern, &request.into())
    })
}

fn callers() -> impl Iterator<Item = Caller> {
    let labels = || LABELS.into_iter().flat_map(|window| LABELS.map(|webview| (window, webview)));
    let places = ["linux", "iOS", "macOS"].into_iter().flat_map(|platform| ORIGINS.map(|origin| (platform, origin)));
    places
        .flat_map(move |(platform, origin)| labels().map(move |(window, webview)| [platform, origin, window, webview]))
}

impl Reach {
    fn of(file: &Value) -> Self {
        let mut reach = Self::default();
        for capability in items(file) {
            for caller in callers() {
                reach.add(capability, caller);
            }
        }
        reach
    }

    fn add(&mut self, capability: &Value, caller: Caller) {
        let [platform, origin, window, webview] = caller;
        let (is_local, urls) = (capability["local"] == true, &capability["remote"]["urls"]);
        if !capability["platforms"].is_null() && !any_matches("subset", &capability["platforms"], platform) {
            return;
        }
        let has_origin = if origin.is_empty() { is_local } else { any_matches("url", urls, origin) };
        let has_label = any_matches("wildcard", &capability["windows"], window)
            || any_matches("wildcard", &capability["webviews"], webview);
        for entry in items(&capability["permissions"]) {
            let name = entry.get("identifier").unwrap_or(entry).as_str().unwrap();
            if !(is_app_wide(name) || (has_origin && has_label)) {
                continue;
            }
            if !name.contains(":deny-") {
                self.uses.insert((caller, name.to_owned()));
            } else if is_local || !items(urls).is_empty() {
                self.blocks.insert((caller, name.to_owned()));
            }
            let scope = match plugin(name) {
                "fs" => "glob",
                "http" => "url",
                _ => "subset",
            };
            for (list, set) in [("allow", &mut self.allowed), ("deny", &mut self.denied)] {
                let matched = targets(name).1.iter().filter(|target| any_matches(scope, &entry[list], target));
                set.extend(matched.map(|&target| (caller, name.to_owned(), target)));
            }
        }
    }
}

fn widens(old: &Value, new: &Value) -> bool {
    let (old, new) = (Reach::of(old), Reach::of(new));
    let still_matters = |(caller, denied, _): &(Caller, String, &str)| {
        let is_of_plugin = |name: &str| !is_app_wide(name) && plugin(name) == plugin(denied);
        is_app_wide(denied) || new.uses.iter().any(|(user, name)| user == caller && is_of_plugin(name))
    };
    !new.uses.is_subset(&old.uses)
        || !new.allowed.is_subset(&old.allowed)
        || !old.blocks.is_subset(&new.blocks)
        || old.denied.difference(&new.denied).any(still_matters)
}

#[test]
fn every_widening_asks_and_few_other_updates_do() {
    let (needless, quiet) = needless_prompts(&format(), 150, update, widens);
    assert!(needless.len() * 20 <= quiet, "{} of {quiet}: {needless:#?}", needless.len());
}

#[test]
fn beside_a_list_of_capabilities_nothing_is_read() {
    let format = format();
    let one = json!({ "identifier": "a", "windows": ["*"], "permissions": ["fs:read"] });
    let with_list = |list: Value| {
        let mut file = one.clone();
        file["capabilities"] = list;
        file
    };
    assert!(asks(&format, &with_list(json!([])), &one));
    assert!(asks(&format, &with_list(json!([])), &with_list(json!([one]))));
    assert!(format.parse(with_list(json!([{}])).to_string()).is_err());
    assert!(format.parse(with_list(json!([one, one])).to_string()).is_err());
}

#[test]
fn a_name_has_one_or_two_parts_unless_it_is_of_core() {
    let format = format();
    let is_valid = |name: &str| format.parse(json!({ "identifier": "a", "permissions": [name] }).to_string()).is_ok();
    for name in ["greet", "fs:allow-read", "core:window:allow-close", "a--b:1"] {
        assert!(is_valid(name), "{name}");
    }
    for name in ["", ":a", "a:", "a:b:c", "core::a", "a_b", "-a", "a-:b", "a:-b", "tauri-plugin-a:b", &"a".repeat(117)]
    {
        assert!(!is_valid(name), "{name}");
    }
}

fn in_windows(windows: &[&str], permissions: Value) -> Value {
    json!({ "identifier": "a", "windows": windows, "permissions": permissions })
}

#[test]
fn the_default_set_of_fs_takes_its_denies_along() {
    let (format, main) = (format(), |permissions| in_windows(&["main"], permissions));
    assert!(asks(&format, &main(json!(["fs:default"])), &main(json!([]))));
    assert!(asks(&format, &main(json!([{ "identifier": "fs:default" }])), &main(json!([]))));
    let with_no_origin = json!({ "identifier": "a", "local": false, "permissions": ["fs:deny-default"] });
    assert!(asks(&format, &with_no_origin, &main(json!([]))));
}

#[test]
fn a_set_that_holds_a_scope_binds_the_app_even_with_no_caller() {
    let (format, nothing) = (format(), in_windows(&[], json!([])));
    for name in ["fs:allow-home-read-recursive", "fs:allow-temp-meta", "fs:default", "opener:default"] {
        assert!(asks(&format, &nothing, &in_windows(&[], json!([name]))), "{name}");
    }
    assert!(!asks(&format, &nothing, &in_windows(&[], json!(["fs:allow-read-file"]))));

    let set = |list: &str| json!([{ "identifier": "fs:allow-home-read", list: ["/a"] }]);
    assert!(asks(&format, &in_windows(&[], json!(["fs:allow-home-read"])), &in_windows(&[], set("allow"))));
    assert!(asks(&format, &in_windows(&["main"], set("deny")), &nothing));
}

#[test]
fn an_author_is_told_of_what_tauri_cannot_read() {
    let target = |name: &str, target: Value| json!([{ "identifier": name, "deny": [target] }]);
    for (key, value, wanted) in [
        ("windows", json!(["main-*", "[a-c]"]), None),
        ("windows", json!(["main["]), Some("malformed-pattern")),
        ("webviews", json!(["a**"]), Some("malformed-pattern")),
        ("remote", json!({ "urls": ["https://*.example.com", "http://localhost:*/:id(\\d+)", "*://*"] }), None),
        ("remote", json!({ "urls": ["((?:(?:(?:.*)*)*)*x)://a", "http{s}?://example.com"] }), None),
        ("remote", json!({ "urls": ["example.com"] }), Some("malformed-pattern")),
        ("remote", json!({ "urls": ["https://example.com/(a"] }), Some("malformed-pattern")),
        ("permissions", target("fs:scope", json!({ "path": "$HOME/**" })), None),
        ("permissions", target("fs:scope", json!("$HOME/**.md")), Some("malformed-pattern")),
        ("permissions", target("fs:scope", json!({ "path": ["$HOME"] })), Some("malformed-target")),
        ("permissions", target("http:default", json!({ "url": "https://**" })), None),
        ("permissions", target("http:default", json!({ "path": "/a" })), Some("malformed-target")),
        ("permissions", target("shell:allow-execute", json!({ "name": "git" })), None),
    ] {
        let mut capability = in_windows(&["main"], json!([]));
        capability[key] = value;
        assert_eq!(codes(capability_format(), &capability, Mode::Strict), wanted.as_slice(), "{capability}");
        assert_eq!(codes(capability_format(), &capability, Mode::Lenient), [""; 0]);
    }
}
