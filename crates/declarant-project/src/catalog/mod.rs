//! Choosing the format of an input.

pub(crate) mod packed;
mod recognise;
pub(crate) mod search;
mod tree;

use std::path::Path;
use std::sync::Arc;

use declarant::diagnostics::CODES;
use declarant::{Code, Syntax};

use crate::{FileContents, KnownFormat};

/// The formats that an input may be of.
#[derive(Clone)]
pub struct Catalog<'a> {
    formats: Vec<KnownFormat<'a>>,
    is_named: bool,
    /// Formats that were given to certain paths. They come before all others.
    assigned: Vec<(PathTest<'a>, KnownFormat<'a>)>,
    syntax: Option<Syntax>,
}

type PathTest<'a> = Arc<dyn Fn(&Path) -> bool + Send + Sync + 'a>;

impl<'a> Catalog<'a> {
    /// Any of these formats, told apart by each input's name, `$schema` or shape. They are asked in order.
    pub fn any_of(formats: Vec<KnownFormat<'a>>) -> Self {
        Self { formats, is_named: false, assigned: Vec::new(), syntax: None }
    }

    /// This format, whatever an input looks like.
    pub fn named(format: KnownFormat<'a>) -> Self {
        Self { is_named: true, ..Self::any_of(vec![format]) }
    }

    /// Gives a format to the files that pass a test, whatever they look like.
    #[must_use]
    pub fn assigning(mut self, test: impl Fn(&Path) -> bool + Send + Sync + 'a, format: KnownFormat<'a>) -> Self {
        self.assigned.push((Arc::new(test), format));
        self
    }

    /// Reads every file in this syntax. With `None`, each file's ending decides.
    #[must_use]
    pub fn in_syntax(self, syntax: Option<Syntax>) -> Self {
        Self { syntax, ..self }
    }

    /// The formats, but for those that are only [assigned](Self::assigning).
    pub fn formats(&self) -> &[KnownFormat<'a>] {
        &self.formats
    }

    /// The format with this name.
    pub fn format_named(&self, name: &str) -> Option<&KnownFormat<'a>> {
        self.every_format().find(|format| format.name() == name)
    }

    /// The format that reads this folder as one input.
    pub fn of_folder(&self, folder: &Path) -> Option<&KnownFormat<'a>> {
        let claims = |format: &&KnownFormat<'_>| format.folder_reader().is_some_and(|reader| reader.claims(folder));
        self.only().or_else(|| self.formats.iter().find(claims))
    }

    /// Every code that a file of these formats can get. A format's own come before the general ones.
    pub fn codes(&self) -> Vec<Code<'_>> {
        self.every_format().flat_map(KnownFormat::codes).chain(CODES.iter().copied()).collect()
    }

    /// A file's bytes, with the syntax that was asked for.
    pub fn source<'file>(&self, path: &'file Path, bytes: &'file [u8]) -> FileContents<'file> {
        FileContents::new(path, bytes).in_syntax(self.syntax)
    }

    /// Whether a file was [given](Self::assigning) its format.
    pub fn is_assigned(&self, path: &Path) -> bool {
        self.assigned.iter().any(|(test, _)| test(path))
    }

    pub(crate) fn every_format(&self) -> impl Iterator<Item = &KnownFormat<'a>> {
        self.assigned.iter().map(|(_, format)| format).chain(&self.formats)
    }

    pub(crate) fn only(&self) -> Option<&KnownFormat<'a>> {
        self.formats.first().filter(|_| self.is_named)
    }
}
