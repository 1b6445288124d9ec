//! Approving under an operator's policy, and what an extension may use afterwards.

use std::collections::HashSet;
use std::sync::Arc;

use serde_json::{Value, json};

use super::{OperatorPolicy, Update};
use crate::lock::{Lock, LockError};
use crate::powers::{Gate, GateError, Power, Powers};

/// Which of a manifest's powers to approve.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Grant<'a> {
    /// Every required one.
    Required,
    /// Those with these keys.
    Only(&'a [String]),
    /// Those with these keys, beside everything that was granted before.
    Also(&'a [String]),
}

/// What approving one manifest does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Approval {
    /// Its entry's name.
    pub name: String,
    /// What it grants anew: the manifest against the entry as it was, less the powers that are not granted.
    pub update: Update,
    /// What the entry granted before, and no longer holds.
    pub taken_back: Vec<Arc<Power>>,
    /// What the entry grants then. Empty if the approval is refused.
    pub granted: Vec<Arc<Power>>,
    /// The powers that were to be granted and that the policy denies. With any, nothing is approved.
    pub denied: Vec<Power>,
}

impl Approval {
    /// As the JSON of `declarant approve`.
    pub fn to_json(&self) -> Value {
        let keys = |powers: &[Arc<Power>]| powers.iter().map(|power| power.key()).collect::<Value>();
        let diff = &self.update.diff;
        let anew = diff.added.iter().map(|added| &added.power).chain(diff.changed.iter().map(|changed| &changed.power));
        json!({
            "name": self.name,
            "fingerprint": self.update.fingerprint.as_deref(),
            "granted": keys(&self.granted),
            "granted_anew": anew.filter(|_| self.denied.is_empty()).map(|power| power.key()).collect::<Value>(),
            "taken_back": keys(&self.taken_back),
            "denied": self.denied.iter().map(Power::key).collect::<Value>(),
            "ignored": diff.ignored.iter().map(|ignored| ignored.pointer.as_str()).collect::<Value>(),
        })
    }
}

impl OperatorPolicy {
    /// What [`approve`](Self::approve) would do. The lock stays as it is.
    pub fn preview(
        &self,
        lock: &Lock,
        name: &str,
        requested: &Powers,
        grant: Grant<'_>,
    ) -> Result<Approval, LockError> {
        self.approve(&mut lock.with_only(name), name, requested, grant)
    }

    /// Approves a manifest with the policy's pins, unless that would grant a denied power.
    pub fn approve(
        &self,
        lock: &mut Lock,
        name: &str,
        requested: &Powers,
        grant: Grant<'_>,
    ) -> Result<Approval, LockError> {
        let mut update = Update::against_lock(lock, name, requested, self);
        let is_granted = grant.to_test();
        update.diff.added.retain(|added| is_granted(&added.power));
        update.diff.changed.retain(|changed| is_granted(&changed.power));
        update.denied.retain(&is_granted);
        let denied = update.denied.clone();
        let mut approval =
            Approval { name: name.to_owned(), update, taken_back: Vec::new(), granted: Vec::new(), denied };
        if !approval.denied.is_empty() {
            return Ok(approval);
        }

        let (before, requested) = (lock.approved(name).to_vec(), self.applied_to(requested));
        grant.store(lock, name, &requested)?;
        approval.granted = lock.approved(name).to_vec();
        // A power from an earlier approval may have outgrown it.
        if !matches!(grant, Grant::Required) || approval.granted.iter().any(|power| power.is_optional()) {
            let usable: HashSet<&str> =
                lock.granted(name, &requested, self.fail_on).into_iter().map(Power::key).collect();
            approval.granted.retain(|power| usable.contains(power.key()) || requested.get(power.key()).is_none());
        }
        let kept: HashSet<&str> = approval.granted.iter().map(|power| power.key()).collect();
        approval.taken_back = before.into_iter().filter(|power| !kept.contains(power.key())).collect();
        Ok(approval)
    }

    /// The requested powers that the extension may use now: those within its approval, and not denied.
    pub fn granted<'a>(&self, lock: &Lock, name: &str, requested: &'a Powers) -> Vec<&'a Power> {
        let (pinned, denied) = (self.applied_to(requested), self.denied(requested));
        let denied: HashSet<&str> = denied.iter().map(Power::key).collect();
        let usable = lock.granted(name, &pinned, self.fail_on).into_iter().map(Power::key);
        usable.filter(|key| !denied.contains(key)).filter_map(|key| requested.get(key)).collect()
    }

    /// A gate for the requests of one family, by what is [granted](Self::granted).
    pub fn gate(&self, lock: &Lock, name: &str, requested: &Powers, family: &str) -> Result<Gate, GateError> {
        lock.gate_over(name, requested, family, self.granted(lock, name, requested))
    }
}

impl Grant<'_> {
    /// Grants these powers, whatever a policy says of them.
    pub fn store(self, lock: &mut Lock, name: &str, requested: &Powers) -> Result<(), LockError> {
        match self {
            Self::Required => lock.approve(name, requested),
            Self::Only(keys) => lock.approve_only(name, requested, keys),
            Self::Also(keys) => lock.approve_also(name, requested, keys),
        }
    }

    fn to_test(self) -> impl Fn(&Power) -> bool {
        let named: Option<HashSet<&str>> = match self {
            Self::Required => None,
            Self::Only(keys) | Self::Also(keys) => Some(keys.iter().map(String::as_str).collect()),
        };
        move |power| named.as_ref().map_or(!power.is_optional(), |keys| keys.contains(power.key()))
    }
}
