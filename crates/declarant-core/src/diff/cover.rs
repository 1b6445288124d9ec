//! Whether what was granted already allows a power with a new key.

use std::sync::Arc;

use foldhash::{HashMap, HashMapExt, HashSet, HashSetExt};
use serde_json::Value;

use super::narrowing::Narrowing;
use super::restrictions::Losses;
use crate::powers::{Declared, Detail, DetailKind, Entry, Index, Power, Powers};

/// Why the old version may do something.
#[derive(Clone, Copy)]
pub(super) enum Grounds<'a> {
    Always,
    ImpliedBy(&'a Power),
    Approved,
}

/// The powers that approved ones imply, each with the one that implies it.
pub(super) fn implied_grants<'a>(
    declared: &Declared,
    approved: impl Iterator<Item = &'a Power>,
) -> Vec<(Power, &'a Power)> {
    approved.flat_map(|power| power.implies.iter().map(move |key| (declared.bare_power(key), power))).collect()
}

type Qualifier = Vec<(String, Value)>;

/// Everything that the old version may do.
pub(super) struct Holdings<'a> {
    after: &'a Powers,
    narrowing: &'a Narrowing,
    grants: Vec<(&'a Power, Grounds<'a>)>,
    approved_by_key: HashMap<&'a str, usize>,
    unwritten_by_key: HashMap<&'a str, Vec<usize>>,
    by_family: HashMap<&'a str, HashMap<Qualifier, Vec<usize>>>,
    groups: Vec<Option<Group<'a>>>,
    /// The position in `groups` for a family, a scope and a qualifier.
    known_groups: HashMap<(String, String, Qualifier), usize>,
    /// First-match entries whose place an added one has taken.
    replaced: HashSet<usize>,
}

/// The grants that one scope can compare.
struct Group<'a> {
    index: Index<'a>,
    /// One of the approved ones, if all of them have the same details and restrictions.
    stands_for_all: Option<&'a Power>,
}

impl<'a> Holdings<'a> {
    pub(super) fn new(
        after: &'a Powers,
        narrowing: &'a Narrowing,
        approved: impl Iterator<Item = &'a Power>,
        implied: &'a [(Power, &'a Power)],
    ) -> Self {
        let mut grants: Vec<_> = after.declared.always_granted().iter().map(|power| (power, Grounds::Always)).collect();
        grants.extend(implied.iter().map(|(power, implier)| (power, Grounds::ImpliedBy(implier))));
        let unwritten = grants.len();
        grants.extend(approved.map(|power| (power, Grounds::Approved)));

        let approved_by_key = (unwritten..grants.len()).map(|id| (grants[id].0.key(), id)).collect();
        let mut unwritten_by_key = HashMap::<_, Vec<_>>::with_capacity(unwritten);
        for (id, (power, _)) in grants[..unwritten].iter().enumerate() {
            unwritten_by_key.entry(power.key()).or_default().push(id);
        }
        let mut by_family = HashMap::<_, HashMap<_, Vec<_>>>::new();
        // One that is only listed and has no scope covers no other key, and would hide every witness.
        for (id, (power, _)) in grants.iter().enumerate().filter(|(_, (power, _))| power.asks || power.scope.is_some())
        {
            by_family.entry(&*power.family).or_default().entry(qualifier(&after.declared, power)).or_default().push(id);
        }
        Self {
            after,
            narrowing,
            grants,
            approved_by_key,
            unwritten_by_key,
            by_family,
            groups: Vec::new(),
            known_groups: HashMap::new(),
            replaced: HashSet::new(),
        }
    }

    /// The key to name as covering `wanted`. Of several that do so together, it is the first.
    pub(super) fn cover(&mut self, wanted: &Power, losses: &mut Losses<'_>) -> Option<String> {
        if wanted.has_mixed_values() || !wanted.implies.iter().all(|key| self.holds(key, wanted, losses)) {
            return None;
        }
        let mut is_like_overlapping = None;
        let mut coverer = |holdings: &mut Self, id: usize| {
            let is_like = *is_like_overlapping.get_or_insert_with(|| holdings.is_like_overlapping(wanted, losses));
            if is_like { holdings.coverer(wanted, id, losses) } else { None }
        };
        for id in self.containing(wanted) {
            if let Some(found) = coverer(self, id).filter(|_| self.takes_place(wanted, id)) {
                return Some(found.key().to_owned());
            }
        }
        if wanted.first_match {
            return None;
        }
        let together = self
            .covering(wanted, |holdings, id| !holdings.grants[id].0.first_match && coverer(holdings, id).is_some())?;
        coverer(self, *together.first()?).map(|found| found.key().to_owned())
    }

    /// The power to name if a grant may count towards `wanted`, reach aside.
    fn coverer(&self, wanted: &Power, id: usize, losses: &mut Losses<'_>) -> Option<&'a Power> {
        let (grant, grounds) = self.grants[id];
        match grounds {
            // What nobody wrote has no place in a first-match list to take.
            Grounds::Always | Grounds::ImpliedBy(_) if wanted.pinned || wanted.first_match => None,
            Grounds::Always => {
                let mut details = wanted.entries.iter().flat_map(|entry| wanted.details_beside_scope(entry));
                details.all(|detail| detail.kind == DetailKind::EntryAround).then_some(grant)
            }
            Grounds::ImpliedBy(implier) => {
                let stays =
                    |old: &Entry, new: &Entry| stays_within(old, new, wanted) && losses.none_between(old, new, wanted);
                every_pair(implier, wanted, stays).then_some(implier)
            }
            // The owner was never asked about a power that is only listed.
            Grounds::Approved if !grant.asks && wanted.asks => None,
            Grounds::Approved => is_like(self.narrowing, grant, wanted, losses).then_some(grant),
        }
    }

    /// Whether a key that `implier` brings adds nothing. It does not if what holds it has limits that
    /// `implier` lacks.
    pub(super) fn holds(&mut self, key: &str, implier: &Power, losses: &mut Losses<'_>) -> bool {
        let implied = self.after.declared.bare_power(key);
        let mut is_holder = |holdings: &mut Self, id: usize| {
            let (holder, is_implied) = match holdings.grants[id] {
                (_, Grounds::Always) => return true,
                (_, Grounds::ImpliedBy(holder)) => (holder, true),
                (holder, Grounds::Approved) => (holder, false),
            };
            let keeps_limits = |old: &Entry, new: &Entry| {
                let keeps_details = old.details.is_empty()
                    || old.details == new.details
                    || (is_implied && stays_within(old, new, implier));
                keeps_details && losses.none_between(old, new, implier)
            };
            (is_implied || holder.asks) && every_pair(holder, implier, keeps_limits)
        };
        !implied.asks
            || self.containing(&implied).into_iter().any(|id| is_holder(self, id))
            || self.covering(&implied, is_holder).is_some()
    }

    /// Some usable grants that contain `wanted` together.
    fn covering(&mut self, wanted: &Power, mut is_usable: impl FnMut(&mut Self, usize) -> bool) -> Option<Vec<usize>> {
        /// Each try leaves out the grants that the last one found and could not use.
        const MOST_TRIES: usize = 4;
        let mut unusable = HashSet::new();
        for _ in 0..MOST_TRIES {
            let found = self.group(wanted)?.index.covering(wanted, &|id| !unusable.contains(&id))?;
            let known = unusable.len();
            unusable.extend(found.iter().copied().filter(|&id| !is_usable(self, id)));
            if unusable.len() == known {
                return Some(found);
            }
        }
        None
    }

    pub(super) fn witness(&mut self, wanted: &Power) -> Option<Value> {
        // Of two levels, the key already names the one that is new.
        if wanted.subject_values().iter().all(Value::is_boolean) {
            return None;
        }
        let filter = self.after.declared.witness_filter;
        self.group(wanted)?
            .index
            .witness(wanted)
            .filter(|witness| filter.is_none_or(|is_real| is_real(wanted, witness)))
    }

    fn containing(&mut self, wanted: &Power) -> Vec<usize> {
        let mut ids = self.group(wanted).map(|group| group.index.containing(wanted)).unwrap_or_default();
        // An implied key says no more than its text does.
        if wanted.unsaid_by_key(&wanted.entries[0]).is_empty() {
            ids.extend(self.unwritten_by_key.get(wanted.key()).into_iter().flatten());
        }
        ids.extend(self.approved_by_key.get(wanted.key()));
        ids.sort_unstable();
        ids.dedup();
        ids
    }

    /// Without a scope, no two keys overlap.
    fn is_like_overlapping(&mut self, wanted: &Power, losses: &mut Losses<'_>) -> bool {
        let narrowing = self.narrowing;
        let Some(group) = self.group(wanted) else { return true };
        group.stands_for_all.is_some_and(|typical| is_like(narrowing, typical, wanted, losses))
            || self
                .approved_overlapping(wanted)
                .is_some_and(|others| others.into_iter().all(|other| is_like(narrowing, other, wanted, losses)))
    }

    /// Each first-match entry brings limits of its own, so it may only replace one, where it stood.
    fn takes_place(&mut self, wanted: &Power, id: usize) -> bool {
        let (declared, (coverer, _)) = (&self.after.declared, self.grants[id]);
        if !wanted.first_match && !coverer.first_match {
            return true;
        }
        let ([old], [new], Some(overlapping)) =
            (&coverer.entries[..], &wanted.entries[..], self.approved_overlapping(wanted))
        else {
            return false;
        };
        // It may pass only an entry that is known to take none of its requests, or to treat them alike and be gone.
        let may_pass = |key: &Arc<str>| {
            let is_comparable = |&id: &usize| {
                let (other, _) = self.grants[id];
                other.family == wanted.family && declared.qualifier(other) == declared.qualifier(wanted)
            };
            self.approved_by_key.get(&**key).is_some_and(is_comparable)
                && (self.after.get(key).is_none() || overlapping.iter().all(|other| other.key != *key))
        };
        !self.after.is_partial()
            && self.after.get(&coverer.key).is_none()
            && new.behind.iter().all(|key| old.behind.contains(key))
            && old.behind.iter().all(|key| new.behind.contains(key) || may_pass(key))
            && self.replaced.insert(id)
    }

    fn approved_overlapping(&mut self, wanted: &Power) -> Option<Vec<&'a Power>> {
        let ids = self.group(wanted)?.index.overlapping(wanted)?;
        Some(
            ids.into_iter()
                .map(|id| self.grants[id])
                .filter(|(_, grounds)| matches!(grounds, Grounds::Approved))
                .map(|(power, _)| power)
                .collect(),
        )
    }

    fn group(&mut self, wanted: &Power) -> Option<&Group<'a>> {
        let (declared, scope) = (&*self.after.declared, wanted.scope.as_deref()?);
        let is_custom = declared.own_scope(scope).is_some();
        let identity = (
            wanted.family.to_string(),
            scope.to_owned(),
            if is_custom { Vec::new() } else { qualifier(declared, wanted) },
        );
        let position = *self.known_groups.entry(identity).or_insert_with_key(|(family, _, qualifier)| {
            let family = self.by_family.get(family.as_str());
            let is_approved = |&id: &usize| matches!(self.grants[id].1, Grounds::Approved);
            let mut ids: Vec<usize> = if is_custom {
                family.into_iter().flat_map(HashMap::values).flatten().copied().filter(is_approved).collect()
            } else {
                family.and_then(|family| family.get(qualifier)).cloned().unwrap_or_default()
            };
            ids.sort_unstable();
            let mut approved = ids.iter().copied().filter(is_approved).map(|id| self.grants[id].0).peekable();
            let stands_for_all = approved.peek().copied().filter(|first| {
                let typical = &first.entries[0];
                approved.all(|power| {
                    power.entries.iter().all(|entry| {
                        same_details((first, typical), (power, entry)) && same_restrictions(typical, entry)
                    })
                })
            });
            let members = ids.into_iter().map(|id| (id, self.grants[id].0)).collect();
            self.groups.push(Index::new(declared, wanted, members).map(|index| Group { index, stands_for_all }));
            self.groups.len() - 1
        });
        self.groups[position].as_ref()
    }
}

fn qualifier(declared: &Declared, power: &Power) -> Qualifier {
    declared.qualifier(power).into_iter().map(|(name, value)| (name.to_owned(), value.clone())).collect()
}

/// Whether the wanted power has the details of the approved one or narrower ones, and all its restrictions.
fn is_like(narrowing: &Narrowing, approved: &Power, wanted: &Power, losses: &mut Losses<'_>) -> bool {
    let is_beside_scope = |detail: &Detail| !approved.is_subject(detail) && !wanted.is_subject(detail);
    every_pair(approved, wanted, |old, new| {
        let keeps_details =
            same_details((approved, old), (wanted, new)) || narrowing.is_within(old, new, is_beside_scope);
        keeps_details && losses.none_between(old, new, wanted)
    })
}

fn same_details(one: (&Power, &Entry), other: (&Power, &Entry)) -> bool {
    one.0.details_beside_scope(one.1).eq(other.0.details_beside_scope(other.1))
}

/// An implied power may leave its own details out, but not bring others.
fn stays_within(implier: &Entry, implied: &Entry, power: &Power) -> bool {
    let is_watched = |detail: &&Detail| !detail.name.is_empty() && !detail.is_context();
    let mut own = power.details_beside_scope(implied).filter(|detail| !is_watched(detail));
    own.all(|detail| implier.detail(&detail.name).is_some_and(|approved| **approved == *detail))
        && power.details_beside_scope(implied).filter(is_watched).eq(implier.listed_details().filter(is_watched))
}

/// Lists are shared within one version, so their addresses tell.
fn same_restrictions(one: &Entry, other: &Entry) -> bool {
    one.restrictions.iter().map(Arc::as_ptr).eq(other.restrictions.iter().map(Arc::as_ptr))
}

/// With a great many entries under both keys nothing is proved, and the owner is asked.
fn every_pair(old: &Power, new: &Power, mut holds: impl FnMut(&Entry, &Entry) -> bool) -> bool {
    const MOST_PAIRS: usize = 512;
    old.entries.len() * new.entries.len() <= MOST_PAIRS
        && old.entries.iter().all(|old| new.entries.iter().all(|new| holds(old, new)))
}
