//! The syntaxes that a document can be written in.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::text::{either, quoted};

/// How a file is written. Each but JSON needs a Cargo feature: `jsonc` for both kinds with comments, `toml` or `yaml`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Syntax {
    /// JSON.
    Json,
    /// JSON with comments and no trailing commas, as browsers read an extension's manifest.
    JsonWithComments,
    /// JSON with comments and trailing commas.
    Jsonc,
    /// TOML 1.1. A date or a time is read as a string.
    Toml,
    /// YAML 1.2, with merge keys.
    Yaml,
}

impl Syntax {
    /// Every syntax.
    pub const ALL: &[Self] = &[Self::Json, Self::JsonWithComments, Self::Jsonc, Self::Toml, Self::Yaml];

    /// The syntax that a file's ending tells, in any case.
    pub fn of_path(path: &Path) -> Option<Self> {
        let written = path.extension()?;
        Self::ALL.iter().copied().find(|syntax| syntax.endings().iter().any(|end| written.eq_ignore_ascii_case(end)))
    }

    /// Its name in a schema and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::JsonWithComments => "json-with-comments",
            Self::Jsonc => "jsonc",
            Self::Toml => "toml",
            Self::Yaml => "yaml",
        }
    }

    /// The endings of its files, without the dot.
    pub fn endings(self) -> &'static [&'static str] {
        match self {
            Self::Json | Self::JsonWithComments => &["json"],
            Self::Jsonc => &["jsonc"],
            Self::Toml => &["toml"],
            Self::Yaml => &["yaml", "yml"],
        }
    }

    /// Whether this is JSON, with or without comments.
    pub fn is_json(self) -> bool {
        matches!(self, Self::Json | Self::JsonWithComments | Self::Jsonc)
    }
}

impl fmt::Display for Syntax {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Json => "JSON",
            Self::JsonWithComments | Self::Jsonc => "JSON with comments",
            Self::Toml => "TOML",
            Self::Yaml => "YAML",
        })
    }
}

impl FromStr for Syntax {
    type Err = UnknownSyntax;

    fn from_str(name: &str) -> Result<Self, UnknownSyntax> {
        Self::ALL.iter().copied().find(|syntax| syntax.name() == name).ok_or_else(|| UnknownSyntax(name.to_owned()))
    }
}

/// A word that is not the [name](Syntax::name) of a syntax.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownSyntax(String);

impl fmt::Display for UnknownSyntax {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<String> = Syntax::ALL.iter().map(|syntax| quoted(syntax.name())).collect();
        write!(out, "unknown syntax {}; expected {}", quoted(&self.0), either(&names))
    }
}

impl std::error::Error for UnknownSyntax {}
