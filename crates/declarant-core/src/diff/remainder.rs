//! What is left of a written value once the meanings have taken theirs.

use std::cell::OnceCell;

use serde_json::Value;
use smallvec::SmallVec;

use crate::check::Checked;
use crate::document::{Node, sorted_object};
use crate::powers::{Origin, long_numbers};
use crate::shape::meanings::Order;
use crate::shape::model::{Kind, is_same};

/// A written value, with what nothing accounts for in it.
pub(super) struct Remainder<'a> {
    pub(super) origin: &'a Origin,
    pub(super) node: Node<'a>,
    /// `None` inside a free-form value.
    checked: Option<Checked<'a>>,
    /// Found on first use, since most of a manifest stays as it was.
    content: OnceCell<Content<'a>>,
}

pub(super) enum Content<'a> {
    AccountedFor,
    Scalar,
    /// In the order of the source.
    Fields(Vec<(&'a str, Remainder<'a>)>),
    Items {
        items: Vec<Remainder<'a>>,
        is_set: bool,
    },
}

impl<'a> Remainder<'a> {
    pub(super) fn of(origin: &'a Origin, value: Checked<'a>) -> Self {
        Self { origin, node: value.node(), checked: Some(value), content: OnceCell::new() }
    }

    /// Whether it is plain, without a look inside, that nothing differs.
    pub(super) fn is_like(&self, other: &Remainder<'_>) -> bool {
        self.checked.zip(other.checked).is_some_and(|(own, theirs)| self.origin.reads_alike(own, other.origin, theirs))
    }

    pub(super) fn content(&self) -> &Content<'a> {
        self.content
            .get_or_init(|| self.checked.map_or_else(|| self.free_form_content(), |value| self.content_of(value)))
    }

    fn content_of(&self, value: Checked<'a>) -> Content<'a> {
        let origin = self.origin;
        match &value.found().kind {
            _ if origin.accounts_for(value) => Content::AccountedFor,
            Kind::Object(object) => {
                let is_default = |name: &str, child: Checked<'_>| {
                    let default = value.shape[child.declared].default.as_ref();
                    default.is_some_and(|default| is_same(child.node(), default)) && object.field(name).is_some()
                };
                let written = value
                    .named_children()
                    .filter(|&(name, child)| !is_default(name, child) || origin.accounts_for(child));
                let mut fields = Vec::with_capacity(self.node.members().len());
                fields.extend(written.map(|(name, child)| (name, Self::of(origin, child))));
                Content::Fields(fields)
            }
            Kind::List(_) => Content::Items {
                items: value.items().map(|(_, item)| Self::of(origin, item)).collect(),
                is_set: value.parts().any(|part| matches!(part.meanings.order, Order::Set { .. })),
            },
            _ => self.free_form_content(),
        }
    }

    fn free_form_content(&self) -> Content<'a> {
        let inner = |node| Self { origin: self.origin, node, checked: None, content: OnceCell::new() };
        if self.node.is_object() {
            Content::Fields(self.node.entries().map(|(name, value)| (name, inner(value))).collect())
        } else if self.node.is_list() {
            Content::Items { items: self.node.items().map(inner).collect(), is_set: false }
        } else {
            Content::Scalar
        }
    }

    /// `None` if nothing is left.
    pub(super) fn to_value(&self) -> Option<Value> {
        let (value, is_empty): (Value, bool) = match self.content() {
            Content::AccountedFor => return None,
            Content::Scalar => return Some(long_numbers(self.node).unwrap_or_else(|| self.node.to_value())),
            Content::Fields(fields) => {
                let left: SmallVec<_> =
                    fields.iter().filter_map(|(name, field)| Some(((*name).to_owned(), field.to_value()?))).collect();
                let is_empty = left.is_empty();
                (sorted_object(left), is_empty)
            }
            Content::Items { items, .. } => {
                let left: Vec<Value> = items.iter().filter_map(Self::to_value).collect();
                let is_empty = left.is_empty();
                (left.into(), is_empty)
            }
        };
        let was_written_empty = self.node.after() == self.node.index + 1;
        (!is_empty || (was_written_empty && !self.holds_meanings())).then_some(value)
    }

    /// Whether a name in it is a map's key, and no field's.
    pub(super) fn has_entry(&self, name: &str) -> bool {
        self.checked.and_then(Checked::object).is_some_and(|object| object.field(name).is_none())
    }

    pub(super) fn is_accounted_for(&self) -> bool {
        matches!(self.content(), Content::AccountedFor)
    }

    /// Whether it can hold a power or the like, so that it says nothing by being there and empty.
    fn holds_meanings(&self) -> bool {
        let part = self.checked.map(Checked::found);
        part.is_some_and(|part| part.has_meanings && matches!(part.kind, Kind::Object(_) | Kind::List(_)))
    }
}
