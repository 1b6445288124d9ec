//! The document that some powers were read from, which a diff needs to find the changes that no power accounts for.

use std::sync::Arc;

use foldhash::HashMap;

use super::site::Site;
use super::{Declared, Powers};
use crate::check::{Checked, CheckedDocument};
use crate::document::{Node, pointer_steps};
use crate::shape::model::PartId;
use crate::shape::template::Start;

#[derive(Clone)]
pub(crate) struct Origin {
    pub(super) declared: Arc<Declared>,
    pub(super) tree: Arc<CheckedDocument>,
    /// The tokens of the values that a power, a restriction, an effect or the identity holds whole. Sorted.
    pub(super) held: Vec<u32>,
    /// The token and the key of each power that stands in an entry which is no power. Sorted.
    pub(crate) in_plain_entries: Vec<(u32, Arc<str>)>,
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

    /// Whether a value is written, typed and accounted for just as one of another document is.
    pub(crate) fn reads_alike(&self, value: Checked<'_>, other: &Self, other_value: Checked<'_>) -> bool {
        let (node, other_node) = (value.node(), other_value.node());
        Arc::ptr_eq(&self.declared.shape, &other.declared.shape)
            && value.declared == other_value.declared
            && self.marks_under(node) == other.marks_under(other_node)
            && node.is_written_like(other_node)
            && self.held_under(node).eq(other.held_under(other_node))
    }

    fn marks_under(&self, node: Node<'_>) -> &[u32] {
        &self.tree.marks[node.index as usize..node.after() as usize]
    }

    /// Counted from the node.
    fn held_under(&self, node: Node<'_>) -> impl Iterator<Item = u32> {
        let (first, end) = (node.index, node.after());
        let from_first = &self.held[self.held.partition_point(|&token| token < first)..];
        from_first.iter().take_while(move |&&token| token < end).map(move |token| token - first)
    }

    /// Whether some condition tests a field of this name. It spares most diffs the [outcomes](Self::outcomes).
    pub(crate) fn may_be_tested(&self, pointer: &str) -> bool {
        let tested = self.declared.tested_names();
        tested.contains(&None) || tested.contains(&pointer_steps(pointer).last())
    }

    pub(crate) fn outcomes(&self) -> Outcomes {
        let mut outcomes = Outcomes::default();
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
    site.each_child(|part| part.has_meanings, |child| record_outcomes(child, outcomes));
    site.each_view(|view| record_outcomes(view, outcomes));
}
