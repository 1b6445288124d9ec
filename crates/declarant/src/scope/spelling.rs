//! Whether a scoped value reaches a request that is named by its text, as in a list of denied powers.

use declarant_paths::Route;
use serde_json::Value;

use super::budget::Budget;
use super::climbs;
use super::engine::{Automaton, Class, Step};
use super::patterns::{stars, syntax_of};
use crate::shape::scope::{ScopeDeclaration, ScopeKind};

impl ScopeDeclaration {
    /// Whether some request of the value may be written as text that a wildcard matches. In the wildcard,
    /// `*` is any text, though in a URL's host no `/`, and ASCII case does not count. When in doubt, `true`.
    pub fn reaches_text(&self, value: &Value, wildcard: &str) -> bool {
        let origin_length = if matches!(self.kind(), ScopeKind::Url(_)) { origin_length(wildcard) } else { 0 };
        let (origin, rest) = wildcard.split_at(origin_length);
        let in_origin = Class::any_character().without(&Class::of("/"));
        let steps = [stars(origin, &in_origin), stars(rest, &Class::any_character())].concat();
        let named = Automaton::of(&in_either_case(steps));
        let is_named = |spelling: &Vec<Step>| {
            named.overlapping(&Automaton::of(spelling), &mut Budget::of_its_own()).is_none_or(|ids| !ids.is_empty())
        };
        let mut patterns = self.alternatives(value).into_iter();
        patterns.any(|pattern| spellings(self.kind(), pattern).is_none_or(|spellings| spellings.iter().any(is_named)))
    }
}

/// The length of a wildcard's scheme and host, less a final `*`. Some path of any site ends in `.bank.com/`, and
/// `https://*.bank.com/*` does not mean that.
fn origin_length(wildcard: &str) -> usize {
    let Some(host_start) = wildcard.find("://").map(|at| at + "://".len()) else { return 0 };
    let host = wildcard[host_start..].split('/').next().unwrap_or_default();
    host_start + host.trim_end_matches('*').len()
}

/// Patterns that match the text of every request of the value, or `None` if that is not known.
fn spellings(kind: &ScopeKind, value: &Value) -> Option<Vec<Vec<Step>>> {
    let plain =
        |value: &Value| Step::literal(&value.as_str().map_or_else(|| value.to_string(), str::to_owned)).collect();
    let in_segment = Class::any_character().without(&Class::of("/"));
    let steps = match kind {
        ScopeKind::Route => stars(&Route::parse(value.as_str()?).ok()?.to_string(), &in_segment),
        ScopeKind::Segments => stars(value.as_str().filter(|path| !climbs(path) && !path.contains("**"))?, &in_segment),
        ScopeKind::Host => stars(value.as_str()?, &in_segment),
        ScopeKind::Prefix => {
            let prefix = value.as_str().filter(|path| !climbs(path))?;
            Step::literal(prefix).chain([Step::Many(Class::any_character())]).collect()
        }
        ScopeKind::Subset => plain(Some(value).filter(|value| !value.is_null() && !value.is_array())?),
        ScopeKind::Ordered(order) => {
            let position = order.values.iter().position(|level| level == value)?;
            let allowed = if order.descending { &order.values[position..] } else { &order.values[..=position] };
            return Some(allowed.iter().map(plain).collect());
        }
        _ => {
            let syntax = syntax_of(kind)?;
            return Some(syntax.patterns(value)?.into_iter().flat_map(|pattern| syntax.spellings(pattern)).collect());
        }
    };
    Some(vec![steps])
}

fn in_either_case(mut steps: Vec<Step>) -> Vec<Step> {
    for step in &mut steps {
        if let Step::Symbol(symbol) = *step
            && let Some(letter) = char::from_u32(symbol).filter(char::is_ascii_alphabetic)
        {
            *step =
                Step::One(Class::of(&String::from_iter([letter.to_ascii_lowercase(), letter.to_ascii_uppercase()])));
        }
    }
    steps
}
