//! A deterministic automaton for a plain pattern, by the subset construction.

use std::collections::{BTreeSet, HashMap};

use super::syntax::{Ranges, Term};

const MOST_STEPS: usize = 4096;
const MOST_TRANSITIONS: usize = 32_768;
const MATCH: usize = 0;

/// Decides in one pass whether a pattern matches anywhere in a text.
#[derive(Debug)]
pub struct Automaton {
    /// The first code point of each run of characters that the pattern treats alike.
    class_starts: Vec<u32>,
    ascii_classes: [u16; 128],
    transitions: Vec<u16>,
    accepting: Vec<bool>,
}

impl Automaton {
    /// The state before any character.
    pub const START: u16 = 0;

    /// The state after one more character.
    #[inline]
    pub fn step(&self, state: u16, next: char) -> u16 {
        let class = match self.ascii_classes.get(next as usize) {
            Some(&class) => usize::from(class),
            None => class_of(&self.class_starts, next.into()),
        };
        self.transitions[usize::from(state) * self.class_starts.len() + class]
    }

    /// Whether a text that ends in this state matches.
    #[inline]
    pub fn accepts(&self, state: u16) -> bool {
        self.accepting[usize::from(state)]
    }

    /// The first code point of each run of characters that the pattern treats alike.
    pub fn class_starts(&self) -> &[u32] {
        &self.class_starts
    }

    pub(super) fn build(term: &Term) -> Option<Self> {
        let mut program = Program { steps: vec![PatternStep::Match] };
        let entry = program.compile(term, MATCH)?;
        let class_starts = program.class_starts();
        let mut states = vec![program.closure(vec![entry], Position::Start)];
        let mut accepting = vec![program.closure(vec![entry], Position::Both).contains(&MATCH)];
        let mut known = HashMap::new();
        let mut transitions = Vec::new();
        let mut done = 0;
        while let Some(state) = states.get(done).cloned() {
            for &character in &class_starts {
                // A match may begin at any character, and stands whatever follows.
                let mut moved = vec![entry];
                moved.extend(state.iter().filter_map(|&at| program.steps[at].after(character)));
                let next = if state.contains(&MATCH) { vec![MATCH] } else { program.closure(moved, Position::Inside) };
                transitions.push(*known.entry(next).or_insert_with_key(|next: &Vec<usize>| {
                    accepting.push(program.closure(next.clone(), Position::End).contains(&MATCH));
                    states.push(next.clone());
                    (states.len() - 1) as u16
                }));
                if transitions.len() > MOST_TRANSITIONS {
                    return None;
                }
            }
            done += 1;
        }
        let ascii_classes = std::array::from_fn(|code| class_of(&class_starts, code as u32) as u16);
        Some(Self { class_starts, ascii_classes, transitions, accepting })
    }
}

fn class_of(class_starts: &[u32], code: u32) -> usize {
    class_starts.partition_point(|&start| start <= code) - 1
}

/// The nondeterministic form. Each step names the steps that may follow it.
struct Program<'term> {
    steps: Vec<PatternStep<'term>>,
}

enum PatternStep<'term> {
    Match,
    Take(&'term Ranges, usize),
    Start(usize),
    End(usize),
    Fork(Vec<usize>),
}

impl PatternStep<'_> {
    fn after(&self, character: u32) -> Option<usize> {
        let Self::Take(ranges, next) = self else { return None };
        ranges.iter().any(|&(low, high)| (low..=high).contains(&character)).then_some(*next)
    }
}

#[derive(Clone, Copy)]
enum Position {
    Start,
    Inside,
    End,
    Both,
}

impl<'term> Program<'term> {
    fn compile(&mut self, term: &'term Term, next: usize) -> Option<usize> {
        let step = match term {
            Term::Set(ranges) => PatternStep::Take(ranges, next),
            Term::Start => PatternStep::Start(next),
            Term::End => PatternStep::End(next),
            Term::Sequence(terms) => return terms.iter().rev().try_fold(next, |next, term| self.compile(term, next)),
            Term::Either(terms) => {
                PatternStep::Fork(terms.iter().map(|term| self.compile(term, next)).collect::<Option<_>>()?)
            }
            Term::Repeat { term, min, max } => {
                let tail = match max {
                    Some(max) => (*min..*max).try_fold(next, |tail, _| {
                        let once = self.compile(term, tail)?;
                        self.push(PatternStep::Fork(vec![once, next]))
                    })?,
                    None => {
                        let again = self.push(PatternStep::Match)?;
                        self.steps[again] = PatternStep::Fork(vec![self.compile(term, again)?, next]);
                        again
                    }
                };
                return (0..*min).try_fold(tail, |tail, _| self.compile(term, tail));
            }
        };
        self.push(step)
    }

    fn push(&mut self, step: PatternStep<'term>) -> Option<usize> {
        self.steps.push(step);
        (self.steps.len() <= MOST_STEPS).then(|| self.steps.len() - 1)
    }

    fn class_starts(&self) -> Vec<u32> {
        let mut starts = BTreeSet::from([0]);
        for step in &self.steps {
            if let PatternStep::Take(ranges, _) = step {
                starts.extend(ranges.iter().flat_map(|&(low, high)| [low, high + 1]));
            }
        }
        starts.into_iter().collect()
    }

    /// The steps reachable without taking a character.
    fn closure(&self, mut pending: Vec<usize>, position: Position) -> Vec<usize> {
        let mut reached = BTreeSet::new();
        while let Some(at) = pending.pop() {
            if reached.insert(at) {
                match (&self.steps[at], position) {
                    (PatternStep::Fork(next), _) => pending.extend(next),
                    (PatternStep::Start(next), Position::Start | Position::Both)
                    | (PatternStep::End(next), Position::End | Position::Both) => pending.push(*next),
                    _ => {}
                }
            }
        }
        reached.into_iter().collect()
    }
}
