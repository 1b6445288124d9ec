//! The one matcher behind globs, wildcards, URL patterns and argument lists. It knows none of their
//! syntaxes: a pattern reaches it as a row of [`Step`]s, and a request as a row of symbols.

mod automaton;
mod class;
mod search;

pub(super) use automaton::{Automaton, Step};
pub(super) use class::{Class, Symbol};
pub(super) use search::Grammar;
