//! One digest of all that an approval would store, so that what is approved is what was shown.

use std::sync::Arc;

use super::{Approval, Lock, LockError, write};
use crate::powers::{Powers, hex_digest};
use crate::sort::Order;

impl Powers {
    /// A digest of all that an approval would store, sentences aside. Unlike the [digest](Self::digest), which is of the
    /// keys alone, it changes with any detail, restriction, pinned file or effect, and with the identity.
    pub fn fingerprint(&self) -> String {
        let mut powers: Vec<_> = self.list.iter().map(Approval::stored_form).collect();
        powers.order_by(|one, other| one.key.cmp(&other.key));
        let whole = Approval {
            powers,
            standing: self.standing.clone(),
            files: self.files.as_ref().map(Arc::clone),
            lone_effects: self.lone_effects.clone(),
            identity: self.identity().map(str::to_owned),
            ..Approval::default()
        };
        hex_digest(&write::without_sentences(&whole))
    }
}

impl Lock {
    /// As [`approve`](Self::approve), if the powers still have the [fingerprint](Powers::fingerprint) that they had when
    /// the owner was asked.
    pub fn approve_expecting(&mut self, name: &str, requested: &Powers, shown: &str) -> Result<(), LockError> {
        if requested.fingerprint() != shown {
            return Err(LockError::NotAsShown);
        }
        self.approve(name, requested)
    }
}

/// One fingerprint for several manifests, from the name and the fingerprint of each, in any order.
pub fn joint_fingerprint<'a>(parts: impl IntoIterator<Item = (String, &'a str)>) -> String {
    let mut parts: Vec<_> = parts.into_iter().collect();
    parts.sort_unstable();
    hex_digest(serde_json::json!(parts).to_string().as_bytes())
}
