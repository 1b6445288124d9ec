//! Why a schema cannot be used.

use std::fmt;

use crate::text::visible;

/// Why a schema cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SchemaProblem {
    /// What sort of problem it is.
    pub kind: ProblemKind,
    /// The JSON Pointer of the cause within the schema; empty if it has no one place there.
    pub pointer: String,
    /// What is wrong, on one line, with no control or bidirectional characters.
    pub message: String,
}

/// The sorts of [`SchemaProblem`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ProblemKind {
    /// It breaks the rules of its dialect.
    Invalid,
    /// Its `$schema` names no dialect from draft 4 to 2020-12.
    UnsupportedDialect,
    /// It refers to a document that is not at hand.
    RemoteReference,
    /// It is over a limit of size or time, which the message names.
    TooCostly,
}

impl SchemaProblem {
    pub(crate) fn new(kind: ProblemKind, pointer: &str, message: &str) -> Self {
        const LONGEST: usize = 400;
        let end = message.floor_char_boundary(LONGEST);
        let message = format!("{}{}", visible(&message[..end]), if end < message.len() { "…" } else { "" });
        Self { kind, pointer: pointer.to_owned(), message }
    }

    pub(crate) fn too_costly(pointer: &str, message: &str) -> Self {
        Self::new(ProblemKind::TooCostly, pointer, message)
    }
}

impl fmt::Display for SchemaProblem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.pointer.as_str() {
            "" => out.write_str(&self.message),
            pointer => write!(out, "at {}: {}", visible(pointer), self.message),
        }
    }
}

impl std::error::Error for SchemaProblem {}
