//! Sets of requests, and whether some contain another. A set has a value for each scoped hole, and
//! holds the requests that match all of them.

use serde_json::{Value, json};

use super::budget::{Budget, MOST_FOUND, Reserve};
use super::column::Column;
use super::tables::Case;
use crate::shape::scope::ScopeDeclaration;
use crate::sort::Order;

/// Sets of requests under the same built-in scopes. Searches give the ids that the sets were added under.
pub struct SetIndex {
    columns: Vec<Column>,
    /// The id of each member.
    ids: Vec<usize>,
    /// The sets that came without a value for each scope. They contain nothing, and may overlap anything.
    foreign: Vec<usize>,
    reserve: Reserve,
}

/// What a search for a gap found.
enum Coverage {
    /// These members leave none.
    Whole(Vec<usize>),
    /// No member matches these cases, one for each of the first columns searched.
    Gap(Vec<usize>),
}

/// The cases of a wanted value, with the position of their column.
type Cases = (usize, Vec<Case>);

impl SetIndex {
    /// Each set is an id, and a value for each scope.
    pub fn new(scopes: Vec<ScopeDeclaration>, sets: Vec<(usize, Vec<Value>)>) -> Self {
        let (members, foreign): (Vec<_>, Vec<_>) =
            sets.into_iter().partition(|(_, values)| values.len() == scopes.len());
        let column = |(hole, scope)| Column::new(scope, members.iter().map(|(_, values)| &values[hole]));
        Self {
            columns: scopes.iter().enumerate().map(column).collect(),
            ids: members.iter().map(|(id, _)| *id).collect(),
            foreign: foreign.into_iter().map(|(id, _)| id).collect(),
            reserve: Reserve::for_members(members.len()),
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.ids.is_empty() && self.foreign.is_empty()
    }

    /// The sets that are proved to contain the wanted one, each by itself.
    pub fn containing(&self, wanted: &[Value]) -> Vec<usize> {
        let members = self.reserve.search(|budget| {
            let columns = self.cases(wanted, budget)?.into_iter();
            let needs = columns.flat_map(|(column, cases)| cases.into_iter().map(move |case| (column, case.ids)));
            self.meeting_all(needs.collect(), budget)
        });
        self.ids_of(members.filter(|members| members.len() <= MOST_FOUND).unwrap_or_default())
    }

    /// Some sets that are proved to contain the wanted one together.
    pub fn covering(&self, wanted: &[Value]) -> Option<Vec<usize>> {
        self.covering_among(wanted, &|_| true)
    }

    /// The same, of the sets whose ids pass a test.
    pub fn covering_among(&self, wanted: &[Value], is_usable: &dyn Fn(usize) -> bool) -> Option<Vec<usize>> {
        self.reserve.search(|budget| match self.coverage(&self.cases(wanted, budget)?, None, is_usable, budget)? {
            Coverage::Whole(members) => Some(self.ids_of(members)),
            Coverage::Gap(_) => None,
        })
    }

    /// The sets that may share a request with the wanted one, or `None` if there are too many to tell.
    pub fn overlapping(&self, wanted: &[Value]) -> Option<Vec<usize>> {
        if wanted.len() != self.columns.len() || self.foreign.len() > MOST_FOUND {
            return None;
        }
        let members = self.reserve.search(|budget| {
            let narrowed = |column: usize| Some((column, self.columns[column].overlapping(&wanted[column], budget)?));
            let needs = (0..wanted.len()).filter_map(narrowed).collect();
            self.meeting_all(needs, budget)
        })?;
        // Each of the two searches of a prefix table may find this many.
        (members.len() <= 2 * MOST_FOUND).then(|| [self.ids_of(members), self.foreign.clone()].concat())
    }

    /// A request of the wanted set that is in none of these: for each hole, a name and a value.
    pub fn witness(&self, wanted: &[Value]) -> Option<Vec<(&'static str, Value)>> {
        if !self.foreign.is_empty() {
            return None;
        }
        let (columns, coverage) = self.reserve.search(|budget| {
            let columns = self.cases(wanted, budget)?;
            let coverage = self.coverage(&columns, None, &|_| true, budget)?;
            Some((columns, coverage))
        })?;
        let Coverage::Gap(chosen) = coverage else { return None };
        let mut request = vec![("", Value::Null); columns.len()];
        for (depth, (column, mut cases)) in columns.into_iter().enumerate() {
            let case = cases.swap_remove(chosen.get(depth).copied().unwrap_or(0));
            request[column] = (self.columns[column].request_name(), case.request?);
        }
        Some(request)
    }

    /// The witness of a single hole as an object, such as `{ "path": "notes/x" }`.
    pub fn witness_object(&self, wanted: &[Value]) -> Option<Value> {
        match self.witness(wanted)?.pop()? {
            ("route", method_and_path) => Some(method_and_path),
            (name, value) => Some(json!({ name: value })),
        }
    }

    /// The sets that hold one request, in which nothing is a wildcard.
    pub fn allowing(&self, request: &[Value]) -> Vec<usize> {
        if request.len() != self.columns.len() {
            return Vec::new();
        }
        // A key with no holes stands for one request.
        if request.is_empty() {
            return self.ids.clone();
        }
        let needs = self.columns.iter().zip(request).map(|(column, value)| column.matching(value)).enumerate();
        self.ids_of(self.meeting_all(needs.collect(), &mut Budget::unlimited()).unwrap_or_default())
    }

    /// Whether some set may hold one request. When in doubt, `true`.
    pub(crate) fn may_hold(&self, request: &[Value]) -> bool {
        let columns = self.columns.iter().zip(request).enumerate();
        let needs = columns.filter_map(|(position, (column, value))| Some((position, column.maybe_matching(value)?)));
        let members = self.meeting_all(needs.collect(), &mut Budget::unlimited());
        !self.foreign.is_empty() || members.is_none_or(|members| !members.is_empty())
    }

    /// The column that leaves the fewest members comes first.
    fn cases(&self, wanted: &[Value], budget: &mut Budget) -> Option<Vec<Cases>> {
        if wanted.len() != self.columns.len() {
            return None;
        }
        let each = self.columns.iter().zip(wanted).map(|(column, value)| column.cases(value, budget));
        let mut columns: Vec<Cases> = each.enumerate().collect();
        columns.order_by_cached_key(|(column, cases)| {
            cases.iter().map(|case| self.columns[*column].count_holders(&case.ids)).sum::<usize>()
        });
        Some(columns)
    }

    /// Whether each choice of one case from each column is matched by some member.
    fn coverage(
        &self,
        columns: &[Cases],
        among: Option<&[usize]>,
        is_usable: &dyn Fn(usize) -> bool,
        budget: &mut Budget,
    ) -> Option<Coverage> {
        let Some(((column, cases), later)) = columns.split_first() else {
            let usable = among?.iter().find(|&&member| is_usable(self.ids[member]));
            return Some(usable.map_or(Coverage::Gap(Vec::new()), |&member| Coverage::Whole(vec![member])));
        };
        let mut used = Vec::new();
        for (position, case) in cases.iter().enumerate() {
            let members = self.columns[*column].holders(&case.ids, among, budget)?;
            match self.coverage(later, Some(&members), is_usable, budget)? {
                Coverage::Whole(members) => used.extend(members),
                Coverage::Gap(rest) => return Some(Coverage::Gap([vec![position], rest].concat())),
            }
        }
        used.sort_unstable();
        used.dedup();
        Some(Coverage::Whole(used))
    }

    /// The members that have, for each need, one of its patterns in its column. `None` if there is no need.
    fn meeting_all(&self, mut needs: Vec<(usize, Vec<usize>)>, budget: &mut Budget) -> Option<Vec<usize>> {
        needs.order_by_cached_key(|(column, ids)| self.columns[*column].count_holders(ids));
        let mut members: Option<Vec<usize>> = None;
        for (column, ids) in needs {
            members = Some(self.columns[column].holders(&ids, members.as_deref(), budget)?);
        }
        members
    }

    fn ids_of(&self, members: Vec<usize>) -> Vec<usize> {
        members.into_iter().map(|member| self.ids[member]).collect()
    }
}
