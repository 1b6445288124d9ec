//! A browser extension's `manifest.json`, in Chrome's versions 2 and 3.

mod free_form;
mod openings;
mod permissions;
mod quiet;
mod sites;
mod warned;

use declarant_macros::shape;
use serde_json::Value;

use crate::common::Text;
use free_form::FreeForm;
use openings::{AccessibleResources, Connectable, PageOverrides, Policies, SettingsOverrides};
use permissions::{HostPermission, OptionalPermission, Permission, PermissionOrSites};
use sites::ContentScript;

/// The manifest of a browser extension.
// Web apps and other packages also have a `manifest.json`, and some give it a `manifest_version` that is text.
#[shape(files(
    names = ["manifest.json"],
    syntaxes = ["json-with-comments"],
    signs = [["/manifest_version=3"], ["/manifest_version=2"], ["/manifest_version=1"]]
))]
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
    pub content_security_policy: Option<Policies>,
    /// Its files that others may load.
    pub web_accessible_resources: Option<Vec<AccessibleResources>>,
    /// Its button in the toolbar.
    pub action: Option<Value>,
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
    pub browser_action: Option<Value>,
    /// The keys of both versions.
    #[serde(flatten)]
    pub common: Common,
}

/// The keys of both versions.
#[shape]
pub struct Common {
    /// The name that people see. `__MSG_name__` stands for a translation.
    #[meaning(cosmetic)]
    pub name: Text,
    /// A shorter name, for where there is little room.
    #[meaning(cosmetic)]
    pub short_name: Option<Text>,
    /// The extension's own version.
    #[rule(
        pattern = r"^(?:0|[1-9]\d*)(?:\.\d+){0,3}$",
        advice = "write one to four numbers joined by dots, such as `1.0.2`"
    )]
    #[meaning(cosmetic)]
    pub version: String,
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
        sentence = "extends the developer tools, and so reads and changes your data on every site",
        when = "devtools_page exists",
        asks = false,
        implies = "every-site:*://*/*"
    ))]
    pub devtools_page: Option<String>,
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
    pub free_form: FreeForm,
}
