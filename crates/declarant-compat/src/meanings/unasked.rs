//! What a new version grants with no prompt, wherever in it that is declared.

use declarant::Shape;
use declarant::internal::PowerDeclaration;
use declarant::text::quoted;

use crate::change::Change;
use crate::model::form::Form;

/// The powers of the old version.
pub(crate) struct OldPowers<'a>(Vec<&'a PowerDeclaration>);

impl<'a> OldPowers<'a> {
    pub(crate) fn of(old: &'a Shape) -> Self {
        Self(old.parts().flat_map(|(_, part)| &part.meanings.powers).collect())
    }

    /// `new` is a form of the new version.
    pub(crate) fn grants_of(&self, new: &Form<'_>, pointer: &str) -> Vec<Change> {
        let mut changes = Vec::new();
        for power in new.chain.iter().flat_map(|part| &part.meanings.powers) {
            let label = format!("the power {}", quoted(power.key.source()));
            let is_same = |old: &PowerDeclaration| old.key.source() == power.key.source();
            let covers = |old: &PowerDeclaration| old.family == power.family && old.scope == power.scope;
            let was_granted =
                |key: &String| self.0.iter().any(|old| (is_same(old) || covers(old)) && old.always.contains(key));
            for key in power.always.iter().filter(|key| !was_granted(key)) {
                let message = format!("{label} now grants {} to every manifest, unasked", quoted(key));
                changes.push(Change::breaking("always-added", pointer, message));
            }
            if power.scope.is_some()
                && !self.0.iter().any(|old| is_same(old))
                && let Some(old) = self.0.iter().find(|old| covers(old))
            {
                let message = format!("{label} is new, and approvals of {} already cover it", quoted(old.key.source()));
                changes.push(Change::breaking("family-joined", pointer, message));
            }
        }
        changes
    }
}
