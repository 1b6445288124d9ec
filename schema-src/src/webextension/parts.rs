//! An extension's own pages, code and controls. What only one browser demands of them is a rule in code.

use std::collections::BTreeMap;

use declarant_macros::shape;
use serde_json::Value;

use crate::common::Text;

/// Files of images, by their width in pixels.
#[shape]
#[rule(keys(pattern = r"^[1-9]\d*$", advice = "write a width in pixels, such as `16`", authoring_only))]
pub struct Icons(pub BTreeMap<String, String>);

/// The image of a button.
#[shape]
#[serde(untagged)]
pub enum Icon {
    /// One file.
    One(String),
    /// A file for each size.
    BySize(Icons),
}

/// The code that runs apart from any page.
#[shape]
pub struct Background {
    /// The script that Chrome runs in version 3.
    pub service_worker: Option<String>,
    /// The scripts that Firefox runs, as does Chrome in version 2.
    pub scripts: Option<Vec<String>>,
    /// A page to run in place of `scripts`.
    pub page: Option<String>,
    /// How the scripts are loaded.
    #[serde(rename = "type")]
    pub kind: Option<ScriptKind>,
    /// In version 2, whether it keeps running while idle.
    pub persistent: Option<bool>,
    /// In version 2, whether its other pages may reach its variables.
    pub allow_js_access: Option<bool>,
    /// In Firefox and Safari, whether a page or a service worker is tried first.
    pub preferred_environment: Option<Value>,
}

/// How a script is loaded.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum ScriptKind {
    /// As a plain script.
    Classic,
    /// As an ES module.
    Module,
}

/// A button in the toolbar or the address bar.
#[shape]
pub struct Action {
    /// Its image.
    #[meaning(cosmetic)]
    pub default_icon: Option<Icon>,
    /// Its tooltip.
    #[meaning(cosmetic)]
    pub default_title: Option<String>,
    /// The page that a click opens.
    pub default_popup: Option<String>,
    /// In Chrome, whether it starts as `enabled` or `disabled`.
    pub default_state: Option<String>,
    /// In Firefox, where it is first put: `navbar`, `menupanel`, `tabstrip` or `personaltoolbar`.
    #[meaning(cosmetic)]
    pub default_area: Option<String>,
    /// In Firefox, its images for light and dark themes.
    #[meaning(cosmetic)]
    pub theme_icons: Option<Vec<Value>>,
    /// In Firefox, whether its page gets the browser's styles.
    #[meaning(cosmetic)]
    pub browser_style: Option<bool>,
    /// In Firefox, the pages on which a `page_action` is shown.
    pub show_matches: Option<Vec<String>>,
    /// In Firefox, the pages on which a `page_action` is hidden.
    pub hide_matches: Option<Vec<String>>,
    /// In Firefox, whether a `page_action` starts in the address bar.
    #[meaning(cosmetic)]
    pub pinned: Option<bool>,
}

/// Something that a keyboard shortcut can do.
#[shape]
pub struct Command {
    /// What it does. Chrome needs this, unless the command opens the extension's own button.
    #[meaning(cosmetic)]
    pub description: Option<String>,
    /// The keys that it starts with.
    pub suggested_key: Option<SuggestedKey>,
    /// In Chrome, whether it also works while another program is in front.
    pub global: Option<bool>,
}

/// Keys such as `Ctrl+Shift+Y`.
#[shape]
#[serde(untagged)]
pub enum SuggestedKey {
    /// The same on every system. Only Chrome takes this form.
    Everywhere(String),
    /// By system: `default`, `windows`, `mac`, `linux` or `chromeos`.
    BySystem(BTreeMap<String, String>),
}

/// A page of settings, and how it opens.
#[shape]
pub struct Options {
    /// Its file.
    pub page: Option<String>,
    /// Whether it gets a tab of its own.
    #[meaning(cosmetic)]
    pub open_in_tab: Option<bool>,
    /// In version 2, whether it gets Chrome's styles.
    #[meaning(cosmetic)]
    pub chrome_style: Option<bool>,
    /// Whether it gets Firefox's styles.
    #[meaning(cosmetic)]
    pub browser_style: Option<bool>,
}

/// The extension's place in the address bar.
#[shape]
pub struct Omnibox {
    /// The word that hands the address bar to it.
    pub keyword: Text,
}

/// Chrome's side panel.
#[shape]
pub struct SidePanel {
    /// The file of its page. Chrome needs this.
    pub default_path: Option<String>,
}

/// Pages that run without the extension's permissions.
#[shape]
pub struct Sandbox {
    /// Their files.
    pub pages: Option<Vec<String>>,
    /// In version 2, their policy.
    pub content_security_policy: Option<String>,
}

/// The settings that an administrator gives the extension.
#[shape]
pub struct Storage {
    /// The file of their schema.
    pub managed_schema: Option<String>,
}

/// Files of rules for blocking and changing requests.
#[shape]
pub struct RequestRules {
    /// The files.
    pub rule_resources: Vec<Ruleset>,
}

/// One file of rules.
#[shape]
pub struct Ruleset {
    /// Names it.
    #[rule(pattern = "^[^_]", advice = "write a name that does not start with `_`", authoring_only)]
    pub id: String,
    /// Whether it applies from the start.
    pub enabled: bool,
    /// The file.
    pub path: String,
}

/// How an extension runs in private windows.
#[shape]
#[serde(rename_all = "snake_case")]
pub enum Incognito {
    /// One copy serves both kinds of window.
    Spanning,
    /// A second copy serves them.
    Split,
    /// It does not.
    NotAllowed,
}

/// How the extension signs in with Google. Chrome needs `client_id` and `scopes`.
#[shape]
pub struct SignIn {
    /// The id that Google gave it.
    pub client_id: Option<String>,
    /// The data that it asks the user for at sign-in.
    pub scopes: Option<Vec<String>>,
    /// Whether the user is not asked. Only extensions on Chrome's own list may use this.
    pub auto_approve: Option<bool>,
}

/// A header of the extension's own pages.
#[shape]
pub struct Header {
    /// Its value.
    pub value: Option<String>,
}
