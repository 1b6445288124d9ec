//! The plain subset of ECMAScript patterns. Anything else, valid or not, is left to `regress`.

use crate::sort::Order;

/// Sorted or not, inclusive ranges of code points.
pub(super) type Ranges = Vec<(u32, u32)>;

const LAST: u32 = char::MAX as u32;
const DEEPEST_GROUP: usize = 32;
const DIGITS: &[(u32, u32)] = &[(0x30, 0x39)];
const WORD: &[(u32, u32)] = &[(0x30, 0x39), (0x41, 0x5a), (0x5f, 0x5f), (0x61, 0x7a)];
const LINE_ENDS: &[(u32, u32)] = &[(0xa, 0xa), (0xd, 0xd), (0x2028, 0x2029)];
const BLANKS: &[(u32, u32)] = &[
    (0x9, 0xd),
    (0x20, 0x20),
    (0xa0, 0xa0),
    (0x1680, 0x1680),
    (0x2000, 0x200a),
    (0x2028, 0x2029),
    (0x202f, 0x202f),
    (0x205f, 0x205f),
    (0x3000, 0x3000),
    (0xfeff, 0xfeff),
];
const SYNTAX_CHARACTERS: &str = r"^$\.*+?()[]{}|";

#[derive(Debug)]
pub(super) enum Term {
    Set(Ranges),
    Start,
    End,
    Sequence(Vec<Term>),
    Either(Vec<Term>),
    Repeat { term: Box<Term>, min: u16, max: Option<u16> },
}

pub(super) fn parse(source: &str) -> Option<Term> {
    let mut parser = Parser { rest: source };
    parser.alternatives(DEEPEST_GROUP).filter(|_| parser.rest.is_empty())
}

struct Parser<'source> {
    rest: &'source str,
}

impl Parser<'_> {
    fn alternatives(&mut self, depth: usize) -> Option<Term> {
        let mut alternatives = Vec::new();
        loop {
            let mut sequence = Vec::new();
            while !self.rest.is_empty() && !self.rest.starts_with(['|', ')']) {
                sequence.push(self.term(depth)?);
            }
            alternatives.push(Term::Sequence(sequence));
            if !self.eat("|") {
                return Some(Term::Either(alternatives));
            }
        }
    }

    fn term(&mut self, depth: usize) -> Option<Term> {
        let atom = match self.next()? {
            '^' => return Some(Term::Start),
            '$' => return Some(Term::End),
            '.' => Term::Set(complement(LINE_ENDS.to_vec())),
            '[' => Term::Set(self.class()?),
            '\\' => Term::Set(self.escape()?),
            '(' => {
                if !self.eat("?:") {
                    self.eat_group_name();
                }
                self.alternatives(depth.checked_sub(1)?).filter(|_| self.eat(")"))?
            }
            special if SYNTAX_CHARACTERS.contains(special) => return None,
            literal => Term::Set(single(literal)),
        };
        let (min, max) = match self.rest.chars().next() {
            Some('*' | '+' | '?' | '{') => self.bounds()?,
            _ => return Some(atom),
        };
        // Laziness changes what is matched, not whether something is.
        self.eat("?");
        Some(Term::Repeat { term: Box::new(atom), min, max })
    }

    fn bounds(&mut self) -> Option<(u16, Option<u16>)> {
        match self.next()? {
            '*' => return Some((0, None)),
            '+' => return Some((1, None)),
            '?' => return Some((0, Some(1))),
            _ => {}
        }
        let (inside, rest) = self.rest.split_once('}').filter(|(inside, _)| !inside.contains('+'))?;
        self.rest = rest;
        let (min, max) = inside.split_once(',').unwrap_or((inside, inside));
        let min = min.parse().ok()?;
        let max = if max.is_empty() { None } else { Some(max.parse().ok().filter(|&max| max >= min)?) };
        Some((min, max))
    }

    fn class(&mut self) -> Option<Ranges> {
        let negated = self.eat("^");
        let mut ranges = Ranges::new();
        while !self.eat("]") {
            let first = self.class_atom()?;
            if self.rest.starts_with("-]") || !self.eat("-") {
                ranges.extend(first);
                continue;
            }
            match (&first[..], &self.class_atom()?[..]) {
                (&[(low, same_low)], &[(high, same_high)]) if low == same_low && high == same_high && low <= high => {
                    ranges.push((low, high))
                }
                _ => return None,
            }
        }
        Some(if negated { complement(ranges) } else { ranges })
    }

    fn class_atom(&mut self) -> Option<Ranges> {
        match self.next()? {
            '\\' if self.eat("-") => Some(single('-')),
            '\\' => self.escape(),
            literal => Some(single(literal)),
        }
    }

    fn escape(&mut self) -> Option<Ranges> {
        Some(match self.next()? {
            'd' => DIGITS.to_vec(),
            'w' => WORD.to_vec(),
            's' => BLANKS.to_vec(),
            'D' => complement(DIGITS.to_vec()),
            'W' => complement(WORD.to_vec()),
            'S' => complement(BLANKS.to_vec()),
            'n' => single('\n'),
            'r' => single('\r'),
            't' => single('\t'),
            'u' => {
                let (digits, rest) = self.rest.split_at_checked(4).filter(|(digits, _)| !digits.contains('+'))?;
                self.rest = rest;
                single(char::from_u32(u32::from_str_radix(digits, 16).ok()?)?)
            }
            escaped if escaped == '/' || SYNTAX_CHARACTERS.contains(escaped) => single(escaped),
            _ => return None,
        })
    }

    fn next(&mut self) -> Option<char> {
        let mut characters = self.rest.chars();
        let next = characters.next();
        self.rest = characters.as_str();
        next
    }

    /// A name changes nothing that a group matches. One that is unusual or used twice is left to `regress`.
    fn eat_group_name(&mut self) {
        let Some((name, rest)) = self.rest.strip_prefix("?<").and_then(|named| named.split_once('>')) else { return };
        let is_word = name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
        if is_word && !rest.contains(&format!("(?<{name}>")) {
            self.rest = rest;
        }
    }

    fn eat(&mut self, text: &str) -> bool {
        self.rest.strip_prefix(text).map(|rest| self.rest = rest).is_some()
    }
}

fn single(character: char) -> Ranges {
    vec![(character.into(), character.into())]
}

fn complement(mut ranges: Ranges) -> Ranges {
    ranges.order();
    let (mut outside, mut next) = (Ranges::new(), 0);
    for (low, high) in ranges {
        if low > next {
            outside.push((next, low - 1));
        }
        next = next.max(high + 1);
    }
    if next <= LAST {
        outside.push((next, LAST));
    }
    outside
}
