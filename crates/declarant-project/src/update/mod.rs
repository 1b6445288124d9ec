//! One manifest's update, judged under an operator's policy.

mod files;

use declarant::{Diff, Lock, Policy, Powers};
use serde_json::{Value, json};

/// What an operator asks of every update, beyond what its format does.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct OperatorPolicy {
    /// When the owner is asked again.
    pub fail_on: Policy,
}

/// What an update asks for, and the verdict on it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Update {
    /// What differs.
    pub diff: Diff,
    /// When a difference asks.
    pub fail_on: Policy,
    /// The old and the new identity, if they differ.
    pub identity_change: Option<(String, String)>,
    /// Whether the new version is only one page of a longer list.
    pub is_partial: bool,
}

impl Update {
    /// Compares two versions; with no `old`, a first install.
    pub fn between(old: Option<&Powers>, new: &Powers, policy: &OperatorPolicy) -> Self {
        let identities = old.and_then(Powers::identity).zip(new.identity());
        let identity_change = identities.filter(|(old, new)| old != new).map(|(old, new)| (old.into(), new.into()));
        Self { identity_change, ..Self::judged(new, policy, |new| declarant::diff(old, new)) }
    }

    /// Compares a manifest with what was approved under a name.
    pub fn against_lock(lock: &Lock, name: &str, new: &Powers, policy: &OperatorPolicy) -> Self {
        Self::judged(new, policy, |new| lock.verify(name, new))
    }

    /// Whether the owner must be asked before it runs.
    pub fn needs_approval(&self) -> bool {
        self.diff.needs_approval(self.fail_on)
    }

    /// The whole verdict as JSON.
    pub fn to_json(&self) -> Value {
        let mut record = self.diff.to_json(self.fail_on);
        record["identity_change"] =
            self.identity_change.as_ref().map(|(old, new)| json!({ "old": old, "new": new })).into();
        record
    }

    fn judged(new: &Powers, policy: &OperatorPolicy, compare: impl FnOnce(&Powers) -> Diff) -> Self {
        Self { diff: compare(new), fail_on: policy.fail_on, identity_change: None, is_partial: new.is_partial() }
    }
}
