//! `extension.json`, in the folder of an action or an analyzer.

use declarant::shape;

use crate::common::Text;

/// What skill-map knows about an extension before it runs any of its code.
#[shape]
#[serde(rename_all = "camelCase")]
pub struct Extension {
    /// The extension's own version.
    #[meaning(cosmetic)]
    pub version: String,
    /// What it does, for lists of extensions.
    #[meaning(cosmetic)]
    pub description: Text,
    /// How far it can be relied on.
    #[rule(default = "stable")]
    pub stability: Option<Stability>,
    /// Whether it is on until the user says otherwise. Without it, `stability` decides.
    pub default_enabled: Option<bool>,
}

/// How far an extension can be relied on.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum Stability {
    /// It may change or go. It starts switched off.
    Experimental,
    /// It is nearly settled.
    Beta,
    /// It is settled.
    Stable,
    /// It is on its way out. It starts switched off.
    Deprecated,
}
