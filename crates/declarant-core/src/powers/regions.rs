//! Which powers each restriction of a document applies to.

use std::sync::Arc;

use foldhash::{HashMap, HashMapExt, HashSet};
use serde_json::json;

use super::selective::may_narrow;
use super::site::Site;
use super::{Declared, Power, Restriction, RestrictionList};
use crate::shape::meanings::{Reach, RestrictionDeclaration};
use crate::shape::model::Part;
use crate::sort::Order;

/// A restriction, before it is known where the powers are.
pub(super) struct Unplaced {
    family: Arc<str>,
    restriction: Restriction,
    pointer: String,
    /// The nearest value around it whose type can hold its family.
    region: String,
    is_conditional: bool,
    reach: Reach,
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
            reach: declaration.reach,
        }
    }

    /// A copy for a second region. It differs from the first, so that neither stands in for the other.
    fn also(&self, applies: &str) -> Restriction {
        let details = json!({ applies: self.restriction.details.as_deref() });
        Restriction { details: Some(Arc::new(details)), ..self.restriction.clone() }
    }
}

/// A document's restrictions, by the family and the part of the document that each applies to.
#[derive(Clone, Default)]
pub(super) struct Regions {
    /// By family, then by the region's JSON Pointer. Every power in a region shares its one list.
    lists: HashMap<Arc<str>, HashMap<String, Arc<RestrictionList>>>,
}

impl Regions {
    pub(super) fn place(unplaced: &[Unplaced], requested: &[Power]) -> Self {
        if unplaced.is_empty() {
            return Self::default();
        }
        let mut placed = HashMap::<_, HashMap<String, Vec<Restriction>>>::new();
        let on: HashSet<(&str, &str)> = requested.iter().map(|power| (&*power.family, power.pointer())).collect();
        let at_or_below: HashSet<(&str, &str)> =
            on.iter().flat_map(|&(family, pointer)| outward(pointer).map(move |around| (family, around))).collect();
        for one in unplaced {
            let regions = placed.entry(Arc::clone(&one.family)).or_default();
            let mut add = |region: &str, restriction| regions.entry(region.to_owned()).or_default().push(restriction);
            let has_power = |pointer: &&str| at_or_below.contains(&(&*one.family, *pointer));
            if one.reach != Reach::Nearest {
                add("", one.restriction.clone());
                continue;
            }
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
        let share = |regions: HashMap<String, Vec<Restriction>>| {
            regions.into_iter().map(|(region, restrictions)| (region, RestrictionList::new(restrictions))).collect()
        };
        Self { lists: placed.into_iter().map(|(family, regions)| (family, share(regions))).collect() }
    }

    /// A power also answers for the restrictions on what it implies, which has no entry of its own.
    pub(super) fn attach(&self, declared: &Declared, power: &mut Power) {
        if self.lists.is_empty() {
            return;
        }
        let implied = power.implies.iter().map(|key| declared.bare_power(key).family);
        let mut families: Vec<Arc<str>> = implied.chain([Arc::clone(&power.family)]).collect();
        families.order();
        families.dedup();
        for entry in &mut power.entries {
            for regions in families.iter().filter_map(|family| self.lists.get(family)) {
                entry.restrictions.extend(outward(&entry.pointer).filter_map(|region| regions.get(region)).cloned());
            }
        }
    }
}

/// The restrictions that count with no power beside them: on other manifests, or on what is granted without asking.
pub(super) fn standing(declared: &Declared, unplaced: &[Unplaced]) -> Option<Arc<RestrictionList>> {
    if unplaced.is_empty() {
        return None;
    }
    let unasked = declared.always_granted();
    let narrows_unasked = |one: &Unplaced| {
        let is_at_top = one.reach == Reach::File || one.region.is_empty();
        is_at_top
            && unasked.iter().any(|power| power.family == one.family && may_narrow(declared, &one.restriction, power))
    };
    let standing = unplaced.iter().filter(|one| one.reach == Reach::Always || narrows_unasked(one));
    let restrictions: Vec<Restriction> = standing.map(|one| one.restriction.clone()).collect();
    (!restrictions.is_empty()).then(|| RestrictionList::new(restrictions))
}

/// A JSON Pointer, then each one around it.
pub(crate) fn outward(pointer: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(pointer), |pointer| Some(&pointer[..pointer.bytes().rposition(|byte| byte == b'/')?]))
}
