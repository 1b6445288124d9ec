//! Whether a pattern could match any key that a format declares.

use super::text::{is_spent, rests_after, rests_after_any, rests_after_value, without_repeats};
use crate::shape::Shape;
use crate::shape::model::{Kind, Part};
use crate::shape::scope::ScopeDeclaration;
use crate::shape::template::{Hole, Piece, Style};

pub(super) fn could_match(shape: &Shape, pattern: &str) -> bool {
    shape.parts().any(|(_, part)| {
        part.meanings.powers.iter().any(|power| {
            let own = Holes { part, scopes: &power.scopes };
            let implied = Holes { part, scopes: &[] };
            own.could_match(pattern, &power.key.pieces)
                || power.implies.iter().any(|key| implied.could_match(pattern, &key.pieces))
        })
    })
}

/// What is known of the values that a key's holes can take.
struct Holes<'a> {
    /// The part that the power is declared on.
    part: &'a Part,
    scopes: &'a [(String, ScopeDeclaration)],
}

impl Holes<'_> {
    fn could_match(&self, pattern: &str, key: &[Piece]) -> bool {
        self.rests_after_pieces(vec![pattern], key).iter().any(|rest| is_spent(rest))
    }

    fn rests_after_pieces<'p>(&self, mut rests: Vec<&'p str>, pieces: &[Piece]) -> Vec<&'p str> {
        for piece in pieces {
            rests = without_repeats(match piece {
                Piece::Text(text) => rests_after(rests, text),
                Piece::Hole(hole) => self.rests_after_hole(&rests, hole),
                Piece::Choice { present, absent, .. } => {
                    [self.rests_after_pieces(rests.clone(), present), self.rests_after_pieces(rests, absent)].concat()
                }
            });
        }
        rests
    }

    fn rests_after_hole<'p>(&self, rests: &[&'p str], hole: &Hole) -> Vec<&'p str> {
        if let Some((_, scope)) = self.scopes.iter().find(|(name, _)| *name == hole.path.source) {
            return rests_after_any(rests, false, |given| scope.could_name(given));
        }
        match &self.part.kind {
            Kind::Enum(values) if hole.path.source == "$value" && hole.style != Style::Json => {
                values.iter().flat_map(|(value, _)| rests_after_value(rests.to_vec(), hole, value)).collect()
            }
            _ => rests_after_any(rests, false, |_| true),
        }
    }
}
