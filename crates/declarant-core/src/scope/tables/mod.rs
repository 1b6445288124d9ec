//! The patterns of one scope, stored so that a search does not look at them all.

mod automata;
mod levels;
mod paths;
mod prefixes;

use serde_json::Value;

use super::budget::Budget;
use super::patterns::syntax_of;
use crate::shape::scope::ScopeKind;

/// Some requests of a wanted pattern, which are all matched by at least the same held patterns.
pub(super) struct Case {
    /// One that no other held pattern matches, if it can be named.
    pub(super) request: Option<Value>,
    pub(super) ids: Vec<usize>,
}

/// Each search gives `None` for a pattern that the scope cannot read, or when it is too costly.
pub(super) trait Table: Send + Sync {
    /// Cases that make up the wanted pattern. If no pattern matches one case, the others may be left out.
    fn cases(&self, wanted: &Value, budget: &mut Budget) -> Option<Vec<Case>>;

    /// The patterns that may share a request with the wanted one.
    fn overlapping(&self, wanted: &Value, budget: &mut Budget) -> Option<Vec<usize>>;

    /// The patterns that match one request.
    fn matching(&self, request: &Value) -> Option<Vec<usize>>;
}

/// A table of the patterns, whose positions are their ids, and the ids of those that it could not read.
/// `None` for a scope under which a value contains only itself.
pub(super) fn table_of(kind: &ScopeKind, patterns: &[&Value]) -> Option<(Box<dyn Table>, Vec<usize>)> {
    let mut unread = Vec::new();
    let table: Box<dyn Table> = match kind {
        ScopeKind::Route => Box::new(paths::Paths::new(paths::Of::Routes, patterns, &mut unread)),
        ScopeKind::Segments => Box::new(paths::Paths::new(paths::Of::Segments, patterns, &mut unread)),
        ScopeKind::Prefix => Box::new(prefixes::Prefixes::new(prefixes::Of::Paths, patterns, &mut unread)),
        ScopeKind::Host => Box::new(prefixes::Prefixes::new(prefixes::Of::Hosts, patterns, &mut unread)),
        ScopeKind::Ordered(order) => Box::new(levels::Levels::new(order.clone(), patterns, &mut unread)),
        _ => Box::new(automata::Automata::new(syntax_of(kind)?, patterns, &mut unread)),
    };
    Some((table, unread))
}

/// Each pattern that can be read, with its id. The ids of the others go to `unread`.
fn read_each<T>(
    patterns: &[&Value],
    unread: &mut Vec<usize>,
    read: impl Fn(&Value) -> Option<T>,
) -> impl Iterator<Item = (T, usize)> {
    patterns.iter().enumerate().filter_map(move |(id, pattern)| {
        let pattern = read(pattern);
        if pattern.is_none() {
            unread.push(id);
        }
        Some((pattern?, id))
    })
}
