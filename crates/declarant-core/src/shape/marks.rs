//! What the checker decided about a document, kept so that no later reader decides again.

use std::collections::BTreeMap;

use super::model::PartId;
use crate::document::Document;

/// A document that passed.
#[derive(Debug)]
pub(crate) struct CheckedDocument {
    pub(crate) document: Document,
    /// For a value, the part it turned out to be; for a key, its field's position.
    /// The first are by token. Those of each [`View`] follow.
    pub(crate) marks: Vec<u32>,
    pub(crate) overlaps: Overlaps,
}

/// What marks cannot say where several parts fit one value. A *slot* is the position of a value's mark.
#[derive(Debug, Default)]
pub(crate) struct Overlaps {
    /// By the slot of the value that they are views of, or within.
    pub(crate) views: BTreeMap<u32, Vec<View>>,
    /// By slot and union, the member that was taken where an earlier one leads to the same part.
    pub(crate) members: BTreeMap<(u32, PartId), PartId>,
}

/// A second reading of a value, by another part with meanings that also applies to it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct View {
    pub(crate) token: u32,
    pub(crate) part: PartId,
    /// Added to a token, it gives that token's slot in this view.
    pub(crate) offset: u32,
    pub(crate) place: ViewPlace,
}

/// Where a view's value stands, seen from the value that holds the view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ViewPlace {
    Same,
    Entry,
    Item(usize),
}
