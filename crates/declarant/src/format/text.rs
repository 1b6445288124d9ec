//! From a manifest's text to a verdict.

use super::{Format, Parsed};
use crate::check::{FromChecked, Mode};
use crate::diagnostic::Report;
use crate::document::Document;

impl<T: FromChecked> Format<T> {
    /// Parses JSON as a host does: unknown keys are ignored, and listed.
    pub fn parse(&self, json: impl AsRef<[u8]>) -> Result<Parsed<T>, Report> {
        self.parse_document(Document::from_json(json)?, Mode::Lenient)
    }

    /// Parses JSON for its author: unknown keys are errors.
    pub fn parse_strict(&self, json: impl AsRef<[u8]>) -> Result<Parsed<T>, Report> {
        self.parse_document(Document::from_json(json)?, Mode::Strict)
    }

    /// Every problem in some JSON.
    pub fn check(&self, json: impl AsRef<[u8]>, mode: Mode) -> Report {
        Document::from_json(json).map_or_else(|report| report, |document| self.check_document(document, mode))
    }
}
