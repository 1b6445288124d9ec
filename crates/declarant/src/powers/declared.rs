//! What a format declares about its powers, for those known only by their key.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::Value;

use super::{Entry, Power};
use crate::scope::Scope;
use crate::shape::Shape;
use crate::shape::meanings::PowerDeclaration;
use crate::shape::model::PartId;
use crate::shape::template::{Piece, Template, escape};

/// A key may imply a longer one of its own kind, without end.
const MOST_IMPLIED: usize = 256;

/// The part of a format that judging an update needs.
#[derive(Clone)]
pub(crate) struct Declared {
    pub(crate) shape: Arc<Shape>,
    pub(crate) scopes: HashMap<String, Arc<dyn Scope>>,
    pub(crate) witness_filter: Option<fn(&Power, &Value) -> bool>,
    parts_with_powers: Vec<PartId>,
}

impl Declared {
    pub(crate) fn new(shape: Shape) -> Self {
        let parts_with_powers =
            shape.parts().filter(|(_, part)| !part.meanings.powers.is_empty()).map(|(id, _)| id).collect();
        Self { shape: Arc::new(shape), scopes: HashMap::new(), witness_filter: None, parts_with_powers }
    }

    pub(crate) fn declarations(&self) -> impl Iterator<Item = &PowerDeclaration> {
        self.parts_with_powers.iter().flat_map(|&id| &self.shape[id].meanings.powers)
    }

    /// A power with no details and nothing implied, in its family if its key fits a declaration.
    pub(crate) fn bare_power(&self, key: &str) -> Power {
        self.recognise(key).map_or_else(|| Power::new(key, ""), |(power, _)| power)
    }

    /// Gives a power that code supplied what its declaration says, if it has one.
    pub(super) fn adopt(&self, supplied: &mut Power) {
        if let Some((declared, implied)) = self.recognise(&supplied.key) {
            *supplied = Power {
                sentence: std::mem::take(&mut supplied.sentence),
                entries: std::mem::take(&mut supplied.entries),
                pinned: declared.pinned || supplied.pinned,
                optional: supplied.optional,
                implies: self.with_further_implications(&supplied.key, implied),
                ..declared
            };
        }
    }

    /// Adds what the implied keys imply in turn.
    pub(super) fn with_further_implications(&self, key: &str, mut implied: Vec<String>) -> Vec<String> {
        let mut followed = 0;
        while followed < implied.len() && implied.len() < MOST_IMPLIED {
            for further in self.recognise(&implied[followed]).into_iter().flat_map(|(_, further)| further) {
                if further != key && !implied.contains(&further) {
                    implied.push(further);
                }
            }
            followed += 1;
        }
        implied.sort_unstable();
        implied.dedup();
        implied
    }

    /// The power of a key, and the keys that it implies directly.
    fn recognise(&self, key: &str) -> Option<(Power, Vec<String>)> {
        let (declaration, captured) =
            self.declarations().find_map(|declaration| Some((declaration, declaration.key.capture(key)?)))?;
        let values: Vec<(String, Value)> =
            captured.into_iter().map(|(hole, text)| (hole.path.source.clone(), text.into())).collect();
        let implied = declaration.implies.iter().filter_map(|template| fill_from(template, &values)).collect();
        let subject = values.last().map(|(name, _)| name.clone());
        Some((Power { subject, key_values: values, ..declaration.blank_power(key) }, implied))
    }
}

impl PowerDeclaration {
    pub(super) fn blank_power(&self, key: &str) -> Power {
        Power {
            key: key.into(),
            sentence: String::new(),
            other_sentences: 0,
            declaration: self.key.source().to_owned(),
            family: Arc::clone(&self.family),
            scope: self.scope.clone(),
            key_values: Vec::new(),
            subject: None,
            sentence_values: Vec::new(),
            pinned: self.pinned,
            optional: self.optional,
            first_match: false,
            implies: Vec::new(),
            entries: vec![Entry::default()],
        }
    }
}

/// `None` if the template needs more than the values of a key.
fn fill_from(template: &Template, values: &[(String, Value)]) -> Option<String> {
    let mut key = String::new();
    for piece in &template.pieces {
        match piece {
            Piece::Text(text) => key.push_str(text),
            Piece::Hole(hole) => {
                escape(values.iter().find(|(name, _)| *name == hole.path.source)?.1.as_str()?, &hole.reserved, &mut key)
            }
            Piece::Choice { .. } => return None,
        }
    }
    Some(key)
}
