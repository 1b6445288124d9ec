//! A part of either version.

use std::collections::HashSet;

use declarant::internal::{Applicator, Kind, Limit, Overlap, Part, PartId};
use declarant::{Mode, Shape};
use serde_json::Value;

use super::rules;

/// A part, with the Shape that it belongs to.
#[derive(Clone, Copy)]
pub(crate) struct At<'a> {
    pub(crate) shape: &'a Shape,
    pub(crate) id: PartId,
}

/// Identifies a part among those of both Shapes.
pub(crate) type Address = (*const Shape, PartId);

impl<'a> At<'a> {
    pub(crate) fn root(shape: &'a Shape) -> Self {
        Self { shape, id: PartId::ROOT }
    }

    /// Another part of the same Shape.
    pub(crate) fn to(self, id: PartId) -> Self {
        Self { id, ..self }
    }

    pub(crate) fn address(self) -> Address {
        (self.shape, self.id)
    }

    pub(crate) fn part(self) -> &'a Part {
        &self.shape[self.id]
    }

    pub(crate) fn admits(self, value: &Value) -> bool {
        self.shape.admits(self.id, value, Mode::Strict)
    }

    /// This part, and every part that it applies or tests with, however far down.
    pub(crate) fn reachable(self) -> impl Iterator<Item = &'a Part> {
        let (mut pending, mut seen) = (vec![self.id], HashSet::from([self.id]));
        std::iter::from_fn(move || {
            let part = &self.shape[pending.pop()?];
            let keys = if let Kind::Object(object) = &part.kind { object.keys } else { None };
            let next = part.children().into_iter().chain(part.also.iter().filter_map(Applicator::test)).chain(keys);
            pending.extend(next.filter(|id| seen.insert(*id)));
            Some(part)
        })
    }

    pub(crate) fn has_declared_rules(self) -> bool {
        self.reachable().any(|part| rules::binding(part).next().is_some())
    }

    /// Whether a value that it does not admit could still count as one of its own. A declared rule has no say in
    /// which member a value is, and under `not` or `oneOf` a rule in code that fails can make a value valid.
    pub(crate) fn may_refuse_wrongly(self) -> bool {
        let negates = |part: &Part| part.overlap == Overlap::Forbidden || !part.also.is_empty();
        self.has_declared_rules()
            || (self.reachable().any(negates) && self.reachable().any(|part| code_rule(part).is_some()))
    }
}

impl PartialEq for At<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.address() == other.address()
    }
}

pub(crate) fn code_rule(part: &Part) -> Option<&str> {
    part.constraints.iter().find_map(|constraint| match &constraint.limit {
        Limit::Rule { name, .. } => Some(name.as_str()),
        _ => None,
    })
}
