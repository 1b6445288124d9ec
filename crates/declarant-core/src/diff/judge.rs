//! Sorting the powers of an update into added, changed and unchanged, against the old version or an approval.

use std::cell::{LazyCell, OnceCell};
use std::sync::Arc;

use foldhash::{HashMap, HashMapExt, HashSet, HashSetExt};

use super::changes::{ChangedEntries, Changes};
use super::cover::{self, Holdings};
use super::narrowing::Narrowing;
use super::restrictions::Losses;
use super::{Added, Changed, Diff, FieldChange, Policy, caps, effects, files};
use crate::powers::{Entry, FileHashes, LoneEffect, Power, Powers, RestrictionList};

/// With a great many changed entries under one key, none is proved to narrow.
const MOST_PAIRS: usize = 512;

/// What an update is judged against: the old version, or an entry of the lock.
#[derive(Clone, Copy, Default)]
pub(crate) struct Before<'a> {
    pub(crate) powers: &'a [Arc<Power>],
    pub(crate) standing: &'a [Arc<RestrictionList>],
    pub(crate) files: Option<&'a FileHashes>,
    pub(crate) lone_effects: &'a [LoneEffect],
    pub(crate) identity: Option<&'a str>,
    pub(crate) grants_optional: bool,
    /// The keys of the optional powers that the owner saw, and did not grant. Sorted.
    pub(crate) offered: &'a [String],
}

impl<'a> Before<'a> {
    fn grants(&self, power: &Power) -> bool {
        self.grants_optional || !power.optional
    }

    fn granted(self) -> impl Iterator<Item = &'a Power> {
        self.powers.iter().map(Arc::as_ref).filter(move |power| self.grants(power))
    }
}

pub(crate) fn judge(before: Before<'_>, after: &Powers) -> Diff {
    let old_powers: HashMap<&str, &Arc<Power>> = before.powers.iter().map(|power| (power.key(), power)).collect();
    let implied = LazyCell::new(|| cover::implied_grants(&after.declared, before.granted()));
    let narrowing = Narrowing::default();
    let mut judge = Judge {
        before,
        after,
        narrowing: &narrowing,
        holdings: LazyCell::new(Box::new(|| Holdings::new(after, &narrowing, before.granted(), &implied))),
        losses: Losses::new(&after.declared),
        changes: Changes::default(),
        known_effects: OnceCell::new(),
        shadowing: OnceCell::new(),
        diff: Diff { ignored: after.ignored().to_vec(), ..Diff::default() },
    };
    for power in &after.list {
        match old_powers.get(power.key()) {
            None if power.pinned => judge.added(&power.with_unknown_keys()),
            None => judge.added(power),
            Some(old) if old.pinned || power.pinned => judge.kept(&old.with_unknown_keys(), &power.with_unknown_keys()),
            Some(old) => judge.kept(old, power),
        }
    }
    if !after.is_partial() {
        judge.removed();
    }
    let Judge { mut diff, losses, .. } = judge;
    diff.lifted = losses.into_lifted();
    if !after.is_partial() {
        diff.lifted.extend(caps::lifted(before.powers, after));
    }
    diff.files = files::between(before.files, after.files.as_deref());
    diff.effects.extend(effects::gained_outside_powers(before.lone_effects, after));
    let identities = before.identity.zip(after.identity()).filter(|(old, new)| old != new);
    diff.identity_change = identities.map(|(old, new)| (old.to_owned(), new.to_owned()));
    diff
}

struct Judge<'a> {
    before: Before<'a>,
    after: &'a Powers,
    narrowing: &'a Narrowing,
    /// Most updates add nothing, and never need these.
    holdings: LazyCell<Holdings<'a>, Box<dyn FnOnce() -> Holdings<'a> + 'a>>,
    losses: Losses<'a>,
    changes: Changes,
    /// The names of the old version's effects.
    known_effects: OnceCell<HashSet<&'a String>>,
    /// What the entries of first-match lists stand behind.
    shadowing: OnceCell<Shadowing<'a>>,
    diff: Diff,
}

struct Shadowing<'a> {
    keys: HashSet<&'a str>,
    /// Whether some entry stands behind more than it can name.
    has_unnamed: bool,
}

impl Judge<'_> {
    fn added(&mut self, power: &Arc<Power>) {
        let covered_by = self.holdings.cover(power, &mut self.losses);
        let mut is_held = |key: &String| self.holdings.holds(key, power, &mut self.losses);
        let is_only_listed = !power.asks && power.implies.iter().all(&mut is_held);
        let asks = covered_by.is_none() && !is_only_listed;
        if !asks {
            let known = self.known_effects.get_or_init(|| {
                let lone = self.before.lone_effects.iter().map(|lone| &lone.effect.name);
                self.before.granted().flat_map(|power| &power.effects).chain(lone).collect()
            });
            self.diff.effects.extend(effects::gained_by(power, |name| known.contains(name)));
        }
        self.diff.added.push(Added {
            power: Arc::clone(power),
            covered_by,
            witness: if asks { self.holdings.witness(power) } else { None },
            is_only_listed,
            was_offered: self.before.offered.binary_search_by(|key| key.as_str().cmp(power.key())).is_ok(),
        });
    }

    fn kept(&mut self, old: &Power, power: &Arc<Power>) {
        let entries = ChangedEntries::between(old, power);
        let mut fields = self.changes.between(old, power, &entries);
        fields.retain(|field| {
            !(field.is_reordering() && self.after.unordered.contains(&(power.key().to_owned(), field.pointer.clone())))
        });
        let grown = self.changes_beyond_details(old, power);
        let has_grown = !grown.is_empty();
        fields.extend(grown);
        if self.losses.record(old, power) {
            self.diff.less_restricted.insert(power.key().to_owned());
        }

        let mut asks = false;
        if fields.is_empty() {
            self.diff.unchanged.push(Arc::clone(power));
        } else {
            let is_another_power = power.asks && (has_other_values(old, power) || is_switched_on(old, power));
            let is_pinned = old.pinned || power.pinned;
            // An operator who pins a power wants to hear of every change.
            let may_narrow = !has_grown && !is_another_power && (!is_pinned || power.is_pinned_by_format);
            let changed = Changed {
                power: Arc::clone(power),
                fields,
                is_narrowing: may_narrow && self.only_narrows(old, power, &entries),
                outgrows_approval: is_pinned || has_grown || is_another_power,
            };
            asks = changed.needs_approval(Policy::Changed);
            self.diff.changed.push(changed);
        }
        if !asks {
            self.diff.effects.extend(effects::gained_by(power, |name| old.effects.contains(name)));
        }
    }

    fn changes_beyond_details(&mut self, old: &Power, new: &Power) -> Vec<FieldChange> {
        let mut changes = Vec::new();
        if !self.before.grants(old) && !new.optional {
            changes.push(FieldChange::of_power(new, "(optional)", true, false));
        }
        if !old.asks && new.asks && self.holdings.cover(new, &mut self.losses).is_none() {
            changes.push(FieldChange::of_power(new, "(asks)", false, true));
        }
        let mut newly_implied = new.implies.iter().filter(|key| old.implies.binary_search(key).is_err());
        if newly_implied.any(|key| !self.holdings.holds(key, new, &mut self.losses)) {
            changes.push(FieldChange::of_power(new, "(implies)", old.implies.clone(), new.implies.clone()));
        }
        changes
    }

    /// Whether each changed entry lies within an old one of its own. To drop one of several entries also narrows.
    fn only_narrows(&self, old: &Power, new: &Power, ChangedEntries { gone, come }: &ChangedEntries) -> bool {
        if gone.len() * come.len() > MOST_PAIRS || (new.first_match && self.stands_before_another(new)) {
            return false;
        }
        let mut unused: Vec<&Entry> = gone.iter().map(|&at| &old.entries[at]).collect();
        come.iter().map(|&at| &new.entries[at]).all(|entry| {
            let contains_it =
                |wider: &&Entry| wider.behind == entry.behind && self.narrowing.is_within(wider, entry, |_| true);
            unused.iter().position(contains_it).map(|position| unused.remove(position)).is_some()
        })
    }

    /// The requests that such an entry gives up fall to the later one, which may guard them less.
    fn stands_before_another(&self, power: &Power) -> bool {
        let shadowing = self.shadowing.get_or_init(|| {
            let entries = self.after.iter().flat_map(|power| &power.entries);
            let keys: HashSet<&str> = entries.flat_map(|entry| &entry.behind).map(Arc::as_ref).collect();
            Shadowing { has_unnamed: keys.iter().any(|key| self.after.get(key).is_none()), keys }
        });
        shadowing.has_unnamed || shadowing.keys.contains(power.key())
    }

    fn removed(&mut self) {
        let (before, after) = (self.before, self.after);
        self.losses.record_standing(before.standing, &after.standing);
        self.diff.removed = before.powers.iter().filter(|power| after.get(power.key()).is_none()).cloned().collect();

        let mut lost_exclusions = HashMap::<&str, Vec<&Power>>::new();
        for power in self.diff.removed.iter().filter(|power| after.declared.excluded_by(power).is_some()) {
            lost_exclusions.entry(&power.family).or_default().push(power);
        }
        // Each is named once, and best with a power that holds the update back.
        let mut named = HashSet::new();
        for power in after.iter() {
            let Some(exclusions) = lost_exclusions.get(&*power.family) else { continue };
            self.diff.less_restricted.insert(power.key().to_owned());
            if named.insert((&power.family, power.optional)) {
                exclusions.iter().for_each(|exclusion| self.losses.record_exclusion(exclusion, power));
            }
        }
    }
}

/// Two values that a key does not tell apart are not the same power.
fn has_other_values(old: &Power, new: &Power) -> bool {
    let approved: HashSet<_> = old.entries.iter().map(|entry| old.unsaid_by_key(entry)).collect();
    new.entries.iter().any(|entry| !approved.contains(&new.unsaid_by_key(entry)))
}

/// An entry holds its power even while it is `false`, but the owner who saw that did not approve `true`.
fn is_switched_on(old: &Power, new: &Power) -> bool {
    let switched_on = |power: &Power| power.entries.iter().any(|entry| !entry.is_switched_off());
    new.is_held_by_presence && old.entries.iter().all(Entry::is_switched_off) && switched_on(new)
}
