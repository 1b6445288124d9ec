//! Collecting problems, up to the limit.

use std::ops::Range;

use super::place::Cursor;
use super::{Diagnostic, Excerpt, Report, Severity};
use crate::check::{DROPPED, Mode};
use crate::document::{Document, Node, pointer_steps};
use crate::limits;
use crate::text::visible;

pub(super) const TOO_MANY: &str = "too-many-problems";

/// Where a format's rules report what they find.
#[derive(Debug)]
pub struct Findings<'doc> {
    source: &'doc str,
    document: Option<&'doc Document>,
    /// The checker's marks, which say what list items the typed value lacks.
    marks: &'doc [u32],
    mode: Mode,
    found: Vec<(Range<usize>, Diagnostic)>,
    /// How many errors and warnings there were, kept or not.
    counts: [usize; 2],
}

impl<'doc> Findings<'doc> {
    /// Starts a report on a document.
    pub fn new(document: &'doc Document, mode: Mode) -> Self {
        Self { document: Some(document), mode, ..Self::in_text(document.source()) }
    }

    pub(super) fn in_text(source: &'doc str) -> Self {
        Self { source, document: None, marks: &[], mode: Mode::Strict, found: Vec::new(), counts: [0; 2] }
    }

    pub(crate) fn skipping_dropped(&mut self, marks: &'doc [u32]) {
        self.marks = marks;
    }

    /// Whether the file is checked for its author, not read by a host.
    pub fn is_strict(&self) -> bool {
        self.mode == Mode::Strict
    }

    /// Reports an error at a JSON Pointer, or at as much of it as exists.
    pub fn error(&mut self, code: &str, pointer: &str, message: impl Into<String>) {
        self.add_at_pointer(Severity::Error, code, pointer, message.into());
    }

    /// Reports a warning at a JSON Pointer, or at as much of it as exists.
    pub fn warning(&mut self, code: &str, pointer: &str, message: impl Into<String>) {
        self.add_at_pointer(Severity::Warning, code, pointer, message.into());
    }

    /// Reports a problem at a value. The message is not worded once the limit is reached.
    pub fn add(&mut self, severity: Severity, code: &str, node: Node<'_>, message: impl FnOnce() -> String) {
        if self.has_room(severity) {
            // A whole list or object is too much to underline; its key says which one is meant.
            let key = (node.is_list() || node.is_object()).then(|| node.key()).flatten();
            self.keep(severity, code, node.pointer(), key.unwrap_or(node).span(), &message());
        }
    }

    /// Reports a problem at the key above a value.
    pub fn add_at_key(&mut self, severity: Severity, code: &str, value: Node<'_>, message: impl FnOnce() -> String) {
        if self.has_room(severity) {
            self.keep(severity, code, value.pointer(), value.key().unwrap_or(value).span(), &message());
        }
    }

    /// Reports a problem at bytes of the source that are no value of the document.
    pub fn add_at_span(
        &mut self,
        severity: Severity,
        code: &str,
        span: Range<usize>,
        message: impl FnOnce() -> String,
    ) {
        if self.has_room(severity) {
            self.keep(severity, code, String::new(), span, &message());
        }
    }

    /// Reports each key that its object already had.
    pub fn add_repeated_keys(&mut self) {
        for key in self.document.into_iter().flat_map(Document::repeated_keys) {
            self.add(Severity::Error, "repeated-key", key, || {
                format!(
                    "the key {} is repeated, and readers disagree on which one counts",
                    crate::text::quoted(key.text())
                )
            });
        }
    }

    /// Sorts the problems and gives each its line and column.
    pub fn finish(mut self) -> Report {
        if self.found.is_empty() {
            return Report::default();
        }
        self.found.sort_by_key(|(span, _)| span.start);
        let [errors, warnings] = self.counts.map(|count| count.saturating_sub(limits::DIAGNOSTICS));
        let mut cursor = Cursor::new(self.source);
        let mut diagnostics = Vec::new();
        for (span, mut diagnostic) in self.found {
            cursor.advance_to(span.start);
            (diagnostic.line, diagnostic.column) = (cursor.line, cursor.column);
            diagnostic.excerpt = cursor.excerpt(span.end);
            diagnostics.push(diagnostic);
        }
        if errors + warnings > 0 {
            let severity = if errors > 0 { Severity::Error } else { Severity::Warning };
            let message = format!(
                "{} more problems are not shown: the limit is {} of each severity per file",
                errors + warnings,
                limits::DIAGNOSTICS
            );
            diagnostics.push(unplaced(severity, TOO_MANY, String::new(), &message));
        }
        Report { diagnostics }
    }

    fn add_at_pointer(&mut self, severity: Severity, code: &str, pointer: &str, message: String) {
        let Some(mut node) = self.document.map(Document::root) else { return };
        if self.counts[severity as usize] < limits::DIAGNOSTICS {
            for step in pointer_steps(pointer) {
                let mut kept = node.items().filter(|item| self.marks.get(item.index as usize) != Some(&DROPPED));
                match step.parse().ok().and_then(|position| kept.nth(position)).or_else(|| node.get(&step)) {
                    Some(child) => node = child,
                    None => break,
                }
            }
        }
        self.add(severity, code, node, || message);
    }

    fn has_room(&mut self, severity: Severity) -> bool {
        self.counts[severity as usize] += 1;
        self.counts[severity as usize] <= limits::DIAGNOSTICS
    }

    fn keep(&mut self, severity: Severity, code: &str, pointer: String, span: Range<usize>, message: &str) {
        self.found.push((span, unplaced(severity, code, pointer, message)));
    }
}

fn unplaced(severity: Severity, code: &str, pointer: String, message: &str) -> Diagnostic {
    let message = visible(message).into_owned();
    Diagnostic { code: code.to_owned(), severity, message, pointer, line: 1, column: 1, excerpt: Excerpt::default() }
}
