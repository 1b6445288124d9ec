//! One digest of all that an approval would store, so that what is approved is what was shown.

use std::fmt;
use std::ops::Deref;
use std::sync::{Arc, LazyLock};

use super::{Approval, Lock, LockError, write};
use crate::powers::{Powers, hex_digest};
use crate::sort::Order;

/// A [fingerprint](Powers::fingerprint) that is worked out when it is first read, since most verdicts never show theirs.
#[derive(Clone)]
pub struct LazyFingerprint(Arc<LazyLock<String, Box<dyn FnOnce() -> String + Send>>>);

impl LazyFingerprint {
    /// `work_out` runs at most once, and what it holds is then freed.
    pub fn new(work_out: impl FnOnce() -> String + Send + 'static) -> Self {
        Self(Arc::new(LazyLock::new(Box::new(work_out))))
    }

    /// Works it out now.
    pub fn work_out(&self) {
        LazyLock::force(&self.0);
    }

    /// The digest.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Deref for LazyFingerprint {
    type Target = str;

    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl fmt::Debug for LazyFingerprint {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(out)
    }
}

impl Powers {
    /// A digest of all that an approval would store, sentences aside. Unlike the [digest](Self::digest), which is of the
    /// keys alone, it changes with any detail, restriction, pinned file or effect, and with the identity.
    pub fn fingerprint(&self) -> String {
        self.lazy_fingerprint().as_str().to_owned()
    }

    pub(crate) fn lazy_fingerprint(&self) -> LazyFingerprint {
        let whole = Approval {
            powers: self.list.iter().map(Approval::stored_form).collect(),
            standing: self.standing.clone(),
            files: self.files.as_ref().map(Arc::clone),
            lone_effects: self.lone_effects.clone(),
            identity: self.identity().map(str::to_owned),
            ..Approval::default()
        };
        LazyFingerprint::new(move || hex_digest(&write::without_sentences(&whole)))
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
    parts.order();
    hex_digest(serde_json::json!(parts).to_string().as_bytes())
}
