//! What the members of an index hold in one hole.

use foldhash::{HashMap, HashMapExt};
use serde_json::Value;

use super::budget::Budget;
use super::tables::{Case, Table, table_of};
use crate::shape::scope::{ScopeDeclaration, ScopeKind};

/// Members are known by their positions, and each distinct pattern by an id.
pub(super) struct Column {
    scope: ScopeDeclaration,
    table: Option<Box<dyn Table>>,
    ids: HashMap<Value, usize>,
    /// The patterns that the table could not read, in order. Each contains only itself, and may overlap anything.
    unread: Vec<usize>,
    /// For each pattern, the members that have it.
    holders: Vec<Vec<usize>>,
    /// For each member, its patterns.
    held: Vec<Vec<usize>>,
}

impl Column {
    pub(super) fn new<'a>(scope: &'a ScopeDeclaration, values: impl Iterator<Item = &'a Value>) -> Self {
        let (mut ids, mut patterns, mut holders, mut held) = (HashMap::new(), Vec::new(), Vec::new(), Vec::new());
        for (member, value) in values.enumerate() {
            let mut own = Vec::new();
            for pattern in scope.alternatives(value) {
                let id = *ids.entry(pattern.clone()).or_insert_with(|| {
                    patterns.push(pattern);
                    holders.push(Vec::new());
                    patterns.len() - 1
                });
                holders[id].push(member);
                own.push(id);
            }
            held.push(own);
        }
        let (table, unread) = match table_of(scope.kind(), &patterns) {
            Some((table, unread)) => (Some(table), unread),
            None if scope.is_built_in() => {
                (None, (0..patterns.len()).filter(|&id| may_mean_all(patterns[id])).collect())
            }
            None => (None, (0..patterns.len()).collect()),
        };
        Self { scope: scope.clone(), table, ids, unread, holders, held }
    }

    /// What a witness calls this hole's part of a request.
    pub(super) fn request_name(&self) -> &'static str {
        match self.scope.kind() {
            ScopeKind::Route => "route",
            ScopeKind::Segments | ScopeKind::Prefix | ScopeKind::Glob(_) => "path",
            ScopeKind::Host => "host",
            ScopeKind::Url(_) => "url",
            ScopeKind::Arguments(_) => "arguments",
            _ => "value",
        }
    }

    /// Cases that make up the wanted value, each with its ids in order. There is at least one.
    pub(super) fn cases(&self, wanted: &Value, budget: &mut Budget) -> Vec<Case> {
        let mut cases = Vec::new();
        for pattern in self.scope.alternatives(wanted) {
            // Whatever a pattern means, and however hard it is, it contains itself.
            cases.extend(self.table.as_ref().and_then(|table| table.cases(pattern, budget)).unwrap_or_else(|| {
                let is_request = *self.scope.kind() == ScopeKind::Subset && !may_mean_all(pattern);
                vec![Case { request: is_request.then(|| pattern.clone()), ids: self.equal_to(pattern) }]
            }));
        }
        for case in &mut cases {
            case.ids.sort_unstable();
            // A pattern that was not read might match the request.
            if !self.unread.is_empty() {
                case.request = None;
            }
        }
        cases
    }

    /// The patterns that may share a request with the wanted value, in order. `None` if any may.
    pub(super) fn overlapping(&self, wanted: &Value, budget: &mut Budget) -> Option<Vec<usize>> {
        budget.spend(self.unread.len())?;
        let mut ids = self.unread.clone();
        for pattern in self.scope.alternatives(wanted) {
            match &self.table {
                Some(table) => ids.extend(table.overlapping(pattern, budget)?),
                None if !self.scope.is_built_in() || may_mean_all(pattern) => return None,
                None => ids.extend(self.equal_to(pattern)),
            }
        }
        ids.sort_unstable();
        ids.dedup();
        Some(ids)
    }

    /// The patterns that match one request, in order.
    pub(super) fn matching(&self, request: &Value) -> Vec<usize> {
        let mut ids = self.table.as_ref().and_then(|table| table.matching(request)).unwrap_or_default();
        let equal = self.equal_to(request).into_iter();
        ids.extend(equal.filter(|id| self.table.is_none() || self.unread.binary_search(id).is_ok()));
        ids.sort_unstable();
        ids
    }

    /// The same, with the patterns that were not read. `None` if the request cannot be read, so that any may match.
    pub(super) fn maybe_matching(&self, request: &Value) -> Option<Vec<usize>> {
        let mut ids = match &self.table {
            Some(table) => table.matching(request)?,
            None => self.equal_to(request),
        };
        ids.extend(&self.unread);
        ids.sort_unstable();
        Some(ids)
    }

    /// How many members have the patterns, counting a member once for each.
    pub(super) fn count_holders(&self, ids: &[usize]) -> usize {
        ids.iter().map(|&id| self.holders[id].len()).sum()
    }

    /// Those of the members, or of all, that have one of the patterns. Both lists are in order.
    pub(super) fn holders(&self, ids: &[usize], among: Option<&[usize]>, budget: &mut Budget) -> Option<Vec<usize>> {
        let Some(among) = among else {
            budget.spend(self.count_holders(ids))?;
            let mut members: Vec<usize> = ids.iter().flat_map(|&id| &self.holders[id]).copied().collect();
            members.sort_unstable();
            members.dedup();
            return Some(members);
        };
        let mut members = Vec::new();
        for &member in among {
            budget.spend(self.held[member].len())?;
            if self.held[member].iter().any(|id| ids.binary_search(id).is_ok()) {
                members.push(member);
            }
        }
        Some(members)
    }

    fn equal_to(&self, pattern: &Value) -> Vec<usize> {
        self.ids.get(pattern).copied().into_iter().collect()
    }
}

/// To some hosts, no value or an empty list means no limit.
fn may_mean_all(value: &Value) -> bool {
    value.is_null() || value.as_array().is_some_and(Vec::is_empty)
}
