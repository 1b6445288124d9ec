//! The values that the host reads, with their spans.

use std::ops::Range;

use declarant::Tree;
use serde_json::Value;

use super::Scalar;

#[derive(Clone)]
pub struct Item {
    pub span: Range<usize>,
    pub content: Content,
    /// Whether deeper lines follow this scalar. YAML takes them for more of it; the host does not.
    pub continues: bool,
}

#[derive(Clone)]
pub enum Content {
    Scalar(Scalar),
    List(Vec<Item>),
    Map(Vec<Entry>),
}

#[derive(Clone)]
pub struct Entry {
    pub key: String,
    pub key_span: Range<usize>,
    pub value: Item,
    /// The entries of this key that this one overrides, in order.
    pub overridden: Vec<Entry>,
}

pub fn find<'a>(entries: &'a [Entry], key: &str) -> Option<&'a Entry> {
    entries.iter().find(|entry| entry.key == key)
}

pub(super) fn object(entries: &[Entry]) -> Value {
    Value::Object(entries.iter().map(|entry| (entry.key.clone(), entry.value.to_json())).collect())
}

impl Item {
    pub(super) fn new(content: Content, span: Range<usize>) -> Self {
        Self { span, content, continues: false }
    }

    pub fn scalar(&self) -> Option<&Scalar> {
        if let Content::Scalar(scalar) = &self.content { Some(scalar) } else { None }
    }

    pub fn text(&self) -> Option<&str> {
        if let Some(Scalar::Text(text)) = self.scalar() { Some(text) } else { None }
    }

    pub fn items(&self) -> &[Self] {
        if let Content::List(items) = &self.content { items } else { &[] }
    }

    pub fn entries(&self) -> &[Entry] {
        if let Content::Map(entries) = &self.content { entries } else { &[] }
    }

    /// The items of a list as text. A lone scalar is a list of one, unless it says nothing.
    pub fn texts(&self) -> Vec<String> {
        match self.scalar() {
            Some(_) if self.is_nothing() => Vec::new(),
            Some(scalar) => vec![scalar.to_string()],
            None => self.items().iter().filter_map(Self::scalar).map(Scalar::to_string).collect(),
        }
    }

    pub fn is_nothing(&self) -> bool {
        self.text() == Some("") || self.scalar() == Some(&Scalar::Null)
    }

    /// Python's `bool`.
    pub fn is_true(&self) -> bool {
        match &self.content {
            Content::Scalar(scalar) => scalar.as_number().map_or(!self.is_nothing(), |number| number != 0.0),
            Content::List(items) => !items.is_empty(),
            Content::Map(entries) => !entries.is_empty(),
        }
    }

    pub(super) fn to_json(&self) -> Value {
        match &self.content {
            Content::Scalar(scalar) => scalar.to_json(),
            Content::List(items) => items.iter().map(Self::to_json).collect(),
            Content::Map(entries) => object(entries),
        }
    }

    pub(super) fn to_tree(&self) -> Tree {
        let span = self.span.clone();
        match &self.content {
            Content::Scalar(scalar) => Tree::value(scalar.to_json(), span),
            Content::List(items) => Tree::list(items.iter().map(Self::to_tree).collect(), span),
            Content::Map(entries) => {
                let member = |entry: &Entry| (entry.key.clone(), entry.key_span.clone(), entry.value.to_tree());
                Tree::object(entries.iter().map(member).collect(), span)
            }
        }
    }
}
