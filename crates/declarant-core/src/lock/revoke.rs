//! Taking an approval back.

use std::collections::HashSet;
use std::sync::Arc;

use super::{Lock, LockError};
use crate::format::Format;
use crate::powers::{Power, Powers};
use crate::text::{did_you_mean, quoted};

impl Lock {
    /// Takes back everything granted under a name.
    pub fn revoke(&mut self, name: &str) -> Result<(), LockError> {
        self.extensions.remove(name).map(drop).ok_or_else(|| self.unknown_name(name))
    }

    /// Takes back these keys. It changes nothing if one of them was not granted, or would stay usable because
    /// another granted power covers or implies it, or because it never asks.
    ///
    /// A lock does not hold a format's `always` grants or its scopes in code: [`revoke_only_in`](Self::revoke_only_in)
    /// counts those too.
    pub fn revoke_only(&mut self, name: &str, keys: &[impl AsRef<str>]) -> Result<(), LockError> {
        self.revoke_only_in(&of_no_format(), name, keys)
    }

    /// As [`revoke_only`](Self::revoke_only), by the rules of the format that some powers are of, such as its
    /// [`no_powers`](Format::no_powers).
    pub fn revoke_only_in(&mut self, format: &Powers, name: &str, keys: &[impl AsRef<str>]) -> Result<(), LockError> {
        if !self.has(name) {
            return Err(self.unknown_name(name));
        }
        let granted: HashSet<&str> = self.approved(name).iter().map(|power| power.key()).collect();
        if let Some(key) = keys.iter().map(AsRef::as_ref).find(|key| !granted.contains(key)) {
            let hint = did_you_mean(key, self.approved(name).iter().map(|power| power.key()));
            return Err(LockError::UnknownKey(format!("{} is not granted to {}{hint}", quoted(key), quoted(name))));
        }

        let keys: HashSet<&str> = keys.iter().map(AsRef::as_ref).collect();
        let mut revoked = of_no_format();
        for power in self.approved(name).iter().filter(|power| keys.contains(power.key())) {
            revoked.add(Power::clone(power));
        }
        // Only now, since a format would read each added power's values anew from its key, which says less.
        revoked.declared = Arc::clone(&format.declared);
        let mut after = self.clone();
        after.approval_mut(name).powers.retain(|power| !keys.contains(power.key()));
        after.require_unusable(name, &revoked)?;
        *self = after;
        Ok(())
    }

    /// Judges the powers as an update that asks for them again.
    fn require_unusable(&self, name: &str, revoked: &Powers) -> Result<(), LockError> {
        let diff = self.verify(name, revoked);
        let Some(usable) = diff.added.iter().find(|added| !added.power.is_optional() && !added.needs_approval()) else {
            return Ok(());
        };
        let is_granted = |key: &&str| self.approved(name).iter().any(|power| power.key() == *key);
        let reason = match usable.covered_by.as_deref().filter(is_granted) {
            Some(key) => format!("{} allows it too; take both back", quoted(key)),
            None => "its format allows it without an approval; deny it in the policy".to_owned(),
        };
        let key = quoted(usable.power.key());
        Err(LockError::StaysUsable(format!("nothing was taken back: {key} would stay usable, since {reason}")))
    }

    fn unknown_name(&self, name: &str) -> LockError {
        let hint = did_you_mean(name, self.names());
        LockError::UnknownName(format!("the lock has no entry for {}{hint}", quoted(name)))
    }
}

fn of_no_format() -> Powers {
    // Any Shape without meanings will do.
    Format::<()>::new(super::shape::of_a_lock()).no_powers()
}
