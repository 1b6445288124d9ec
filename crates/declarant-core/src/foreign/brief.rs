//! Checks that cannot take long. They need no time limit, whose thread would cost a hundred times what they do.

use crate::check::{self, Mode};
use crate::diagnostic::Report;
use crate::document::Document;
use crate::format::Format;
use crate::shape::Shape;
use crate::shape::model::{Kind, Part};

// At worst each step takes the whole document through each limit of one part, which comes to 130 MB.
const MOST_STEPS: usize = 1000;
const MOST_DOCUMENT_BYTES: usize = 8 * 1024;
const MOST_LIMITS: usize = 16;

/// A message may compare a word with each name in the schema.
const MOST_SCHEMA_BYTES: usize = 64 * 1024;

/// Whether each step of a check takes time in proportion to the document. It builds the automaton of each pattern.
pub(super) fn has_short_steps(shape: &Shape, schema_bytes: usize) -> bool {
    let key_patterns = |part: &Part| if let Kind::Object(object) = &part.kind { object.patterns.len() } else { 0 };
    schema_bytes <= MOST_SCHEMA_BYTES
        && shape.parts.iter().all(|part| part.constraints.len() + key_patterns(part) <= MOST_LIMITS)
        && !shape.can_backtrack()
}

/// For a format with short steps. It gives up on a document that is large or takes many.
pub(super) fn check(format: &Format, document: &Document, mode: Mode) -> Option<Report> {
    if document.text_bytes() > MOST_DOCUMENT_BYTES {
        return None;
    }
    Some(check::run_briefly(format.shape(), &format.value_rules, document, mode, MOST_STEPS)?.finish())
}
