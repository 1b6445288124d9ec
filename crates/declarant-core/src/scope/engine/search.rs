//! Containment and overlap: walking a wanted pattern and the held ones side by side.

use foldhash::{HashMap, HashMapExt, HashSet, HashSetExt};

use super::automaton::{Automaton, State};
use super::{Class, Symbol};
use crate::scope::budget::Budget;

/// Which rows of symbols are requests at all: a path, for one, has no empty segment. It starts in state 0.
#[derive(Debug)]
pub(crate) struct Grammar {
    pub(crate) edges: Vec<(u8, Class, u8)>,
    pub(crate) ends: &'static [u8],
}

impl Grammar {
    pub(crate) fn accepts(&self, request: &[Symbol]) -> bool {
        let next = |state, &symbol| self.edges_from(state).find(|(class, _)| class.contains(symbol)).map(|(_, to)| to);
        request.iter().try_fold(0, next).is_some_and(|state| self.ends.contains(&state))
    }

    fn edges_from(&self, state: u8) -> impl Iterator<Item = (&Class, u8)> {
        self.edges.iter().filter(move |(from, ..)| *from == state).map(|(_, class, to)| (class, *to))
    }
}

/// A request of the wanted pattern, and the ids of the held patterns that match it.
pub(crate) type Sample = (Vec<Symbol>, Vec<usize>);

impl Automaton {
    /// The requests of `wanted` that the fewest of these patterns match: whatever patterns match all
    /// the samples between them match every request. If one request matches none, it is the only sample.
    pub(in crate::scope) fn hardest_requests(
        &self,
        wanted: &Self,
        grammar: &Grammar,
        budget: &mut Budget,
    ) -> Option<Vec<Sample>> {
        let mut search = Search { held: self, wanted, grammar, budget, visits: Vec::new(), seen: HashMap::new() };
        let start = self.closure(vec![0], search.budget)?;
        search.visit(0, 0, &start, None)?;
        let (mut samples, mut known) = (Vec::new(), HashSet::new());
        // Breadth first, so that a witness is as short as can be.
        let mut position = 0;
        while let Some(visit) = search.visits.get(position) {
            if wanted.is_end(visit.wanted) && grammar.ends.contains(&visit.grammar) {
                let ids = self.ending_in(&visit.held, search.budget)?;
                if ids.is_empty() {
                    return Some(vec![(search.request_of(position), ids)]);
                }
                if known.insert(ids.clone()) {
                    samples.push((search.request_of(position), ids));
                }
            }
            search.go_on_from(position)?;
            position += 1;
        }
        Some(samples)
    }

    /// The ids of the patterns that share a row of symbols with `wanted`.
    pub(in crate::scope) fn overlapping(&self, wanted: &Self, budget: &mut Budget) -> Option<Vec<usize>> {
        let (mut pending, mut seen, mut ends) = (vec![(0, 0)], HashSet::new(), Vec::new());
        while let Some((ours, theirs)) = pending.pop() {
            budget.spend(1)?;
            if !seen.insert((ours, theirs)) {
                continue;
            }
            if wanted.is_end(theirs) {
                ends.push(ours);
            }
            pending.extend(self.free_edges(ours).map(|to| (to, theirs)));
            pending.extend(wanted.free_edges(theirs).map(|to| (ours, to)));
            for (symbol, their_next) in wanted.symbol_edges(theirs) {
                pending.extend(self.after(&[ours], symbol, budget)?.into_iter().map(|to| (to, their_next)));
            }
            for (their_class, their_next) in wanted.class_edges(theirs) {
                for (symbol, to) in self.symbol_edges(ours) {
                    budget.spend(1)?;
                    if their_class.contains(symbol) {
                        pending.push((to, their_next));
                    }
                }
                for (class, to) in self.class_edges(ours) {
                    budget.spend(class.size() + their_class.size())?;
                    if !class.and(their_class).is_empty() {
                        pending.push((to, their_next));
                    }
                }
            }
        }
        self.ending_in(&ends, budget)
    }
}

struct Search<'a> {
    held: &'a Automaton,
    wanted: &'a Automaton,
    grammar: &'a Grammar,
    budget: &'a mut Budget,
    visits: Vec<JointState>,
    /// The positions in `visits`, by the states of the wanted pattern and the grammar.
    seen: HashMap<(State, u8), Vec<usize>>,
}

/// Where the start of some request leads.
struct JointState {
    wanted: State,
    grammar: u8,
    held: Vec<State>,
    /// The visit before, and the symbol that was read.
    came_from: Option<(usize, Symbol)>,
}

impl Search<'_> {
    fn go_on_from(&mut self, position: usize) -> Option<()> {
        let (wanted, held) = (self.visits[position].wanted, self.visits[position].held.clone());
        let mut moves = Vec::new();
        for (allowed, grammar_next) in self.grammar.edges_from(self.visits[position].grammar) {
            let literals = self.wanted.symbol_edges(wanted).filter(|&(symbol, _)| allowed.contains(symbol));
            moves.extend(literals.map(|(symbol, wanted_next)| (symbol, wanted_next, grammar_next)));
            for (class, wanted_next) in self.wanted.class_edges(wanted) {
                let symbols = self.hardest_symbols(class.and(allowed), &held)?;
                moves.extend(symbols.into_iter().map(|symbol| (symbol, wanted_next, grammar_next)));
            }
        }
        for (symbol, wanted_next, grammar_next) in moves {
            let held_next = self.held.after(&held, symbol, self.budget)?;
            self.visit(wanted_next, grammar_next, &held_next, Some((position, symbol)))?;
        }
        Some(())
    }

    /// Of the symbols that the held wildcards treat alike, one that no pattern spells out is the hardest
    /// to match, and stands for the rest.
    fn hardest_symbols(&mut self, choice: Class, held: &[State]) -> Option<Vec<Symbol>> {
        let mut alike = vec![choice];
        for (class, _) in held.iter().flat_map(|&state| self.held.class_edges(state)) {
            self.budget.spend(alike.iter().map(|group| 1 + (group.size() + class.size()) / 16).sum())?;
            alike = alike.iter().flat_map(|group| [group.and(class), group.without(class)]).collect();
            alike.retain(|group| !group.is_empty());
        }
        let mut hardest = Vec::new();
        for group in alike {
            let start = hardest.len();
            for symbol in group.symbols() {
                self.budget.spend(1 + held.len())?;
                if held.iter().all(|&state| self.held.symbol_edge(state, symbol).is_none()) {
                    hardest.truncate(start);
                    hardest.push(symbol);
                    break;
                }
                hardest.push(symbol);
            }
        }
        Some(hardest)
    }

    /// A visit adds nothing if an earlier one got here with only some of its held states.
    fn visit(&mut self, wanted: State, grammar: u8, held: &[State], came_from: Option<(usize, Symbol)>) -> Option<()> {
        for wanted in self.wanted.closure(vec![wanted], self.budget)? {
            let seen = self.seen.entry((wanted, grammar)).or_default();
            self.budget.spend(1 + seen.len() + held.len())?;
            let is_harder =
                |&earlier: &usize| self.visits[earlier].held.iter().all(|one| held.binary_search(one).is_ok());
            if !seen.iter().any(is_harder) {
                seen.push(self.visits.len());
                self.visits.push(JointState { wanted, grammar, held: held.to_vec(), came_from });
            }
        }
        Some(())
    }

    fn request_of(&self, position: usize) -> Vec<Symbol> {
        let back = |&(before, _): &(usize, Symbol)| self.visits[before].came_from;
        let steps = std::iter::successors(self.visits[position].came_from, back);
        let mut symbols: Vec<Symbol> = steps.map(|(_, symbol)| symbol).collect();
        symbols.reverse();
        symbols
    }
}
