//! Spelling an implied key as the power that it names would spell it.

use super::{Hole, Piece, Style, Template, USUAL_SEPARATOR};

/// Stands for a hole while a template is fitted to another. It is a noncharacter, so no key has it.
const STAND_IN: char = '\u{ffff}';

impl Template {
    /// This implied key with each hole encoded as the hole of `target` that it lands in, so that the key gives
    /// back the real values. `None` if it is not a key of `target`.
    ///
    /// `read:notes/{dir}/` would encode a `/` in `dir`, which `read:{$value}` takes as plain text.
    pub(crate) fn fitted_to(&self, target: &Self) -> Option<Self> {
        let mut outline = String::new();
        write_outline(&self.pieces, &mut outline);
        let landings: Vec<&Hole> = target
            .capture(&outline)?
            .into_iter()
            .flat_map(|(hole, text)| std::iter::repeat_n(hole, text.matches(STAND_IN).count()))
            .collect();
        let mut fitted = self.clone();
        fit(&mut fitted.pieces, &mut landings.into_iter());
        Some(fitted)
    }
}

fn write_outline(pieces: &[Piece], out: &mut String) {
    for piece in pieces {
        match piece {
            Piece::Text(text) => out.push_str(text),
            Piece::Hole(_) => out.push(STAND_IN),
            Piece::Choice { present, absent, .. } => {
                write_outline(present, out);
                write_outline(absent, out);
            }
        }
    }
}

fn fit<'a>(pieces: &mut [Piece], landings: &mut impl Iterator<Item = &'a Hole>) {
    for piece in pieces {
        match piece {
            Piece::Text(_) => {}
            Piece::Hole(hole) => {
                let Some(landing) = landings.next() else { return };
                hole.reserved.clone_from(&landing.reserved);
                // A hole that names a separator, or takes JSON, is made for a whole list.
                let takes_one = matches!(&landing.style, Style::Joined(separator) if separator == USUAL_SEPARATOR);
                if takes_one && hole.style != Style::Json {
                    hole.style = Style::EachItem;
                }
            }
            Piece::Choice { present, absent, .. } => {
                fit(present, landings);
                fit(absent, landings);
            }
        }
    }
}
