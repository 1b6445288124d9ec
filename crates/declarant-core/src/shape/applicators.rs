//! The checks that stand beside a part's structure, because they cannot be merged into it.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::model::PartId;
use crate::pattern::Pattern;

/// A further subschema that applies to a value, or to some of the values in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Applicator {
    /// The value must be this part too.
    All(PartId),
    /// `not`.
    Not {
        /// What the value must not be.
        test: PartId,
        /// Its `errorMessage`.
        advice: Option<String>,
    },
    /// `if`.
    If {
        /// What decides.
        test: PartId,
        /// `then`.
        then: Option<PartId>,
        /// `else`.
        otherwise: Option<PartId>,
    },
    /// One entry of `dependentSchemas`.
    Dependent {
        /// The key that brings it in.
        key: String,
        /// What the object must then be.
        part: PartId,
    },
    /// `contains`.
    Contains {
        /// What some items must be.
        part: PartId,
        /// How many at least.
        least: usize,
        /// How many at most.
        most: Option<usize>,
    },
    /// `unevaluatedProperties` on an object, or `unevaluatedItems` on a list.
    Unevaluated {
        /// The keys or items that it leaves alone.
        evaluated: Box<Evaluated>,
        /// What the others must be.
        part: PartId,
        /// Whether a lenient parse too refuses a key that is not allowed.
        is_sealed: bool,
    },
}

impl Applicator {
    /// The parts that the value itself may have to be.
    pub fn beside(&self) -> impl Iterator<Item = PartId> + use<> {
        let parts = match *self {
            Self::All(part) | Self::Dependent { part, .. } => [Some(part), None],
            Self::If { then, otherwise, .. } => [then, otherwise],
            Self::Not { .. } | Self::Contains { .. } | Self::Unevaluated { .. } => [None, None],
        };
        parts.into_iter().flatten()
    }

    /// The part that some of the value's items or entries may have to be.
    pub fn below(&self) -> Option<PartId> {
        match *self {
            Self::Contains { part, .. } | Self::Unevaluated { part, .. } => Some(part),
            _ => None,
        }
    }

    /// The part that the value is only compared with.
    pub fn test(&self) -> Option<PartId> {
        match *self {
            Self::Not { test, .. } | Self::If { test, .. } => Some(test),
            _ => None,
        }
    }
}

/// The keys or items that some subschemas speak of.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Evaluated {
    /// Every one.
    pub all: bool,
    /// Keys by name.
    pub names: BTreeSet<String>,
    /// Keys by pattern.
    pub patterns: Vec<Arc<Pattern>>,
    /// So many items from the start.
    pub prefix: usize,
    /// The items that are one of these parts.
    pub contains: Vec<PartId>,
    /// More, where a guard holds.
    pub guarded: Vec<(Guard, Evaluated)>,
}

impl Evaluated {
    /// Whether it speaks of this key, guarded subschemas aside.
    pub fn has_key(&self, key: &str) -> bool {
        self.all || self.names.contains(key) || self.patterns.iter().any(|pattern| pattern.is_match(key))
    }
}

/// When a subschema applies to a value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Guard {
    /// When the value is this part.
    Fits(PartId),
    /// When it is not.
    Fails(PartId),
    /// When it has this key.
    HasKey(String),
}
