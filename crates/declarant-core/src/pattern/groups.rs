//! Named groups, which templates read as the fields of a string.

use std::ops::Range;

use super::{Pattern, compile};

impl Pattern {
    /// Whether it has a group of this name.
    pub fn has_group(&self, name: &str) -> bool {
        self.source.contains(&format!("(?<{name}>"))
    }

    /// Groups are found by the backtracking engine, even in a plain pattern.
    pub(crate) fn can_backtrack(&self) -> bool {
        self.automaton().is_none() || self.source.contains("(?<")
    }

    /// The bytes of `text` that a group matched, if it took part.
    pub(crate) fn group(&self, text: &str, name: &str) -> Option<Range<usize>> {
        self.general.get_or_init(|| compile(&self.source).ok()).as_ref()?.find(text)?.named_group(name)
    }
}
