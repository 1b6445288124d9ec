//! A value as a rule sees it during the check: with defaults, and without what a host would not get.

use std::cell::Cell;

use serde_json::Value;

use super::{DROPPED, FREE_KEY};
use crate::document::Node;
use crate::shape::Shape;
use crate::shape::condition::{Condition, Operand};
use crate::shape::model::{Kind, Object};
use crate::shape::rules::{Selector, SelectorStep};
use crate::shape::template::{Path, Start};

const BYTES_PER_STEP: usize = 8;

/// A value, with the way down to it from the one that the rule stands on.
#[derive(Clone, Copy)]
pub(super) struct Seen<'a> {
    shape: &'a Shape,
    /// The marks of its document, from its view's offset on.
    marks: &'a [u32],
    pub(super) node: Node<'a>,
    /// Whether it stands in the document, and not in a default.
    is_written: bool,
    around: Option<&'a Seen<'a>>,
    /// Each of many subjects may look at the same large value, so looking is paid for.
    steps_left: &'a Cell<usize>,
}

impl<'a> Seen<'a> {
    pub(super) fn new(shape: &'a Shape, marks: &'a [u32], node: Node<'a>, steps_left: &'a Cell<usize>) -> Self {
        Self { shape, marks, node, is_written: true, around: None, steps_left }
    }

    /// Visits each value that a selector leads to.
    pub(super) fn each(&self, selector: &Selector, visit: &mut dyn FnMut(&Seen<'_>)) {
        if let Some(start) = self.start_of(selector) {
            start.descend(&selector.steps, visit);
        }
    }

    /// The token of the last value on a selector that stands in the document.
    pub(super) fn last_written(&self, selector: &Selector) -> u32 {
        let start = self.start_of(selector).unwrap_or(self);
        let mut last = start.outward().find(|seen| seen.is_written).unwrap_or(start).node.index;
        for length in 1..=selector.steps.len() {
            start.descend(&selector.steps[..length], &mut |seen| {
                if seen.is_written {
                    last = seen.node.index;
                }
            });
        }
        last
    }

    pub(super) fn meets(&self, condition: &Condition) -> bool {
        condition.holds(&|path| self.find(path))
    }

    fn find(&self, path: &Path) -> Option<Self> {
        let start = match path.start {
            Start::Value => *self,
            Start::Object(levels_out) => *self.object_out(levels_out)?,
            Start::Key => self.key()?,
            _ => return None,
        };
        path.fields.iter().try_fold(start, |seen, name| seen.field(name))
    }

    fn start_of(&self, selector: &Selector) -> Option<&Self> {
        if selector.levels_out == 0 { Some(self) } else { self.object_out(selector.levels_out) }
    }

    fn descend(&self, steps: &[SelectorStep], visit: &mut dyn FnMut(&Seen<'_>)) {
        let Some((step, rest)) = steps.split_first() else { return visit(self) };
        let enter = |inner: Seen<'a>| Seen { around: Some(self), ..inner }.descend(rest, visit);
        match step {
            SelectorStep::Field(name) => self.field(name).into_iter().for_each(enter),
            SelectorStep::Key => self.key().into_iter().for_each(enter),
            SelectorStep::Every => self.items().chain(self.map_values()).for_each(enter),
        }
    }

    fn outward(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |seen| seen.around)
    }

    fn object_out(&self, levels_out: usize) -> Option<&Self> {
        self.outward().filter(|seen| seen.object().is_some_and(|object| !object.is_map())).nth(levels_out)
    }

    fn object(&self) -> Option<&'a Object> {
        match &self.shape.parts.get(self.mark(self.node) as usize)?.kind {
            Kind::Object(object) if self.node.is_object() => Some(object),
            _ => None,
        }
    }

    fn field(self, name: &str) -> Option<Self> {
        let object = self.object().filter(|_| self.pay(self.node.members().len()))?;
        if object.is_map() {
            let (_, node) = self.node.members().find(|(key, _)| key.text() == name && self.mark(*key) == FREE_KEY)?;
            return Some(Self { node, ..self });
        }
        let position = object.position(name.as_bytes())?;
        if let Some((_, node)) = self.node.members().find(|(key, _)| self.mark(*key) as usize == position) {
            return Some(Self { node, ..self });
        }
        let default = self.shape.defaults.get(object.fields[position].part.index())?.as_deref()?;
        Some(Self { marks: &default.marks, node: default.document.root(), is_written: false, ..self })
    }

    fn items(self) -> impl Iterator<Item = Self> {
        let is_paid = self.pay(self.node.items().len());
        self.node
            .items()
            .take_while(move |_| is_paid)
            .filter(move |item| self.mark(*item) != DROPPED)
            .map(move |node| Self { node, ..self })
    }

    fn map_values(self) -> impl Iterator<Item = Self> {
        let is_paid = self.pay(self.node.members().len());
        let entries =
            self.node.members().take_while(move |_| is_paid).filter(move |(key, _)| self.mark(*key) == FREE_KEY);
        entries.map(move |(_, node)| Self { node, ..self })
    }

    /// The key of the nearest map entry, or else that of the rule's own value.
    fn key(&self) -> Option<Self> {
        self.outward().find_map(|seen| {
            let node = seen.node.key()?;
            (seen.around.is_none() || seen.mark(node) == FREE_KEY).then_some(Self { node, ..*seen })
        })
    }

    /// Says whether there were enough steps left. If not, the whole check fails.
    fn pay(&self, steps: usize) -> bool {
        self.steps_left.set(self.steps_left.get().saturating_sub(steps));
        self.steps_left.get() > 0
    }

    fn mark(&self, node: Node<'_>) -> u32 {
        self.marks.get(node.index as usize).copied().unwrap_or(DROPPED)
    }
}

impl Operand for Option<Seen<'_>> {
    /// A field with a default always has a value, so a rule can only mean to ask whether it was written.
    fn exists(&self) -> bool {
        self.is_some_and(|seen| seen.is_written)
    }

    fn is_present(&self) -> bool {
        self.map(|seen| seen.node).is_present()
    }

    fn text(&self) -> Option<&str> {
        self.and_then(|seen| seen.node.as_str().filter(|text| seen.pay(text.len() / BYTES_PER_STEP)))
    }

    fn value(&self) -> Value {
        let paid = self.filter(|seen| seen.pay(seen.node.span().len() / BYTES_PER_STEP));
        paid.map_or(Value::Null, |seen| seen.node.to_value())
    }

    fn has_item(&self, test: &dyn Fn(&dyn Operand) -> bool) -> bool {
        self.is_some_and(|list| list.items().any(|item| test(&Some(item))))
    }
}
