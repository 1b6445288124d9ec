//! A note on a pattern of the policy that is most likely misspelt, since it then denies or pins nothing.

use std::collections::BTreeSet;
use std::sync::PoisonError;

use declarant::Powers;
use declarant::text::{closest_word, quoted};

use super::Project;

impl Project<'_> {
    /// Notes, once each, the patterns that begin almost as a key of this manifest does.
    pub(crate) fn note_misspelt_patterns(&self, powers: &Powers) {
        for pattern in self.policy.deny.iter().chain(&self.policy.pin) {
            let written = first_word(pattern);
            let words: BTreeSet<&str> = powers.iter().map(|power| first_word(power.key())).collect();
            if written.contains('*') || words.contains(written) {
                continue;
            }
            let Some(meant) = closest_word(written, words) else { continue };
            let is_new = self.noted_patterns.lock().unwrap_or_else(PoisonError::into_inner).insert(pattern.clone());
            if is_new {
                let (pattern, written, meant) = (quoted(pattern), quoted(written), quoted(meant));
                (self.note)(&format!("the policy's pattern {pattern} begins with {written}; did you mean {meant}?"));
            }
        }
    }
}

fn first_word(key: &str) -> &str {
    key.split_once(':').map_or(key, |(word, _)| word)
}
