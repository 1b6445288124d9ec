//! The public names for documents.

pub use crate::document::{Document, Node, Syntax, Tree, UnknownSyntax, pointer_to};
pub use crate::shape::files::Files;
