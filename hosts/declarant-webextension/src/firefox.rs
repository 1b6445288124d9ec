//! What Firefox refuses to load.

use declarant::{Findings, Node};

use super::demands::{Demands, is_own_file, is_translated, scheme_and_path};
use super::{is_version_3, shortcuts};

const SCHEMES: [&str; 7] = ["*", "http", "https", "ws", "wss", "file", "ftp"];
const AREAS: [&str; 4] = ["navbar", "menupanel", "tabstrip", "personaltoolbar"];
const FILES: [&str; 8] = [
    "background.page",
    "background.scripts.*",
    "chrome_url_overrides.newtab",
    "content_scripts.*.css.*",
    "content_scripts.*.js.*",
    "devtools_page",
    "options_page",
    "options_ui.page",
];

pub(super) fn check(findings: &mut Findings<'_>) {
    let demands = &mut Demands { findings, code: "firefox-refuses" };
    for path in ["browser_specific_settings.gecko.id", "applications.gecko.id"] {
        demands.text(path, is_id, "write an id such as `ferns@example.com`, or a UUID in braces");
    }
    demands.text("homepage_url", |text| is_translated(text) || url::Url::parse(text).is_ok(), "write a whole URL");
    for path in FILES {
        demands.text(path, is_own_file, "name a file of the extension");
    }
    let runs_in_a_page = |background: Node<'_>| {
        let has_worker = background.get("service_worker").and_then(Node::as_str).is_some_and(|file| !file.is_empty());
        !has_worker || background.get("scripts").or(background.get("page")).is_some()
    };
    demands.value("background", runs_in_a_page, "Firefox runs no service worker; give `scripts` too");
    for path in ["icons.*", "action.default_icon", "browser_action.default_icon"] {
        demands.text(path, |file| !file.is_empty(), "name a file of the extension");
    }
    for path in ["chrome_url_overrides.bookmarks", "chrome_url_overrides.history"] {
        demands.value(path, |_| false, "Firefox lets an extension replace only `newtab`");
    }
    demands.key("options_ui", "page");
    demands.key("sidebar_action", "default_panel");
    for path in ["action.default_area", "browser_action.default_area"] {
        demands.text(
            path,
            |area| AREAS.contains(&area),
            "write `navbar`, `menupanel`, `tabstrip` or `personaltoolbar`",
        );
    }
    let is_one_word = |text: &str| !text.starts_with('?') && !text.contains([' ', '\t', ':']);
    demands.text("omnibox.keyword", is_one_word, "write one word, without `:`");
    for path in ["declarative_net_request.rule_resources", "content_scripts.*.exclude_matches"] {
        demands.value(path, |list| list.items().len() > 0, "this list cannot be empty");
    }
    check_commands(demands);
    if is_version_3(demands.manifest()) {
        check_accessible_resources(demands);
    }
}

fn check_commands(demands: &mut Demands<'_, '_>) {
    demands.value("commands.*.suggested_key", Node::is_object, "write an object, with the keys under `default`");
    demands.value(
        "commands.*.suggested_key.*",
        |keys| match keys.key().and_then(Node::as_str) {
            Some("default" | "linux" | "mac" | "windows") => keys.as_str().is_some_and(shortcuts::is_taken_by_firefox),
            system => matches!(system, Some("android" | "chromeos" | "ios")),
        },
        "write one or two modifiers and a key, such as `Ctrl+Shift+Y`, under a system such as `default` or `mac`",
    );
}

fn check_accessible_resources(demands: &mut Demands<'_, '_>) {
    let has_readers = |entry: Node<'_>| entry.get("matches").or(entry.get("extension_ids")).is_some();
    demands.value("web_accessible_resources.*", has_readers, "say who may load them, in `matches` or `extension_ids`");
    let is_pattern = |text: &str| scheme_and_path(text).is_some_and(|(scheme, _)| SCHEMES.contains(&scheme));
    demands.text("web_accessible_resources.*.matches.*", is_pattern, "write a pattern such as `https://example.com/*`");
    let message = "write `*`, an id such as `ferns@example.com`, or a UUID in braces";
    demands.text("web_accessible_resources.*.extension_ids.*", |text| text == "*" || is_id(text), message);
}

fn is_id(text: &str) -> bool {
    if let Some(uuid) = text.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) {
        let is_hexadecimal = uuid.bytes().all(|digit| digit.is_ascii_hexdigit() || digit == b'-');
        return is_hexadecimal && uuid.split('-').map(str::len).eq([8, 4, 4, 4, 12]);
    }
    let is_plain = |part: &str| part.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(&byte));
    text.split_once('@').is_some_and(|(name, domain)| is_plain(name) && is_plain(domain) && !domain.is_empty())
}
