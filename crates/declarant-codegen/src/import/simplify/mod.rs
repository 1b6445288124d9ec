//! Takes out of a Shape what no Rust type can say, and lists it.

mod branches;
mod enums;
mod patterns;

use std::collections::{HashMap, HashSet};

use declarant::formats::SchemaFiles;
use declarant::internal::{Applicator, Constraint, Kind, Limit, Origin, Part, PartId, Pattern, Size};
use declarant::text::quoted;
use declarant::{Node, Shape};
use serde_json::Value;

use super::Loss;
use super::leftovers::place_of;
use crate::types::DEEPEST_UNNAMED;

pub(super) fn run(shape: &mut Shape, files: &SchemaFiles) -> Vec<Loss> {
    let mut simplifier = Simplifier {
        shape,
        files,
        losses: Vec::new(),
        unions: HashMap::new(),
        made: HashMap::new(),
        extended: HashSet::new(),
    };
    // These check values against parts, so they come before any part changes.
    let overlapping = simplifier.overlapping_unions();
    simplifier.drop_refused_values();

    // A branch may give fields to an object that was simplified already, so this goes on until no part is new.
    let mut done = HashSet::new();
    loop {
        let count = done.len();
        let (mut pending, mut seen) = (vec![PartId::ROOT], HashSet::new());
        while let Some(id) = pending.pop() {
            if !seen.insert(id) {
                continue;
            }
            if done.insert(id) {
                simplifier.part(id, overlapping.contains(&id));
            }
            pending.extend(parts_of(&simplifier.shape[id]).into_iter().rev());
        }
        if done.len() == count {
            break;
        }
    }
    simplifier.cut_endless_containers();
    simplifier.losses
}

/// The parts that the root leads to, less those that only test a value.
pub(super) fn reachable(shape: &Shape) -> Vec<PartId> {
    let (mut found, mut seen, mut next) = (vec![PartId::ROOT], HashSet::from([PartId::ROOT]), 0);
    while let Some(&id) = found.get(next) {
        found.extend(parts_of(&shape[id]).into_iter().filter(|part| seen.insert(*part)));
        next += 1;
    }
    found
}

fn parts_of(part: &Part) -> Vec<PartId> {
    let mut parts = part.children();
    if let Kind::Object(object) = &part.kind {
        parts.extend(object.keys);
    }
    parts
}

struct Simplifier<'a> {
    shape: &'a mut Shape,
    files: &'a SchemaFiles,
    losses: Vec<Loss>,
    /// Each use of a definition is a part, and they are one type only while they share the parts made here.
    unions: HashMap<Vec<PartId>, PartId>,
    made: HashMap<(Origin, String), PartId>,
    /// Each part with the branches that have given it their fields.
    extended: HashSet<(PartId, Vec<PartId>)>,
}

impl<'a> Simplifier<'a> {
    fn part(&mut self, id: PartId, has_overlap: bool) {
        if has_overlap {
            self.lose(id, &["oneOf"], "these members may overlap, and the first that fits is taken");
        }
        if self.shape[id].alias.is_some() {
            self.lose(
                id,
                &["x-alias-of"],
                "this older name is imported as a name of its own; make it a `#[serde(alias)]`",
            );
        }
        let applicators = std::mem::take(&mut self.shape[id].also);
        self.take_fields(id, &applicators);
        for applicator in &applicators {
            self.list(id, applicator);
        }
        self.limits(id);
        match self.shape[id].kind {
            Kind::List(others) if !self.shape[id].prefix.is_empty() => self.tuple(id, others),
            Kind::Object(_) => {
                self.patterns(id);
                self.requirements(id);
            }
            Kind::Enum(_) => self.split_off_null(id),
            Kind::Union(_) => self.join_enums(id),
            _ => {}
        }
    }

    fn list(&mut self, id: PartId, applicator: &Applicator) {
        let (subschema, keywords): (Option<PartId>, &[&str]) = match *applicator {
            Applicator::Not { test, .. } => (Some(test), &["not"]),
            Applicator::If { test, .. } => (Some(test), &["if"]),
            Applicator::Dependent { part, .. } => (Some(part), &["dependentSchemas", "dependencies"]),
            Applicator::Contains { part, .. } => (Some(part), &["contains"]),
            Applicator::All(_) => (None, &["oneOf", "anyOf", "not", "if", "enum", "const"]),
            Applicator::Unevaluated { .. } => {
                (None, &["unevaluatedProperties", "unevaluatedItems", "additionalProperties"])
            }
        };
        let written = subschema.filter(|&part| self.shape[part].sources.iter().any(|source| source.has_notes));
        let node = written.map_or_else(|| self.keyword(id, keywords), |part| self.files.node(self.shape[part].origin));
        let keyword = quoted(node.key().and_then(Node::as_str).unwrap_or(keywords[0]));
        let message = match applicator {
            Applicator::All(_) if matches!(self.shape[id].kind, Kind::Enum(_)) => {
                "of the keywords beside these values, a rule that is code is not checked".to_owned()
            }
            Applicator::Unevaluated { part, .. }
                if self.shape[*part].is_false() && matches!(self.shape[id].kind, Kind::Object(_)) =>
            {
                "the fields of every branch are allowed, whichever branch applies".to_owned()
            }
            Applicator::Dependent { key, .. } => format!("what {} brings with it is not checked", quoted(key)),
            _ => format!("{keyword} has no attribute, and is not checked"),
        };
        let has_fields = applicator.beside().any(|branch| !self.fields_of(&[branch]).is_empty());
        let is_merged = has_fields && matches!(applicator, Applicator::If { .. } | Applicator::All(_));
        let merged = if is_merged {
            "; a field that only its branches declare is optional, and always has their type"
        } else {
            ""
        };
        self.losses.push(Loss::of_rule(place_of(node), message + merged));
    }

    fn limits(&mut self, id: PartId) {
        let is_outdated = |constraint: &Constraint| matches!(&constraint.limit, Limit::Pattern(pattern, _) if Pattern::new(pattern.source()).is_err());
        if self.shape[id].constraints.iter().any(is_outdated) {
            self.shape[id].constraints.retain(|constraint| !is_outdated(constraint));
            self.lose(id, &["pattern"], "this pattern is not valid with the `u` flag, and is not checked");
        }
    }

    fn tuple(&mut self, id: PartId, others: PartId) {
        let mut items = std::mem::take(&mut self.shape[id].prefix);
        items.push(others);
        if let Some(most) = items.iter().position(|&item| self.shape[item].is_false()) {
            items.truncate(most);
            let limit = Limit::AtMost(Size::Items, most);
            self.shape[id].constraints.push(Constraint { limit, authoring_only: false });
        }
        self.shape[id].kind = Kind::List(self.union_of(&items).unwrap_or(others));
        self.lose(id, &["prefixItems", "items"], "a manifest has no tuples, so each item may be any of these");
    }

    fn requirements(&mut self, id: PartId) {
        let Kind::Object(object) = &self.shape[id].kind else { return };
        let is_known = |name: &str| object.rest.part().is_some() || object.field(name).is_some();
        let unmet = object.requirements.iter().find(|one| is_known(&one.trigger) && !is_known(&one.needs));
        if let Some(unmet) = unmet {
            let message = format!("{} is not a field, so the requirement of it is not checked", quoted(&unmet.needs));
            self.lose(id, &["dependentRequired", "dependencies", "if"], message);
        }
    }

    /// Lists or maps need a struct or an enum between them, to give a type a name.
    fn cut_endless_containers(&mut self) {
        for id in reachable(self.shape) {
            let inner = |id: &PartId| match &self.shape[*id].kind {
                Kind::List(items) => Some(*items),
                Kind::Object(object) if object.is_map() => object.rest.part(),
                _ => self.shape[*id].besides_null(self.shape),
            };
            if let Some(endless) = std::iter::successors(Some(id), inner).nth(DEEPEST_UNNAMED) {
                self.lose(
                    endless,
                    &[],
                    "lists or maps contain themselves with no object between, so any value passes here",
                );
                let origin = self.shape[endless].origin;
                self.shape[endless] = Part::default();
                self.shape[endless].origin = origin;
            }
        }
    }

    /// A part for the values of any of these, or `None` if there are none.
    fn union_of(&mut self, parts: &[PartId]) -> Option<PartId> {
        let mut seen = HashSet::new();
        let possible = parts.iter().copied().filter(|&part| !self.shape[part].is_false());
        let members: Vec<PartId> = possible.filter(|&part| seen.insert(self.spelling(part))).collect();
        let has_meanings = |part: &PartId| self.shape[*part].meanings.says_something();
        match members[..] {
            [] => None,
            [only] => Some(only),
            _ if let Some(&any) = members.iter().find(|&&part| self.says_nothing(part))
                && !members.iter().any(has_meanings) =>
            {
                Some(any)
            }
            _ if let Some(&known) = self.unions.get(&members) => Some(known),
            [first, ..] => {
                let union = self.push(Kind::Union(members.clone()), self.shape[first].origin);
                self.shape[union].doc = self.shape[first].doc.clone();
                self.unions.insert(members, union);
                Some(union)
            }
        }
    }

    /// The schemas that a part was read from. A part that was made here is like no other.
    fn spelling(&self, id: PartId) -> Vec<Value> {
        let part = &self.shape[id];
        if part.sources.is_empty() {
            return vec![id.index().into()];
        }
        part.sources.iter().map(|source| self.files.node(source.origin).to_value()).collect()
    }

    /// Whether any value passes, and has no meaning.
    fn says_nothing(&self, id: PartId) -> bool {
        let part = &self.shape[id];
        part.kind == Kind::Any
            && part.also.is_empty()
            && part.rules.is_empty()
            && !part.meanings.says_something()
            && !part.meanings.cosmetic
    }

    /// A new part, or the one that was made for the same purpose from the same schema.
    fn shared_part(&mut self, like: PartId, purpose: String, fill: impl FnOnce(&mut Part)) -> PartId {
        let origin = self.shape[like].sources.last().map_or(self.shape[like].origin, |source| source.origin);
        if let Some(&known) = self.made.get(&(origin, purpose.clone())) {
            return known;
        }
        let id = self.push(Kind::Any, origin);
        fill(&mut self.shape[id]);
        self.made.insert((origin, purpose), id);
        id
    }

    fn push(&mut self, kind: Kind, origin: Origin) -> PartId {
        let id = self.shape.push(Part::default());
        (self.shape[id].kind, self.shape[id].origin) = (kind, origin);
        id
    }

    /// The value of the first of these keywords that a part's schemas have, or else its schema.
    fn keyword(&self, id: PartId, keywords: &[&str]) -> Node<'a> {
        let schemas = || self.shape[id].sources.iter().map(|source| self.files.node(source.origin));
        let found = keywords.iter().find_map(|keyword| schemas().find_map(|schema| schema.get(keyword)));
        found.unwrap_or_else(|| self.files.node(self.shape[id].origin))
    }

    fn lose(&mut self, id: PartId, keywords: &[&str], message: impl AsRef<str>) {
        self.losses.push(Loss::of_rule(place_of(self.keyword(id, keywords)), message));
    }
}
