//! The public names for documents.

pub use crate::document::{Document, Node, Tree, pointer_to};
