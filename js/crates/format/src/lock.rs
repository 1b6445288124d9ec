//! The lock, with the choices that `declarant approve`, `verify` and `revoke` make.

use declarant::approvals::{Grant, OperatorPolicy, Update};
use declarant::text::quoted;
use declarant::{Document, LockError, Node, Power, Powers};
use wasm_bindgen::prelude::*;

use crate::manifest::Manifest;
use crate::policy::Review;
use crate::{Format, Refusal};

#[wasm_bindgen]
extern "C" {
    /// `Choice` in lock.ts, which has checked each part.
    pub type Choice;

    #[wasm_bindgen(method, getter)]
    fn only(this: &Choice) -> Option<Vec<String>>;

    #[wasm_bindgen(method, getter)]
    fn keep(this: &Choice) -> bool;

    #[wasm_bindgen(method, getter)]
    fn expect(this: &Choice) -> Option<String>;

    #[wasm_bindgen(method, getter)]
    fn location(this: &Choice) -> Option<String>;
}

/// A [`declarant::Lock`].
#[wasm_bindgen]
pub struct Lock(declarant::Lock);

#[wasm_bindgen]
impl Lock {
    /// A lock with no entries.
    pub fn empty() -> Self {
        Self(declarant::Lock::default())
    }

    /// Reads a lock file.
    pub fn parse(text: &[u8]) -> Result<Self, Refusal> {
        Ok(Self(declarant::Lock::from_json(text)?))
    }

    /// The lock file.
    pub fn text(&self) -> String {
        self.0.to_json()
    }

    /// The names that have an entry.
    pub fn names(&self) -> Vec<String> {
        self.0.names().map(str::to_owned).collect()
    }

    /// Grants a manifest's powers, or only some, and gives the keys that it may then use.
    pub fn approve(
        &mut self,
        format: &Format,
        manifest: &Manifest,
        name: Option<String>,
        review: &Review,
        choice: &Choice,
    ) -> Result<Vec<String>, Refusal> {
        let (name, requested, policy) = self.request(format, manifest, name, review)?;
        if choice.expect().is_some_and(|shown| shown != requested.fingerprint()) {
            return Err(LockError::NotAsShown.into());
        }
        let only = choice.only();
        let grant = match &only {
            None => Grant::Required,
            Some(keys) if choice.keep() => Grant::Also(keys),
            Some(keys) => Grant::Only(keys),
        };
        if let Some(power) = policy.approve(&mut self.0, &name, &requested, grant)?.denied.first() {
            return Err(Refusal::new("denied", format!("{} is denied, so nothing was approved", quoted(power.key()))));
        }
        if let Some(location) = choice.location() {
            self.0.set_location(&name, &location);
        }
        Ok(keys(policy.granted(&self.0, &name, &requested)))
    }

    /// Takes back an entry, or some of its keys.
    pub fn revoke(&mut self, name: &str, only: Option<Vec<String>>) -> Result<(), Refusal> {
        match only {
            Some(keys) => self.0.revoke_only(name, &keys)?,
            None => self.0.revoke(name)?,
        }
        Ok(())
    }

    /// What a manifest asks for beyond its entry.
    pub fn verify(
        &self,
        format: &Format,
        manifest: &Manifest,
        name: Option<String>,
        review: &Review,
    ) -> Result<String, Refusal> {
        let (name, requested, policy) = self.request(format, manifest, name, review)?;
        Ok(Update::against_lock(&self.0, &name, &requested, &policy).to_json().to_string())
    }

    /// The keys that a manifest may use now.
    pub fn granted(
        &self,
        format: &Format,
        manifest: &Manifest,
        name: Option<String>,
        review: &Review,
    ) -> Result<Vec<String>, Refusal> {
        let (name, requested, policy) = self.request(format, manifest, name, review)?;
        Ok(keys(policy.granted(&self.0, &name, &requested)))
    }

    /// A gate for the requests of one family.
    pub fn gate(
        &self,
        format: &Format,
        manifest: &Manifest,
        name: Option<String>,
        review: &Review,
        family: &str,
    ) -> Result<Gate, Refusal> {
        let (name, requested, policy) = self.request(format, manifest, name, review)?;
        policy
            .gate(&self.0, &name, &requested, family)
            .map(Gate)
            .map_err(|error| Refusal::new("invalid-argument", error))
    }

    /// The entry's name, and what the manifest asks for under the review.
    fn request(
        &self,
        format: &Format,
        manifest: &Manifest,
        name: Option<String>,
        review: &Review,
    ) -> Result<(String, Powers, OperatorPolicy), Refusal> {
        let (mut requested, policy) = (format.powers_of(manifest)?, review.policy());
        review.pin_files(&mut requested)?;
        policy.apply(&mut requested);
        let name = name.or_else(|| requested.identity().map(str::to_owned)).filter(|name| !name.is_empty());
        let Some(name) = name else {
            return Err(Refusal::new(
                "invalid-argument",
                "there is no identity to keep approvals under; give a `name`",
            ));
        };
        // The command reads such files unasked. Going on without them would drop the pins.
        if self.0.pins_files(&name) && !policy.pin_files {
            let message = format!("the files of {} are pinned; give their `fileHashes`", quoted(&name));
            return Err(Refusal::new("invalid-argument", message));
        }
        Ok((name, requested, policy))
    }
}

/// A [`declarant::approvals::Gate`].
#[wasm_bindgen]
pub struct Gate(declarant::approvals::Gate);

#[wasm_bindgen]
impl Gate {
    /// Whether a request is allowed. It is a JSON list, with a value for each hole.
    pub fn allows(&self, request: &[u8]) -> Result<bool, Refusal> {
        let request = Document::from_json(request).map_err(|report| Refusal::new("invalid-argument", report))?;
        Ok(self.0.allows(request.root().items().map(Node::to_value)))
    }
}

fn keys(powers: Vec<&Power>) -> Vec<String> {
    powers.into_iter().map(|power| power.key().to_owned()).collect()
}
