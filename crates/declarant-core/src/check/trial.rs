//! Learning whether a value fits a part, without reporting anything.

use super::{Checker, Faults, NO_MARKS, Pass, has_type_of};
use crate::document::{Node, Payload};
use crate::shape::model::{Field, Kind, PartId};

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
        if !self.take_step() || !has_type_of(self.shape, node, id) || self.has_other_tag(node, id) {
            return Fit::No;
        }
        if let Some(fit) = self.plain_fit(node, id) {
            return fit;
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

    /// Whether a field that tells the members of a union apart has another member's value.
    fn has_other_tag(&self, node: Node<'doc>, id: PartId) -> bool {
        // Looking is not counted among the steps, so it must stay short.
        const MOST_LOOKED_AT: usize = 32;
        let Kind::Object(object) = &self.shape[id].kind else { return false };
        if object.required_count == 0 || node.members().len() > MOST_LOOKED_AT {
            return false;
        }
        let is_tag = |field: &&Field| field.required && matches!(self.shape[field.part].kind, Kind::Enum(_));
        let Some(tag) = object.fields.iter().take(MOST_LOOKED_AT).find(is_tag) else { return false };
        node.get(&tag.name).is_some_and(|value| self.plain_fit(value, tag.part) == Some(Fit::No))
    }

    /// The answer for a value of the right type, where that or a list of texts is all that a part asks for.
    #[inline]
    fn plain_fit(&self, node: Node<'doc>, id: PartId) -> Option<Fit> {
        let part = &self.shape[id];
        if !part.constraints.is_empty() || !part.also.is_empty() {
            return None;
        }
        match (&part.kind, node.payload()) {
            (Kind::Enum(_), Payload::Text { .. }) if !part.tolerant => {
                Some(if part.position_of_text(node.bytes()).is_some() { Fit::Exact } else { Fit::No })
            }
            (kind, _) => kind.is_leaf().then_some(Fit::Exact),
        }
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
