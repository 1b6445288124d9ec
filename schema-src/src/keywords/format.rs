//! What the root of a schema says of the whole format.

use declarant::shape;

/// A format's files.
#[shape]
pub struct Files {
    /// How their paths end, such as `plugin.toml`. `*` is any text within one part of a path.
    #[rule(min_items = 1)]
    pub names: Option<Vec<String>>,
    /// What they may be written in. The first is for a text with no name.
    #[rule(min_items = 1)]
    pub syntaxes: Option<Vec<Syntax>>,
    /// A file that has all the pointers of one list, such as `/id` and `/version=3`, is of this format.
    #[rule(min_items = 1)]
    pub signs: Option<Vec<Vec<String>>>,
}

/// A way to write a manifest.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum Syntax {
    /// JSON.
    Json,
    /// JSON with comments and no trailing commas.
    #[serde(rename = "json-with-comments")]
    JsonWithComments,
    /// JSON with comments and trailing commas.
    Jsonc,
    /// TOML.
    Toml,
    /// YAML.
    Yaml,
}

/// What tells a manifest that was written for a later host.
#[shape]
pub struct HostVersion {
    /// The JSON Pointer of the host's version, or range of versions, in a manifest.
    pub at: String,
    /// The newest version that the schema describes, such as `2.4`.
    pub newest: String,
}
