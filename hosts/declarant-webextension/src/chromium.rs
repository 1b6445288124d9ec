//! What Chromium refuses to load.

use std::collections::HashSet;
use std::num::IntErrorKind;

use declarant::{Findings, Node};
use url::Url;

use super::demands::{Demands, is_own_file, is_translated, scheme_and_path, texts_at, values_at};
use super::{is_version_3, policy, shortcuts};

const BUTTONS: [&str; 3] = ["action", "browser_action", "page_action"];
const WIDEST_ICON: u32 = 2048;
const MOST_SHORTCUTS: usize = 4;
const WRITE_A_PATTERN: &str = "write `scheme://host/path`, such as `https://*.example.com/*`";
const WRITE_AN_ID: &str = "an extension's id is 32 letters from `a` to `p`";
const NAME_A_FILE: &str = "name a file of the extension";

pub(super) fn check(findings: &mut Findings<'_>) {
    let demands = &mut Demands { findings, code: "chromium-refuses" };
    check_package(demands);
    check_pages(demands);
    check_commands(demands);
    check_openings(demands);
    check_request_rules(demands);
    if is_version_3(demands.manifest()) {
        check_version_3(demands);
    } else {
        check_version_2(demands);
    }
}

fn check_package(demands: &mut Demands<'_, '_>) {
    let is_version = |text: &str| text.split('.').all(|number| number.parse::<u32>().is_ok());
    let is_too_large =
        |number: &str| number.parse::<u32>().is_err_and(|error| *error.kind() == IntErrorKind::PosOverflow);
    demands.text(
        "version",
        |text| !text.split('.').any(is_too_large),
        "each number of a version must be below 4294967296",
    );
    demands.text("minimum_chrome_version", is_version, "write numbers joined by dots, such as `120`");
    let is_web_page = |text: &str| Url::parse(text).is_ok_and(|url| matches!(url.scheme(), "http" | "https"));
    demands.text("homepage_url", |text| is_translated(text) || is_web_page(text), "write an `http` or `https` URL");
    let is_whole_url = |text: &str| Url::parse(text).is_ok_and(|url| url.fragment().is_none());
    demands.text("update_url", is_whole_url, "write a whole URL, without a `#`");
    demands.text("default_locale", |text| !text.is_empty(), "name a folder of `_locales`, such as `en`");
    demands.text("key", is_public_key, "write a public key in Base64");
    demands.key("oauth2", "client_id");
    demands.key("oauth2", "scopes");
    demands.text("oauth2.client_id", |text| !text.is_empty(), "this cannot be empty");
    let is_serialization = |text: &str| matches!(text, "json" | "structured_clone");
    demands.text("message_serialization", is_serialization, "write `json` or `structured_clone`");
    demands.text("import.*.id", is_extension_id, WRITE_AN_ID);
    demands.text("export.allowlist.*", is_extension_id, WRITE_AN_ID);
    demands.value("tts_engine.voices", Node::is_list, "expected a list");
}

fn check_pages(demands: &mut Demands<'_, '_>) {
    let is_file = |text: &str| !text.is_empty() && is_own_file(text);
    for path in ["background.service_worker", "devtools_page", "side_panel.default_path"] {
        demands.text(path, is_file, NAME_A_FILE);
    }
    demands.text("options_page", is_own_file, NAME_A_FILE);
    demands.key("side_panel", "default_path");
    for page in ["newtab", "history", "bookmarks"] {
        demands.text(&format!("chrome_url_overrides.{page}"), is_file, NAME_A_FILE);
    }
    let is_one_page = |pages: Node<'_>| keys_among(pages, &["newtab", "history", "bookmarks"]) <= 1;
    demands.value("chrome_url_overrides", is_one_page, "an extension can replace only one page");

    check_icons(demands, "icons");
    let buttons = if is_version_3(demands.manifest()) { &BUTTONS[..1] } else { &BUTTONS[1..] };
    for button in buttons {
        check_icons(demands, &format!("{button}.default_icon"));
        demands.text(&format!("{button}.default_popup"), is_own_file, NAME_A_FILE);
    }
    let is_state = |text: &str| matches!(text, "enabled" | "disabled");
    demands.text("action.default_state", is_state, "write `enabled` or `disabled`");
}

fn check_icons(demands: &mut Demands<'_, '_>, path: &str) {
    let every_size = format!("{path}.*");
    demands.text(path, |file| !file.is_empty(), NAME_A_FILE);
    demands.text(&every_size, |file| !file.is_empty(), NAME_A_FILE);
    let is_too_wide = |width: &str| width.parse::<u32>().is_ok_and(|width| width > WIDEST_ICON);
    let fits = |file: Node<'_>| !file.key().and_then(Node::as_str).is_some_and(is_too_wide);
    demands.value(&every_size, fits, &format!("an icon is at most {WIDEST_ICON} pixels wide"));
}

fn check_commands(demands: &mut Demands<'_, '_>) {
    let is_described = |command: Node<'_>| {
        let name = command.key().and_then(Node::as_str).unwrap_or_default();
        let opens_a_button = name.strip_prefix("_execute_").is_some_and(|button| BUTTONS.contains(&button));
        opens_a_button || texts_at(command, "description").any(|text| !text.is_empty())
    };
    demands.value("commands.*", is_described, "a command needs a `description`");

    let mut bound = 0;
    for suggested in values_at(demands.manifest(), "commands.*.suggested_key") {
        let everywhere = suggested.as_str().map(|_| ("default", suggested));
        for (system, keys) in suggested.entries().chain(everywhere) {
            if let Err(advice) = shortcuts::in_chromium(keys.as_str().unwrap_or_default(), system) {
                demands.refuse(keys, advice);
            }
        }
        match suggested.get("linux").or(suggested.get("default")).unwrap_or(suggested).as_str() {
            None => demands.refuse(suggested, "give a `default` for the systems that are not named"),
            Some(keys) if shortcuts::is_media_key(keys) => {}
            Some(_) if bound < MOST_SHORTCUTS => bound += 1,
            Some(_) => demands.refuse(suggested, &format!("at most {MOST_SHORTCUTS} commands can suggest keys")),
        }
    }
}

fn check_openings(demands: &mut Demands<'_, '_>) {
    demands.text("externally_connectable.matches.*", |text| scheme_and_path(text).is_some(), WRITE_A_PATTERN);
    demands.text("externally_connectable.ids.*", |text| text == "*" || is_extension_id(text), WRITE_AN_ID);
    let has_fitting_paths = |script: Node<'_>| {
        script.get("match_origin_as_fallback").and_then(Node::as_bool) != Some(true)
            || texts_at(script, "matches.*").all(has_any_path)
    };
    let message = "with `match_origin_as_fallback`, the path of each pattern must be `/*`";
    demands.value("content_scripts.*", has_fitting_paths, message);
}

fn check_request_rules(demands: &mut Demands<'_, '_>) {
    let manifest = demands.manifest();
    let is_permitted = texts_at(manifest, "permissions.*")
        .any(|name| matches!(name, "declarativeNetRequest" | "declarativeNetRequestWithHostAccess"));
    let message = "this needs `declarativeNetRequest` or `declarativeNetRequestWithHostAccess` in `permissions`";
    demands.value("declarative_net_request", |_| is_permitted, message);
    let stays_inside = |path: &str| !path.split('/').any(|part| part == "..");
    demands.text("declarative_net_request.rule_resources.*.path", stays_inside, NAME_A_FILE);
    let mut ids = HashSet::new();
    for id in values_at(manifest, "declarative_net_request.rule_resources.*.id") {
        if !ids.insert(id.as_str()) {
            demands.refuse(id, "another file of rules has this id");
        }
    }
}

fn check_version_3(demands: &mut Demands<'_, '_>) {
    demands.value("options_ui.chrome_style", |_| false, "version 3 has no `chrome_style`; remove it");
    let has_readers = |entry: Node<'_>| {
        keys_among(entry, &["matches", "extension_ids"]) > 0
            || entry.get("use_dynamic_url").and_then(Node::as_bool) == Some(true)
    };
    demands.value("web_accessible_resources.*", has_readers, "say who may load them, in `matches` or `extension_ids`");
    let message = "write `scheme://host/*`, such as `https://example.com/*`; no other path is allowed";
    demands.text("web_accessible_resources.*.matches.*", has_any_path, message);
    let is_id = |text: &str| text == "*" || is_extension_id(text);
    demands.text("web_accessible_resources.*.extension_ids.*", is_id, WRITE_AN_ID);
    let has_lone_star = |ids: Node<'_>| ids.items().len() == 1 || texts_at(ids, "*").all(|id| id != "*");
    demands.value("web_accessible_resources.*.extension_ids", has_lone_star, "`*` must be the only id");
    policy::check(demands);
}

fn check_version_2(demands: &mut Demands<'_, '_>) {
    let has_page_action = demands.manifest().get("page_action").is_some();
    demands.value("browser_action", |_| !has_page_action, "keep either this or `page_action`");
    let is_one_kind = |background: Node<'_>| keys_among(background, &["page", "scripts", "service_worker"]) <= 1;
    demands.value("background", is_one_kind, "keep one of `page`, `scripts` and `service_worker`");
}

fn keys_among(object: Node<'_>, keys: &[&str]) -> usize {
    keys.iter().filter(|key| object.get(key).is_some()).count()
}

fn has_any_path(pattern: &str) -> bool {
    scheme_and_path(pattern).is_some_and(|(_, path)| path == "/*")
}

fn is_extension_id(text: &str) -> bool {
    text.len() == 32 && text.bytes().all(|letter| matches!(letter.to_ascii_lowercase(), b'a'..=b'p'))
}

/// Base64, or the same between the marks of a PEM file.
fn is_public_key(text: &str) -> bool {
    let digits = text.trim_end_matches('=');
    let is_base_64 = digits.bytes().all(|digit| digit.is_ascii_alphanumeric() || b"+/".contains(&digit));
    text.starts_with("-----BEGIN") || (!digits.is_empty() && text.len().is_multiple_of(4) && is_base_64)
}
