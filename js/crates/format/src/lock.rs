//! The lock, with the choices that `declarant approve`, `verify` and `revoke` make.

use std::collections::HashSet;

use declarant::text::quoted;
use declarant::{Power, Powers};
use wasm_bindgen::prelude::*;

use crate::manifest::Manifest;
use crate::policy::Review;
use crate::{Format, Refusal, records};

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
        only: Option<Vec<String>>,
        keeps_others: bool,
    ) -> Result<Vec<String>, Refusal> {
        let (name, requested) = self.request(format, manifest, name, review)?;
        let is_chosen = |power: &&Power| match &only {
            Some(keys) => keys.iter().any(|key| key == power.key()),
            None => !power.is_optional(),
        };
        if let Some(power) = review.denied(&requested).into_iter().find(is_chosen) {
            return Err(Refusal::new("denied", format!("{} is denied, so nothing was approved", quoted(power.key()))));
        }
        match only {
            None => self.0.approve(&name, &requested)?,
            Some(keys) if keeps_others => self.0.approve_also(&name, &requested, &keys)?,
            Some(keys) => self.0.approve_only(&name, &requested, &keys)?,
        }
        Ok(self.granted_keys(&name, &requested, review))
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
        let (name, requested) = self.request(format, manifest, name, review)?;
        let diff = self.0.verify(&name, &requested);
        Ok(records::update(&diff, review, None, &requested).to_string())
    }

    /// The keys that a manifest may use now.
    pub fn granted(
        &self,
        format: &Format,
        manifest: &Manifest,
        name: Option<String>,
        review: &Review,
    ) -> Result<Vec<String>, Refusal> {
        let (name, requested) = self.request(format, manifest, name, review)?;
        Ok(self.granted_keys(&name, &requested, review))
    }

    /// The entry's name, and what the manifest asks for under the review.
    fn request(
        &self,
        format: &Format,
        manifest: &Manifest,
        name: Option<String>,
        review: &Review,
    ) -> Result<(String, Powers), Refusal> {
        let requested = review.applied_to(format.powers_of(manifest)?)?;
        let name = name.or_else(|| requested.identity().map(str::to_owned)).filter(|name| !name.is_empty());
        let Some(name) = name else {
            return Err(Refusal::new(
                "invalid-argument",
                "there is no identity to keep approvals under; give a `name`",
            ));
        };
        // The command reads such files unasked. Going on without them would drop the pins.
        if self.0.pins_files(&name) && !review.pins_files() {
            let message = format!("the files of {} are pinned; give their `fileHashes`", quoted(&name));
            return Err(Refusal::new("invalid-argument", message));
        }
        Ok((name, requested))
    }

    fn granted_keys(&self, name: &str, requested: &Powers, review: &Review) -> Vec<String> {
        let denied: HashSet<&str> = review.denied(requested).into_iter().map(Power::key).collect();
        let granted = self.0.granted(name, requested, review.fail_on());
        granted.into_iter().map(Power::key).filter(|key| !denied.contains(key)).map(str::to_owned).collect()
    }
}
