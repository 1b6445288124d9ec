//! Many patterns in one automaton. Those that begin alike share states, so a search visits only
//! the patterns that are still in the running.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;

use super::{Class, Symbol};
use crate::scope::budget::Budget;

/// One piece of a pattern.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Step {
    /// This symbol.
    Symbol(Symbol),
    /// One symbol of the class.
    One(Class),
    /// Any number of symbols of the class.
    Many(Class),
    /// Nothing, or symbols of the class and then this one: any number of folders or arguments.
    Pieces(Class, Symbol),
}

impl Step {
    pub(crate) fn literal(text: &str) -> impl Iterator<Item = Self> {
        text.chars().map(|character| Self::Symbol(character.into()))
    }
}

pub(super) type State = u32;
type ClassId = u32;

/// What an edge reads. The order puts a state's many literal edges after its few others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Label {
    /// These three read nothing. They differ so that only equal steps share a state.
    EnterMany(ClassId),
    EnterPieces(ClassId),
    SkipPieces(ClassId),
    Repeat(ClassId),
    One(ClassId),
    Symbol(Symbol),
}

#[derive(Debug, Default)]
pub(crate) struct Automaton {
    edges: BTreeMap<(State, Label), State>,
    /// The state that every pattern starts in is 0.
    last_state: State,
    classes: Vec<Class>,
    class_ids: HashMap<Class, ClassId>,
    /// The ids of the patterns that end in a state.
    ends: HashMap<State, Vec<usize>>,
}

impl Automaton {
    pub(crate) fn of(steps: &[Step]) -> Self {
        let mut automaton = Self::default();
        automaton.insert(steps, 0);
        automaton
    }

    pub(crate) fn insert(&mut self, steps: &[Step], id: usize) {
        let end = steps.iter().fold(0, |state, step| self.add_step(state, step));
        self.ends.entry(end).or_default().push(id);
    }

    /// The ids of the patterns that match a request.
    pub(crate) fn matching(&self, request: &[Symbol]) -> Option<Vec<usize>> {
        let budget = &mut Budget::unlimited();
        let start = self.closure(vec![0], budget)?;
        let end = request.iter().try_fold(start, |states, &symbol| self.after(&states, symbol, budget))?;
        self.ending_in(&end, budget)
    }

    fn add_step(&mut self, from: State, step: &Step) -> State {
        match step {
            Step::Symbol(symbol) => self.add_edge(from, Label::Symbol(*symbol)),
            Step::One(class) => {
                let class = self.class_id(class);
                self.add_edge(from, Label::One(class))
            }
            Step::Many(class) => {
                let class = self.class_id(class);
                let repeating = self.add_edge(from, Label::EnterMany(class));
                self.edges.insert((repeating, Label::Repeat(class)), repeating);
                repeating
            }
            Step::Pieces(class, last) => {
                let class = self.class_id(class);
                let repeating = self.add_edge(from, Label::EnterPieces(class));
                let end = self.add_edge(from, Label::SkipPieces(class));
                self.edges.insert((repeating, Label::Repeat(class)), repeating);
                self.edges.insert((repeating, Label::Symbol(*last)), end);
                end
            }
        }
    }

    fn add_edge(&mut self, from: State, label: Label) -> State {
        *self.edges.entry((from, label)).or_insert_with(|| {
            self.last_state += 1;
            self.last_state
        })
    }

    fn class_id(&mut self, class: &Class) -> ClassId {
        *self.class_ids.entry(class.clone()).or_insert_with(|| {
            self.classes.push(class.clone());
            (self.classes.len() - 1) as ClassId
        })
    }

    fn edges_between(&self, state: State, first: Label, end: Label) -> impl Iterator<Item = (Label, State)> {
        self.edges.range((state, first)..(state, end)).map(|(&(_, label), &to)| (label, to))
    }

    /// The states that follow one without reading anything.
    pub(super) fn free_edges(&self, state: State) -> impl Iterator<Item = State> {
        self.edges_between(state, Label::EnterMany(0), Label::Repeat(0)).map(|(_, to)| to)
    }

    pub(super) fn class_edges(&self, state: State) -> impl Iterator<Item = (&Class, State)> {
        self.edges_between(state, Label::Repeat(0), Label::Symbol(0)).filter_map(|(label, to)| match label {
            Label::Repeat(class) | Label::One(class) => Some((&self.classes[class as usize], to)),
            _ => None,
        })
    }

    pub(super) fn symbol_edges(&self, state: State) -> impl Iterator<Item = (Symbol, State)> {
        self.edges_between(state, Label::Symbol(0), Label::Symbol(Symbol::MAX)).filter_map(|(label, to)| match label {
            Label::Symbol(symbol) => Some((symbol, to)),
            _ => None,
        })
    }

    pub(super) fn symbol_edge(&self, state: State, symbol: Symbol) -> Option<State> {
        self.edges.get(&(state, Label::Symbol(symbol))).copied()
    }

    /// The states, with all that follow them for free, in order.
    pub(super) fn closure(&self, mut pending: Vec<State>, budget: &mut Budget) -> Option<Vec<State>> {
        let mut reached = BTreeSet::new();
        while let Some(state) = pending.pop() {
            budget.spend(1)?;
            if reached.insert(state) {
                pending.extend(self.free_edges(state));
            }
        }
        Some(reached.into_iter().collect())
    }

    /// Where the states lead on reading one symbol.
    pub(super) fn after(&self, states: &[State], symbol: Symbol, budget: &mut Budget) -> Option<Vec<State>> {
        let mut next = Vec::new();
        for &state in states {
            budget.spend(1)?;
            next.extend(self.symbol_edge(state, symbol));
            for (class, to) in self.class_edges(state) {
                budget.spend(1)?;
                if class.contains(symbol) {
                    next.push(to);
                }
            }
        }
        self.closure(next, budget)
    }

    pub(super) fn is_end(&self, state: State) -> bool {
        self.ends.contains_key(&state)
    }

    /// The ids of the patterns that end in any of the states, in order.
    pub(super) fn ending_in(&self, states: &[State], budget: &mut Budget) -> Option<Vec<usize>> {
        let mut ids = Vec::new();
        for ending_here in states.iter().filter_map(|state| self.ends.get(state)) {
            budget.spend(ending_here.len())?;
            ids.extend(ending_here);
        }
        ids.sort_unstable();
        ids.dedup();
        Some(ids)
    }
}
