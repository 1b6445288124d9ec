//! Problems in a file, with their places.

mod codes;
mod collector;
mod fix;
mod json;
mod message;
mod place;
mod slip;

use std::fmt;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::sort::Order;

pub use codes::{CODES, Code};
pub(crate) use collector::Collector;
pub use fix::{Fixed, fix};
pub use message::Message;
pub use place::Excerpt;

/// Who a document is read for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// For authors and CI: an unknown key is an error.
    Strict,
    /// For the host at run time: an unknown key is ignored, and listed.
    Lenient,
}

/// Whether a problem makes the file invalid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// The file is invalid.
    Error,
    /// The file is valid, but probably not what its author meant.
    Warning,
}

impl Severity {
    /// `error` or `warning`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
        }
    }
}

/// One problem.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// A stable kebab-case name for the kind of problem.
    pub code: String,
    /// Whether it makes the file invalid.
    pub severity: Severity,
    /// What is wrong, on one line, with no control or bidirectional characters.
    pub message: String,
    /// The JSON Pointer of the value; for a missing field, of its object.
    pub pointer: String,
    /// The line, from 1.
    pub line: usize,
    /// The column, from 1, in characters.
    pub column: usize,
    /// The line of the position just past the problem's text.
    pub end_line: usize,
    /// The column of that position.
    pub end_column: usize,
    /// The bytes of the problem's text, counted from after a byte order mark.
    pub span: Range<usize>,
    /// The source around the problem, for underlining.
    pub excerpt: Excerpt,
    /// The key or string that was probably meant.
    pub suggestion: Option<String>,
    /// The source text to put in place of the problem's, when that is plainly what was meant.
    pub replacement: Option<String>,
    /// The other places that write the same key, as TOML's headers do. They take the replacement too.
    pub(crate) repeats: Vec<Range<usize>>,
    /// The value's pointer after the replacement, which differs if a key is renamed.
    pub(crate) mended_pointer: Option<String>,
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}: {}[{}]: {}", self.line, self.column, self.severity.as_str(), self.code, self.message)
    }
}

/// Every problem found in one file, in source order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    diagnostics: Vec<Diagnostic>,
    skipped_rules: Vec<String>,
}

impl Report {
    /// One error about a file as a whole, such as that it is missing.
    pub fn of_file(code: &str, message: impl Into<String>) -> Self {
        Self::of_text("", 0..0, code, message)
    }

    /// One error at some bytes of a text that could not be read as a document.
    pub fn of_text(source: &str, span: Range<usize>, code: &str, message: impl Into<String>) -> Self {
        let mut problems = Collector::new(source);
        problems.keep(Severity::Error, code, span, &message.into());
        problems.finish()
    }

    /// Offers a replacement for the text of a report's one problem.
    pub(crate) fn replacing_with(mut self, replacement: &str) -> Self {
        if let [only] = self.diagnostics.as_mut_slice() {
            only.replacement = Some(replacement.to_owned());
        }
        self
    }

    /// The problems.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The `x-check` rules that apply to some value and were not run, since no code supplies them. Sorted.
    pub fn skipped_rules(&self) -> &[String] {
        &self.skipped_rules
    }

    pub(crate) fn skip_rule(&mut self, name: &str) {
        if let Err(position) = self.skipped_rules.binary_search_by(|known| known.as_str().cmp(name)) {
            self.skipped_rules.insert(position, name.to_owned());
        }
    }

    /// Whether there is no error. Warnings are allowed.
    pub fn is_valid(&self) -> bool {
        self.diagnostics.iter().all(|diagnostic| diagnostic.severity != Severity::Error)
    }

    /// For a format's code: keeps only the problems that pass a test.
    pub fn retain(&mut self, keep: impl FnMut(&Diagnostic) -> bool) {
        self.diagnostics.retain(keep);
    }

    /// Takes in another report on the same file.
    pub fn merge(&mut self, other: Self) {
        other.skipped_rules.iter().for_each(|name| self.skip_rule(name));
        self.diagnostics.extend(other.diagnostics);
        self.diagnostics
            .order_by_key(|diagnostic| (diagnostic.code == collector::TOO_MANY, diagnostic.line, diagnostic.column));
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<String> = self.diagnostics.iter().map(ToString::to_string).collect();
        out.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Report {}
