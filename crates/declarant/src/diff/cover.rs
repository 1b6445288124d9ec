//! Whether what was granted already allows a power with a new key.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::restrictions::Losses;
use crate::powers::{Declared, Entry, Power, Powers};
use crate::scope::Index;

/// Why the old version may do something.
#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    Always,
    ImpliedBy(&'a Power),
    Approved,
}

/// The powers that nobody asked for by their own key.
pub(super) fn unwritten_grants<'a>(
    declared: &Declared,
    approved: impl Iterator<Item = &'a Power>,
) -> Vec<(Power, Source<'a>)> {
    let always = declared.declarations().flat_map(|declaration| &declaration.always).map(|key| (key, Source::Always));
    let implied = approved.flat_map(|power| power.implies.iter().map(move |key| (key, Source::ImpliedBy(power))));
    let mut grants: Vec<_> = always.map(|(key, source)| (declared.bare_power(key), source)).collect();
    grants.extend(implied.map(|(key, source)| (declared.bare_power(key), source)));
    grants
}

type Qualifier = Vec<(String, Value)>;

/// Everything that the old version may do.
pub(super) struct Holdings<'a> {
    after: &'a Powers,
    grants: Vec<(&'a Power, Source<'a>)>,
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
        approved: impl Iterator<Item = &'a Power>,
        unwritten: &'a [(Power, Source<'a>)],
    ) -> Self {
        let grants: Vec<_> = unwritten
            .iter()
            .map(|(power, source)| (power, *source))
            .chain(approved.map(|power| (power, Source::Approved)))
            .collect();
        let approved_by_key = (unwritten.len()..grants.len()).map(|id| (grants[id].0.key(), id)).collect();
        let mut unwritten_by_key = HashMap::<_, Vec<_>>::new();
        for (id, (power, _)) in unwritten.iter().enumerate() {
            unwritten_by_key.entry(power.key()).or_default().push(id);
        }
        let mut by_family = HashMap::<_, HashMap<_, Vec<_>>>::new();
        for (id, (power, _)) in grants.iter().enumerate() {
            by_family.entry(&*power.family).or_default().entry(qualifier(power)).or_default().push(id);
        }
        Self {
            after,
            grants,
            approved_by_key,
            unwritten_by_key,
            by_family,
            groups: Vec::new(),
            known_groups: HashMap::new(),
            replaced: HashSet::new(),
        }
    }

    /// The key to name as covering `wanted`.
    pub(super) fn cover(&mut self, wanted: &Power, losses: &mut Losses) -> Option<String> {
        if !wanted.implies.iter().all(|key| self.holds(key, wanted, losses)) {
            return None;
        }
        let mut is_like_overlapping = None;
        for id in self.containing(wanted) {
            let (grant, source) = self.grants[id];
            let coverer = match source {
                // What nobody wrote has no place in a first-match list to take.
                Source::Always | Source::ImpliedBy(_) if wanted.pinned || wanted.first_match => None,
                _ if !*is_like_overlapping.get_or_insert_with(|| self.is_like_overlapping(wanted, losses)) => None,
                Source::Always => wanted.entries.iter().all(|entry| entry.details.is_empty()).then_some(grant),
                Source::ImpliedBy(implier) => {
                    every_pair(implier, wanted, |old, new| stays_within(old, new) && losses.none_between(old, new))
                        .then_some(implier)
                }
                Source::Approved => (is_like(grant, wanted, losses) && self.takes_place(wanted, id)).then_some(grant),
            };
            if let Some(coverer) = coverer {
                return Some(coverer.key().to_owned());
            }
        }
        None
    }

    /// Whether a key that `implier` brings adds nothing. It does not if what holds it has limits that
    /// `implier` lacks.
    pub(super) fn holds(&mut self, key: &str, implier: &Power, losses: &mut Losses) -> bool {
        self.containing(&self.after.declared.bare_power(key)).into_iter().any(|id| {
            let holder = match self.grants[id] {
                (_, Source::Always) => return true,
                (_, Source::ImpliedBy(holder)) | (holder, Source::Approved) => holder,
            };
            every_pair(holder, implier, |old, new| {
                (old.details.is_empty() || old.details == new.details) && losses.none_between(old, new)
            })
        })
    }

    pub(super) fn witness(&mut self, wanted: &Power) -> Option<Value> {
        let filter = self.after.declared.witness_filter;
        self.group(wanted)?
            .index
            .witness(wanted)
            .filter(|witness| filter.is_none_or(|is_real| is_real(wanted, witness)))
    }

    fn containing(&mut self, wanted: &Power) -> Vec<usize> {
        let mut ids = self.group(wanted).map(|group| group.index.containing(wanted)).unwrap_or_default();
        ids.extend(self.unwritten_by_key.get(wanted.key()).into_iter().flatten());
        ids.extend(self.approved_by_key.get(wanted.key()));
        ids.sort_unstable();
        ids.dedup();
        ids
    }

    /// Without a scope, no two keys overlap.
    fn is_like_overlapping(&mut self, wanted: &Power, losses: &mut Losses) -> bool {
        let Some(group) = self.group(wanted) else { return true };
        group.stands_for_all.is_some_and(|typical| is_like(typical, wanted, losses))
            || self
                .approved_overlapping(wanted)
                .is_some_and(|others| others.into_iter().all(|other| is_like(other, wanted, losses)))
    }

    /// Each first-match entry brings limits of its own, so it may only replace one, where it stood.
    fn takes_place(&mut self, wanted: &Power, id: usize) -> bool {
        let (coverer, _) = self.grants[id];
        if !wanted.first_match && !coverer.first_match {
            return true;
        }
        let ([old], [new], Some(overlapping)) =
            (&coverer.entries[..], &wanted.entries[..], self.approved_overlapping(wanted))
        else {
            return false;
        };
        // It may pass only an entry that is known to take none of its requests, or to treat them alike and be gone.
        let may_pass = |key: &String| {
            let is_comparable = |&id: &usize| {
                let (other, _) = self.grants[id];
                other.family == wanted.family && other.qualifier() == wanted.qualifier()
            };
            self.approved_by_key.get(key.as_str()).is_some_and(is_comparable)
                && (self.after.get(key).is_none() || overlapping.iter().all(|other| other.key() != key))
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
                .filter(|(_, source)| matches!(source, Source::Approved))
                .map(|(power, _)| power)
                .collect(),
        )
    }

    fn group(&mut self, wanted: &Power) -> Option<&Group<'a>> {
        let (declared, scope) = (&*self.after.declared, wanted.scope.as_deref()?);
        let is_custom = declared.scopes.contains_key(scope);
        let identity =
            (wanted.family.to_string(), scope.to_owned(), if is_custom { Vec::new() } else { qualifier(wanted) });
        let position = *self.known_groups.entry(identity).or_insert_with_key(|(family, _, qualifier)| {
            let family = self.by_family.get(family.as_str());
            let is_approved = |&id: &usize| matches!(self.grants[id].1, Source::Approved);
            let mut ids: Vec<usize> = if is_custom {
                family.into_iter().flat_map(HashMap::values).flatten().copied().filter(is_approved).collect()
            } else {
                family.and_then(|family| family.get(qualifier)).cloned().unwrap_or_default()
            };
            ids.sort_unstable();
            let mut approved = ids.iter().copied().filter(is_approved).map(|id| self.grants[id].0).peekable();
            let stands_for_all = approved.peek().copied().filter(|first| {
                let first = &first.entries[0];
                let mut entries = approved.flat_map(|power| &power.entries);
                entries.all(|entry| first.details == entry.details && same_restrictions(first, entry))
            });
            let members = ids.into_iter().map(|id| (id, self.grants[id].0)).collect();
            self.groups.push(Index::new(declared, scope, members).map(|index| Group { index, stands_for_all }));
            self.groups.len() - 1
        });
        self.groups[position].as_ref()
    }
}

fn qualifier(power: &Power) -> Qualifier {
    power.qualifier().into_iter().map(|(name, value)| (name.to_owned(), value.clone())).collect()
}

fn is_like(approved: &Power, wanted: &Power, losses: &mut Losses) -> bool {
    every_pair(approved, wanted, |old, new| old.details == new.details && losses.none_between(old, new))
}

/// An implied power may leave its own details out, but not bring others.
fn stays_within(implier: &Entry, implied: &Entry) -> bool {
    let ((old, old_beside), (new, new_beside)) = (implier.split_details(), implied.split_details());
    (new.is_none() || new == old) && new_beside == old_beside
}

fn same_restrictions(one: &Entry, other: &Entry) -> bool {
    std::sync::Arc::ptr_eq(&one.restrictions, &other.restrictions) || one.restrictions == other.restrictions
}

/// With a great many entries under both keys nothing is proved, and the owner is asked.
fn every_pair(old: &Power, new: &Power, mut holds: impl FnMut(&Entry, &Entry) -> bool) -> bool {
    const MOST_PAIRS: usize = 512;
    old.entries.len() * new.entries.len() <= MOST_PAIRS
        && old.entries.iter().all(|old| new.entries.iter().all(|new| holds(old, new)))
}
