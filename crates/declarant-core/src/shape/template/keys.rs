//! Keeping keys unambiguous: no choice of values makes two powers share one.

use std::fmt::Write;

use foldhash::{HashSet, HashSetExt};

use super::{Hole, Piece, Template};

/// What may come right after a piece.
#[derive(Clone, Default)]
pub(super) struct Follows {
    characters: Vec<char>,
    hole: bool,
}

/// Tells each hole the characters that may follow it, and returns what may begin `pieces`.
pub(super) fn reserve_delimiters(pieces: &mut [Piece], mut follows: Follows) -> Result<Follows, String> {
    for piece in pieces.iter_mut().rev() {
        follows = match piece {
            Piece::Text(text) => Follows { characters: text.chars().take(1).collect(), hole: false },
            Piece::Hole(_) if follows.hole => return Err("a key needs some text between two holes".to_owned()),
            Piece::Hole(hole) => {
                if let Some(unfit) = follows
                    .characters
                    .iter()
                    .find(|next| next.is_ascii_alphanumeric() || !next.is_ascii() || **next == '%')
                {
                    return Err(format!("`{unfit}` cannot follow a hole in a key; use punctuation such as `:`"));
                }
                hole.reserved = follows.characters;
                Follows { characters: Vec::new(), hole: true }
            }
            Piece::Choice { present, absent, .. } => {
                let (present, absent) =
                    (reserve_delimiters(present, follows.clone())?, reserve_delimiters(absent, follows)?);
                Follows {
                    characters: [present.characters, absent.characters].concat(),
                    hole: present.hole || absent.hole,
                }
            }
        };
    }
    Ok(follows)
}

/// Appends text with `%` and the reserved characters percent-encoded; as it is if none is reserved.
pub(crate) fn escape(text: &str, reserved: &[char], out: &mut String) {
    if reserved.is_empty() || !(text.contains('%') || reserved.iter().any(|&character| text.contains(character))) {
        return out.push_str(text);
    }
    for character in text.chars() {
        if character == '%' || reserved.contains(&character) {
            let _ = write!(out, "%{:02X}", u32::from(character));
        } else {
            out.push(character);
        }
    }
}

#[derive(Clone, Copy)]
enum Atom<'a> {
    Character(char),
    AnyTextWithout(&'a [char]),
}

impl Template {
    /// The values that give this key, for a template without choices.
    pub(crate) fn capture(&self, mut key: &str) -> Option<Vec<(&Hole, String)>> {
        let mut values = Vec::new();
        for piece in &self.pieces {
            match piece {
                Piece::Text(text) => key = key.strip_prefix(text.as_str())?,
                Piece::Hole(hole) => {
                    let (value, rest) = key.split_at(key.find(&hole.reserved[..]).unwrap_or(key.len()));
                    let escaped = hole.reserved.iter().chain(hole.reserved.first().map(|_| &'%'));
                    let unescape = |text: String, &character: &char| {
                        text.replace(&format!("%{:02X}", u32::from(character)), &character.to_string())
                    };
                    values.push((hole, escaped.fold(value.to_owned(), unescape)));
                    key = rest;
                }
                Piece::Choice { .. } => return None,
            }
        }
        key.is_empty().then_some(values)
    }

    /// Whether some values make both templates give the same key.
    pub(crate) fn may_equal(&self, other: &Self) -> bool {
        if let (Some(Piece::Text(ours)), Some(Piece::Text(theirs))) = (self.pieces.first(), other.pieces.first())
            && !ours.starts_with(theirs.as_str())
            && !theirs.starts_with(ours.as_str())
        {
            return false;
        }
        let theirs = spellings(&other.pieces);
        spellings(&self.pieces).iter().any(|ours| theirs.iter().any(|theirs| intersect(ours, theirs)))
    }
}

/// Whether two ways through the choices of one key can give the same text.
pub(super) fn branches_coincide(pieces: &[Piece]) -> bool {
    let all = spellings(pieces);
    all.iter().enumerate().any(|(position, one)| all[..position].iter().any(|other| intersect(one, other)))
}

fn spellings(pieces: &[Piece]) -> Vec<Vec<Atom<'_>>> {
    pieces.iter().fold(vec![Vec::new()], |starts, piece| {
        let endings = match piece {
            Piece::Text(text) => vec![text.chars().map(Atom::Character).collect()],
            Piece::Hole(hole) => vec![vec![Atom::AnyTextWithout(&hole.reserved)]],
            Piece::Choice { present, absent, .. } => [spellings(present), spellings(absent)].concat(),
        };
        starts.iter().flat_map(|start| endings.iter().map(move |ending| [&start[..], ending].concat())).collect()
    })
}

fn intersect(ours: &[Atom<'_>], theirs: &[Atom<'_>]) -> bool {
    use Atom::{AnyTextWithout, Character};
    let (mut pending, mut seen) = (vec![(0, 0)], HashSet::new());
    while let Some((a, b)) = pending.pop() {
        if !seen.insert((a, b)) {
            continue;
        }
        match (ours.get(a), theirs.get(b)) {
            (None, None) => return true,
            (Some(Character(x)), Some(Character(y))) if x == y => pending.push((a + 1, b + 1)),
            (Some(AnyTextWithout(reserved)), Some(Character(y))) if !reserved.contains(y) => pending.push((a, b + 1)),
            (Some(Character(x)), Some(AnyTextWithout(reserved))) if !reserved.contains(x) => pending.push((a + 1, b)),
            _ => {}
        }
        if let Some(AnyTextWithout(_)) = ours.get(a) {
            pending.push((a + 1, b));
        }
        if let Some(AnyTextWithout(_)) = theirs.get(b) {
            pending.push((a, b + 1));
        }
    }
    false
}
