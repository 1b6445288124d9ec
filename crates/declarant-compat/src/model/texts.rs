//! Finding strings within lengths and patterns, or proving that there are none, by a search of
//! the patterns' automata side by side.

use std::collections::{BTreeSet, HashSet};

use declarant::internal::{Automaton, Limit, Pattern, Size};
use serde_json::Value;

const MOST_STEPS: usize = 1_000_000;
/// The characters that examples are made of where there is a choice, the best first.
const READABLE: &str =
    "abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ-_./: !\"#$%&'()*+,;<=>?@[\\]^`{|}~";
/// How many more strings to try when a pattern was only approximated.
const SPARES: usize = 8;
const LOOKAROUNDS: [&str; 4] = ["(?=", "(?!", "(?<=", "(?<!"];

#[derive(Clone)]
pub(crate) struct Texts<'a> {
    pub(crate) least: usize,
    pub(crate) most: usize,
    pub(crate) patterns: Vec<&'a Pattern>,
    /// Patterns that the strings must not match.
    pub(crate) avoided: Vec<&'a Pattern>,
}

enum TextSearch {
    /// The characters that may stand at each position.
    Found(Vec<usize>),
    Impossible,
    GaveUp,
}

impl<'a> Texts<'a> {
    pub(crate) fn within(limits: impl Iterator<Item = &'a Limit>) -> Self {
        let mut texts = Self { least: 0, most: usize::MAX, patterns: Vec::new(), avoided: Vec::new() };
        for limit in limits {
            match limit {
                Limit::AtLeast(Size::Length, least) => texts.least = texts.least.max(*least),
                Limit::AtMost(Size::Length, most) => texts.most = texts.most.min(*most),
                Limit::Pattern(pattern, _) => texts.patterns.push(pattern),
                _ => {}
            }
        }
        texts
    }

    /// Up to `count` of the strings; `None` only if it is proved that there are none.
    pub(crate) fn find(&self, count: usize) -> Option<Vec<Value>> {
        self.search(None, count)
    }

    /// The same for strings that do not match a pattern.
    pub(crate) fn avoiding(&self, pattern: &Pattern) -> Option<Vec<Value>> {
        if let Some(automaton) = pattern.automaton() {
            return self.search(Some(automaton), 1);
        }
        let (rest, lookarounds) = without_lookarounds(pattern.source());
        let mut found = self.find(SPARES)?;
        found.extend(Pattern::new(&rest).ok().and_then(|rest| self.search(rest.automaton(), 1)).unwrap_or_default());
        for source in lookarounds.iter().flat_map(|inside| [format!("^(?:{inside})"), format!("(?:{inside})")]) {
            let Ok(inside) = Pattern::new(&source) else { continue };
            let with_it = Texts { patterns: self.patterns.iter().copied().chain([&inside]).collect(), ..self.clone() };
            found.extend([with_it.find(1), self.search(inside.automaton(), 1)].into_iter().flatten().flatten());
        }
        found.retain(|text| text.as_str().is_some_and(|text| !pattern.is_match(text)));
        Some(found)
    }

    fn search(&self, avoided: Option<&Automaton>, count: usize) -> Option<Vec<Value>> {
        if self.avoided.iter().any(|pattern| self.patterns.contains(pattern)) {
            return None;
        }
        // Without its lookarounds a pattern matches more, so finding nothing is still a proof.
        let opaque = self.patterns.iter().filter(|pattern| pattern.automaton().is_none());
        let widened: Vec<Pattern> =
            opaque.flat_map(|pattern| Pattern::new(&without_lookarounds(pattern.source()).0)).collect();
        let wanted = self.patterns.iter().copied().chain(&widened).filter_map(Pattern::automaton);
        let avoided = self.avoided.iter().copied().filter_map(Pattern::automaton).chain(avoided);
        let automata: Vec<(&Automaton, bool)> =
            wanted.map(|automaton| (automaton, true)).chain(avoided.map(|automaton| (automaton, false))).collect();
        let classes = classes(&automata);
        let (mut found, mut least) = (Vec::new(), self.least);
        for attempt in 0..count + SPARES {
            let path = match shortest(&automata, &classes, least, self.most) {
                TextSearch::Found(path) => path,
                TextSearch::Impossible if attempt == 0 => return None,
                TextSearch::Impossible | TextSearch::GaveUp => break,
            };
            let spellings = (0..count + SPARES).map_while(|number| spell(&path, &classes, number));
            let matching = spellings.filter(|text| self.patterns.iter().all(|pattern| pattern.is_match(text)));
            found.extend(matching.take(count - found.len()).map(Value::from));
            if found.len() == count {
                break;
            }
            least = path.len() + 1;
        }
        Some(found)
    }
}

/// The sets of characters that all the automata treat alike, each by its most readable members.
fn classes(automata: &[(&Automaton, bool)]) -> Vec<Vec<char>> {
    let starts = automata.iter().flat_map(|(automaton, _)| automaton.class_starts()).copied();
    let starts: Vec<u32> = starts.chain([0, u32::from(char::MAX) + 1]).collect::<BTreeSet<_>>().into_iter().collect();
    let classes = starts.windows(2).map(|edges| {
        let readable: Vec<char> = READABLE.chars().filter(|&one| (edges[0]..edges[1]).contains(&one.into())).collect();
        if readable.is_empty() { (edges[0]..edges[1]).filter_map(char::from_u32).take(1).collect() } else { readable }
    });
    let mut classes: Vec<Vec<char>> = classes.filter(|class| !class.is_empty()).collect();
    classes.sort_by_key(|class| READABLE.find(class[0]).unwrap_or(usize::MAX));
    classes
}

fn shortest(automata: &[(&Automaton, bool)], classes: &[Vec<char>], least: usize, most: usize) -> TextSearch {
    struct Reached {
        states: Vec<u16>,
        length: usize,
        /// The position of the one before, and the class that led here.
        from: (usize, usize),
    }
    if least > most {
        return TextSearch::Impossible;
    }
    let mut reached = vec![Reached { states: vec![Automaton::START; automata.len()], length: 0, from: (0, 0) }];
    let mut seen = HashSet::new();
    for position in 0..MOST_STEPS / classes.len() {
        let Some(Reached { states, length, .. }) = reached.get(position) else { return TextSearch::Impossible };
        let (states, length) = (states.clone(), *length);
        let paired = || automata.iter().zip(&states);
        if length >= least && paired().all(|((automaton, is_wanted), &state)| automaton.accepts(state) == *is_wanted) {
            let back = std::iter::successors(Some(reached[position].from), |(before, _)| Some(reached[*before].from));
            let mut path: Vec<usize> = back.take(length).map(|(_, class)| class).collect();
            path.reverse();
            return TextSearch::Found(path);
        }
        for (class, members) in classes.iter().enumerate().filter(|_| length < most) {
            let states: Vec<u16> = paired().map(|((automaton, _), &state)| automaton.step(state, members[0])).collect();
            if seen.insert((states.clone(), least.min(length + 1))) {
                reached.push(Reached { states, length: length + 1, from: (position, class) });
            }
        }
    }
    TextSearch::GaveUp
}

/// One of the strings along a path, counting through each position's characters.
fn spell(path: &[usize], classes: &[Vec<char>], mut number: usize) -> Option<String> {
    let characters = path.iter().map(|&class| {
        let members = &classes[class];
        let character = members[number % members.len()];
        number /= members.len();
        character
    });
    let text = characters.collect();
    (number == 0).then_some(text)
}

/// A pattern less its lookarounds and word boundaries, and what each lookaround held.
fn without_lookarounds(source: &str) -> (String, Vec<String>) {
    let (mut kept, mut lookarounds) = (String::new(), Vec::<String>::new());
    // How many groups are open within a lookaround, itself included.
    let (mut rest, mut depth, mut in_class) = (source, 0_usize, false);
    while let Some(first) = rest.chars().next() {
        if let Some(opening) = LOOKAROUNDS.iter().find(|opening| !in_class && depth == 0 && rest.starts_with(**opening))
        {
            (rest, depth) = (&rest[opening.len()..], 1);
            lookarounds.push(String::new());
            continue;
        }
        let token;
        (token, rest) = rest.split_at(rest.chars().take(if first == '\\' { 2 } else { 1 }).map(char::len_utf8).sum());
        let is_inside = depth > 0;
        match token {
            "[" => in_class = true,
            "]" => in_class = false,
            "(" if is_inside && !in_class => depth += 1,
            ")" if is_inside && !in_class => depth -= 1,
            r"\b" | r"\B" if !in_class => continue,
            _ => {}
        }
        match lookarounds.last_mut() {
            Some(inside) if depth > 0 => inside.push_str(token),
            _ if is_inside => {}
            _ => kept.push_str(token),
        }
    }
    (kept, lookarounds)
}
