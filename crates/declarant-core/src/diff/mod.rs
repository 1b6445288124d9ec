//! Judging an update. Where set arithmetic over keys would ask, this stays silent only when it is
//! proved that reach did not grow.

mod caps;
mod changes;
mod cover;
mod effects;
mod files;
mod json;
mod judge;
mod moved;
mod narrowing;
mod reasons;
mod remainder;
mod restrictions;
mod unwatched;
mod values;

use std::sync::Arc;

use foldhash::{HashSet, HashSetExt};
use serde_json::Value;

use crate::powers::{Ignored, Power, Powers, Restriction};
pub use changes::FieldChange;
pub use effects::NewEffect;
pub use files::{FileChange, FileChangeKind};
pub(crate) use judge::{Before, judge};
pub use reasons::{Reason, ReasonKind};
pub use unwatched::Unwatched;
pub use values::old_and_new;

/// When the owner is asked again. A greater policy asks wherever a lesser one does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Policy {
    /// Only for an uncovered power, a change to a pinned one, or a lost restriction. Another command under an
    /// approved key passes.
    Added,
    /// Also for details that do not stay within the approved ones, a new effect, or another identity.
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
    /// Effects that are new, unless they come with a power that asks anyway.
    pub effects: Vec<NewEffect>,
    /// The old and the new identity, if they differ.
    pub identity_change: Option<(String, String)>,
    /// Changed values that no meaning covers. They ask nothing, and a lock does not know them.
    pub unwatched: Vec<Unwatched>,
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
    /// It is optional, and the owner saw it when they last approved.
    was_offered: bool,
}

/// A power whose key stayed and whose details did not.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Changed {
    /// The power as it is now.
    pub power: Arc<Power>,
    /// What differs.
    pub fields: Vec<FieldChange>,
    /// Whether the new details lie within the approved ones, so that nothing is asked.
    pub is_narrowing: bool,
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
    /// Whether this holds the update back under every policy.
    pub fn needs_approval(&self) -> bool {
        self.needs_approval_under(Policy::Added)
    }

    /// Whether this holds the update back under a policy.
    pub fn needs_approval_under(&self, policy: Policy) -> bool {
        let may_wait = self.power.optional && (policy < Policy::Any || self.was_offered);
        !self.is_within_approval(policy) && !may_wait
    }

    fn is_within_approval(&self, policy: Policy) -> bool {
        self.covered_by.is_some() || (self.is_only_listed && policy < Policy::Any)
    }
}

impl Changed {
    /// Whether this holds the update back.
    pub fn needs_approval(&self, policy: Policy) -> bool {
        self.voids_approval(policy) && !self.power.optional
    }

    fn voids_approval(&self, policy: Policy) -> bool {
        !self.is_narrowing && (self.outgrows_approval || policy >= Policy::Changed)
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
        self.added.iter().any(|added| added.needs_approval_under(policy))
            || self.changed.iter().any(|changed| changed.needs_approval(policy))
            || self.lifted.iter().any(Lifted::needs_approval)
            || !self.files.is_empty()
            || (policy >= Policy::Changed && (!self.effects.is_empty() || self.identity_change.is_some()))
    }

    /// Every power of the new version.
    pub fn new_powers(&self) -> impl Iterator<Item = &Power> {
        let added = self.added.iter().map(|added| &added.power);
        added.chain(self.changed.iter().map(|changed| &changed.power)).chain(&self.unchanged).map(Arc::as_ref)
    }

    /// The new version's powers that stay within the old ones.
    pub(crate) fn within_approval(&self, policy: Policy) -> HashSet<&str> {
        let watches_changes = policy >= Policy::Changed;
        // Another extension, other code, or a restriction on more than this manifest concerns every power.
        let is_another = watches_changes && self.identity_change.is_some();
        if is_another || !self.files.is_empty() || self.lifted.iter().any(|lifted| lifted.power.is_empty()) {
            return HashSet::new();
        }
        let covered = self.added.iter().filter(|added| added.is_within_approval(policy)).map(|added| &added.power);
        let covered = covered.filter(|power| !power.optional);
        let changed =
            self.changed.iter().filter(|changed| !changed.voids_approval(policy)).map(|changed| &changed.power);
        let with_new_effect: HashSet<&str> =
            self.effects.iter().filter(|_| watches_changes).filter_map(|effect| effect.power.as_deref()).collect();
        self.unchanged
            .iter()
            .chain(covered)
            .chain(changed)
            .map(|power| power.key())
            .filter(|key| !self.less_restricted.contains(*key) && !with_new_effect.contains(key))
            .collect()
    }
}

/// Compares two versions of a manifest; with no `before`, a first install. The old version's
/// required powers count as approved, and its optional ones do not.
pub fn diff(before: Option<&Powers>, after: &Powers) -> Diff {
    let Some(before) = before else { return judge(Before::default(), after) };
    let approved = Before {
        powers: &before.list,
        standing: &before.standing,
        files: before.files.as_deref(),
        lone_effects: &before.lone_effects,
        identity: before.identity(),
        ..Before::default()
    };
    let mut diff = judge(approved, after);
    let differing =
        diff.added.iter().map(|added| &added.power).chain(diff.changed.iter().map(|changed| &changed.power));
    let supplied =
        differing.chain(&diff.removed).flat_map(|power| &power.entries).filter(|entry| entry.read_as.is_none());
    let explained = supplied.map(|entry| entry.pointer.as_str()).filter(|pointer| !pointer.is_empty()).collect();
    diff.unwatched = unwatched::between(&before.origins, &after.origins, &explained);
    diff
}
