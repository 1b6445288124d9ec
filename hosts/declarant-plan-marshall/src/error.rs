//! Why a question about plan-marshall's files has no answer.

use std::fmt;
use std::path::{Path, PathBuf};

use declarant::Report;
use declarant::text::visible;

/// A missing or malformed file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// A stable kebab-case name for the cause, such as `no-block` or `path-escape`.
    pub code: String,
    /// What is wrong.
    pub message: String,
    /// The file, if it is known.
    pub path: Option<PathBuf>,
    /// The line in it, from 1, if the cause has one.
    pub line: Option<usize>,
}

impl Error {
    pub(super) fn new(code: &str, message: impl Into<String>) -> Self {
        Self { code: code.to_owned(), message: message.into(), path: None, line: None }
    }

    /// The first problem of a report.
    pub(super) fn of(report: &Report) -> Self {
        let Some(first) = report.diagnostics().first() else { return Self::new("unreadable-file", "") };
        let line = (!first.excerpt.text.is_empty()).then_some(first.line);
        Self { line, ..Self::new(&first.code, &first.message) }
    }

    pub(super) fn at(self, path: &Path) -> Self {
        Self { path: Some(path.to_owned()), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = &self.path {
            let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
            write!(out, "{}{line}: ", visible(&path.to_string_lossy()))?;
        }
        out.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
