//! When a value fits no member of a union: the errors of the member that its author most likely meant.

use std::cmp::Reverse;

use serde_json::Value;

use super::trial::Fit;
use super::wording::{expected, objects_with};
use super::{Checker, Fault, Unknown, has_type_of};
use crate::document::Node;
use crate::shape::Shape;
use crate::shape::model::{Kind, Limit, Object, PartId};
use crate::text::closest;

/// How far an object is from a member. The fields weigh in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Distance {
    /// Whether a field that the member fixes to one value has another.
    contradicts: bool,
    known_keys: Reverse<usize>,
    misspelt_keys: Reverse<usize>,
    faults: usize,
}

impl<'doc> Checker<'_, 'doc> {
    pub(super) fn report_nearest(&mut self, node: Node<'doc>, union: PartId) -> Result<(), Unknown> {
        let errors_before = self.faults.invalid;
        let mut candidates = Vec::new();
        self.add_candidates(node, union, &mut candidates);
        let nearest = if node.is_object() {
            self.nearest_object(node, &candidates)
        } else if node.is_list() {
            candidates.iter().copied().min_by_key(|&member| self.misfit_items(node, member))
        } else {
            self.nearest_scalar(node, &candidates)
        };
        if let Some(member) = nearest {
            self.value(node, member)?;
        }
        // Whatever was or was not said above, the value must not pass.
        if self.faults.invalid == errors_before {
            let shape = self.shape;
            self.report(Fault::Invalid, "no-matching-shape", node, || format!("expected {}", expected(shape, union)));
        }
        Ok(())
    }

    /// The members of the right type, with plain unions among them written out.
    fn add_candidates(&self, node: Node<'doc>, union: PartId, candidates: &mut Vec<PartId>) {
        let shape = self.shape;
        for member in shape[union].members().filter(|&member| has_type_of(shape, node, member)) {
            match &shape[member].kind {
                Kind::Union(_) if shape[member].also.is_empty() => self.add_candidates(node, member, candidates),
                _ => candidates.push(member),
            }
        }
    }

    fn nearest_scalar(&mut self, node: Node<'doc>, candidates: &[PartId]) -> Option<PartId> {
        let shape = self.shape;
        let (enums, others): (Vec<PartId>, Vec<PartId>) =
            candidates.iter().partition(|&&member| matches!(shape[member].kind, Kind::Enum(_)));
        let words = enums.iter().flat_map(|&member| values_of(shape, member)).filter_map(Value::as_str);
        let is_listed = words.clone().any(|word| node.as_str() == Some(word));
        if !is_listed && (others.is_empty() || closest(node.text(), words).is_some()) {
            self.report_not_among(node, &enums, Fault::Invalid);
            return None;
        }
        let has_advice = |&member: &PartId| {
            shape[member].constraints.iter().any(|constraint| matches!(constraint.limit, Limit::Pattern(_, Some(_))))
        };
        others.iter().copied().find(has_advice).or(others.first().or(enums.first()).copied())
    }

    fn misfit_items(&mut self, list: Node<'doc>, member: PartId) -> usize {
        let part = &self.shape[member];
        let misfits = |&(position, item): &(usize, Node<'doc>)| {
            part.item(position).is_none_or(|part| self.fit(item, part) < Fit::Lenient)
        };
        list.items().enumerate().filter(misfits).count()
    }

    fn nearest_object(&mut self, node: Node<'doc>, candidates: &[PartId]) -> Option<PartId> {
        let measured: Vec<(Distance, PartId)> =
            candidates.iter().map(|&member| (self.distance(node, member), member)).collect();
        let least = measured.iter().map(|(distance, _)| *distance).min()?;
        let nearest: Vec<PartId> =
            measured.iter().filter(|(distance, _)| *distance == least).map(|(_, member)| *member).collect();
        if least.contradicts && self.report_unknown_tag(node, candidates) {
            return None;
        }
        if self.report_missing_alternatives(node, &nearest) {
            return None;
        }
        let is_unrelated = least.known_keys.0 + least.misspelt_keys.0 == 0;
        nearest.first().copied().filter(|_| !is_unrelated)
    }

    fn distance(&mut self, node: Node<'doc>, member: PartId) -> Distance {
        let shape = self.shape;
        let Some(object) = object_of(shape, node, member) else {
            let known_keys = node.entries().filter(|(key, _)| has_field(shape, member, key)).count();
            return Distance {
                contradicts: false,
                known_keys: Reverse(known_keys),
                misspelt_keys: Reverse(0),
                faults: 1,
            };
        };
        let absent: Vec<_> = object.fields.iter().filter(|field| node.get(&field.name).is_none()).collect();
        let (mut known_keys, mut misspelt_keys) = (0, 0);
        let mut faults = absent.iter().filter(|field| field.required).count();
        self.steps += node.members().len() * absent.len();
        for (key, value) in node.entries().take_while(|_| !self.is_exhausted()).collect::<Vec<_>>() {
            let by_pattern = || object.free_part(key).filter(|&part| object.is_map() && shape[part].kind != Kind::Any);
            match object.field(key).map(|field| field.part).or_else(by_pattern) {
                Some(part) => {
                    let fits = self.fit(value, part) >= Fit::Lenient;
                    known_keys += usize::from(fits || !object.is_map());
                    faults += usize::from(!fits);
                }
                None => {
                    misspelt_keys += usize::from(closest(key, absent.iter().map(|field| field.name.as_str())).is_some())
                }
            }
        }
        let contradicts = self.contradiction(node, member).is_some();
        Distance { contradicts, known_keys: Reverse(known_keys), misspelt_keys: Reverse(misspelt_keys), faults }
    }

    /// A written value where the member has a constant, with that constant's part.
    fn contradiction(&mut self, node: Node<'doc>, member: PartId) -> Option<(Node<'doc>, PartId)> {
        let shape = self.shape;
        let mut constants =
            object_of(shape, node, member)?.fields.iter().filter(|field| values_of(shape, field.part).len() == 1);
        constants.find_map(|field| {
            let value = node.get(&field.name)?;
            (self.fit(value, field.part) == Fit::No).then_some((value, field.part))
        })
    }

    /// If the members have different constants for one field, lists them all.
    fn report_unknown_tag(&mut self, node: Node<'doc>, candidates: &[PartId]) -> bool {
        let (values, parts): (Vec<Node<'doc>>, Vec<PartId>) =
            candidates.iter().filter_map(|&member| self.contradiction(node, member)).unzip();
        let is_tag =
            values.iter().all(|value| value.index == values[0].index) && parts.iter().any(|&part| part != parts[0]);
        if is_tag {
            self.report_not_among(values[0], &parts, Fault::Invalid);
        }
        is_tag
    }

    /// If the nearest members each lack another field, naming the first alone would mislead.
    fn report_missing_alternatives(&mut self, node: Node<'doc>, nearest: &[PartId]) -> bool {
        let shape = self.shape;
        let objects: Option<Vec<&Object>> = nearest.iter().map(|&member| object_of(shape, node, member)).collect();
        let Some(objects) = objects else { return false };
        let missing = |object: &Object| -> Vec<String> {
            let absent = object.fields.iter().filter(|field| field.required && node.get(&field.name).is_none());
            absent.map(|field| field.name.clone()).collect()
        };
        let lacks: Vec<Vec<String>> = objects.iter().map(|object| missing(object)).collect();
        if lacks.iter().any(Vec::is_empty) || lacks.iter().all(|names| *names == lacks[0]) {
            return false;
        }
        self.report(Fault::Invalid, "no-matching-shape", node, || {
            format!("expected {}", objects_with(objects.iter().copied()))
        });
        // What all of them say of a field holds whichever was meant.
        for (key, value) in node.entries() {
            let part_in = |object: &&Object| object.field(key).map(|field| field.part);
            if let Some(part) = part_in(&objects[0])
                && objects.iter().all(|object| part_in(object) == Some(part))
            {
                self.entry(value, part);
            }
        }
        true
    }
}

/// The object that a value would be checked as, where the part leaves no choice.
fn object_of<'a>(shape: &'a Shape, node: Node<'_>, id: PartId) -> Option<&'a Object> {
    match &shape[id].kind {
        Kind::Object(object) => Some(object),
        Kind::Tagged(tagged) => {
            let tag = node.get(&tagged.tag)?.as_str()?;
            object_of(shape, node, tagged.members.iter().find(|(name, _)| name == tag)?.1)
        }
        Kind::Union(members) => {
            let mut candidates = members.iter().filter(|&&member| has_type_of(shape, node, member));
            let first = candidates.next()?;
            if candidates.next().is_some() { None } else { object_of(shape, node, *first) }
        }
        _ => None,
    }
}

fn values_of(shape: &Shape, id: PartId) -> impl ExactSizeIterator<Item = &Value> + Clone {
    let values = if let Kind::Enum(values) = &shape[id].kind { &values[..] } else { &[] };
    values.iter().map(|(value, _)| value)
}

pub(super) fn required_keys<'a>(shape: &'a Shape, node: Node<'_>, id: PartId) -> Vec<&'a str> {
    let fields = object_of(shape, node, id).into_iter().flat_map(|object| &object.fields);
    fields.filter(|field| field.required).map(|field| field.name.as_str()).collect()
}

pub(super) fn has_field(shape: &Shape, id: PartId, key: &str) -> bool {
    match &shape[id].kind {
        Kind::Object(object) => object.field(key).is_some(),
        _ => shape[id].members().any(|member| has_field(shape, member, key)),
    }
}
