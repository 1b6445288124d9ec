//! Types imported from a JSON Schema. After a change here, run `cargo xtask schema`.

use std::collections::BTreeMap;

use declarant::shape;

/// A plugin for a note-taking host.
#[shape]
#[serde(rename_all = "camelCase")]
pub struct Manifest {
    /// How it runs.
    #[serde(rename = "type")]
    #[rule(default = "in-process", requires_if(is = "side-car", field = "timeoutSeconds"))]
    pub type_: Option<Type>,
    /// For example: `30`.
    #[rule(minimum = 1, maximum = 4294967296_i64)]
    pub timeout_seconds: Option<u64>,
    /// The `weight` field.
    #[rule(above = -1.5, below = 1, requires = "level")]
    pub weight: Option<f64>,
    /// The `agreed` field.
    #[rule(equals = true)]
    pub agreed: Option<bool>,
    /// The `level` field.
    #[rule(json = r#"{"enum":[1,2,"max"]}"#)]
    pub level: Option<serde_json::Value>,
    /// The `home` field.
    #[rule(min_length = 1, nullable, required)]
    pub home: Option<String>,
    /// The `theme` field.
    #[rule(nullable)]
    pub theme: Option<Theme>,
    /// The `replaces` field.
    #[rule(unique)]
    pub replaces: Option<Vec<Slug>>,
    /// The `env` field.
    #[rule(keys(pattern = "^[A-Z]+$"), values(max_length = 4))]
    #[rule(json = r#"{"default":{"LANG":"en"}}"#)]
    pub env: Option<BTreeMap<String, String>>,
    /// The menu that it adds.
    pub menu: Option<MenuEntry>,
    /// The `sources` field.
    #[rule(max_items = 3)]
    pub sources: Option<Vec<Source>>,
    /// The `entry` field.
    pub entry: Option<Entry>,
    /// The `legacy` field.
    #[rule(json = r#"{"enum":[]}"#)]
    pub legacy: Option<serde_json::Value>,
    /// Names the plugin.
    pub id: Slug,
}

/// Lower-case letters.
#[shape]
#[rule(pattern = "^[a-z]+$")]
pub struct Slug(pub String);

/// How it runs.
#[shape]
#[serde(rename_all = "kebab-case")]
pub enum Type {
    /// The `in-process` value.
    InProcess,
    /// The `side-car` value.
    SideCar,
    /// The `2nd` value.
    #[serde(rename = "2nd")]
    Value2nd,
}

/// The `Theme` type.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    /// The `dark` value.
    Dark,
    /// The `light` value.
    Light,
}

/// One entry.
///
/// ` not a doc test */ \u{202e} `
#[shape(open)]
pub struct MenuEntry {
    /// The `label` field.
    pub label: String,
    /// One entry.
    ///
    /// ` not a doc test */ \u{202e} `
    pub next: Option<Box<MenuEntry>>,
}

/// The `Source` type.
#[shape]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Source {
    /// A file.
    File(FileSource),
    /// The `counters` value.
    Counters(CountersSource),
    /// The `feed` value.
    Feed(FeedSource),
}

/// A file.
#[shape]
pub struct FileSource {
    /// The `path` field.
    pub path: String,
}

/// The `CountersSource` type.
#[shape]
#[schemars(inline)]
pub struct CountersSource {
    /// Every other key.
    #[serde(flatten)]
    pub rest: BTreeMap<String, CountersSourceEntry>,
}

/// The `CountersSourceEntry` type.
#[shape]
#[rule(maximum = 9)]
pub struct CountersSourceEntry(pub i64);

/// The `FeedSource` type.
#[shape]
#[serde(untagged)]
pub enum FeedSource {
    /// The `Object` form.
    Object(FeedSourceObject),
    /// The `Object2` form.
    Object2(FeedSourceObject2),
}

/// The `FeedSourceObject` type.
#[shape(open)]
pub struct FeedSourceObject {
    /// The `kind` field.
    #[rule(json = r#"{"enum":["feed"],"x-values":{}}"#)]
    pub kind: String,
    /// The `url` field.
    pub url: serde_json::Value,
}

/// The `FeedSourceObject2` type.
#[shape(open)]
pub struct FeedSourceObject2 {
    /// The `kind` field.
    #[rule(json = r#"{"enum":["feed"],"x-values":{}}"#)]
    pub kind: String,
    /// The `path` field.
    pub path: serde_json::Value,
}

/// The `Entry` type.
#[shape]
#[serde(untagged)]
pub enum Entry {
    /// The `Text` form.
    #[rule(pattern = r"\.js$")]
    Text(String),
    /// The `List` form.
    List(Vec<String>),
}
