//! Some powers of one family, searchable by the scope of their last hole.

use serde_json::Value;

use super::{Scope, SetIndex};
use crate::powers::{Declared, Power};
use crate::shape::scope::ScopeDeclaration;

/// Searches give the ids that the powers were added under.
pub(crate) enum Index<'a> {
    BuiltIn(SetIndex),
    Supplied { scope: &'a dyn Scope, ids: Vec<usize>, powers: Vec<&'a Power>, foreign: Vec<usize> },
}

impl<'a> Index<'a> {
    /// `None` if no code is registered for the scope, which then covers nothing.
    pub(crate) fn new(declared: &'a Declared, scope: &str, members: Vec<(usize, &'a Power)>) -> Option<Self> {
        // A power approved under another scope, or none, was approved for something else.
        let is_under_scope = |power: &Power| power.scope.as_deref() == Some(scope);
        let declaration = ScopeDeclaration::from_text(scope);
        if let Some(supplied) = declared.scopes.get(declaration.name()) {
            let (own, foreign): (Vec<_>, Vec<_>) = members.into_iter().partition(|(_, power)| is_under_scope(power));
            let (ids, powers) = own.into_iter().unzip();
            let foreign = foreign.into_iter().map(|(id, _)| id).collect();
            return Some(Self::Supplied { scope: supplied.as_ref(), ids, powers, foreign });
        }
        let sets = members
            .into_iter()
            .map(|(id, power)| (id, if is_under_scope(power) { subject(power) } else { Vec::new() }));
        declaration.is_built_in().then(|| Self::BuiltIn(SetIndex::new(vec![declaration], sets.collect())))
    }

    /// The powers that are proved to contain `wanted`.
    pub(crate) fn containing(&self, wanted: &Power) -> Vec<usize> {
        match self {
            Self::BuiltIn(sets) => sets.containing(&subject(wanted)),
            Self::Supplied { scope, ids, powers, .. } => {
                scope.covers(powers, wanted).and_then(|position| ids.get(position)).copied().into_iter().collect()
            }
        }
    }

    /// The powers that may apply to a request of `wanted`, or `None` if there are too many to tell.
    pub(crate) fn overlapping(&self, wanted: &Power) -> Option<Vec<usize>> {
        match self {
            Self::BuiltIn(sets) => sets.overlapping(&subject(wanted)),
            Self::Supplied { scope, ids, powers, foreign } => {
                let overlapping = ids.iter().zip(powers).filter(|(_, power)| scope.overlaps(power, wanted));
                Some(overlapping.map(|(id, _)| id).chain(foreign).copied().collect())
            }
        }
    }

    /// A request that `wanted` allows and none of these does.
    pub(crate) fn witness(&self, wanted: &Power) -> Option<Value> {
        match self {
            Self::BuiltIn(sets) => sets.witness_object(&subject(wanted)),
            Self::Supplied { scope, powers, foreign, .. } if foreign.is_empty() => scope.witness(powers, wanted),
            Self::Supplied { .. } => None,
        }
    }
}

fn subject(power: &Power) -> Vec<Value> {
    power.subject.as_deref().and_then(|hole| power.value(hole)).cloned().into_iter().collect()
}
