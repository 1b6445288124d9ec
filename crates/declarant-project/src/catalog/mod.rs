//! Choosing the format of an input.

mod tree;

use std::path::Path;

use declarant::{Document, Node};

use crate::{Clue, KnownFormat};

/// The formats that an input may be of.
#[derive(Clone)]
pub struct Catalog<'a> {
    formats: Vec<KnownFormat<'a>>,
    is_named: bool,
}

impl<'a> Catalog<'a> {
    /// Any of these formats, told apart by each input's name, `$schema` or shape. They are asked in order.
    pub fn any_of(formats: Vec<KnownFormat<'a>>) -> Self {
        Self { formats, is_named: false }
    }

    /// This format, whatever an input looks like.
    pub fn named(format: KnownFormat<'a>) -> Self {
        Self { formats: vec![format], is_named: true }
    }

    /// The formats.
    pub fn formats(&self) -> &[KnownFormat<'a>] {
        &self.formats
    }

    /// The format of a file, if anything about it tells.
    pub fn of_file(&self, path: &Path, bytes: &[u8]) -> Option<&KnownFormat<'a>> {
        if let Some(format) = self.only().or_else(|| self.of_file_name(path)) {
            return Some(format);
        }
        match Document::from_json(bytes) {
            Ok(document) => self.of_json(document.root()),
            Err(_) => self.of_text(bytes).or_else(|| self.of_broken_json(bytes)),
        }
    }

    /// The format that reads this folder as one input.
    pub fn of_folder(&self, folder: &Path) -> Option<&KnownFormat<'a>> {
        let claims = |format: &&KnownFormat<'_>| format.folders().is_some_and(|reader| reader.claims(folder));
        self.only().or_else(|| self.formats.iter().find(claims))
    }

    /// The format that has files of this name.
    pub fn of_file_name(&self, path: &Path) -> Option<&KnownFormat<'a>> {
        self.claiming(Clue::FileName(path))
    }

    fn only(&self) -> Option<&KnownFormat<'a>> {
        self.formats.first().filter(|_| self.is_named)
    }

    fn of_json(&self, root: Node<'_>) -> Option<&KnownFormat<'a>> {
        let by_schema = root.get("$schema").and_then(Node::as_str).and_then(|url| self.of_schema(url));
        by_schema.or_else(|| self.claiming(Clue::Json(root)))
    }

    fn of_text(&self, bytes: &[u8]) -> Option<&KnownFormat<'a>> {
        self.claiming(Clue::Text(Document::decode(bytes).ok()?))
    }

    /// A syntax error must not turn a manifest into a file that nobody checks.
    fn of_broken_json(&self, bytes: &[u8]) -> Option<&KnownFormat<'a>> {
        let text = String::from_utf8_lossy(bytes);
        let (_, after_key) = text.split_once("\"$schema\"")?;
        self.of_schema(after_key.split('"').nth(1)?)
    }

    /// A `$schema` may be a local copy, so its last part is enough.
    fn of_schema(&self, url: &str) -> Option<&KnownFormat<'a>> {
        let is_same = |known: &str| known.rsplit('/').next() == url.rsplit(['/', '\\']).next();
        self.formats.iter().find(|format| format.schema_url().is_some_and(is_same))
    }

    fn claiming(&self, clue: Clue<'_>) -> Option<&KnownFormat<'a>> {
        self.formats.iter().find(|format| format.claims(clue))
    }
}
