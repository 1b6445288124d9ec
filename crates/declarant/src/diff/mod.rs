//! Judging an update. Where set arithmetic over keys would ask, this stays silent only when it is
//! proved that reach did not grow.

mod changes;
mod cover;
mod files;
mod json;
mod restrictions;
mod selective;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use serde_json::Value;

use crate::powers::{Entry, FileHashes, Ignored, Power, Powers, Restriction, RestrictionList};
use changes::Changes;
pub use changes::FieldChange;
use cover::Holdings;
pub use files::{FileChange, FileChangeKind};
use restrictions::Losses;

/// When the owner is asked again. A greater policy asks wherever a lesser one does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Policy {
    /// For an uncovered power, a change to a pinned one, or a lost restriction.
    Added,
    /// Also for a change to any power's details.
    #[default]
    Changed,
    /// Also for a new power that is optional or only listed.
    Any,
}

/// What an update asks for.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Diff {
    /// Keys that only the new version has.
    pub added: Vec<Added>,
    /// Keys that only the old version has.
    pub removed: Vec<Arc<Power>>,
    /// Keys in both, with other details.
    pub changed: Vec<Changed>,
    /// Keys in both, with the same details.
    pub unchanged: Vec<Arc<Power>>,
    /// Restrictions that were lost while their power stayed.
    pub lifted: Vec<Lifted>,
    /// Pinned files whose contents are not those that were approved. Each holds the update back.
    pub files: Vec<FileChange>,
    /// The new version's unknown keys and skipped entries. They ask nothing.
    pub ignored: Vec<Ignored>,
    /// Every power that lost a restriction.
    less_restricted: HashSet<String>,
}

/// A power with a new key.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Added {
    /// The power.
    pub power: Arc<Power>,
    /// The key that already allows all that it does.
    pub covered_by: Option<String>,
    /// A request that only the new version may make, where the scope can give one.
    pub witness: Option<Value>,
    /// It does not ask for itself, and what it implies is held.
    is_only_listed: bool,
}

/// A power whose key stayed and whose details did not.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Changed {
    /// The power as it is now.
    pub power: Arc<Power>,
    /// What differs.
    pub fields: Vec<FieldChange>,
    /// It is pinned, implies more, was optional, or has other values behind its key.
    outgrows_approval: bool,
}

/// A restriction that no longer holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Lifted {
    /// The restriction as it was.
    pub restriction: Restriction,
    /// The key of a power that it narrowed; empty for one that counts with no power beside it.
    pub power: String,
    on_required_power: bool,
}

impl Added {
    /// Whether this holds the update back.
    pub fn needs_approval(&self) -> bool {
        !self.is_within_approval() && !self.power.optional
    }

    fn is_within_approval(&self) -> bool {
        self.covered_by.is_some() || self.is_only_listed
    }
}

impl Changed {
    /// Whether this holds the update back.
    pub fn needs_approval(&self, policy: Policy) -> bool {
        self.voids_approval(policy) && !self.power.optional
    }

    fn voids_approval(&self, policy: Policy) -> bool {
        self.outgrows_approval || policy >= Policy::Changed
    }
}

impl Lifted {
    /// Whether this holds the update back.
    pub fn needs_approval(&self) -> bool {
        self.on_required_power
    }
}

impl Diff {
    /// Whether the owner must be asked before the update runs.
    pub fn needs_approval(&self, policy: Policy) -> bool {
        self.added.iter().any(Added::needs_approval)
            || self.changed.iter().any(|changed| changed.needs_approval(policy))
            || self.lifted.iter().any(Lifted::needs_approval)
            || !self.files.is_empty()
    }

    /// The new version's powers that stay within the old ones.
    pub(crate) fn within_approval(&self, policy: Policy) -> HashSet<&str> {
        // Other code, or a restriction on more than this manifest, concerns every power.
        if !self.files.is_empty() || self.lifted.iter().any(|lifted| lifted.power.is_empty()) {
            return HashSet::new();
        }
        let covered = self.added.iter().filter(|added| added.is_within_approval()).map(|added| &added.power);
        let covered = covered.filter(|power| !power.optional);
        let changed =
            self.changed.iter().filter(|changed| !changed.voids_approval(policy)).map(|changed| &changed.power);
        self.unchanged
            .iter()
            .chain(covered)
            .chain(changed)
            .map(|power| power.key())
            .filter(|key| !self.less_restricted.contains(*key))
            .collect()
    }
}

/// Compares two versions of a manifest; with no `before`, a first install. The old version's
/// required powers count as approved, and its optional ones do not.
pub fn diff(before: Option<&Powers>, after: &Powers) -> Diff {
    let before = before.map(|before| Before {
        powers: &before.list,
        standing: &before.standing,
        files: before.files.as_deref(),
        grants_optional: false,
    });
    judge(before.unwrap_or_default(), after)
}

/// What an update is judged against: the old version, or an entry of the lock.
#[derive(Clone, Copy, Default)]
pub(crate) struct Before<'a> {
    pub(crate) powers: &'a [Arc<Power>],
    pub(crate) standing: &'a [Arc<RestrictionList>],
    pub(crate) files: Option<&'a FileHashes>,
    pub(crate) grants_optional: bool,
}

impl Before<'_> {
    fn grants(&self, power: &Power) -> bool {
        self.grants_optional || !power.optional
    }
}

pub(crate) fn judge(before: Before<'_>, after: &Powers) -> Diff {
    let old_powers: HashMap<&str, &Power> = before.powers.iter().map(|power| (power.key(), &**power)).collect();
    let granted = || before.powers.iter().map(Arc::as_ref).filter(|power| before.grants(power));
    let unwritten = cover::unwritten_grants(&after.declared, granted());
    let mut holdings = Holdings::new(after, granted(), &unwritten);
    let mut losses = Losses::new(&after.declared);
    let mut changes = Changes::default();
    let mut diff = Diff { ignored: after.ignored().to_vec(), ..Diff::default() };

    for power in &after.list {
        let Some(old) = old_powers.get(power.key()) else {
            diff.added.push(judge_added(power, &mut holdings, &mut losses));
            continue;
        };
        let mut fields = changes.between(old, power);
        fields.retain(|field| {
            !(field.is_reordering() && after.unordered.contains(&(power.key().to_owned(), field.pointer.clone())))
        });
        let details_changed = fields.len();
        if !before.grants(old) && !power.optional {
            fields.push(FieldChange::of_power(power, "(optional)", true, false));
        }
        if !old.asks && power.asks && holdings.cover(power, &mut losses).is_none() {
            fields.push(FieldChange::of_power(power, "(asks)", false, true));
        }
        let is_as_in_version_1 = old.is_from_version_1 && details_changed == 0;
        if newly_implied(old, power, is_as_in_version_1).any(|key| !holdings.holds(key, power, &mut losses)) {
            fields.push(FieldChange::of_power(power, "(implies)", old.implies.clone(), power.implies.clone()));
        }
        if losses.record(old, power) {
            diff.less_restricted.insert(power.key().to_owned());
        }
        if fields.is_empty() {
            diff.unchanged.push(power.clone());
        } else {
            let is_another_power = power.asks && (has_other_values(old, power) || is_switched_on(old, power));
            let outgrows_approval = old.pinned || power.pinned || fields.len() > details_changed || is_another_power;
            diff.changed.push(Changed { power: power.clone(), fields, outgrows_approval });
        }
    }
    if !after.is_partial() {
        losses.record_standing(before.standing, &after.standing);
        diff.removed = before.powers.iter().filter(|power| after.get(power.key()).is_none()).cloned().collect();
    }
    diff.lifted = losses.into_lifted();
    diff.files = files::between(before.files, after.files.as_deref());
    diff
}

fn judge_added(power: &Arc<Power>, holdings: &mut Holdings<'_>, losses: &mut Losses<'_>) -> Added {
    let covered_by = holdings.cover(power, losses);
    let is_only_listed = !power.asks && power.implies.iter().all(|key| holdings.holds(key, power, losses));
    let witness = if covered_by.is_none() && !is_only_listed { holdings.witness(power) } else { None };
    Added { power: Arc::clone(power), covered_by, witness, is_only_listed }
}

fn newly_implied<'a>(old: &'a Power, new: &'a Power, is_as_in_version_1: bool) -> impl Iterator<Item = &'a String> {
    let was_implied = |key: &String| old.implies.binary_search(key).is_ok();
    let is_only_respelt =
        is_as_in_version_1 && !new.implies_in_version_1.is_empty() && new.implies_in_version_1.iter().all(was_implied);
    new.implies.iter().filter(move |key| !is_only_respelt && !was_implied(key))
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
