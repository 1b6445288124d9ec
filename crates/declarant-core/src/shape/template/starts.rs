//! Finding the keys that a text could be, among thousands, by the fixed text that each starts with.

use std::collections::BTreeMap;
use std::ops::Bound;

use super::{Piece, Template};

/// The positions of some key templates, by their fixed starts.
#[derive(Clone)]
pub(crate) struct KeyStarts {
    positions: BTreeMap<String, Vec<usize>>,
    longest: usize,
}

impl KeyStarts {
    pub(crate) fn of<'a>(keys: impl Iterator<Item = &'a Template>) -> Self {
        let mut positions: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for (position, key) in keys.enumerate() {
            positions.entry(fixed_start(key).to_owned()).or_default().push(position);
        }
        let longest = positions.keys().map(String::len).max().unwrap_or_default();
        Self { positions, longest }
    }

    /// The keys whose fixed start is a start of this text, in order.
    pub(crate) fn starting(&self, text: &str) -> Vec<usize> {
        let starts = (0..=text.len().min(self.longest)).filter_map(|length| text.get(..length));
        let mut found: Vec<usize> = starts.filter_map(|start| self.positions.get(start)).flatten().copied().collect();
        found.sort_unstable();
        found
    }

    /// The keys whose fixed start agrees with that of this one as far as both go, in order.
    pub(crate) fn agreeing_with(&self, key: &Template) -> Vec<usize> {
        let start = fixed_start(key);
        let later = self.positions.range::<str, _>((Bound::Excluded(start), Bound::Unbounded));
        let longer = later.take_while(|(other, _)| other.starts_with(start));
        let mut found = self.starting(start);
        found.extend(longer.flat_map(|(_, positions)| positions));
        found.sort_unstable();
        found
    }
}

fn fixed_start(key: &Template) -> &str {
    match key.pieces.first() {
        Some(Piece::Text(text)) => text,
        _ => "",
    }
}
