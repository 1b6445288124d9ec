//! The document that some powers were read from, which a diff needs to find the changes that no power accounts for.

use std::collections::HashMap;
use std::sync::Arc;

use super::site::Site;
use super::{Declared, Powers};
use crate::check::{Checked, CheckedDocument};
use crate::shape::model::PartId;
use crate::shape::template::Start;

#[derive(Clone)]
pub(crate) struct Origin {
    pub(super) declared: Arc<Declared>,
    pub(super) tree: Arc<CheckedDocument>,
    /// The tokens of the values that a power, a restriction, an effect or the identity holds whole. Sorted.
    pub(super) held: Vec<u32>,
    /// What was put before its keys when it was merged with other documents.
    pub(crate) prefix: String,
}

/// By the pointer of each value that a condition tests: each such condition, and whether it is true anywhere.
pub(crate) type Outcomes = HashMap<String, HashMap<String, bool>>;

impl Powers {
    /// Frees the documents that they were read from, for a caller that holds thousands to judge against a lock.
    /// Only a [diff](crate::diff()) of two versions reads those, to list the changes that no power watches.
    #[doc(hidden)]
    pub fn drop_documents(&mut self) {
        self.origins = Vec::new();
    }
}

impl Origin {
    pub(crate) fn root(&self) -> Checked<'_> {
        Checked::root(&self.declared.shape, &self.tree, PartId::ROOT)
    }

    pub(crate) fn name(&self) -> &str {
        self.tree.document.name()
    }

    /// Whether a change to the value shows elsewhere in a diff, or is declared to be harmless.
    pub(crate) fn accounts_for(&self, value: Checked<'_>) -> bool {
        self.held.binary_search(&value.node().index).is_ok() || value.parts().any(|part| part.meanings.cosmetic)
    }

    pub(crate) fn outcomes(&self) -> Outcomes {
        let mut outcomes = Outcomes::new();
        record_outcomes(&Site::root(self.root(), self.name()), &mut outcomes);
        outcomes
    }
}

fn record_outcomes(site: &Site<'_>, outcomes: &mut Outcomes) {
    for holding in site.parts().flat_map(|part| part.meanings.holdings()) {
        let Some(condition) = holding.when else { continue };
        for test in condition.tests().into_iter().filter(|test| matches!(test.path.start, Start::Object(_))) {
            site.with_site(&test.path, holding.context, &mut |tested| {
                let conditions = outcomes.entry(tested.pointer()).or_default();
                *conditions.entry(condition.to_string()).or_default() |= site.holds(holding);
            });
        }
    }
    site.each_child_that_counts(|part| part.has_meanings, |child| record_outcomes(child, outcomes));
    site.each_view(|view| record_outcomes(view, outcomes));
}
