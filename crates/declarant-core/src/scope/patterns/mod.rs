//! The syntaxes of patterns. Each turns its values into the engine's steps, and symbols back into a request.

mod arguments;
mod glob;
mod url;
mod wildcard;

use serde_json::Value;

use super::engine::{Class, Grammar, Step, Symbol};
use crate::shape::scope::ScopeKind;

pub(super) use wildcard::stars;

/// Ends one part of a URL, or one argument.
const BOUNDARY: Symbol = 0x11_0000;

/// The whole of an empty text. With a symbol of its own, it is not always the shortest witness.
const EMPTY: Symbol = 0x11_0001;

/// A dot that starts a name, where wildcards do not match it.
const HIDING_DOT: Symbol = 0x11_0002;

/// A longer pattern, in bytes, is not read.
const LONGEST: usize = 4096;

/// One row of steps, or of symbols for a request.
pub(super) struct Rooted<T> {
    /// The folder that a path starts from, which no wildcard matches. Empty in other syntaxes.
    pub(super) root: String,
    pub(super) row: Vec<T>,
}

impl<T> From<Vec<T>> for Rooted<T> {
    fn from(row: Vec<T>) -> Self {
        Self { root: String::new(), row }
    }
}

pub(super) trait PatternSyntax: Send + Sync {
    /// The patterns that a value stands for, or `None` if hosts could read it in different ways.
    fn patterns(&self, value: &Value) -> Option<Vec<Rooted<Step>>>;

    /// What a request can be.
    fn grammar(&self) -> &Grammar;

    /// A request, in which nothing is a wildcard.
    fn read_request(&self, request: &Value) -> Option<Rooted<Symbol>>;

    /// The request as a host would make it.
    fn write_request(&self, request: &Rooted<Symbol>) -> Value;

    /// Patterns over plain characters for the ways in which a pattern's requests are written.
    fn spellings(&self, pattern: Rooted<Step>) -> Vec<Vec<Step>> {
        vec![pattern.row]
    }
}

pub(super) fn syntax_of(kind: &ScopeKind) -> Option<Box<dyn PatternSyntax>> {
    Some(match kind {
        ScopeKind::Wildcard(options) => Box::new(wildcard::Wildcards::new(options.clone())),
        ScopeKind::Glob(options) => Box::new(glob::Globs::new(options.clone())),
        ScopeKind::Url(options) => Box::new(url::Urls::new(options.clone())),
        ScopeKind::Arguments(options) => Box::new(arguments::Arguments::new(options.clone())),
        _ => return None,
    })
}

fn pattern_text(value: &Value) -> Option<&str> {
    value.as_str().filter(|text| text.len() <= LONGEST)
}

/// The characters of a request, whose letters are in lower case if case is ignored.
fn characters(ignore_case: bool) -> Class {
    if ignore_case { Class::any_character().without(&Class::range('A'..='Z')) } else { Class::any_character() }
}

fn folded(text: &str, ignore_case: bool) -> String {
    if ignore_case { text.to_ascii_lowercase() } else { text.to_owned() }
}

fn symbols(text: &str) -> Vec<Symbol> {
    if text.is_empty() { vec![EMPTY] } else { text.chars().map(Symbol::from).collect() }
}

fn text_of(symbols: &[Symbol]) -> String {
    symbols.iter().filter_map(|&symbol| if symbol == HIDING_DOT { Some('.') } else { char::from_u32(symbol) }).collect()
}

/// Any text, the empty one included.
fn any_text() -> Class {
    Class::any_character().or(&Class::symbol(EMPTY))
}
