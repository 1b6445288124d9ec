//! How grave a power is.

use serde::{Deserialize, Serialize};

use super::text;
use crate::document::Node;
use crate::shape::ShapeError;

/// How grave a power is. It orders and marks a report, and changes no verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Level {
    /// Little harm can come of it.
    Low,
    /// Neither of the others.
    #[default]
    Normal,
    /// It can do the owner real harm.
    High,
}

impl Level {
    /// Its name in a schema and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Low => "low",
            Self::Normal => "normal",
            Self::High => "high",
        }
    }

    pub(super) fn read(value: Node<'_>) -> Result<Self, ShapeError> {
        let written = text(value)?;
        let found = [Self::Low, Self::Normal, Self::High].into_iter().find(|level| level.name() == written);
        found.ok_or_else(|| ShapeError::at(value, "a level is `high`, `normal` or `low`"))
    }
}
