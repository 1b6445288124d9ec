//! From somebody's JSON Schema to `schema-src` types.
//!
//! The schema is read as a Shape, what no Rust type can say is taken out of that and listed, and
//! `typify` defines the types as it does for the runtime.

mod attributes;
mod files;
mod leftovers;
mod lost_meanings;
mod notes;
mod reading;
mod simplify;
mod source;
mod spelling;
mod uses;
mod words;

use std::collections::HashSet;
use std::fmt;
use std::path::Path;

use declarant::text::visible;
use serde_json::{Value, json};

use reading::Reading;

/// The types for a schema, and what they do not say.
///
/// ```
/// use declarant_codegen::{Import, ImportOptions};
///
/// let schema = r#"{ "type": "object", "properties": { "size": { "type": "integer", "not": { "const": 2 } } } }"#;
/// let import = Import::from_json(schema, &ImportOptions::default())?;
///
/// assert!(import.source.contains("pub size: Option<i64>,"));
/// assert_eq!(import.losses[0].place, "#/properties/size/not");
/// # Ok::<(), declarant_codegen::ImportError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Import {
    /// A Rust module, for a crate that depends on `declarant` with `derive`, and on `serde_json`.
    pub source: String,
    /// The name of the type to give to [`Declaration::of`](crate::Declaration::of).
    pub root: String,
    /// What was not carried over, those that can change a verdict first.
    pub losses: Vec<Loss>,
}

/// The flags of `declarant import`.
#[derive(Clone, Debug, Default, clap::Args)]
#[non_exhaustive]
pub struct ImportOptions {
    /// Import the schema at this JSON Pointer, such as /$defs/Tool
    #[arg(long, value_name = "POINTER")]
    pub at: Option<String>,
    /// The root type's name [default: Manifest, or the last step of --at]
    #[arg(long)]
    pub name: Option<String>,
}

/// Something in the schema that the types do not say.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Loss {
    /// `#` and a JSON Pointer, after the file's path from the first file if it is another.
    pub place: String,
    /// What became of it, on one line.
    pub message: String,
    /// Whether the types may judge a document otherwise than the schema does.
    pub affects_validity: bool,
    /// Whether it is a power or another meaning. The source then has a `compile_error!` for it.
    pub is_meaning: bool,
}

/// Why there are no types.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", visible(.0))]
pub struct ImportError(String);

impl Import {
    /// Imports a schema file, whose `$ref`s may name local files. Nothing is fetched.
    pub fn from_file(path: &Path, options: &ImportOptions) -> Result<Self, ImportError> {
        let bytes = declarant_fs::read(path).map_err(|error| ImportError(error.to_string()))?;
        Self::new(&bytes, Some(path), options).map_err(ImportError)
    }

    /// Imports a schema that refers to no other file.
    pub fn from_json(schema: impl AsRef<[u8]>, options: &ImportOptions) -> Result<Self, ImportError> {
        Self::new(schema.as_ref(), None, options).map_err(ImportError)
    }

    /// As `declarant import --output json` prints it.
    pub fn to_json(&self) -> Value {
        let losses = self.losses.iter().map(|Loss { place, message, affects_validity, is_meaning }| {
            json!({ "place": place, "message": message, "affects_validity": affects_validity, "is_meaning": is_meaning })
        });
        json!({ "root": self.root, "source": self.source, "losses": losses.collect::<Value>() })
    }

    fn new(bytes: &[u8], path: Option<&Path>, options: &ImportOptions) -> Result<Self, String> {
        let files = files::gather(bytes, path)?;
        let reading = Reading::new(&files, options)?;
        let types = source::write(&reading)?;
        let mut losses = [reading.losses, types.losses].concat();
        let mut seen = HashSet::new();
        losses.retain(|loss| seen.insert(loss.clone()));
        losses.sort_by_key(|loss| !loss.affects_validity);

        let mut source =
            "//! Types imported from a JSON Schema. After a change here, run `cargo xtask schema`.\n\n".to_owned();
        if !losses.is_empty() {
            let list: String = losses.iter().map(|loss| format!("// - {loss}\n")).collect();
            source += &format!("// Not carried over:\n{list}\n");
        }
        // Types that built without a power would grant it unasked.
        for loss in losses.iter().filter(|loss| loss.is_meaning) {
            source += &format!("compile_error!({});\n\n", spelling::string(&loss.to_string()));
        }
        Ok(Self { source: source + &types.code, root: types.root, losses })
    }
}

impl Loss {
    fn of_rule(place: String, message: impl AsRef<str>) -> Self {
        Self { place, message: visible(message.as_ref()).into_owned(), affects_validity: true, is_meaning: false }
    }

    fn of_annotation(place: String, message: impl AsRef<str>) -> Self {
        Self { affects_validity: false, ..Self::of_rule(place, message) }
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let weight = if self.affects_validity { "" } else { " (no verdict depends on it)" };
        write!(out, "{}: {}{weight}", visible(&self.place), self.message)
    }
}
