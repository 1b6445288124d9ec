//! Telling a file's format by its name, its `$schema` or its shape.

use std::borrow::Cow;
use std::path::Path;

use declarant::{Document, Node, Syntax};

use super::Catalog;
use crate::{Clue, KnownFormat};

impl<'a> Catalog<'a> {
    /// The format of a file that the user named, if anything about it tells.
    pub fn of_file(&self, path: &Path, bytes: &[u8]) -> Option<&KnownFormat<'a>> {
        self.of_file_name(path)
            .or_else(|| self.only())
            .or_else(|| self.of_contents(path, bytes))
            .or_else(|| self.of_text(path, bytes))
    }

    /// The format that a file has by its name alone.
    pub fn of_file_name(&self, path: &Path) -> Option<&KnownFormat<'a>> {
        if let Some((_, format)) = self.assigned.iter().find(|(test, _)| test(path)) {
            return Some(format);
        }
        let name_is_enough = |format: &KnownFormat<'_>| has_name(format, path) && !format.files().has_signs();
        self.formats.iter().find(|format| format.claims(Clue::FileName(path)) || name_is_enough(format))
    }

    /// The format that has files of this name, though other programs may have too.
    pub(crate) fn sharing_file_name(&self, path: &Path) -> Option<&KnownFormat<'a>> {
        self.formats.iter().find(|format| has_name(format, path))
    }

    /// The format that a file's contents plainly show.
    pub(crate) fn of_contents(&self, path: &Path, bytes: &[u8]) -> Option<&KnownFormat<'a>> {
        // A host goes by the name, so no `$schema` may give such a file to another format.
        let has_sign = |format: &&KnownFormat<'_>| format.files().claims(&with_folder(path), bytes);
        if let Some(format) = self.formats.iter().filter(|format| has_name(format, path)).find(has_sign) {
            return Some(format);
        }
        let syntax = self.syntax_of(path).unwrap_or(Syntax::Json);
        match Document::read(bytes, syntax) {
            Ok(document) => self.of_document(path, document.root(), syntax),
            // A format may have a syntax of its own, such as JSON with comments.
            Err(_) => self
                .formats
                .iter()
                .find(has_sign)
                .or_else(|| self.of_broken_json(bytes))
                .or_else(|| self.asked_for(path, bytes)),
        }
    }

    /// The syntax that was asked for, or else that of the file's ending.
    pub(crate) fn syntax_of(&self, path: &Path) -> Option<Syntax> {
        self.syntax.or_else(|| Syntax::of_path(path))
    }

    fn of_document(&self, path: &Path, root: Node<'_>, syntax: Syntax) -> Option<&KnownFormat<'a>> {
        let claims = |format: &&KnownFormat<'_>| {
            let files = format.files();
            format.claims(Clue::Json(root)) || (files.has_sign(root) && files.syntax_of(path, Some(syntax)).is_ok())
        };
        let by_schema = root.get("$schema").and_then(Node::as_str).and_then(|url| self.of_schema(url));
        by_schema.or_else(|| self.formats.iter().find(claims))
    }

    fn of_text(&self, path: &Path, bytes: &[u8]) -> Option<&KnownFormat<'a>> {
        if self.syntax_of(path).is_some_and(|syntax| !syntax.is_json()) {
            return None;
        }
        let text = Document::decode(bytes).ok()?;
        self.formats.iter().find(|format| format.claims(Clue::Text(text)))
    }

    /// A syntax error must not turn a manifest into a file that nobody checks.
    fn of_broken_json(&self, bytes: &[u8]) -> Option<&KnownFormat<'a>> {
        let text = String::from_utf8_lossy(bytes);
        let (_, after_key) = text.split_once("\"$schema\"")?;
        self.of_schema(after_key.split('"').nth(1)?)
    }

    /// The named format, for a file that it would search and whose signs cannot be looked for.
    fn asked_for(&self, path: &Path, bytes: &[u8]) -> Option<&KnownFormat<'a>> {
        self.only().filter(|format| {
            let files = format.files();
            let is_malformed =
                || files.syntax_of(path, self.syntax).and_then(|syntax| Document::read(bytes, syntax)).is_err();
            files.has_signs() && (files.names().is_empty() || has_name(format, path)) && is_malformed()
        })
    }

    /// A `$schema` may be a local copy, so its last part is enough.
    fn of_schema(&self, url: &str) -> Option<&KnownFormat<'a>> {
        let is_same = |known: &str| known.rsplit('/').next() == url.rsplit(['/', '\\']).next();
        self.formats.iter().find(|format| format.schema_url().is_some_and(is_same))
    }
}

fn has_name(format: &KnownFormat<'_>, path: &Path) -> bool {
    let files = format.files();
    !files.names().is_empty() && files.has_name(&with_folder(path))
}

/// A name such as `capabilities/*.json` includes the folder, which a path given from inside it lacks.
fn with_folder(path: &Path) -> Cow<'_, Path> {
    if path.parent().and_then(Path::file_name).is_some() {
        return Cow::Borrowed(path);
    }
    std::path::absolute(path).map_or(Cow::Borrowed(path), Cow::Owned)
}
