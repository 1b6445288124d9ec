//! What an operator asks of every update beyond what its format does, and the jobs that are done under that policy.

mod approval;
mod update;

use std::borrow::Cow;

use serde_json::{Value, json};

use crate::diff::Policy;
use crate::powers::{Power, Powers, Server};
pub use approval::{Approval, Grant};
pub use update::Update;

/// What an operator asks of every update, beyond what its format does. In a pattern over keys, `*` is any text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct OperatorPolicy {
    /// When the owner is asked again.
    pub fail_on: Policy,
    /// Patterns for the powers that no extension may have.
    pub deny: Vec<String>,
    /// Patterns for the powers whose every change asks.
    pub pin: Vec<String>,
    /// Whether a change to the files that a manifest names asks.
    pub pin_files: bool,
}

impl OperatorPolicy {
    /// Pins the powers that it names. Call it before approving them, so that the lock keeps the pins.
    pub fn apply(&self, powers: &mut Powers) {
        if !self.pin.is_empty() {
            powers.pin(&self.pin);
        }
    }

    /// The powers that it denies.
    pub fn denied(&self, powers: &Powers) -> Vec<Power> {
        if self.deny.is_empty() { Vec::new() } else { powers.denied(&self.deny).into_iter().cloned().collect() }
    }

    /// What a manifest asks for, as the JSON of `declarant powers`.
    pub fn list(&self, powers: &Powers) -> Value {
        let powers = self.applied_to(powers);
        let mut record = json!({
            "powers": null,
            "effects": powers.effect_names(),
            "servers": powers.servers().iter().map(Server::to_json).collect::<Value>(),
            "digest": powers.digest(),
            "fingerprint": powers.fingerprint(),
            "identity": powers.identity(),
            "partial": powers.is_partial(),
            "ignored": powers.ignored().iter().map(|ignored| ignored.pointer.as_str()).collect::<Value>(),
            "skipped_rules": powers.skipped_rules(),
            "denied": self.denied(&powers).iter().map(Power::key).collect::<Value>(),
        });
        // `json!` would copy it.
        record["powers"] = powers.to_json();
        record
    }

    /// The same as [`apply`](Self::apply), on a copy if there is anything to pin.
    pub fn applied_to<'a>(&self, powers: &'a Powers) -> Cow<'a, Powers> {
        let mut powers = Cow::Borrowed(powers);
        if !self.pin.is_empty() {
            self.apply(powers.to_mut());
        }
        powers
    }

    /// All that either policy asks.
    #[must_use]
    pub fn joined_with(&self, other: &Self) -> Self {
        let both = |own: &[String], others: &[String]| {
            own.iter().chain(others.iter().filter(|pattern| !own.contains(pattern))).cloned().collect()
        };
        Self {
            fail_on: self.fail_on.max(other.fail_on),
            deny: both(&self.deny, &other.deny),
            pin: both(&self.pin, &other.pin),
            pin_files: self.pin_files || other.pin_files,
        }
    }
}
