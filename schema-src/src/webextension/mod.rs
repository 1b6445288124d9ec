//! A browser extension's `manifest.json`, in versions 2 and 3.
//!
//! Firefox asks for each of its permissions by itself, where Chrome may absorb one in another. So some have a second
//! declaration for a manifest that names `gecko`. It is pinned, since no implication covers a pinned power.

mod firefox;
mod openings;
mod parts;
mod permissions;
mod quiet;
mod sites;
mod unasked;
mod warned;

use declarant_macros::shape;
use serde_json::Value;

use crate::common::Text;
use firefox::BrowserSettings;
use openings::{AccessibleResources, Connectable, PageOverrides, Policy, SettingsOverrides};
use parts::Action;
use permissions::{HostPermission, OptionalPermission, Permission, PermissionOrSites};
use sites::ContentScript;
use unasked::Unasked;

/// The manifest of a browser extension.
// Web apps and other packages also have a `manifest.json`, and some give it a `manifest_version` that is text.
#[shape(files(
    names = ["manifest.json"],
    syntaxes = ["json-with-comments"],
    signs = [["/manifest_version=3"], ["/manifest_version=2"], ["/manifest_version=1"]]
), code_rules = ["chromium-refuses", "firefox-refuses", "unknown-permission", "misplaced-site", "malformed-site", "missing-file", "missing-translation"])]
// A script may load any other, so the fields that name files do not name all the code.
#[meaning(folder)]
#[serde(untagged)]
pub enum Manifest {
    /// Version 3, which lists sites apart from permissions.
    Three(Box<Version3>),
    /// Version 2, which lists sites among the permissions.
    Two(Box<Version2>),
}

/// A manifest of version 3.
#[shape]
#[rule(must(
    "!(content_security_policy matches '^')",
    when = "!(browser_specific_settings.gecko exists || applications.gecko exists)",
    at = "content_security_policy",
    code = "policy-as-text",
    message = "in version 3 this is an object; put the policy under `extension_pages`"
))]
pub struct Version3 {
    /// The version of this file's format.
    #[rule(equals = 3)]
    pub manifest_version: i64,
    /// What the extension may use from the moment that it is installed.
    pub permissions: Option<Vec<Permission>>,
    /// The sites that it may read and change from that moment.
    pub host_permissions: Option<Vec<HostPermission>>,
    /// The sites that it may ask for while it runs.
    #[meaning(items(power(
        key = "later-site:{$value}",
        sentence = "may ask you later for {$value}",
        family = "site",
        asks = false
    )))]
    pub optional_host_permissions: Option<Vec<String>>,
    /// Limits what its own pages may load.
    pub content_security_policy: Option<Policy>,
    /// Its files that others may load.
    pub web_accessible_resources: Option<Vec<AccessibleResources>>,
    /// Its button in the toolbar.
    pub action: Option<Action>,
    /// The keys of both versions.
    #[serde(flatten)]
    pub common: Common,
}

/// A manifest of version 2.
#[shape]
pub struct Version2 {
    /// The version of this file's format.
    #[rule(equals = 2)]
    pub manifest_version: i64,
    /// What the extension may use, and the sites that it may read and change, from the moment that it is installed.
    pub permissions: Option<Vec<PermissionOrSites>>,
    /// Limits what its own pages may load.
    pub content_security_policy: Option<String>,
    /// Its files that any site may load.
    pub web_accessible_resources: Option<Vec<String>>,
    /// Its button in the toolbar.
    pub browser_action: Option<Action>,
    /// The keys of both versions.
    #[serde(flatten)]
    pub common: Common,
}

/// The keys of both versions.
#[shape]
#[rule(must(
    "version matches '^(?:0|[1-9][0-9]*)(?:[.][0-9]+){0,3}$'",
    when = "!(browser_specific_settings.gecko exists || applications.gecko exists)",
    at = "version",
    code = "malformed-version",
    message = "write one to four numbers joined by dots, such as `1.0.2`"
))]
#[rule(must(
    "(js exists && js != []) || (css exists && css != [])",
    each = "content_scripts[]",
    when = "!(../browser_specific_settings.gecko exists || ../applications.gecko exists)",
    code = "empty-content-script",
    message = "a content script needs a file in `js` or `css`"
))]
#[rule(must(
    "!(matches matches '^wss?:' || exclude_matches matches '^wss?:')",
    each = "content_scripts[]",
    when = "!(../browser_specific_settings.gecko exists || ../applications.gecko exists)",
    code = "script-on-socket",
    message = "a script cannot run on `ws` or `wss`; use `http`, `https` or `*`"
))]
pub struct Common {
    /// The name that people see. `__MSG_name__` stands for a translation.
    #[meaning(cosmetic)]
    pub name: Text,
    /// A shorter name, for where there is little room.
    #[meaning(cosmetic)]
    pub short_name: Option<Text>,
    /// The extension's own version.
    #[meaning(cosmetic)]
    pub version: Text,
    /// The version as people see it, such as `1.0 beta`.
    #[meaning(cosmetic)]
    pub version_name: Option<String>,
    /// What it may ask for while it runs.
    pub optional_permissions: Option<Vec<OptionalPermission>>,
    /// Its scripts and styles that are put into web pages.
    pub content_scripts: Option<Vec<ContentScript>>,
    /// The page that it adds to the developer tools, from which it reaches every site.
    #[meaning(power(
        key = "devtools",
        family = "devtools",
        sentence = "extends the developer tools, and so reads and changes your data on every site",
        when = "devtools_page exists && (optional_permissions contains 'devtools' || !(browser_specific_settings.gecko exists || applications.gecko exists))",
        asks = false,
        implies = "every-site:*://*/*"
    ))]
    #[meaning(power(
        key = "devtools",
        family = "devtools",
        sentence = "extends the developer tools, and so reads and changes your data on every site",
        when = "devtools_page exists && !(optional_permissions contains 'devtools') && (browser_specific_settings.gecko exists || applications.gecko exists)",
        implies = "every-site:*://*/*",
        pinned
    ))]
    pub devtools_page: Option<String>,
    /// Its id and versions in Firefox and Safari.
    pub browser_specific_settings: Option<BrowserSettings>,
    /// The older name of `browser_specific_settings`.
    pub applications: Option<BrowserSettings>,
    /// Who may send it messages.
    pub externally_connectable: Option<Connectable>,
    /// The browser's pages that it replaces.
    pub chrome_url_overrides: Option<PageOverrides>,
    /// The browser's settings that it changes.
    pub chrome_settings_overrides: Option<SettingsOverrides>,
    /// Lets it read and drive pages as a screen reader does.
    #[meaning(power(
        key = "automation:{$value!json}",
        sentence = "reads and operates pages as a screen reader does",
        level = "high",
        when = "automation exists"
    ))]
    pub automation: Option<Value>,
    /// The Bluetooth services that it uses.
    #[meaning(power(
        key = "bluetooth:{$value!json}",
        sentence = "talks to Bluetooth devices",
        when = "bluetooth exists"
    ))]
    pub bluetooth: Option<Value>,
    /// The network connections that it makes and accepts.
    #[meaning(power(
        key = "sockets:{$value!json}",
        sentence = "exchanges data with other computers directly",
        when = "sockets exists"
    ))]
    pub sockets: Option<Value>,
    /// The page that shows the files of its `mime_types`.
    #[meaning(power(
        key = "mime-types-handler:{$value!json}",
        sentence = "opens some kinds of files in place of the browser",
        when = "mime_types_handler exists"
    ))]
    pub mime_types_handler: Option<Value>,
    /// The keys that bear on no prompt.
    #[serde(flatten)]
    pub unasked: Unasked,
}
