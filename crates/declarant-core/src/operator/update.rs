//! One manifest's update, judged under an operator's policy.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use serde_json::Value;

use super::OperatorPolicy;
use crate::diff::{Diff, Policy, Reason, diff};
use crate::lock::{LazyFingerprint, Lock};
use crate::powers::{NamedPath, Power, Powers};

/// What an update asks for, and the verdict on it. The default is an update that changes nothing.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Update {
    /// What differs.
    pub diff: Diff,
    /// When a difference asks.
    pub fail_on: Policy,
    /// The new version's powers that the policy denies, changed or not.
    pub denied: Vec<Power>,
    /// The first pattern that denies each of them, by key.
    pub denied_by: HashMap<String, String>,
    /// The new version's identity, if its format has one.
    pub identity: Option<String>,
    /// The [fingerprint](Powers::fingerprint) of the new version under the policy, if there is a new version.
    pub fingerprint: Option<LazyFingerprint>,
    /// The `x-check` rules that apply to the new version, and were not run.
    pub skipped_rules: Vec<String>,
    /// Whether there is no old version, or no entry in the lock.
    pub is_first_install: bool,
    /// Whether it was judged against a lock, which holds an optional power only once that is granted.
    pub is_against_lock: bool,
    /// Whether the new version is only one page of a longer list.
    pub is_partial: bool,
    /// Where the new version names its files. Kept only if one of them differs.
    named_paths: Vec<NamedPath>,
}

impl Update {
    /// Compares two versions; with no `old`, a first install.
    pub fn between(old: Option<&Powers>, new: &Powers, policy: &OperatorPolicy) -> Self {
        let update = Self::judged(new, policy, |new| diff(old, new));
        Self { is_first_install: old.is_none(), ..update }
    }

    /// Compares a manifest with what was approved under a name.
    pub fn against_lock(lock: &Lock, name: &str, new: &Powers, policy: &OperatorPolicy) -> Self {
        let update = Self::judged(new, policy, |new| lock.verify(name, new));
        Self { is_first_install: !lock.has(name), is_against_lock: true, ..update }
    }

    /// One that changes nothing, in which only a denied power is a finding.
    pub fn unchanged(powers: &Powers, policy: &OperatorPolicy) -> Self {
        let denied = policy.denied(powers);
        let first_pattern = |power: &Power| {
            let pattern = policy.deny.iter().find(|pattern| powers.is_denied(power, &[pattern]))?;
            Some((power.key().to_owned(), pattern.clone()))
        };
        let denied_by = denied.iter().filter_map(first_pattern).collect();
        Self {
            denied,
            denied_by,
            identity: powers.identity().map(str::to_owned),
            fingerprint: Some(policy.applied_to(powers).lazy_fingerprint()),
            skipped_rules: powers.skipped_rules().to_vec(),
            fail_on: policy.fail_on,
            is_partial: powers.is_partial(),
            ..Self::default()
        }
    }

    /// Whether the owner must be asked before it runs.
    pub fn needs_approval(&self) -> bool {
        self.diff.needs_approval(self.fail_on)
    }

    /// Why the owner must be asked, gravest first. It is empty exactly when no approval is needed.
    pub fn reasons(&self) -> Vec<Reason> {
        self.diff.reasons(self.fail_on)
    }

    /// Whether it needs no approval and has no denied power.
    pub fn passes(&self) -> bool {
        !self.needs_approval() && self.denied.is_empty()
    }

    /// The whole verdict, as the JSON of `declarant diff` and `declarant verify`.
    pub fn to_json(&self) -> Value {
        let mut record = self.diff.to_json(self.fail_on);
        record["denied"] = self.denied.iter().map(Power::key).collect();
        record["fingerprint"] = self.fingerprint.as_deref().into();
        record["skipped_rules"] = self.skipped_rules.clone().into();
        record
    }

    /// Whether anything differs. Against a lock, an optional power that was never granted or is not used does not count.
    pub fn has_changes(&self) -> bool {
        let counts = |power: &Power| !(self.is_against_lock && power.is_optional());
        let diff = &self.diff;
        self.needs_approval()
            || !diff.unwatched.is_empty()
            || diff.added.iter().any(|added| counts(&added.power))
            || diff.removed.iter().any(|power| counts(power))
            || !(diff.changed.is_empty() && diff.lifted.is_empty() && diff.files.is_empty())
    }

    /// The JSON Pointer of the value that names a file or a folder around it; empty if none does.
    pub fn pointer_to_file(&self, file: &str) -> &str {
        let names_it = |named: &&NamedPath| Path::new(file).starts_with(named.path.trim_start_matches("./"));
        self.named_paths.iter().find(names_it).map_or("", |named| &named.pointer)
    }

    /// Takes in all that holds the same update back under other rules.
    pub fn add_findings_of(&mut self, other: Self) {
        let (diff, fail_on) = (&mut self.diff, self.fail_on);
        let key = |power: &Power| power.key().to_owned();
        add_findings(
            &mut diff.added,
            other.diff.added,
            |added| added.needs_approval_under(fail_on),
            |added| key(&added.power),
        );
        add_findings(
            &mut diff.changed,
            other.diff.changed,
            |changed| changed.needs_approval(fail_on),
            |changed| key(&changed.power),
        );
        add_findings(
            &mut diff.lifted,
            other.diff.lifted,
            |lifted| lifted.needs_approval(),
            |lifted| lifted.restriction.key().to_owned(),
        );
        add_findings(&mut diff.files, other.diff.files, |_| true, |file| file.path.clone());
        add_findings(
            &mut diff.effects,
            other.diff.effects,
            |_| true,
            |effect| format!("{} {}", effect.name, effect.pointer),
        );
        diff.identity_change = diff.identity_change.take().or(other.diff.identity_change);
        add_findings(&mut self.denied, other.denied, |_| true, key);
        self.denied_by.extend(other.denied_by);
        self.named_paths.extend(other.named_paths);

        let added = diff.added.iter().map(|added| added.power.key());
        let differing: HashSet<&str> = added.chain(diff.changed.iter().map(|changed| changed.power.key())).collect();
        diff.unchanged.retain(|power| !differing.contains(power.key()));
    }

    fn judged(new: &Powers, policy: &OperatorPolicy, compare: impl FnOnce(&Powers) -> Diff) -> Self {
        let diff = compare(&policy.applied_to(new));
        let named_paths = if diff.files.is_empty() { Vec::new() } else { new.paths().to_vec() };
        Self { diff, named_paths, ..Self::unchanged(new, policy) }
    }
}

/// Adds each of the `others` that asks, in place of an item with its key that does not.
fn add_findings<T>(own: &mut Vec<T>, mut others: Vec<T>, asks: impl Fn(&T) -> bool, key: impl Fn(&T) -> String) {
    let asking: HashSet<String> = own.iter().filter(|item| asks(item)).map(&key).collect();
    others.retain(|item| asks(item) && !asking.contains(&key(item)));
    let replaced: HashSet<String> = others.iter().map(&key).collect();
    own.retain(|item| !replaced.contains(&key(item)));
    own.extend(others);
}
