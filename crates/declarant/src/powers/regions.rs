//! Which powers each restriction of a document applies to.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use serde_json::json;

use super::site::Site;
use super::{Declared, Power, Restriction};
use crate::shape::meanings::RestrictionDeclaration;
use crate::shape::model::Part;

/// A restriction, before it is known where the powers are.
pub(super) struct Unplaced {
    family: Arc<str>,
    restriction: Restriction,
    pointer: String,
    /// The nearest value around it whose type can hold its family.
    region: String,
    is_conditional: bool,
}

impl Unplaced {
    pub(super) fn new(site: &Site<'_>, declaration: &RestrictionDeclaration, restriction: Restriction) -> Self {
        let family = &declaration.family;
        let declares = |part: &Part| part.meanings.powers.iter().any(|power| power.family == *family);
        let holds_family = |around: &&Site<'_>| {
            around.value.is_some_and(|value| value.found().families.contains(family)) || around.parts().any(declares)
        };
        Self {
            family: Arc::clone(family),
            restriction,
            pointer: site.pointer(),
            region: site.upward().skip(1).find(holds_family).map(Site::pointer).unwrap_or_default(),
            is_conditional: declaration.when.is_some(),
        }
    }

    /// A copy for a second region. It differs from the first, so that neither stands in for the other.
    fn also(&self, applies: &str) -> Restriction {
        Restriction { details: Some(json!({ applies: self.restriction.details })), ..self.restriction.clone() }
    }
}

/// A family, and the JSON Pointer of a region.
type FamilyRegion = (Arc<str>, String);

/// A document's restrictions, by the family and the part of the document that each applies to.
#[derive(Clone, Default)]
pub(super) struct Restrictions {
    within: HashMap<Arc<str>, HashMap<String, Vec<Restriction>>>,
    /// Thousands of powers under one deny list share one copy of it. By each family's innermost region.
    shared: HashMap<Vec<FamilyRegion>, Arc<[Restriction]>>,
}

impl Restrictions {
    pub(super) fn place(unplaced: Vec<Unplaced>, requested: &[Power]) -> Self {
        let mut placed = Self::default();
        if unplaced.is_empty() {
            return placed;
        }
        let on: HashSet<(&str, &str)> = requested.iter().map(|power| (&*power.family, power.pointer())).collect();
        let at_or_below: HashSet<(&str, &str)> =
            on.iter().flat_map(|&(family, pointer)| outward(pointer).map(move |around| (family, around))).collect();
        for one in &unplaced {
            let regions = placed.within.entry(Arc::clone(&one.family)).or_default();
            let mut add = |region: &str, restriction| regions.entry(region.to_owned()).or_default().push(restriction);
            let has_power = |pointer: &&str| at_or_below.contains(&(&*one.family, *pointer));
            if on.contains(&(&*one.family, &*one.pointer)) {
                add(&one.pointer, one.restriction.clone());
                continue;
            }
            add(&one.region, one.restriction.clone());
            if has_power(&&*one.pointer) {
                add(&one.pointer, one.also("inside"));
            } else if one.is_conditional && !has_power(&&*one.region) {
                // An entry that grants or denies by a condition denies what the entries beside it grant.
                outward(&one.region).find(has_power).into_iter().for_each(|around| add(around, one.also("outside")));
            }
        }
        placed
    }

    /// A power also answers for the restrictions on what it implies, which has no entry of its own.
    pub(super) fn attach(&mut self, declared: &Declared, power: &mut Power) {
        if self.within.is_empty() {
            return;
        }
        let implied = power.implies.iter().map(|key| declared.bare_power(key).family);
        let mut families: Vec<Arc<str>> = implied.chain([Arc::clone(&power.family)]).collect();
        families.sort_unstable();
        families.dedup();
        for entry in &mut power.entries {
            let around = |family: &Arc<str>| {
                let regions = self.within.get(family);
                outward(&entry.pointer).filter_map(move |pointer| regions?.get_key_value(pointer))
            };
            let innermost: Vec<_> = families
                .iter()
                .filter_map(|family| Some((Arc::clone(family), around(family).next()?.0.clone())))
                .collect();
            if innermost.is_empty() {
                continue;
            }
            let shared = self.shared.entry(innermost).or_insert_with(|| {
                let mut all: Vec<Restriction> =
                    families.iter().flat_map(around).flat_map(|(_, listed)| listed.iter().cloned()).collect();
                all.sort_by(|a, b| a.key.cmp(&b.key));
                all.dedup();
                all.into()
            });
            entry.restrictions = if entry.restrictions.is_empty() {
                Arc::clone(shared)
            } else {
                shared.iter().chain(entry.restrictions.iter()).cloned().collect()
            };
        }
    }
}

/// A JSON Pointer, then each one around it.
fn outward(pointer: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(pointer), |pointer| Some(pointer.rsplit_once('/')?.0))
}
