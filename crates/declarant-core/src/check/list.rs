//! Lists: the items at fixed positions, and the others.

use super::wording::counted;
use super::{Checker, Fault, Unknown};
use crate::document::Node;
use crate::shape::model::PartId;

impl<'doc> Checker<'_, 'doc> {
    #[inline(never)]
    pub(super) fn list(&mut self, node: Node<'doc>, prefix: &[PartId], others: PartId) -> Result<(), Unknown> {
        self.deeper(|inner| inner.items(node, prefix, others))
    }

    #[inline(always)]
    fn items(&mut self, node: Node<'doc>, prefix: &[PartId], others: PartId) -> Result<(), Unknown> {
        let mut items = node.items();
        self.steps += items.len();
        // Dropping one of these would move the later ones to positions with other meanings.
        let mut outcome = Ok(());
        for (&part, item) in prefix.iter().zip(items.by_ref()) {
            outcome = outcome.and(self.value(item, part));
        }
        if self.shape[others].is_false() && items.len() > 0 {
            self.report(Fault::Invalid, "too-many-items", node, || {
                format!("must have at most {}, found {}", counted(prefix.len(), "item"), node.items().len())
            });
            return outcome;
        }
        for item in items {
            self.entry(item, others);
            if self.has_failed_trial() {
                break;
            }
        }
        outcome
    }
}
