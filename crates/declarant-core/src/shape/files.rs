//! `x-files`: the syntaxes of a format's files, their names, and the signs by which they are known.

use std::path::Path;

use jiter::Jiter;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::ShapeError;
use crate::diagnostic::Report;
use crate::document::{Document, Node, Syntax, pointer_steps};
use crate::text::{did_you_mean, either, fits_stars, quoted};

const SETTINGS: [&str; 3] = ["names", "syntaxes", "signs"];

/// What a schema's `x-files` says about the files of its format. The default says nothing.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Files {
    names: Vec<String>,
    syntaxes: Vec<Syntax>,
    /// A document has a sign if it has all of that sign's features.
    signs: Vec<Vec<Feature>>,
}

/// A JSON Pointer that must exist, perhaps with one value.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Feature {
    pointer: String,
    #[serde(with = "super::ready::as_optional_json")]
    value: Option<Value>,
}

impl Files {
    /// Reads `x-files` from the root of a schema, without reading the rest.
    pub fn of_schema(root: Node<'_>) -> Result<Self, ShapeError> {
        let Some(files) = root.get("x-files") else { return Ok(Self::default()) };
        if !files.is_object() {
            return Err(ShapeError::at(files, "expected an object with `names`, `syntaxes` or `signs`"));
        }
        if let Some((name, value)) = files.entries().find(|(name, _)| !SETTINGS.contains(name)) {
            return Err(ShapeError::at(
                value,
                format!("unknown setting {}{}", quoted(name), did_you_mean(name, SETTINGS)),
            ));
        }
        Ok(Self {
            names: list(files.get("names"), read_name)?,
            syntaxes: list(files.get("syntaxes"), read_syntax)?,
            signs: list(files.get("signs"), |sign| list(Some(sign), Feature::read))?,
        })
    }

    /// Does the same from a schema's JSON, and reads no further than the keyword. `None` if it has none that is valid.
    pub fn of_schema_text(schema: &str) -> Option<Self> {
        if !schema.contains("\"x-files\"") {
            return None;
        }
        let mut tokens = Jiter::new(schema.as_bytes());
        let mut key = tokens.next_object().ok()??;
        while key != "x-files" {
            tokens.next_skip().ok()?;
            key = tokens.next_key().ok()??;
        }
        tokens.next_skip().ok()?;
        let start = Document::from_json(format!("{}}}", &schema[..tokens.current_index()])).ok()?;
        Self::of_schema(start.root()).ok()
    }

    /// The names of its files. Each is matched against the end of a path, and `*` is any text within one part.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The syntaxes that it names. With none, any will do.
    pub fn syntaxes(&self) -> &[Syntax] {
        &self.syntaxes
    }

    /// The syntax of a text that has no name: the first that is named, or else JSON.
    pub fn default_syntax(&self) -> Syntax {
        self.syntaxes.first().copied().unwrap_or(Syntax::Json)
    }

    /// The syntax to read a file in: the one asked for, or that of its ending, or the default.
    ///
    /// Any kind of JSON becomes the format's own kind. A syntax that the format does not read is an error.
    pub fn syntax_of(&self, path: &Path, asked: Option<Syntax>) -> Result<Syntax, Report> {
        let Some(syntax) = asked.or_else(|| Syntax::of_path(path)) else { return Ok(self.default_syntax()) };
        if self.syntaxes.is_empty() || self.syntaxes.contains(&syntax) {
            return Ok(syntax);
        }
        self.syntaxes.iter().copied().find(|own| own.is_json() && syntax.is_json()).ok_or_else(|| {
            let own: Vec<String> = self.syntaxes.iter().map(Syntax::to_string).collect();
            Report::of_file("wrong-syntax", format!("this format is written in {}, not in {syntax}", either(&own)))
        })
    }

    /// Whether a search of a folder for this format takes a file: by name, else by ending, else if it is `.json`.
    pub fn is_searched(&self, path: &Path) -> bool {
        if !self.names.is_empty() {
            return self.has_name(path);
        }
        match Syntax::of_path(path) {
            Some(syntax) if self.syntaxes.is_empty() => syntax == Syntax::Json,
            Some(Syntax::Json) => self.syntaxes.iter().any(|own| own.is_json()),
            Some(syntax) => self.syntaxes.contains(&syntax),
            None => false,
        }
    }

    /// Whether a path ends in one of the names.
    pub fn has_name(&self, path: &Path) -> bool {
        self.names.iter().any(|name| {
            let mut parts = path.iter().rev();
            name.rsplit('/')
                .all(|pattern| parts.next().is_some_and(|part| fits_stars(pattern, &part.to_string_lossy())))
        })
    }

    /// Whether it has signs, so that a name alone does not make a file one of this format's.
    pub fn has_signs(&self) -> bool {
        !self.signs.is_empty()
    }

    /// Whether a document has one of the signs.
    pub fn has_sign(&self, root: Node<'_>) -> bool {
        self.signs.iter().any(|sign| sign.iter().all(|feature| feature.is_in(root)))
    }

    /// Whether a file is plainly of this format: by a sign, or by its name if the format has no signs.
    pub fn claims(&self, path: &Path, bytes: &[u8]) -> bool {
        if self.signs.is_empty() {
            return self.has_name(path);
        }
        match self.syntax_of(path, None).and_then(|syntax| Document::read(bytes, syntax)) {
            Ok(document) => self.has_sign(document.root()),
            // A syntax error must not turn a manifest into a file that nobody checks. UTF-16 pads ASCII with zeros.
            Err(_) if self.has_name(path) => {
                let text = String::from_utf8_lossy(bytes).replace('\0', "");
                self.signs.iter().any(|sign| sign.iter().all(|feature| feature.is_spelt_in(&text)))
            }
            Err(_) => false,
        }
    }
}

impl Feature {
    fn read(feature: Node<'_>) -> Result<Self, ShapeError> {
        let mistake = || ShapeError::at(feature, "expected a JSON Pointer, such as `/version`, or `/version=3`");
        let written = feature.as_str().filter(|written| written.starts_with('/')).ok_or_else(mistake)?;
        let Some((pointer, value)) = written.split_once('=') else {
            return Ok(Self { pointer: written.to_owned(), value: None });
        };
        let value = Document::from_json(value).map_err(|_| mistake())?.root().to_value();
        Ok(Self { pointer: pointer.to_owned(), value: Some(value) })
    }

    fn is_in(&self, root: Node<'_>) -> bool {
        root.at(&self.pointer).is_some_and(|found| self.value.as_ref().is_none_or(|value| found.to_value() == *value))
    }

    fn is_spelt_in(&self, text: &str) -> bool {
        pointer_steps(&self.pointer).all(|step| step.parse::<usize>().is_ok() || text.contains(&step))
    }
}

fn list<'doc, T>(
    value: Option<Node<'doc>>,
    read: impl Fn(Node<'doc>) -> Result<T, ShapeError>,
) -> Result<Vec<T>, ShapeError> {
    match value {
        None => Ok(Vec::new()),
        Some(value) if value.items().len() > 0 => value.items().map(read).collect(),
        Some(value) => Err(ShapeError::at(value, "expected a list that is not empty")),
    }
}

fn read_name(name: Node<'_>) -> Result<String, ShapeError> {
    match name.as_str() {
        Some(text) if !text.contains("**") && !text.split('/').any(str::is_empty) => Ok(text.to_owned()),
        _ => Err(ShapeError::at(name, "expected the end of a path, such as `plugin.toml` or `plugins/*.json`")),
    }
}

fn read_syntax(name: Node<'_>) -> Result<Syntax, ShapeError> {
    name.text().parse::<Syntax>().map_err(|error| ShapeError::at(name, error.to_string()))
}
