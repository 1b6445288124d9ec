//! A position in a document.

use std::ops::Range;

use serde_json::Value;

use super::{Document, Payload, pointer_steps, pointer_to, sorted_object};

/// One value of a [`Document`], or one key.
#[derive(Clone, Copy)]
pub struct Node<'doc> {
    pub(super) document: &'doc Document,
    pub(crate) index: u32,
}

impl<'doc> Node<'doc> {
    /// The text of a string or a key.
    #[inline]
    pub fn as_str(self) -> Option<&'doc str> {
        match self.payload() {
            Payload::Text { start, end } => self.document.text.get(start as usize..end as usize),
            _ => None,
        }
    }

    /// The value of `true` or `false`.
    pub fn as_bool(self) -> Option<bool> {
        match self.payload() {
            Payload::Bool(value) => Some(value),
            _ => None,
        }
    }

    /// Any number, rounded to the nearest `f64`.
    pub fn as_f64(self) -> Option<f64> {
        match self.payload() {
            Payload::Signed(value) => Some(value as f64),
            Payload::Unsigned(value) => Some(value as f64),
            Payload::Float(value) => Some(value),
            _ => None,
        }
    }

    /// A whole number that fits in an `i64`.
    pub fn as_i64(self) -> Option<i64> {
        match self.payload() {
            Payload::Signed(value) => Some(value),
            _ => None,
        }
    }

    /// A whole number that fits in a `u64`.
    pub fn as_u64(self) -> Option<u64> {
        match self.payload() {
            Payload::Signed(value) => value.try_into().ok(),
            Payload::Unsigned(value) => Some(value),
            _ => None,
        }
    }

    /// A whole number that fits in an `i64` or a `u64`.
    pub(crate) fn as_whole(self) -> Option<i128> {
        self.as_i64().map(i128::from).or(self.as_u64().map(i128::from))
    }

    /// Whether this is a number so large that its digits may say more than its value.
    #[inline]
    pub(crate) fn may_be_rounded(self) -> bool {
        /// Just below the first whole number that 64 bits cannot hold.
        const SUSPECT_FROM: f64 = 9.2e18;
        self.as_f64().is_some_and(|number| number.abs() >= SUSPECT_FROM)
    }

    /// Whether two values are written alike, down to the order of their keys.
    pub(crate) fn is_written_like(self, other: Node<'_>) -> bool {
        let pairs = (self.index..self.after()).zip(other.index..other.after());
        pairs.map(|(own, theirs)| (self.document.node(own), other.document.node(theirs))).all(|(own, theirs)| {
            match (own.payload(), theirs.payload()) {
                (Payload::Text { .. }, Payload::Text { .. }) => own.bytes() == theirs.bytes(),
                (Payload::List { len, .. }, Payload::List { len: other_len, .. })
                | (Payload::Object { len, .. }, Payload::Object { len: other_len, .. }) => len == other_len,
                (payload, other_payload) => payload == other_payload && !own.may_be_rounded(),
            }
        })
    }

    /// Whether this is `null`.
    pub fn is_null(self) -> bool {
        matches!(self.payload(), Payload::Null)
    }

    /// Whether this is a list.
    pub fn is_list(self) -> bool {
        matches!(self.payload(), Payload::List { .. })
    }

    /// Whether this is an object.
    pub fn is_object(self) -> bool {
        matches!(self.payload(), Payload::Object { .. })
    }

    /// The items of a list. Any other value has none.
    #[inline]
    pub fn items(self) -> impl ExactSizeIterator<Item = Self> {
        let len = if let Payload::List { len, .. } = self.payload() { len } else { 0 };
        let mut next = self.index + 1;
        (0..len).map(move |_| {
            let item = self.document.node(next);
            next = item.after();
            item
        })
    }

    /// The keys and values of an object, in source order. Any other value has none.
    pub fn entries(self) -> impl Iterator<Item = (&'doc str, Self)> {
        self.members().map(|(key, value)| (key.text(), value))
    }

    /// The value under a key of an object.
    pub fn get(self, key: &str) -> Option<Self> {
        self.members().find(|(written, _)| written.bytes() == key.as_bytes()).map(|(_, value)| value)
    }

    /// The value that a JSON Pointer names, counted from here.
    pub fn at(self, pointer: &str) -> Option<Self> {
        pointer_steps(pointer).try_fold(self, |node, step| node.child(&step))
    }

    /// The bytes of [`Document::source`] where this was written.
    pub fn span(self) -> Range<usize> {
        let token = self.document.tape[self.index as usize];
        token.start as usize..token.end as usize
    }

    /// The JSON Pointer of this value, or of the value under this key.
    pub fn pointer(self) -> String {
        let Some((parent, position)) = self.place_in_parent() else {
            return String::new();
        };
        if parent.is_list() {
            format!("{}/{position}", parent.pointer())
        } else {
            pointer_to(&parent.pointer(), self.document.node(position).text())
        }
    }

    /// A canonical copy: keys are sorted, and a whole number is an integer however it was spelt.
    pub fn to_value(self) -> Value {
        match self.payload() {
            Payload::Null => Value::Null,
            Payload::Bool(value) => value.into(),
            Payload::Signed(value) => value.into(),
            Payload::Unsigned(value) => value.into(),
            Payload::Float(value) => value.into(),
            Payload::Text { .. } => self.text().into(),
            Payload::List { .. } => self.items().map(Self::to_value).collect(),
            Payload::Object { .. } => {
                sorted_object(self.entries().map(|(key, value)| (key.to_owned(), value.to_value())).collect())
            }
        }
    }

    #[inline]
    pub(crate) fn payload(self) -> Payload {
        self.document.tape[self.index as usize].payload
    }

    #[inline]
    pub(crate) fn text(self) -> &'doc str {
        self.as_str().unwrap_or_default()
    }

    /// The text, for comparing: it spares the checks of character boundaries.
    #[inline]
    pub(crate) fn bytes(self) -> &'doc [u8] {
        match self.payload() {
            Payload::Text { start, end } => &self.document.text.as_bytes()[start as usize..end as usize],
            _ => &[],
        }
    }

    /// Like [`entries`](Self::entries), with each key as a node that has a place of its own.
    #[inline]
    pub fn members(self) -> impl ExactSizeIterator<Item = (Self, Self)> {
        let len = if let Payload::Object { len, .. } = self.payload() { len } else { 0 };
        let mut next = self.index + 1;
        (0..len).map(move |_| {
            let (key, value) = (self.document.node(next), self.document.node(next + 1));
            next = value.after();
            (key, value)
        })
    }

    pub(crate) fn child(self, step: &str) -> Option<Self> {
        if self.is_list() { self.items().nth(step.parse().ok()?) } else { self.get(step) }
    }

    /// The key that this value is under, if its parent is an object.
    pub fn key(self) -> Option<Self> {
        let (parent, position) = self.place_in_parent()?;
        parent.is_object().then(|| self.document.node(position))
    }

    /// The list or object that holds this value or key.
    pub fn parent(self) -> Option<Self> {
        self.place_in_parent().map(|(parent, _)| parent)
    }

    /// The document that this is part of.
    pub fn document(self) -> &'doc Document {
        self.document
    }

    pub(crate) fn is_key(self) -> bool {
        self.key().is_some_and(|key| key.index == self.index)
    }

    /// The index of the first token past this value.
    #[inline]
    pub(crate) fn after(self) -> u32 {
        match self.payload() {
            Payload::List { after, .. } | Payload::Object { after, .. } => after,
            _ => self.index + 1,
        }
    }

    /// The parent, with this item's position or the token of this value's key.
    fn place_in_parent(self) -> Option<(Self, u32)> {
        let (parent, position) = *self.document.parents().get(self.index as usize).filter(|_| self.index > 0)?;
        Some((self.document.node(parent), position))
    }
}

impl std::fmt::Debug for Node<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}", self.to_value())
    }
}
