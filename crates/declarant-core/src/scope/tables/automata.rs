//! Globs, wildcards, URL patterns and argument lists, which the engine compares.

use std::cell::Cell;
use std::collections::BTreeMap;

use serde_json::Value;

use super::{Case, Table, read_each};
use crate::scope::budget::Budget;
use crate::scope::engine::{Automaton, Step};
use crate::scope::patterns::{PatternSyntax, Rooted};

/// Once a table holds this many steps it reads no further pattern, which bounds its memory.
const MOST_STEPS: usize = 2_000_000;

pub(super) struct Automata {
    syntax: Box<dyn PatternSyntax>,
    /// For each root, its patterns and their ids.
    by_root: BTreeMap<String, (Automaton, Vec<usize>)>,
}

impl Automata {
    pub(super) fn new(syntax: Box<dyn PatternSyntax>, patterns: &[&Value], unread: &mut Vec<usize>) -> Self {
        let (mut by_root, steps) = (BTreeMap::<_, (Automaton, Vec<_>)>::new(), Cell::new(0));
        let read = |value: &Value| if steps.get() < MOST_STEPS { syntax.patterns(value) } else { None };
        for (rows, id) in read_each(patterns, unread, read) {
            for Rooted::<Step> { root, row } in rows {
                let (automaton, ids) = by_root.entry(root).or_default();
                automaton.insert(&row, id);
                ids.push(id);
                steps.set(steps.get() + row.len());
            }
        }
        Self { syntax, by_root }
    }
}

impl Table for Automata {
    fn cases(&self, wanted: &Value, budget: &mut Budget) -> Option<Vec<Case>> {
        let (mut cases, nothing) = (Vec::new(), Automaton::default());
        for Rooted { root, row } in self.syntax.patterns(wanted)? {
            let held = self.by_root.get(&root).map_or(&nothing, |(automaton, _)| automaton);
            let samples = held.hardest_requests(&Automaton::of(&row), self.syntax.grammar(), budget)?;
            // A pattern that seems to match nothing is one that we have not understood.
            if samples.is_empty() {
                return None;
            }
            cases.extend(samples.into_iter().map(|(row, ids)| Case {
                request: Some(self.syntax.write_request(&Rooted { root: root.clone(), row })),
                ids,
            }));
        }
        Some(cases)
    }

    fn overlapping(&self, wanted: &Value, budget: &mut Budget) -> Option<Vec<usize>> {
        let mut found = Vec::new();
        for pattern in self.syntax.patterns(wanted)? {
            for (root, (automaton, ids)) in &self.by_root {
                if *root == pattern.root {
                    found.extend(automaton.overlapping(&Automaton::of(&pattern.row), budget)?);
                } else {
                    // `$DOCUMENTS` may well lie inside `$HOME`.
                    budget.spend(ids.len())?;
                    found.extend(ids);
                }
            }
        }
        Some(found)
    }

    fn matching(&self, request: &Value) -> Option<Vec<usize>> {
        let request =
            self.syntax.read_request(request).filter(|request| self.syntax.grammar().accepts(&request.row))?;
        self.by_root.get(&request.root).map_or(Some(Vec::new()), |(automaton, _)| automaton.matching(&request.row))
    }
}
