//! A part of either version, and how it is cut into forms.

use std::collections::HashSet;

use declarant::internal::{Applicator, Kind, Limit, Overlap, Part, PartId};
use declarant::{Mode, Shape};
use serde_json::Value;

use crate::form::{Form, Proviso};
use crate::rules;

/// A part, with the Shape that it is of.
#[derive(Clone, Copy)]
pub(crate) struct At<'a> {
    pub(crate) shape: &'a Shape,
    pub(crate) id: PartId,
}

/// What tells a part from those of every Shape.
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

    /// In the order that the checker tries them.
    pub(crate) fn forms(self) -> Vec<Form<'a>> {
        let whole = Form {
            at: self,
            declared: self,
            value: None,
            tags: Vec::new(),
            chain: vec![self.part()],
            provisos: Vec::new(),
        };
        let (mut pending, mut forms, mut seen) = (vec![whole], Vec::new(), HashSet::new());
        while let Some(mut form) = pending.pop() {
            if !seen.insert(form.identity()) {
                continue;
            }
            let (at, part) = (form.at, form.at.part());
            let is_exclusive = part.overlap == Overlap::Forbidden;
            if has_demands(part) && !is_exclusive {
                form.provisos.push(Proviso { at, only_member: None });
            }
            let member = |id| {
                let mut member = Form { at: self.to(id), ..form.clone() };
                member.chain.push(&self.shape[id]);
                member
            };
            match &part.kind {
                Kind::Enum(values) => {
                    for (value, id) in values {
                        let mut member = Form { value: Some(value), ..member(*id) };
                        // An older spelling has the meanings of the current one.
                        if let Some(alias) = &self.shape[*id].alias
                            && let Some((_, current)) = values.iter().find(|(other, _)| *other == *alias.of)
                        {
                            member.at = self.to(*current);
                            member.chain.push(&self.shape[*current]);
                        }
                        let proviso = Proviso { at: member.at, only_member: None };
                        member.provisos.extend(has_demands(member.at.part()).then_some(proviso));
                        forms.push(member);
                    }
                }
                Kind::Union(members) => {
                    for (position, &id) in members.iter().enumerate().rev() {
                        let mut member = member(id);
                        member.provisos.extend(is_exclusive.then_some(Proviso { at, only_member: Some(position) }));
                        pending.push(member);
                    }
                }
                Kind::Tagged(tagged) => {
                    for (name, id) in tagged.members.iter().rev() {
                        let mut member = member(*id);
                        member.tags.push((&tagged.tag, name));
                        pending.push(member);
                    }
                }
                _ => forms.push(form),
            }
        }
        forms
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

fn has_demands(part: &Part) -> bool {
    !part.also.is_empty() || rules::binding(part).next().is_some()
}

pub(crate) fn code_rule(part: &Part) -> Option<&str> {
    part.constraints.iter().find_map(|constraint| match &constraint.limit {
        Limit::Rule { name, .. } => Some(name.as_str()),
        _ => None,
    })
}
