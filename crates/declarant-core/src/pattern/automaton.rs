//! A deterministic automaton for a plain pattern, by the subset construction.

use std::collections::HashMap;

use super::syntax::{Ranges, Term};

const MOST_STEPS: usize = 4096;
const MOST_TRANSITIONS: usize = 32_768;
const RECENT_MOVES: usize = 16;
const MATCH: usize = 0;

/// Decides in one pass whether a pattern matches anywhere in a text.
#[derive(Debug)]
pub struct Automaton {
    /// The first code point of each run of characters that the pattern treats alike.
    class_starts: Vec<u32>,
    ascii_classes: [u16; 128],
    /// A row for each state, with the next state for each class. A state is the position of its row.
    transitions: Vec<u16>,
    /// By row.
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
        self.transitions[usize::from(state) + class]
    }

    /// Whether a text that ends in this state matches.
    #[inline]
    pub fn accepts(&self, state: u16) -> bool {
        self.accepting[usize::from(state) / self.class_starts.len()]
    }

    pub(super) fn is_match(&self, text: &str) -> bool {
        let last = if text.is_ascii() {
            // The mask changes no ASCII byte, and tells the compiler that each is in the table.
            text.bytes().fold(Self::START, |state, byte| self.step(state, char::from(byte & 0x7f)))
        } else {
            text.chars().fold(Self::START, |state, next| self.step(state, next))
        };
        self.accepts(last)
    }

    /// The first code point of each run of characters that the pattern treats alike.
    pub fn class_starts(&self) -> &[u32] {
        &self.class_starts
    }

    pub(super) fn build(term: &Term) -> Option<Self> {
        let mut program = Program { steps: vec![PatternStep::Match] };
        let entry = program.compile(term, MATCH)?;
        let class_starts = program.class_starts();
        let mut states = vec![program.closure(&[entry], Position::Start)];
        let mut accepting = vec![program.closure(&[entry], Position::Both).contains(&MATCH)];
        let mut rows = HashMap::new();
        let mut transitions = Vec::new();
        let (mut done, mut moved) = (0, Vec::new());
        while let Some(state) = states.get(done).cloned() {
            // Most characters take a state to the same few steps, whose closure is found once.
            let mut moves: Vec<(Vec<usize>, u16)> = Vec::new();
            for &character in &class_starts {
                program.take(&state, character, entry, &mut moved);
                if let Some((_, row)) = moves.iter().rev().take(RECENT_MOVES).find(|(known, _)| *known == moved) {
                    transitions.push(*row);
                    continue;
                }
                let next = program.closure(&moved, Position::Inside);
                let row = *rows.entry(next).or_insert_with_key(|next: &Vec<usize>| {
                    accepting.push(program.closure(next, Position::End).contains(&MATCH));
                    states.push(next.clone());
                    (states.len() - 1) * class_starts.len()
                });
                if row + class_starts.len() > MOST_TRANSITIONS {
                    return None;
                }
                moves.push((moved.clone(), row as u16));
                transitions.push(row as u16);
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
        let mut starts = vec![0];
        for step in &self.steps {
            if let PatternStep::Take(ranges, _) = step {
                starts.extend(ranges.iter().flat_map(|&(low, high)| [low, high + 1]));
            }
        }
        starts.sort_unstable();
        starts.dedup();
        starts
    }

    /// Fills `moved` with the steps that come after a character. A match may begin at any character, and stands
    /// whatever follows.
    fn take(&self, state: &[usize], character: u32, entry: usize, moved: &mut Vec<usize>) {
        moved.clear();
        if state.first() == Some(&MATCH) {
            return moved.push(MATCH);
        }
        moved.push(entry);
        moved.extend(state.iter().filter_map(|&at| self.steps[at].after(character)));
    }

    /// The steps reachable without taking a character, in order. Forks are passed through, and not listed.
    fn closure(&self, from: &[usize], position: Position) -> Vec<usize> {
        let mut is_reached = vec![false; self.steps.len()];
        let (mut pending, mut reached) = (from.to_vec(), Vec::new());
        while let Some(at) = pending.pop() {
            if std::mem::replace(&mut is_reached[at], true) {
                continue;
            }
            match (&self.steps[at], position) {
                (PatternStep::Fork(next), _) => pending.extend(next),
                (PatternStep::Start(next), Position::Start | Position::Both)
                | (PatternStep::End(next), Position::End | Position::Both) => pending.push(*next),
                _ => reached.push(at),
            }
        }
        reached.sort_unstable();
        reached
    }
}
