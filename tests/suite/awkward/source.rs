//! The declarations.

use std::collections::{BTreeMap, BTreeSet};

use declarant::shape;

/// Names that Rust has a use for, and types that contain themselves.
#[shape(open)]
pub struct Awkward {
    /// A keyword.
    pub r#type: Option<Spelling>,
    /// A keyword with no raw form.
    #[serde(rename = "self")]
    pub own: Option<bool>,
    /// A newer keyword.
    pub r#gen: Option<i8>,
    /// One of two that are spelt alike in Rust.
    #[serde(rename = "max-size")]
    pub dashed: Option<u8>,
    /// The other.
    #[serde(rename = "maxSize")]
    pub camel: Option<f32>,
    /// No letter first.
    #[serde(rename = "2fa")]
    pub second_factor: Option<[u8; 2]>,
    /// No ASCII at all.
    #[serde(rename = "名前")]
    pub name: Option<char>,
    /// The name that other keys are kept under.
    pub rest: Option<BTreeSet<String>>,
    /// Any value, with `*/`, <b>markup</b> and "quotes" in its text.
    pub any: Option<serde_json::Value>,
    /// A number with one value.
    #[rule(equals = 2)]
    pub version: Option<u8>,
    /// A type with a name from the prelude.
    #[rule(nullable)]
    pub result: Option<Result>,
    /// A list of values that may be `null`.
    pub gaps: Option<Vec<Option<Spelling>>>,
    /// A union that contains itself.
    pub filter: Option<Filter>,
    /// Another, with no tag.
    pub tree: Option<Tree>,
}

/// Values that are no identifiers, or the same one.
#[shape]
pub enum Spelling {
    /// A version.
    #[serde(rename = "1.0")]
    Version,
    /// A keyword.
    #[serde(rename = "self")]
    Own,
    /// A sign.
    #[serde(rename = "*")]
    Star,
    /// Another.
    #[serde(rename = "+")]
    Plus,
    /// Single letters.
    #[serde(rename = "a_b")]
    Letters,
}

/// An object that contains itself.
#[shape]
pub struct Result {
    /// The next one.
    pub next: Option<Box<Result>>,
}

/// A test.
#[shape]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Filter {
    /// Always true.
    Any,
    /// The opposite of another.
    Not {
        /// The other.
        of: Box<Filter>,
    },
}

/// Nested names.
#[shape]
#[serde(untagged)]
pub enum Tree {
    /// Nothing.
    Empty,
    /// A name.
    #[meaning(power(key = "leaf:{$value}", sentence = "reads {$value}"))]
    Leaf(String),
    /// Trees by name.
    Branches(BTreeMap<String, Tree>),
}
