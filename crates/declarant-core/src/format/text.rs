//! From a manifest's text to a verdict.

use super::{Format, Parsed};
use crate::diagnostic::{Mode, Report};
use crate::document::{Document, Syntax};

impl<T> Format<T> {
    /// Parses a text as a host does: unknown keys are ignored, and listed.
    ///
    /// The text is in the first syntax that the format names, or else JSON.
    pub fn parse(&self, text: impl AsRef<[u8]>) -> Result<Parsed<T>, Report> {
        self.parse_in(self.default_syntax(), text, Mode::Lenient)
    }

    /// Parses a text for its author: unknown keys are errors.
    pub fn parse_strict(&self, text: impl AsRef<[u8]>) -> Result<Parsed<T>, Report> {
        self.parse_in(self.default_syntax(), text, Mode::Strict)
    }

    /// Parses a text in a syntax, such as the one that [`Files::syntax_of`](crate::Files::syntax_of) gives its file.
    pub fn parse_in(&self, syntax: Syntax, text: impl AsRef<[u8]>, mode: Mode) -> Result<Parsed<T>, Report> {
        self.parse_document(Document::read(text, syntax)?, mode)
    }

    /// Every problem in a text.
    pub fn check(&self, text: impl AsRef<[u8]>, mode: Mode) -> Report {
        match Document::read(text, self.default_syntax()) {
            Ok(document) => self.check_document(document, mode),
            Err(report) => report,
        }
    }

    fn default_syntax(&self) -> Syntax {
        self.shape().files().default_syntax()
    }
}
