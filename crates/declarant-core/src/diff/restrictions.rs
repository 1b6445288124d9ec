//! Restrictions that an update loses.
//!
//! Thousands of powers may share one list of restrictions, so each pair of lists is compared once.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::{HashMap, HashMapExt, HashSet, HashSetExt};
use serde_json::Value;

use super::Lifted;
use crate::powers::selective::{Bearing, MetValues, ScopedRestrictions, bearing, met_values};
use crate::powers::{Declared, Detail, Entry, Power, Restriction, RestrictionList, RestrictionValues};
use crate::sort::Order;

/// How many restrictions may be looked at again and again, before each counts as lost.
const STEPS: usize = 2_000_000;
/// What each restriction of the old version adds to that.
const STEPS_FOR_EACH: usize = 16;
/// What comparing one restriction with one power by a scope costs.
const STEPS_FOR_A_SCOPE: usize = 8;

/// A list's address, which stands for it while it is alive.
type ListId = *const RestrictionList;

/// A key, details, and the values behind the key if they were recorded.
type Identities = HashSet<(Arc<str>, Option<Arc<Value>>, Option<Vec<Value>>)>;

/// A restriction's values and details, the id of the values that it meets, and the new lists around those.
type Meeting = (*const RestrictionValues, Option<*const Value>, usize, Vec<ListId>);

pub(super) struct Losses<'a> {
    declared: &'a Declared,
    steps_left: usize,
    /// The old lists that have added their steps.
    credited: HashSet<ListId>,
    /// What an old list, or what was left of one, has beyond a new list.
    remainders: HashMap<(ListId, ListId), Arc<RestrictionList>>,
    new_lists: HashMap<ListId, (Identities, ScopedRestrictions)>,
    /// The remainders that were reported whole, and whether for an optional power.
    reported: HashSet<(ListId, bool)>,
    lifted: BTreeMap<Arc<str>, Lifted>,
    met_ids: HashMap<MetValues, usize>,
    /// Whether the restriction is lost. Many powers differ only in holes that it does not meet.
    verdicts: HashMap<Meeting, bool>,
}

impl<'a> Losses<'a> {
    pub(super) fn new(declared: &'a Declared) -> Self {
        Self {
            declared,
            steps_left: STEPS,
            credited: HashSet::new(),
            remainders: HashMap::new(),
            new_lists: HashMap::new(),
            reported: HashSet::new(),
            lifted: BTreeMap::new(),
            met_ids: HashMap::new(),
            verdicts: HashMap::new(),
        }
    }

    /// Whether every restriction of `old` still holds for `new`, which is an entry of `power`.
    pub(super) fn none_between(&mut self, old: &Entry, new: &Entry, power: &Power) -> bool {
        self.missing(&old.restrictions, &new.restrictions)
            .iter()
            .all(|list| list.has_selective && list.iter().all(|one| !self.is_lost_for(one, new, power)))
    }

    /// Notes what a power lost under an unchanged key, and says whether it lost any.
    pub(super) fn record(&mut self, old: &Power, new: &Power) -> bool {
        if old.entries.iter().all(|entry| entry.restrictions.is_empty()) {
            return false;
        }
        let twins = Twins::new(old);
        let mut lost_any = false;
        for entry in &new.entries {
            if twins.likeliest(entry).is_some_and(|twin| self.none_between(twin, entry, new)) {
                continue;
            }
            // An entry that was there as it is needs one old twin that allowed as much. Any other
            // may stem from any old entry, and must keep the restrictions of all.
            let mut first_twin = None;
            let mut is_kept = false;
            for twin in twins.with_details_of(entry) {
                if !self.spend(1) {
                    break;
                }
                if implies_as_much(twin, entry, new) {
                    first_twin.get_or_insert(twin);
                    is_kept = self.none_between(twin, entry, new);
                    if is_kept {
                        break;
                    }
                }
            }
            if is_kept {
                continue;
            }
            for source in first_twin.map_or(&old.entries[..], std::slice::from_ref) {
                if !self.spend(1) {
                    return self.note_all(old, new);
                }
                lost_any |= self.note(source, entry, new);
            }
        }
        lost_any
    }

    /// Notes the lost restrictions among those that count with no power beside them.
    pub(super) fn record_standing(&mut self, old: &[Arc<RestrictionList>], new: &[Arc<RestrictionList>]) {
        for restriction in self.missing(old, new).iter().flat_map(|list| list.iter()) {
            let lifted = Lifted { restriction: restriction.clone(), power: String::new(), on_required_power: true };
            if self.lifted.get(&restriction.key).is_none_or(|known| !known.on_required_power) {
                self.lifted.insert(Arc::clone(&restriction.key), lifted);
            }
        }
    }

    /// Notes that a pattern with a leading `!` is gone, and no longer takes anything away from this power.
    pub(super) fn record_exclusion(&mut self, exclusion: &Power, power: &Power) {
        self.lift(&Restriction::new(exclusion.key(), "leaves something out of the other patterns"), power);
    }

    pub(super) fn into_lifted(self) -> Vec<Lifted> {
        self.lifted.into_values().collect()
    }

    fn note(&mut self, old: &Entry, new: &Entry, power: &Power) -> bool {
        let mut lost_any = false;
        for list in self.missing(&old.restrictions, &new.restrictions) {
            if !list.has_selective || self.steps_left == 0 {
                self.lift_whole(&list, power);
                lost_any = true;
                continue;
            }
            for restriction in list.iter() {
                if self.is_lost_for(restriction, new, power) {
                    self.lift(restriction, power);
                    lost_any = true;
                }
            }
        }
        lost_any
    }

    /// With no steps left nothing is proved, so the power counts as having lost all that it had.
    fn note_all(&mut self, old: &Power, new: &Power) -> bool {
        for list in old.entries.iter().flat_map(|entry| &entry.restrictions) {
            self.lift_whole(list, new);
        }
        true
    }

    fn lift_whole(&mut self, list: &Arc<RestrictionList>, power: &Power) {
        if self.reported.insert((Arc::as_ptr(list), power.optional)) {
            for restriction in list.iter() {
                self.lift(restriction, power);
            }
        }
    }

    fn lift(&mut self, restriction: &Restriction, power: &Power) {
        if self.lifted.get(&restriction.key).is_none_or(|known| !known.on_required_power) {
            let on_required_power = !power.optional;
            let lifted = Lifted { restriction: restriction.clone(), power: power.key().to_owned(), on_required_power };
            self.lifted.insert(Arc::clone(&restriction.key), lifted);
        }
    }

    /// Whether a missing restriction matters to a power.
    fn is_lost_for(&mut self, missing: &Restriction, new: &Entry, power: &Power) -> bool {
        if !missing.is_selective() || !self.spend(STEPS_FOR_A_SCOPE) {
            return true;
        }
        let Some(own) = &missing.values else { return true };
        let Some(met) = met_values(own, power) else { return true };
        let next_id = self.met_ids.len();
        let met_id = *self.met_ids.entry(met.clone()).or_insert(next_id);
        let lists = new.restrictions.iter().map(Arc::as_ptr).collect();
        let meeting: Meeting = (Arc::as_ptr(own), missing.details.as_ref().map(Arc::as_ptr), met_id, lists);
        if let Some(&is_lost) = self.verdicts.get(&meeting) {
            return is_lost;
        }
        let is_lost = match bearing(self.declared, own, &met) {
            Bearing::None => false,
            Bearing::Within(values) => {
                !new.restrictions.iter().any(|list| self.index(list).1.contain(missing, &values))
            }
        };
        self.verdicts.insert(meeting, is_lost);
        is_lost
    }

    /// What each old list has that the new ones lack, where that is anything.
    fn missing(&mut self, old: &[Arc<RestrictionList>], new: &[Arc<RestrictionList>]) -> Vec<Arc<RestrictionList>> {
        // The largest lists are the most shared, so taking them away first leaves the most to reuse.
        let mut largest_first: Vec<&Arc<RestrictionList>> = new.iter().collect();
        largest_first.order_by_key(|list| Reverse(list.len()));
        let mut missing = Vec::new();
        for list in old {
            if self.credited.insert(Arc::as_ptr(list)) {
                self.steps_left += STEPS_FOR_EACH * list.len();
            }
            let left = largest_first.iter().fold(Arc::clone(list), |left, kept| self.without(left, kept));
            if !left.is_empty() {
                missing.push(left);
            }
        }
        missing
    }

    fn without(&mut self, old: Arc<RestrictionList>, new: &Arc<RestrictionList>) -> Arc<RestrictionList> {
        let pair = (Arc::as_ptr(&old), Arc::as_ptr(new));
        if let Some(known) = self.remainders.get(&pair) {
            return Arc::clone(known);
        }
        // Work in proportion to the new list is linear over all. Only more than that needs a limit.
        if old.is_empty() || (old.len() > new.len() && !self.spend(old.len())) {
            return old;
        }
        let (identities, scoped) = self.index(new);
        let is_kept = |one: &Restriction| {
            identities.contains(&(Arc::clone(&one.key), one.details.clone(), by_hole(one)))
                || one.values.as_ref().is_some_and(|values| scoped.contain(one, &values.by_hole))
        };
        let left: Vec<Restriction> = old.iter().filter(|one| !is_kept(one)).cloned().collect();
        let left = if left.len() == old.len() { old } else { RestrictionList::new(left) };
        self.remainders.insert(pair, Arc::clone(&left));
        left
    }

    fn index(&mut self, list: &Arc<RestrictionList>) -> &(Identities, ScopedRestrictions) {
        self.new_lists.entry(Arc::as_ptr(list)).or_insert_with(|| {
            let mut identities = Identities::new();
            for one in list.iter() {
                identities.insert((Arc::clone(&one.key), one.details.clone(), by_hole(one)));
                // It may have been approved before its declaration had a scope.
                identities.insert((Arc::clone(&one.key), one.details.clone(), None));
            }
            (identities, ScopedRestrictions::new(self.declared, list))
        })
    }

    fn spend(&mut self, steps: usize) -> bool {
        let can_pay = self.steps_left >= steps;
        self.steps_left = self.steps_left.saturating_sub(steps);
        can_pay
    }
}

fn by_hole(restriction: &Restriction) -> Option<Vec<Value>> {
    restriction.values.as_ref().map(|values| values.by_hole.clone())
}

type Details<'a> = &'a [Arc<Detail>];

/// The old entries of one power, by what a new entry may have in common with them.
struct Twins<'a> {
    by_details: HashMap<Details<'a>, Vec<&'a Entry>>,
    /// By details, the checksum of the restrictions, and what it implies.
    by_everything: HashMap<(Details<'a>, u64, Option<&'a [String]>), &'a Entry>,
}

impl<'a> Twins<'a> {
    fn new(old: &'a Power) -> Self {
        let mut twins = Self { by_details: HashMap::new(), by_everything: HashMap::new() };
        for entry in &old.entries {
            twins.by_details.entry(&entry.details).or_default().push(entry);
            twins.by_everything.insert((&entry.details, checksum(entry), entry.implies.as_deref()), entry);
        }
        twins
    }

    /// The old entry that is most likely the very same, found without a search.
    fn likeliest(&self, new: &'a Entry) -> Option<&'a Entry> {
        let find = |implies| self.by_everything.get(&(&new.details[..], checksum(new), implies)).copied();
        find(new.implies.as_deref()).or_else(|| find(None))
    }

    fn with_details_of(&self, new: &'a Entry) -> impl Iterator<Item = &'a Entry> {
        self.by_details.get(&new.details[..]).into_iter().flatten().copied()
    }
}

fn checksum(entry: &Entry) -> u64 {
    entry.restrictions.iter().map(|list| list.checksum).fold(0, u64::wrapping_add)
}

/// Entries that share a key may imply different keys, each under its own restrictions.
fn implies_as_much(old: &Entry, new: &Entry, power: &Power) -> bool {
    let wanted = new.implies.as_deref().unwrap_or(&power.implies);
    old.implies.as_ref().is_none_or(|implied| wanted.iter().all(|key| implied.binary_search(key).is_ok()))
}
