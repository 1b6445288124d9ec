//! Learning whether a value fits a part, without reporting anything.

use super::{Checker, Faults, NO_MARKS, Pass, has_type_of};
use crate::document::Node;
use crate::shape::model::PartId;

/// A trial that took fewer steps is cheaper to repeat than to remember.
const WORTH_REMEMBERING: usize = 64;

/// How well a value fits a part, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    No,
    /// Only but for an unknown value of a tolerant type, for which an entry around it may be dropped.
    Newer,
    /// A host would accept it.
    Lenient,
    /// As the schema says.
    Exact,
}

impl<'doc> Checker<'_, 'doc> {
    /// Costly answers are remembered, so that nested unions take linear time and not exponential.
    pub(super) fn fit(&mut self, node: Node<'doc>, id: PartId) -> Fit {
        if !self.take_step() || !has_type_of(self.shape, node, id) {
            return Fit::No;
        }
        if let Some(&known) = self.memory.as_ref().and_then(|memory| memory.fits.get(&(node.index, id))) {
            return known;
        }
        let (outer, steps_before) = ((self.faults, self.pass, self.offset), self.steps);
        (self.faults, self.pass, self.offset) = (Faults::default(), Pass::Trial, NO_MARKS);
        let outcome = self.value(node, id);
        let fit = match (self.faults, outcome) {
            (Faults { invalid: 1.., .. }, _) => Fit::No,
            (_, Err(_)) => Fit::Newer,
            (Faults { tolerated: 1.., .. }, _) => Fit::Lenient,
            _ => Fit::Exact,
        };
        (self.faults, self.pass, self.offset) = outer;
        if self.steps - steps_before >= WORTH_REMEMBERING {
            self.memory().fits.insert((node.index, id), fit);
        }
        fit
    }

    /// Counts the outcome of an inner trial towards the one around it.
    pub(super) fn count_fit(&mut self, fit: Fit) {
        match fit {
            Fit::No | Fit::Newer => self.faults.invalid += 1,
            Fit::Lenient => self.faults.tolerated += 1,
            Fit::Exact => {}
        }
    }
}
