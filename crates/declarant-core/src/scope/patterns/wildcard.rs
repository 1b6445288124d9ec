//! Names with wildcards, such as `editor-*`.

use std::str::Chars;

use serde_json::Value;

use super::{EMPTY, PatternSyntax, Rooted, any_text, characters, folded, pattern_text, symbols, text_of};
use crate::scope::engine::{Class, Grammar, Step, Symbol};
use crate::shape::scope::WildcardOptions;

pub(super) struct Wildcards {
    options: WildcardOptions,
    grammar: Grammar,
}

impl Wildcards {
    pub(super) fn new(options: WildcardOptions) -> Self {
        let character = characters(options.ignore_case);
        let edges = vec![(0, character.clone(), 1), (1, character, 1), (0, Class::symbol(EMPTY), 2)];
        Self { options, grammar: Grammar { edges, ends: &[1, 2] } }
    }
}

impl PatternSyntax for Wildcards {
    fn patterns(&self, value: &Value) -> Option<Vec<Rooted<Step>>> {
        let WildcardOptions { sets, whole, ignore_case } = self.options;
        let text = pattern_text(value)?;
        let steps = if text.is_empty() || (whole && text != "*") {
            symbols(&folded(text, ignore_case)).into_iter().map(Step::Symbol).collect()
        } else if sets {
            stars_and_sets(text, &any_text(), ignore_case)?
        } else {
            stars(&folded(text, ignore_case), &any_text())
        };
        Some(vec![steps.into()])
    }

    fn grammar(&self) -> &Grammar {
        &self.grammar
    }

    fn read_request(&self, request: &Value) -> Option<Rooted<Symbol>> {
        Some(symbols(&folded(request.as_str()?, self.options.ignore_case)).into())
    }

    fn write_request(&self, request: &Rooted<Symbol>) -> Value {
        text_of(&request.row).into()
    }
}

/// Text in which `*` is any run of the class.
pub(in crate::scope) fn stars(text: &str, class: &Class) -> Vec<Step> {
    let mut steps = Vec::new();
    for character in text.chars() {
        match character {
            '*' => push_star(&mut steps, class),
            _ => steps.push(Step::Symbol(character.into())),
        }
    }
    steps
}

/// The same with `?`, `[a-c]` and `[!a-c]`. `None` if a set is malformed.
pub(super) fn stars_and_sets(text: &str, class: &Class, ignore_case: bool) -> Option<Vec<Step>> {
    let (mut steps, mut rest) = (Vec::new(), text.chars());
    while let Some(character) = rest.next() {
        match character {
            '*' => push_star(&mut steps, class),
            '?' => steps.push(Step::One(class.and(&Class::any_character()))),
            '[' => steps.push(Step::One(set(&mut rest, ignore_case)?.and(class))),
            _ if ignore_case => steps.push(Step::Symbol(character.to_ascii_lowercase().into())),
            _ => steps.push(Step::Symbol(character.into())),
        }
    }
    Some(steps)
}

fn push_star(steps: &mut Vec<Step>, class: &Class) {
    if !matches!(steps.last(), Some(Step::Many(_))) {
        steps.push(Step::Many(class.clone()));
    }
}

/// Reads from after a `[` to its `]`, which may itself be the first member.
fn set(rest: &mut Chars<'_>, ignore_case: bool) -> Option<Class> {
    const MOST_MEMBERS: usize = 128;
    let is_negated = rest.as_str().starts_with('!');
    let text = &rest.as_str()[usize::from(is_negated)..];
    let (end, _) = text.char_indices().skip(1).take(MOST_MEMBERS).find(|&(_, character)| character == ']')?;
    let members: Vec<char> = text[..end].chars().collect();
    // Matchers disagree on `[^a]`, `[[:alpha:]]` and escapes.
    if members[0] == '^' || members.contains(&'\\') || members.windows(2).any(|pair| pair == ['[', ':']) {
        return None;
    }
    *rest = text[end + 1..].chars();

    let (mut class, mut members) = (Class::default(), members.as_slice());
    loop {
        let (first, last, others) = match members {
            [first, '-', last, others @ ..] => (*first, *last, others),
            [only, others @ ..] => (*only, *only, others),
            [] => return Some(if is_negated { Class::any_character().without(&class) } else { class }),
        };
        class = class.or(&range(first, last, ignore_case)?);
        members = others;
    }
}

fn range(first: char, last: char, ignore_case: bool) -> Option<Class> {
    let class = Class::range(first..=last);
    let (upper, lower) = (Class::range('A'..='Z'), Class::range('a'..='z'));
    if class.is_empty() {
        None
    } else if !ignore_case || class.and(&upper.or(&lower)).is_empty() || class.without(&lower).is_empty() {
        Some(class)
    } else if class.without(&upper).is_empty() {
        Some(Class::range(first.to_ascii_lowercase()..=last.to_ascii_lowercase()))
    } else {
        // Matchers disagree on the case of letters in a range such as `0-Z`.
        None
    }
}
