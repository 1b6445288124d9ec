//! File paths with wildcards, such as `$HOME/notes/**/*.md`.

use serde_json::Value;

use super::wildcard::stars_and_sets;
use super::{HIDING_DOT, PatternSyntax, Rooted, characters, folded, pattern_text, text_of};
use crate::scope::climbs;
use crate::scope::engine::{Class, Grammar, Step, Symbol};
use crate::shape::scope::GlobOptions;

const SLASH: Symbol = '/' as Symbol;
const DOT: Symbol = '.' as Symbol;

/// The root of a relative path. That of an absolute one is empty.
const HERE: &str = ".";

/// A path is its root, and then a `/` and a name for each segment.
pub(super) struct Globs {
    options: GlobOptions,
    grammar: Grammar,
}

impl Globs {
    pub(super) fn new(options: GlobOptions) -> Self {
        let (slash, dot) = (Class::symbol(SLASH), Class::symbol(DOT));
        let ordinary = characters(options.ignore_case).without(&slash).without(&dot);
        let first_dot = match options.dotfiles {
            Some(true) => dot.clone(),
            Some(false) => Class::symbol(HIDING_DOT),
            None => dot.or(&Class::symbol(HIDING_DOT)),
        };
        // No name is empty, `.` or `..`.
        let [root, after_slash, one_dot, two_dots, name] = [0, 1, 2, 3, 4];
        let edges = vec![
            (root, slash.clone(), after_slash),
            (after_slash, ordinary.clone(), name),
            (after_slash, first_dot, one_dot),
            (one_dot, ordinary.clone(), name),
            (one_dot, dot.clone(), two_dots),
            (two_dots, ordinary.or(&dot), name),
            (name, ordinary.or(&dot), name),
            (name, slash, after_slash),
        ];
        Self { options, grammar: Grammar { edges, ends: &[0, 4] } }
    }

    /// The root and the segments of a path that stays inside its root.
    fn split<'a>(&self, path: &'a str) -> Option<(&'a str, impl Iterator<Item = &'a str>)> {
        if path.is_empty() || path.contains('\\') || climbs(path) {
            return None;
        }
        let (first, others) = path.split_once('/').unwrap_or((path, ""));
        let (root, rest) = if first.is_empty() || first.starts_with('$') {
            (first, others)
        } else if self.options.rooted {
            (first == "**").then_some(("", path))?
        } else if first.starts_with(['~', '%']) || first.contains(':') {
            (first, others)
        } else {
            (HERE, path)
        };
        Some((root, rest.split('/').filter(|segment| !matches!(*segment, "" | "."))))
    }
}

impl PatternSyntax for Globs {
    fn patterns(&self, value: &Value) -> Option<Vec<Rooted<Step>>> {
        let text = pattern_text(value).filter(|text| !has_further_syntax(text))?;
        let (root, segments) = self.split(text).filter(|(root, _)| !root.contains(['*', '?', '[']))?;
        let in_name = Class::any_character().without(&Class::symbol(SLASH));
        // A dot that is spelt out also matches one that hides a file.
        let spelt_dot = Step::One(Class::symbol(DOT).or(&Class::symbol(HIDING_DOT)));

        let (mut row, mut segments) = (Vec::new(), segments.peekable());
        while let Some(segment) = segments.next() {
            if !matches!(row.last(), Some(Step::Pieces(..))) {
                row.push(Step::Symbol(SLASH));
            }
            match segment {
                "**" if segments.peek().is_some() => row.push(Step::Pieces(Class::any_character(), SLASH)),
                "**" => row.push(Step::Many(Class::any_character())),
                _ if segment.contains("**") => return None,
                _ => {
                    let steps = stars_and_sets(segment, &in_name, self.options.ignore_case)?.into_iter();
                    row.extend(
                        steps.map(|step| if matches!(step, Step::Symbol(DOT)) { spelt_dot.clone() } else { step }),
                    );
                }
            }
        }
        Some(vec![Rooted { root: root.to_owned(), row }])
    }

    fn grammar(&self) -> &Grammar {
        &self.grammar
    }

    fn read_request(&self, request: &Value) -> Option<Rooted<Symbol>> {
        let (root, segments) = self.split(request.as_str()?)?;
        let mut row = Vec::new();
        for segment in segments {
            let name = folded(segment, self.options.ignore_case);
            let is_hidden = name.starts_with('.') && self.options.dotfiles != Some(true);
            row.push(SLASH);
            row.extend(is_hidden.then_some(HIDING_DOT));
            row.extend(name.chars().skip(usize::from(is_hidden)).map(Symbol::from));
        }
        Some(Rooted { root: root.to_owned(), row })
    }

    fn write_request(&self, request: &Rooted<Symbol>) -> Value {
        let rest = text_of(&request.row);
        match (request.root.as_str(), rest.as_str()) {
            ("", "") => "/".into(),
            (HERE, rest) if !rest.is_empty() => rest[1..].into(),
            (root, rest) => format!("{root}{rest}").into(),
        }
    }

    fn spellings(&self, pattern: Rooted<Step>) -> Vec<Vec<Step>> {
        let with_root = Step::literal(&pattern.root).chain(pattern.row.iter().cloned()).collect();
        if pattern.root == HERE { vec![with_root, pattern.row.into_iter().skip(1).collect()] } else { vec![with_root] }
    }
}

/// Braces, negation, `@(a|b)` and dots in a row, which matchers read in different ways.
fn has_further_syntax(pattern: &str) -> bool {
    pattern.starts_with('!') || ["{", "..", "@(", "!(", "+(", "*(", "?("].iter().any(|sign| pattern.contains(sign))
}
