//! Judging an update. Where set arithmetic over keys would ask, this stays silent only when it is
//! proved that reach did not grow.

mod changes;
mod cover;
mod json;
mod restrictions;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use serde_json::Value;

use crate::powers::{Power, Powers, Restriction};
pub use changes::FieldChange;
use cover::Holdings;
use restrictions::Losses;

/// When the owner is asked again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Policy {
    /// For an uncovered power, a change to a pinned one, or a lost restriction.
    #[default]
    Added,
    /// Also for a change to any power's details.
    Changed,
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
    /// Every power that lost one.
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
}

/// A power whose key stayed and whose details did not.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Changed {
    /// The power as it is now.
    pub power: Arc<Power>,
    /// What differs.
    pub fields: Vec<FieldChange>,
    /// It is pinned, implies more, or was optional.
    outgrows_approval: bool,
}

/// A restriction that no longer holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Lifted {
    /// The restriction as it was.
    pub restriction: Restriction,
    /// The key of a power that it narrowed.
    pub power: String,
    on_required_power: bool,
}

impl Added {
    /// Whether this holds the update back.
    pub fn needs_approval(&self) -> bool {
        self.covered_by.is_none() && !self.power.optional
    }
}

impl Changed {
    /// Whether this holds the update back.
    pub fn needs_approval(&self, policy: Policy) -> bool {
        self.voids_approval(policy) && !self.power.optional
    }

    fn voids_approval(&self, policy: Policy) -> bool {
        self.outgrows_approval || policy == Policy::Changed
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
    }

    /// The new version's powers that stay within the old ones.
    pub(crate) fn within_approval(&self, policy: Policy) -> HashSet<&str> {
        let covered = self.added.iter().filter(|added| added.covered_by.is_some()).map(|added| &added.power);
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
    judge(before.map_or(&[], |before| &before.list), |power| !power.optional, after)
}

pub(crate) fn judge(before: &[Arc<Power>], is_granted: fn(&Power) -> bool, after: &Powers) -> Diff {
    let old_powers: HashMap<&str, &Power> = before.iter().map(|power| (power.key(), &**power)).collect();
    let granted = || before.iter().map(Arc::as_ref).filter(|power| is_granted(power));
    let unwritten = cover::unwritten_grants(&after.declared, granted());
    let mut holdings = Holdings::new(after, granted(), &unwritten);
    let mut losses = Losses::default();
    let mut diff = Diff::default();

    for power in &after.list {
        let Some(old) = old_powers.get(power.key()) else {
            let covered_by = holdings.cover(power, &mut losses);
            let witness = if covered_by.is_none() { holdings.witness(power) } else { None };
            diff.added.push(Added { power: power.clone(), covered_by, witness });
            continue;
        };
        let mut fields = changes::between(old, power);
        let details_changed = fields.len();
        if !is_granted(old) && !power.optional {
            fields.push(FieldChange::of_power(power, "(optional)", true, false));
        }
        let implied_before: HashSet<&String> = old.implies.iter().collect();
        if power.implies.iter().any(|key| !implied_before.contains(key) && !holdings.holds(key, power, &mut losses)) {
            fields.push(FieldChange::of_power(power, "(implies)", old.implies.clone(), power.implies.clone()));
        }
        if losses.record(old, power) {
            diff.less_restricted.insert(power.key().to_owned());
        }
        if fields.is_empty() {
            diff.unchanged.push(power.clone());
        } else {
            let outgrows_approval = old.pinned || power.pinned || fields.len() > details_changed;
            diff.changed.push(Changed { power: power.clone(), fields, outgrows_approval });
        }
    }
    diff.lifted = losses.into_lifted();
    if !after.is_partial() {
        diff.removed = before.iter().filter(|power| after.get(power.key()).is_none()).cloned().collect();
    }
    diff
}
