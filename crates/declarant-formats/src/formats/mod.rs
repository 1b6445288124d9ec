//! Choosing the format of an input.

mod tree;

use std::path::Path;

use declarant::{Document, Node};

use crate::{Clue, Judge};
pub use tree::CheckedFile;

/// The formats that an input may be of.
#[derive(Clone)]
pub struct Formats<'a> {
    judges: Vec<&'a dyn Judge>,
    is_named: bool,
}

impl<'a> Formats<'a> {
    /// Any of these formats, told apart by each input's name, `$schema` or shape.
    pub fn any_of(judges: Vec<&'a dyn Judge>) -> Self {
        Self { judges, is_named: false }
    }

    /// This format, whatever an input looks like.
    pub fn named(judge: &'a dyn Judge) -> Self {
        Self { judges: vec![judge], is_named: true }
    }

    /// The format of a file, if anything about it tells.
    pub fn of_file(&self, path: &Path, bytes: &[u8]) -> Option<&'a dyn Judge> {
        self.only().or_else(|| self.claiming(Clue::FileName(path))).or_else(|| match Document::from_json(bytes) {
            Ok(document) => self.of_json(document.root()),
            Err(_) => Document::decode(bytes)
                .ok()
                .and_then(|text| self.claiming(Clue::Text(text)))
                .or_else(|| self.of_broken_json(bytes)),
        })
    }

    /// The format that reads this folder as one input.
    pub fn of_folder(&self, folder: &Path) -> Option<&'a dyn Judge> {
        self.only().or_else(|| self.judges.iter().copied().find(|judge| judge.claims_folder(folder)))
    }

    /// The format that has files of this name.
    pub fn of_file_name(&self, path: &Path) -> Option<&'a dyn Judge> {
        self.claiming(Clue::FileName(path))
    }

    fn only(&self) -> Option<&'a dyn Judge> {
        self.judges.first().copied().filter(|_| self.is_named)
    }

    fn of_json(&self, root: Node<'_>) -> Option<&'a dyn Judge> {
        let by_schema = root.get("$schema").and_then(Node::as_str).and_then(|url| self.of_schema(url));
        by_schema.or_else(|| self.claiming(Clue::Json(root)))
    }

    /// A syntax error must not turn a manifest into a file that nobody checks.
    fn of_broken_json(&self, bytes: &[u8]) -> Option<&'a dyn Judge> {
        self.of_schema(String::from_utf8_lossy(bytes).split_once("\"$schema\"")?.1.split('"').nth(1)?)
    }

    /// A `$schema` may be a local copy, so its last part is enough.
    fn of_schema(&self, url: &str) -> Option<&'a dyn Judge> {
        let is_same = |known: &str| known.rsplit('/').next() == url.rsplit(['/', '\\']).next();
        self.judges.iter().copied().find(|judge| judge.schema_url().is_some_and(is_same))
    }

    fn claiming(&self, clue: Clue<'_>) -> Option<&'a dyn Judge> {
        self.judges.iter().copied().find(|judge| judge.claims(clue))
    }
}
