//! A deterministic automaton for a plain pattern, by the subset construction.

use foldhash::{HashMap, HashMapExt};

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
    /// A state that refuses whatever follows, and one that accepts.
    settled: [Option<u16>; 2],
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
        /// How many bytes are taken between two looks at whether the answer is settled.
        const STRIDE: usize = 8;
        let mut state = Self::START;
        let mut rest = text;
        while let Some(bytes) = rest.as_bytes().first_chunk::<STRIDE>().filter(|bytes| bytes.is_ascii()) {
            // The mask changes no ASCII byte, and tells the compiler that each is in the table.
            state = bytes.iter().fold(state, |state, byte| self.step(state, char::from(byte & 0x7f)));
            if self.settled.contains(&Some(state)) {
                return self.settled[1] == Some(state);
            }
            rest = &rest[STRIDE..];
        }
        for (at, byte) in rest.bytes().enumerate() {
            if !byte.is_ascii() {
                return self.accepts(rest[at..].chars().fold(state, |state, next| self.step(state, next)));
            }
            state = self.step(state, byte.into());
        }
        self.accepts(state)
    }

    /// The first code point of each run of characters that the pattern treats alike.
    pub fn class_starts(&self) -> &[u32] {
        &self.class_starts
    }

    pub(super) fn build(term: &Term) -> Option<Self> {
        let mut program = Program { steps: vec![PatternStep::Match] };
        let entry = program.compile(term, MATCH)?;
        let class_starts = program.class_starts();
        let first_alike = program.first_alike(&class_starts);
        let mut states = vec![program.closure(&[entry], Position::Start)];
        let mut accepting = vec![program.closure(&[entry], Position::Both).contains(&MATCH)];
        let mut rows = HashMap::new();
        let mut transitions = Vec::new();
        let (mut done, mut moved) = (0, Vec::new());
        while let Some(state) = states.get(done).cloned() {
            // Most characters take a state to the same few steps, whose closure is found once.
            let mut moves: Vec<(Vec<usize>, u16)> = Vec::new();
            for (class, &character) in class_starts.iter().enumerate() {
                if first_alike[class] < class {
                    transitions.push(transitions[done * class_starts.len() + first_alike[class]]);
                    continue;
                }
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
        let mut ascii_classes = [0; 128];
        for (class, &start) in (0..).zip(&class_starts) {
            ascii_classes.get_mut(start as usize..).unwrap_or_default().fill(class);
        }
        let mut settled = [None; 2];
        for (position, next_states) in transitions.chunks(class_starts.len()).enumerate() {
            let state = (position * class_starts.len()) as u16;
            if next_states.iter().all(|&next| next == state) {
                settled[usize::from(accepting[position])] = Some(state);
            }
        }
        Some(Self { class_starts, ascii_classes, transitions, accepting, settled })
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
        has(ranges, character).then_some(*next)
    }
}

fn has(ranges: &Ranges, character: u32) -> bool {
    ranges.iter().any(|&(low, high)| (low..=high).contains(&character))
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

    /// For each class, the first one that every step treats in the same way. `\s` alone has some twenty of two kinds.
    fn first_alike(&self, class_starts: &[u32]) -> Vec<usize> {
        let mut sets: Vec<&Ranges> = Vec::new();
        for step in &self.steps {
            if let PatternStep::Take(ranges, _) = step
                && !sets.contains(ranges)
            {
                sets.push(ranges);
            }
        }
        let mut first_in = HashMap::new();
        let classes = class_starts.iter().enumerate().map(|(class, &character)| {
            let memberships: Vec<bool> = sets.iter().map(|ranges| has(ranges, character)).collect();
            *first_in.entry(memberships).or_insert(class)
        });
        classes.collect()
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
