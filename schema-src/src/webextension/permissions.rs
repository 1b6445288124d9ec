//! The entries of the lists of permissions. An entry that is not known never stops a manifest from loading.

use std::collections::BTreeMap;

use declarant_macros::shape;
use serde_json::Value;

use super::quiet::QuietPermission;
use super::sites::Sites;
use super::warned::WarnedPermission;

/// A permission or some sites, in version 2.
#[shape]
#[serde(untagged)]
pub enum PermissionOrSites {
    /// A permission that the browser warns of.
    Warned(WarnedPermission),
    /// A permission that the browser grants without a warning.
    Quiet(QuietPermission),
    /// Some sites.
    Sites(Sites),
    /// Another browser's permission, or a private one.
    Unknown(UnknownEntry),
    /// A permission with settings.
    Detailed(DetailedPermission),
}

/// A permission, in version 3.
#[shape]
#[serde(untagged)]
pub enum Permission {
    /// One that the browser warns of.
    Warned(WarnedPermission),
    /// One that the browser grants without a warning.
    Quiet(QuietPermission),
    /// Another browser's, or a private one. A match pattern belongs in `host_permissions`.
    Unknown(UnknownEntry),
    /// One with settings.
    Detailed(DetailedPermission),
}

/// Some sites, in version 3.
#[shape]
#[serde(untagged)]
pub enum HostPermission {
    /// A match pattern.
    Sites(Sites),
    /// Any other text, which reaches no site in Chrome.
    Unknown(UnknownEntry),
}

/// An entry that Chrome's public documents do not know in this list.
#[shape]
// A browser may take a malformed pattern for a site. With that family and no scope, only a deny reads it so.
#[meaning(power(
    key = "unknown:{$value}",
    sentence = "asks for \"{$value}\", whose effect is not known",
    family = "site"
))]
pub struct UnknownEntry(pub String);

/// A permission's name, with its settings.
#[shape]
#[rule(min_keys = 1, max_keys = 1)]
#[meaning(power(key = "detailed:{$value!json}", sentence = "asks for {$value!json}, whose effect is not known"))]
pub struct DetailedPermission(pub BTreeMap<String, Value>);

/// Something that the browser asks the user for when the extension needs it.
#[shape]
#[serde(untagged)]
#[meaning(power(key = "later:{$value}", sentence = "may ask you later for {$value}", family = "site", asks = false))]
pub enum OptionalPermission {
    /// A permission's name, or in version 2 a match pattern.
    Named(String),
    /// A permission's name, with its settings.
    #[rule(min_keys = 1, max_keys = 1)]
    Detailed(BTreeMap<String, Value>),
}
