//! Gathers the problems of one text, up to the limit, and gives each its lines and columns.

use std::cell::Cell;
use std::ops::Range;

use super::place::Cursor;
use super::{Diagnostic, Excerpt, Report, Severity};
use crate::limits;
use crate::sort::Order;
use crate::text::{visible, without_bom};

pub(super) const TOO_MANY: &str = "too-many-problems";

thread_local! {
    /// How many problems of each severity a report keeps. It is no argument, since `fix` raises it around a caller's own check.
    static LIMIT: Cell<usize> = const { Cell::new(limits::DIAGNOSTICS) };
}

/// Runs a check whose reports keep up to `limit` problems of each severity.
pub(super) fn with_limit(limit: usize, check: impl FnOnce() -> Report) -> Report {
    struct Restore(usize);
    impl Drop for Restore {
        fn drop(&mut self) {
            LIMIT.set(self.0);
        }
    }
    let _even_after_a_panic = Restore(LIMIT.replace(limit));
    check()
}

#[derive(Debug)]
pub(crate) struct Collector<'text> {
    source: &'text str,
    bom_len: usize,
    pub(crate) kept: Vec<Diagnostic>,
    /// How many errors and warnings there were, kept or not.
    counts: [usize; 2],
    limit: usize,
}

impl<'text> Collector<'text> {
    pub(crate) fn new(text: &'text str) -> Self {
        let source = without_bom(text);
        Self { source, bom_len: text.len() - source.len(), kept: Vec::new(), counts: [0; 2], limit: LIMIT.get() }
    }

    pub(crate) fn is_full(&self, severity: Severity) -> bool {
        self.counts[severity as usize] >= self.limit
    }

    /// Counts a problem, and says whether there is room to keep it.
    pub(crate) fn count(&mut self, severity: Severity) -> bool {
        let has_room = !self.is_full(severity);
        self.counts[severity as usize] += 1;
        has_room
    }

    /// Keeps a problem that was counted.
    pub(crate) fn keep(
        &mut self,
        severity: Severity,
        code: &str,
        span: Range<usize>,
        message: &str,
    ) -> &mut Diagnostic {
        let offset = |at: usize| self.source.floor_char_boundary(at.saturating_sub(self.bom_len));
        let span = offset(span.start)..offset(span.end.max(span.start));
        self.kept.push_mut(unplaced(severity, code, span, message))
    }

    pub(crate) fn finish(self) -> Report {
        let mut diagnostics = self.kept;
        if diagnostics.is_empty() {
            return Report::default();
        }
        diagnostics.order_by_key(|diagnostic| diagnostic.span.start);
        place(self.source, &mut diagnostics);
        let [errors, warnings] = self.counts.map(|count| count.saturating_sub(self.limit));
        if errors + warnings > 0 {
            let severity = if errors > 0 { Severity::Error } else { Severity::Warning };
            let message = format!(
                "{} more problems are not shown: the limit is {} of each severity per file",
                errors + warnings,
                self.limit
            );
            diagnostics.push(unplaced(severity, TOO_MANY, 0..0, &message));
        }
        Report { diagnostics, ..Report::default() }
    }
}

/// `diagnostics` are sorted by their starts. A cursor only moves forwards, so the ends get a pass of their own.
fn place(source: &str, diagnostics: &mut [Diagnostic]) {
    let mut at_first = Cursor::new(source);
    at_first.advance_to(diagnostics.first().map_or(0, |first| first.span.start));
    let mut cursor = at_first.clone();
    for diagnostic in diagnostics.iter_mut() {
        cursor.advance_to(diagnostic.span.start);
        (diagnostic.line, diagnostic.column) = (cursor.line, cursor.column);
        diagnostic.excerpt = cursor.excerpt(diagnostic.span.end);
    }
    let mut by_end: Vec<&mut Diagnostic> = diagnostics.iter_mut().collect();
    by_end.order_by_key(|diagnostic| diagnostic.span.end);
    let mut cursor = at_first;
    for diagnostic in by_end {
        cursor.advance_to(diagnostic.span.end);
        (diagnostic.end_line, diagnostic.end_column) = (cursor.line, cursor.column);
    }
}

fn unplaced(severity: Severity, code: &str, span: Range<usize>, message: &str) -> Diagnostic {
    Diagnostic {
        code: code.to_owned(),
        severity,
        message: visible(message).into_owned(),
        pointer: String::new(),
        line: 1,
        column: 1,
        end_line: 1,
        end_column: 1,
        span,
        excerpt: Excerpt::default(),
        suggestion: None,
        replacement: None,
        repeats: Vec::new(),
        mended_pointer: None,
    }
}
