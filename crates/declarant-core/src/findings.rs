//! Reporting problems at the values of a document.

use std::ops::Range;

use foldhash::HashMap;

use crate::diagnostic::{Collector, Message, Mode, Report, Severity};
use crate::document::{Document, Node, pointer_steps};
use crate::text::quoted;

/// The checker's mark for an ignored key, and for an entry dropped for its unknown value.
pub(crate) const DROPPED: u32 = u32::MAX;

/// No key is renamed in a larger object, since each renaming searches it.
const MOST_KEYS_SEARCHED: usize = 10_000;

/// Many pointers may repeat one long key. Past this many bytes of them, each stops above such a key.
const MOST_POINTER_BYTES: usize = 4 * 1024 * 1024;
const SHORT_POINTER: usize = 4096;

/// Where a format's rules report what they find.
#[derive(Debug)]
pub struct Findings<'doc> {
    document: &'doc Document,
    /// The checker's marks, which say what list items the typed value lacks.
    marks: &'doc [u32],
    mode: Mode,
    problems: Collector<'doc>,
    /// For an object and a key that it lacks, the first problem that would rename one of its keys to that.
    renamings: Option<HashMap<(u32, String), usize>>,
    pointer_bytes: usize,
}

impl<'doc> Findings<'doc> {
    /// Starts a report on a document.
    pub fn new(document: &'doc Document, mode: Mode) -> Self {
        let problems = Collector::new(document.source());
        Self { document, marks: &[], mode, problems, renamings: None, pointer_bytes: 0 }
    }

    pub(crate) fn skipping_dropped(&mut self, marks: &'doc [u32]) {
        self.marks = marks;
    }

    pub(crate) fn is_full(&self, severity: Severity) -> bool {
        self.problems.is_full(severity)
    }

    /// Whether the file is checked for its author, not read by a host.
    pub fn is_strict(&self) -> bool {
        self.mode == Mode::Strict
    }

    /// The document that is being checked.
    pub fn document(&self) -> &'doc Document {
        self.document
    }

    /// Reports an error at a JSON Pointer, or at as much of it as exists. A [`Message`] may suggest a word.
    pub fn error(&mut self, code: &str, pointer: &str, message: impl Into<Message>) {
        self.report_at(Severity::Error, code, pointer, message);
    }

    /// Reports a warning at a JSON Pointer, or at as much of it as exists. A [`Message`] may suggest a word.
    pub fn warning(&mut self, code: &str, pointer: &str, message: impl Into<Message>) {
        self.report_at(Severity::Warning, code, pointer, message);
    }

    fn report_at(&mut self, severity: Severity, code: &str, pointer: &str, message: impl Into<Message>) {
        let node = if self.problems.is_full(severity) { self.document.root() } else { self.nearest(pointer) };
        self.report(severity, code, node, || message);
    }

    /// Reports a problem at a value or a key. The message may suggest a word to put there. It is not built
    /// once the report is full.
    pub fn report<M: Into<Message>>(
        &mut self,
        severity: Severity,
        code: &str,
        node: Node<'_>,
        message: impl FnOnce() -> M,
    ) {
        if !self.problems.count(severity) {
            return;
        }
        let Message { text, suggestion } = message().into();
        // A whole list or object is too much to underline; its key says which one is meant.
        let marked = if node.is_list() || node.is_object() { node.key().unwrap_or(node) } else { node };
        // `replacement` runs even for a word that is only suggested, so that no other key is renamed to that word.
        let replacement = suggestion
            .as_ref()
            .and_then(|suggestion| self.replacement(node, &suggestion.word).filter(|_| suggestion.is_only_candidate));

        let pointer = if self.pointer_bytes > MOST_POINTER_BYTES { short_pointer(node) } else { node.pointer() };
        self.pointer_bytes += pointer.len();

        let diagnostic = self.problems.keep(severity, code, marked.span(), &text);
        diagnostic.pointer = pointer;
        diagnostic.suggestion = suggestion.map(|suggestion| suggestion.word);
        if replacement.is_some() {
            diagnostic.replacement = replacement;
            diagnostic.repeats = node.repeats();
            diagnostic.mended_pointer = Some(match (diagnostic.pointer.rsplit_once('/'), &diagnostic.suggestion) {
                (Some((object, _)), Some(name)) if node.is_key() => crate::document::pointer_to(object, name),
                _ => diagnostic.pointer.clone(),
            });
        }
    }

    /// Reports a problem at bytes of the source that are not a value of the document.
    pub fn report_span(
        &mut self,
        severity: Severity,
        code: &str,
        span: Range<usize>,
        message: impl FnOnce() -> String,
    ) {
        if self.problems.count(severity) {
            self.problems.keep(severity, code, span, &message());
        }
    }

    /// Reports each key that its object already had.
    pub fn report_repeated_keys(&mut self) {
        for key in self.document.repeated_keys() {
            self.report(Severity::Error, "repeated-key", key, || {
                format!("the key {} is repeated, and readers disagree on which one counts", quoted(key.text()))
            });
        }
    }

    /// Sorts the problems and gives each its line and column.
    pub fn finish(self) -> Report {
        self.problems.finish()
    }

    /// A rule counts a list's items as the typed value has them, without those that were dropped.
    fn nearest(&self, pointer: &str) -> Node<'doc> {
        let mut node = self.document.root();
        for step in pointer_steps(pointer) {
            let mut kept = node.items().filter(|item| self.marks.get(item.index as usize) != Some(&DROPPED));
            match step.parse().ok().and_then(|position| kept.nth(position)).or_else(|| node.get(&step)) {
                Some(child) => node = child,
                None => break,
            }
        }
        node
    }

    /// The replacement for the problem being reported. A key is renamed only if no other key has that name or would get it.
    fn replacement(&mut self, node: Node<'_>, word: &str) -> Option<String> {
        if let Some(object) = node.parent().filter(|_| node.is_key()) {
            let next = self.problems.kept.len();
            let first = *self.renamings.get_or_insert_default().entry((object.index, word.to_owned())).or_insert(next);
            if first != next && self.problems.kept[first].pointer != node.pointer() {
                self.problems.kept[first].replacement = None;
                return None;
            }
            if object.members().len() > MOST_KEYS_SEARCHED || object.get(word).is_some() {
                return None;
            }
        }
        node.respelt(word)
    }
}

/// The pointer of the deepest value, at or around a node, whose keys are short.
fn short_pointer(node: Node<'_>) -> String {
    let outward: Vec<Node<'_>> = std::iter::successors(Some(node), |node| node.parent()).collect();
    let mut length = 0;
    let within = outward.into_iter().rev().take_while(|step| {
        length += step.key().unwrap_or(*step).as_str().map_or(0, str::len);
        length <= SHORT_POINTER
    });
    within.last().map(Node::pointer).unwrap_or_default()
}
