//! Named groups, which templates read as the fields of a string.

use std::ops::Range;
use std::sync::Mutex;

use super::{Pattern, compile};

/// The groups that were looked for in the latest text. Each item of a list may ask again for those of a field beside it.
#[derive(Debug, Default)]
pub(super) struct LatestGroups(Mutex<Latest>);

#[derive(Debug, Default)]
struct Latest {
    text: String,
    groups: Vec<(String, Option<Range<usize>>)>,
}

/// A longer text is not kept.
const LONGEST_KEPT: usize = 1024;

impl Pattern {
    /// Whether it has a group of this name.
    pub fn has_group(&self, name: &str) -> bool {
        let after_brackets = self.source.match_indices('<').filter(|(at, _)| self.source[..*at].ends_with("(?"));
        after_brackets.filter_map(|(at, _)| self.source[at + 1..].strip_prefix(name)).any(|rest| rest.starts_with('>'))
    }

    /// Groups are found by the backtracking engine, even in a plain pattern.
    pub(crate) fn can_backtrack(&self) -> bool {
        self.automaton().is_none() || self.source.contains("(?<")
    }

    /// The bytes of `text` that a group matched, if it took part.
    pub(crate) fn group(&self, text: &str, name: &str) -> Option<Range<usize>> {
        let find = || self.general.get_or_init(|| compile(&self.source).ok()).as_ref()?.find(text)?.named_group(name);
        // No thread waits for another.
        let Some(mut latest) = self.latest.0.try_lock().ok().filter(|_| text.len() <= LONGEST_KEPT) else {
            return find();
        };
        if latest.text != text {
            text.clone_into(&mut latest.text);
            latest.groups.clear();
        }
        if let Some((_, known)) = latest.groups.iter().find(|(known, _)| known == name) {
            return known.clone();
        }
        let found = find();
        latest.groups.push((name.to_owned(), found.clone()));
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_text_has_its_own_groups() {
        let pattern = Pattern::new("^(?<plugin>[a-z]*)(:(?<name>.+))?$").unwrap();
        assert!(pattern.has_group("name") && !pattern.has_group("plug") && !pattern.has_group(""));
        for _ in 0..2 {
            for (text, plugin, name) in [("fs:read", 0..2, Some(3..7)), ("", 0..0, None), ("http", 0..4, None)] {
                assert_eq!((pattern.group(text, "plugin"), pattern.group(text, "name")), (Some(plugin), name.clone()));
                assert_eq!(pattern.group(text, "name"), name);
            }
        }
    }
}
