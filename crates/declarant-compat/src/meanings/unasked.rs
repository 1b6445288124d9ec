//! What a new version grants with no prompt, wherever in it that is declared.

use std::collections::HashMap;

use declarant::Shape;
use declarant::internal::PowerDeclaration;
use declarant::text::quoted;

use crate::change::Change;
use crate::model::form::Form;

/// The powers of the old version.
#[derive(Default)]
pub(crate) struct OldPowers<'a> {
    by_key: HashMap<&'a str, Vec<&'a PowerDeclaration>>,
    by_family: HashMap<&'a str, Vec<&'a PowerDeclaration>>,
}

impl<'a> OldPowers<'a> {
    pub(crate) fn of(old: &'a Shape) -> Self {
        let mut powers = Self::default();
        for power in old.parts().flat_map(|(_, part)| &part.meanings.powers) {
            powers.by_key.entry(power.key.source()).or_default().push(power);
            powers.by_family.entry(&power.family).or_default().push(power);
        }
        powers
    }

    /// `new` is a form of the new version.
    pub(crate) fn grants_of(&self, new: &Form<'_>, pointer: &str) -> Vec<Change> {
        let mut changes = Vec::new();
        for power in new.chain.iter().flat_map(|part| &part.meanings.powers) {
            let label = format!("the power {}", quoted(power.key.source()));
            let same = self.by_key.get(power.key.source());
            let covering =
                || self.by_family.get(&*power.family).into_iter().flatten().filter(|old| old.scope == power.scope);
            let was_granted =
                |key: &String| same.into_iter().flatten().chain(covering()).any(|old| old.always.contains(key));
            for key in power.always.iter().filter(|key| !was_granted(key)) {
                let message = format!("{label} now grants {} to every manifest, unasked", quoted(key));
                changes.push(Change::breaking("always-added", pointer, message));
            }
            if power.scope.is_some()
                && same.is_none()
                && let Some(old) = covering().next()
            {
                let message = format!("{label} is new, and approvals of {} already cover it", quoted(old.key.source()));
                changes.push(Change::breaking("family-joined", pointer, message));
            }
        }
        changes
    }
}
