//! Restrictions that have a scope, or that narrow only the powers which they meet.

use std::sync::Arc;

use foldhash::{HashMap, HashMapExt};
use serde_json::Value;

use super::{Declared, Power, Restriction, RestrictionList, RestrictionValues};
use crate::scope::SetIndex;
use crate::shape::meanings::{ANY_SUBJECT, FormHole, RestrictionForm};

/// What restrictions must have in common to contain one another: their form, details and unscoped values.
#[derive(PartialEq, Eq, Hash)]
struct Kin {
    form: Arc<RestrictionForm>,
    details: Option<Arc<Value>>,
    unscoped: Vec<Value>,
}

/// The restrictions of one list, searchable by their scopes.
pub(crate) struct ScopedRestrictions {
    by_kin: HashMap<Kin, SetIndex>,
}

impl ScopedRestrictions {
    pub(crate) fn new(declared: &Declared, list: &RestrictionList) -> Self {
        let mut members = HashMap::<Kin, Vec<(usize, Vec<Value>)>>::new();
        for (id, restriction) in list.iter().enumerate() {
            if let Some(values) = &restriction.values {
                let (kin, scoped) = split(restriction, values, &values.by_hole);
                members.entry(kin).or_default().push((id, scoped));
            }
        }
        let indexed = members.into_iter().filter_map(|(kin, members)| {
            let texts = kin.form.holes.iter().filter_map(|hole| hole.scope.as_deref());
            let scopes: Vec<_> = texts.map(|text| declared.built_in_scope(text)).collect::<Option<_>>()?;
            (!scopes.is_empty()).then(|| (kin, SetIndex::new(scopes, members)))
        });
        Self { by_kin: indexed.collect() }
    }

    /// Whether they deny, together, all that a restriction would with these values in its holes.
    pub(crate) fn contain(&self, restriction: &Restriction, by_hole: &[Value]) -> bool {
        let Some(values) = &restriction.values else { return false };
        let (kin, scoped) = split(restriction, values, by_hole);
        let Some(index) = self.by_kin.get(&kin) else { return false };
        !index.containing(&scoped).is_empty() || index.covering(&scoped).is_some()
    }
}

fn split(restriction: &Restriction, values: &RestrictionValues, by_hole: &[Value]) -> (Kin, Vec<Value>) {
    let (mut scoped, mut unscoped) = (Vec::new(), Vec::new());
    for (hole, value) in values.form.holes.iter().zip(by_hole) {
        if hole.scope.is_some() {
            scoped.push(value.clone());
        } else {
            unscoped.push(value.clone());
        }
    }
    (Kin { form: values.form.clone(), details: restriction.details.clone(), unscoped }, scoped)
}

/// How a restriction bears on one power.
pub(crate) enum Bearing {
    /// They share no request.
    None,
    /// It may narrow the power, and only within these values: its own, with the power's in the holes that meet.
    Within(Vec<Value>),
}

/// Whether a restriction may narrow a power of its family.
pub(super) fn may_narrow(declared: &Declared, restriction: &Restriction, power: &Power) -> bool {
    let met = restriction.values.as_deref().and_then(|values| Some((values, met_values(values, power)?)));
    met.is_none_or(|(values, met)| !matches!(bearing(declared, values, &met), Bearing::None))
}

/// For each hole of a restriction, the power's value that it meets.
pub(crate) type MetValues = Vec<Option<Value>>;

/// `None` if nothing is known but that the restriction may narrow the power.
pub(crate) fn met_values(values: &RestrictionValues, power: &Power) -> Option<MetValues> {
    // What a power implies has values of its own, which the restriction may meet.
    let is_comparable = values.form.family == power.family && power.implies.is_empty() && !power.has_mixed_values();
    is_comparable.then(|| values.form.holes.iter().map(|hole| met_value(hole, power).cloned()).collect())
}

pub(crate) fn bearing(declared: &Declared, values: &RestrictionValues, met: &[Option<Value>]) -> Bearing {
    let holes = || values.form.holes.iter().zip(&values.by_hole).zip(met);
    // Equality is cheap to test, and rules out the most.
    if holes().any(|((hole, own), met)| hole.scope.is_none() && met.as_ref().is_some_and(|theirs| theirs != own)) {
        return Bearing::None;
    }
    let mut within = Vec::new();
    for ((hole, own), met) in holes() {
        let scope = hole.scope.as_deref().and_then(|text| declared.built_in_scope(text));
        match scope.zip(met.as_ref()) {
            Some((scope, theirs)) => {
                let index = SetIndex::new(vec![scope], vec![(0, vec![own.clone()])]);
                if index.overlapping(std::slice::from_ref(theirs)).is_some_and(|found| found.is_empty()) {
                    return Bearing::None;
                }
                within.push(theirs.clone());
            }
            None => within.push(own.clone()),
        }
    }
    Bearing::Within(within)
}

fn met_value<'a>(hole: &FormHole, power: &'a Power) -> Option<&'a Value> {
    hole.meets.iter().find_map(|name| {
        let name = match &power.subjects[..] {
            [subject] if name == ANY_SUBJECT && power.scope == hole.scope => subject.as_str(),
            _ => name,
        };
        // A power's value that its scope reads as many requests cannot be compared for equality.
        let is_readable =
            hole.scope.is_some() || power.scope.is_none() || power.subjects.iter().all(|subject| subject != name);
        power.key_values.iter().find(|(known, _)| is_readable && known == name).map(|(_, value)| value)
    })
}
