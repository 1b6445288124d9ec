//! The part of a Tauri app's configuration that holds capabilities, or turns them on.

use declarant_macros::shape;
use serde_json::{Value, json};

use super::Capability;

/// The configuration of a Tauri app. Only its capabilities are judged.
#[shape(open, files(
    names = ["tauri.conf.json", "tauri.conf.json5", "Tauri.toml", "tauri.*.conf.json", "tauri.*.conf.json5", "Tauri.*.toml"],
    // The first is for an ending that names no syntax, as `.json5` does.
    syntaxes = ["jsonc", "json", "toml"]
), code_rules = ["malformed-pattern", "malformed-target", "line-separator", "repeated-capability"])]
pub struct Configuration {
    /// The schema that editors check this file against.
    #[serde(rename = "$schema")]
    #[meaning(cosmetic)]
    pub schema: Option<Value>,
    /// The app's own version.
    #[meaning(cosmetic)]
    pub version: Option<Value>,
    /// The running app.
    pub app: Option<App>,
}

/// The settings of the running app.
#[shape(open)]
pub struct App {
    /// What its pages may do.
    pub security: Option<Security>,
}

/// What an app's pages may do.
#[shape(open)]
// It speaks of no field, so that what the list holds is no detail of it.
#[schemars(extend("x-restricts" = json!({
    "key": "listed-capabilities",
    "sentence": "turns on only the capabilities that it lists",
    "when": "capabilities exists && capabilities != []",
    "reach": "always",
    "only": [],
})))]
pub struct Security {
    /// The capabilities that apply. With none here, all those in the folder `capabilities` do.
    // A platform's file replaces the list of the main one, so an empty list there turns every file on.
    #[meaning(power(
        key = "every-capability",
        sentence = "turns on every file of capabilities",
        level = "high",
        when = "capabilities == []"
    ))]
    pub capabilities: Option<Vec<Listed>>,
}

/// A capability that applies.
#[shape]
#[serde(untagged)]
pub enum Listed {
    /// The identifier of one in a file.
    #[meaning(power(key = "capability:{$value}", sentence = "turns on the capability {$value}"))]
    #[meaning(restricts(
        key = "denies-of:{$value}",
        sentence = "keeps to whatever the capability {$value} denies",
        reach = "always"
    ))]
    Named(String),
    /// One that is written here.
    Inline(Box<Capability>),
}
