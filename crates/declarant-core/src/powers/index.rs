//! Some powers of one family, searchable by their scopes.

use serde_json::{Map, Value};

use super::{Declared, Power, Scope};
use crate::scope::SetIndex;

/// Searches give the ids that the powers were added under.
pub(crate) enum Index<'a> {
    BuiltIn(SetIndex),
    /// The foreign powers contain nothing, and may overlap anything.
    Supplied {
        scope: &'a dyn Scope,
        ids: Vec<usize>,
        powers: Vec<&'a Power>,
        foreign: Vec<usize>,
    },
}

impl<'a> Index<'a> {
    /// Compares by the scopes of `model`. `None` if it has none, or no code supplies its scope.
    pub(crate) fn new(declared: &'a Declared, model: &Power, members: Vec<(usize, &'a Power)>) -> Option<Self> {
        let scope = model.scope.as_deref()?;
        // A power approved under another scope, or none, was approved for something else.
        let is_comparable = |power: &Power| power.scope == model.scope && !power.has_mixed_values();
        if let Some(scope) = declared.own_scope(scope) {
            let (own, foreign): (Vec<_>, Vec<_>) =
                members.into_iter().partition(|(_, power)| is_comparable(power) && (power.asks || !model.asks));
            let (ids, powers) = own.into_iter().unzip();
            return Some(Self::Supplied {
                scope,
                ids,
                powers,
                foreign: foreign.into_iter().map(|(id, _)| id).collect(),
            });
        }
        let values = |power: &Power| if is_comparable(power) { power.subject_values() } else { Vec::new() };
        let sets = members.into_iter().map(|(id, power)| (id, values(power)));
        Some(Self::BuiltIn(SetIndex::new(declared.built_in_scopes(scope)?, sets.collect())))
    }

    /// The powers that are proved to contain `wanted`.
    pub(crate) fn containing(&self, wanted: &Power) -> Vec<usize> {
        match self {
            Self::BuiltIn(sets) => sets.containing(&wanted.subject_values()),
            Self::Supplied { scope, ids, powers, .. } => {
                scope.covers(powers, wanted).and_then(|position| ids.get(position)).copied().into_iter().collect()
            }
        }
    }

    /// Usable powers that are proved to contain `wanted` together. A host's own scope says so through `containing`.
    pub(crate) fn covering(&self, wanted: &Power, is_usable: &dyn Fn(usize) -> bool) -> Option<Vec<usize>> {
        match self {
            Self::BuiltIn(sets) => sets.covering_among(&wanted.subject_values(), is_usable),
            Self::Supplied { .. } => None,
        }
    }

    /// The powers that may apply to a request of `wanted`, or `None` if there are too many to tell.
    pub(crate) fn overlapping(&self, wanted: &Power) -> Option<Vec<usize>> {
        match self {
            Self::BuiltIn(sets) => sets.overlapping(&wanted.subject_values()),
            Self::Supplied { scope, ids, powers, foreign } => {
                let overlapping = ids.iter().zip(powers).filter(|(_, power)| scope.overlaps(power, wanted));
                Some(overlapping.map(|(id, _)| id).chain(foreign).copied().collect())
            }
        }
    }

    /// A request that `wanted` allows and none of these does. With several scopes, it has a value for each hole.
    pub(crate) fn witness(&self, wanted: &Power) -> Option<Value> {
        match self {
            Self::BuiltIn(sets) if wanted.subjects.len() == 1 => sets.witness_object(&wanted.subject_values()),
            Self::BuiltIn(sets) => {
                let mut request = Map::new();
                for (hole, (usual_name, value)) in wanted.subjects.iter().zip(sets.witness(&wanted.subject_values())?) {
                    let name = if hole == "$value" { usual_name } else { hole.trim_start_matches(['$', '.', '/']) };
                    request.insert(if request.contains_key(name) { hole } else { name }.to_owned(), value);
                }
                Some(request.into())
            }
            Self::Supplied { scope, powers, foreign, .. } if foreign.is_empty() => scope.witness(powers, wanted),
            Self::Supplied { .. } => None,
        }
    }
}
