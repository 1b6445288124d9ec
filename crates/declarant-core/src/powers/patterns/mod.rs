//! An operator's patterns over keys, in which `*` is any text.

mod possible;
mod reach;
mod stand_ins;
mod text;

use std::sync::Arc;

use super::{Power, Powers};
use crate::text::fits_stars;
use reach::reaches;
use stand_ins::stand_ins;

impl Powers {
    /// Pins each power whose key fits a pattern, so that a change to it asks. In a pattern, `*` is any text.
    pub fn pin(&mut self, patterns: &[impl AsRef<str>]) {
        for power in &mut self.list {
            if !power.pinned && patterns.iter().any(|pattern| fits_stars(pattern.as_ref(), &power.key)) {
                Arc::make_mut(power).pinned = true;
            }
        }
    }

    /// The powers that fit a pattern, imply one that does, or may reach what one names: `net:*.a.com` reaches
    /// `net:pay.a.com`. In a pattern, `*` is any text. Restrictions excuse nothing.
    pub fn denied(&self, patterns: &[impl AsRef<str>]) -> Vec<&Power> {
        if patterns.is_empty() {
            return Vec::new();
        }
        let patterns: Vec<&str> = patterns.iter().map(AsRef::as_ref).collect();
        self.iter().filter(|power| self.is_denied(power, &patterns)).collect()
    }

    pub(crate) fn is_denied(&self, power: &Power, patterns: &[&str]) -> bool {
        let declared = &*self.declared;
        let is_named = |power: &Power| reaches(declared, power, patterns);
        let is_denied =
            |power: &Power| is_named(power) || power.implies.iter().any(|key| is_named(&declared.bare_power(key)));
        is_denied(power) || stand_ins(declared, power).iter().any(is_denied)
    }

    /// Whether a pattern could match a power of any manifest of this format. One that could not is a mistake: it
    /// denies and pins nothing. Keys that only the format's code knows are not counted.
    pub fn format_could_match(&self, pattern: &str) -> bool {
        possible::could_match(&self.declared.shape, pattern)
    }

    /// The template of each key that this format declares, such as `net:{$value}`.
    pub fn format_keys(&self) -> impl Iterator<Item = &str> {
        self.declared.declarations().map(|declaration| declaration.key.source())
    }

    /// Whether a power was made from a declaration of this format.
    pub fn format_declares(&self, power: &Power) -> bool {
        self.format_keys().any(|key| key == power.declaration)
    }
}
