//! A capability file of Tauri 2.

mod configuration;
mod reach;

use declarant_macros::shape;
use serde_json::Value;

pub use configuration::Configuration;
use reach::Form;

/// Parts joined by `:`. Only `core` has more than two.
const NAME: &str = concat!(
    "^(?!tauri-plugin-)(?=core:|[^:]*(?::[^:]*)?$)(?!(?:.*:)?-|.*-(?::|$))",
    "(?:(?<plugin>[A-Za-z0-9-]+):)?(?<permission>[A-Za-z0-9-]+(?::[A-Za-z0-9-]+)*)$"
);

/// A file that says which windows of a Tauri app may use which commands.
#[shape(files(
    names = ["capabilities/*.json", "capabilities/*.json5", "capabilities/*.toml"],
    // The first is for an ending that names no syntax, as `.json5` does.
    syntaxes = ["jsonc", "json", "toml"],
    signs = [
        ["/identifier", "/permissions"],
        ["/0/identifier", "/0/permissions"],
        ["/capabilities/0/identifier", "/capabilities/0/permissions"]
    ]
), code_rules = ["malformed-pattern", "malformed-target", "line-separator"])]
#[serde(untagged)]
pub enum CapabilityFile {
    /// Several capabilities, under one key.
    Named(NamedCapabilities),
    /// One capability.
    One {
        /// Its fields.
        #[serde(flatten)]
        capability: Box<Capability>,
        /// The file's capabilities. Tauri reads no other key beside this one.
        // Declared here too, so that a broken list is an error and not an unknown key.
        capabilities: Option<Capabilities>,
    },
    /// Several, as a list. TOML cannot write this.
    List(Capabilities),
}

/// A file whose capabilities stand under one key.
// Open, so that a capability's keys beside that one do not make the file that capability.
#[shape(open)]
pub struct NamedCapabilities {
    /// The file's capabilities. Tauri reads no other key beside this one.
    pub capabilities: Capabilities,
}

/// Capabilities, which add up.
#[shape]
#[rule(unique_by = "identifier")]
pub struct Capabilities(pub Vec<Capability>);

/// Some permissions, and the callers that get them.
#[shape]
pub struct Capability {
    /// The schema that editors check this file against.
    #[serde(rename = "$schema")]
    #[meaning(cosmetic)]
    pub schema: Option<Value>,
    /// Names the capability.
    // Not cosmetic: the app's configuration may turn capabilities on by name.
    pub identifier: String,
    /// What it is for.
    #[meaning(cosmetic)]
    pub description: Option<String>,
    /// What its callers may use.
    pub permissions: Vec<Entry>,
    /// The windows that get the permissions, by label. `*`, `?` and `[a-c]` are wildcards.
    pub windows: Option<Vec<String>>,
    /// The webviews that get them, in whichever window they are.
    pub webviews: Option<Vec<String>>,
    /// The platforms on which it applies. Without it, all five.
    #[rule(nullable)]
    pub platforms: Option<Vec<Platform>>,
    /// Whether the app's own pages may call.
    #[rule(default = true)]
    pub local: Option<bool>,
    /// The other pages that may call.
    #[rule(nullable)]
    pub remote: Option<Remote>,
}

/// A platform that an app runs on.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum Platform {
    /// Linux.
    Linux,
    /// macOS.
    #[serde(rename = "macOS")]
    MacOs,
    /// Windows.
    Windows,
    /// Android.
    Android,
    /// iOS.
    #[serde(rename = "iOS")]
    Ios,
}

/// Pages from outside the app.
#[shape]
pub struct Remote {
    /// Their URL patterns, such as `https://*.example.com`.
    pub urls: Vec<String>,
}

/// One permission.
#[shape]
#[serde(untagged)]
pub enum Entry {
    /// Its name alone.
    #[schemars(extend("x-power" = reach::uses(Form::Bare), "x-restricts" = reach::blocks(Form::Bare)))]
    Bare(Name),
    /// Its name, with what it may and may not be used on.
    Scoped {
        /// The permission's name.
        #[schemars(extend("x-power" = reach::uses(Form::Scoped), "x-restricts" = reach::blocks(Form::Scoped)))]
        identifier: Name,
        /// What it may be used on: paths for `fs`, URL patterns for `http`, and for other plugins their own values.
        #[rule(nullable)]
        allow: Option<Vec<Allowed>>,
        /// What it may not be used on. This wins over every `allow`.
        #[rule(nullable)]
        deny: Option<Vec<Denied>>,
    },
}

/// The name of a permission or of a set of them, such as `fs:allow-read-file`.
#[shape]
#[rule(max_length = 116)]
#[rule(
    pattern = NAME,
    advice = "write `plugin:permission` in letters, digits and inner hyphens, without `tauri-plugin-`"
)]
pub struct Name(pub String);

/// Something that a permission may be used on.
#[shape]
#[schemars(extend("x-power" = reach::allowed()))]
pub struct Allowed(pub Target);

/// Something that a permission may not be used on.
#[shape]
#[schemars(extend("x-restricts" = reach::denied()))]
pub struct Denied(pub Target);

/// A value that a plugin reads in its own way.
#[shape]
#[serde(untagged)]
pub enum Target {
    /// An object, such as `{ "path": "$HOME/notes/*" }`.
    Object(TargetObject),
    /// Any other value. To `fs` a string is a path, and to `http` a URL pattern.
    Other(Value),
}

/// An object that a plugin reads in its own way.
#[shape(open)]
pub struct TargetObject {
    /// For `fs`, a glob that starts with `/` or a variable such as `$HOME`.
    pub path: Option<Value>,
    /// For `http`, a URL pattern.
    pub url: Option<Value>,
}
