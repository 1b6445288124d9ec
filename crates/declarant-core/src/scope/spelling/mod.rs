//! Whether a scoped value reaches a request that is named by its text, as in a list of denied powers.

mod hosts;

use crate::routes::Route;
use serde_json::Value;

use super::budget::Budget;
use super::climbs;
use super::engine::{Automaton, Class, Step};
use super::patterns::{stars, syntax_of};
use crate::shape::scope::{ScopeDeclaration, ScopeKind};
pub(super) use hosts::DEFAULT_PORTS;
use hosts::{split_port, usual_host, usual_url};

impl ScopeDeclaration {
    /// Whether some request of the value may be written as text that a wildcard matches. In the wildcard,
    /// `*` is any text, though in a URL's host no `/`. Neither ASCII case nor the spelling of a host counts.
    /// When in doubt, `true`.
    pub fn reaches_text(&self, value: &Value, wildcard: &str) -> bool {
        let kind = self.kind();
        let named: Vec<Automaton> =
            readings(kind, wildcard).iter().map(|reading| automaton_of(kind, reading)).collect();
        let is_named = |spelling: &Vec<Step>| {
            let spelling = Automaton::of(spelling);
            named
                .iter()
                .any(|named| named.overlapping(&spelling, &mut Budget::of_its_own()).is_none_or(|ids| !ids.is_empty()))
        };
        let mut patterns = self.alternatives(value).into_iter();
        patterns.any(|pattern| all_spellings(kind, pattern).is_none_or(|spellings| spellings.iter().any(is_named)))
    }

    /// Whether a wildcard has the form of this scope's requests: `bank.com` names no URL, and `DELETE` no route.
    pub(crate) fn could_name(&self, wildcard: &str) -> bool {
        let text = Value::from(wildcard);
        let is_alias = || self.alternatives(&text) != [&text];
        match self.kind() {
            _ if wildcard.contains('*') || is_alias() => true,
            ScopeKind::Url(_) => wildcard.contains("://"),
            ScopeKind::Route => wildcard.contains('/'),
            _ => true,
        }
    }
}

/// A wildcard as it is written, and in each other way that names the same hosts.
fn readings(kind: &ScopeKind, wildcard: &str) -> Vec<String> {
    let mut readings = vec![wildcard.to_owned()];
    match kind {
        ScopeKind::Url(options) => {
            readings.extend(usual_url(wildcard));
            if options.bare_domain {
                readings.extend(readings.last().map(|usual| usual.replacen("://*.", "://", 1)));
            }
        }
        ScopeKind::Host => readings.extend(usual_authority(wildcard)),
        _ => {}
    }
    readings.dedup();
    readings
}

fn usual_authority(authority: &str) -> Option<String> {
    let (host, port) = split_port(authority);
    let port =
        port.map(|port| format!(":{}", port.parse::<u16>().map_or(port.to_owned(), |number| number.to_string())));
    Some(usual_host(host)? + port.as_deref().unwrap_or_default())
}

fn automaton_of(kind: &ScopeKind, wildcard: &str) -> Automaton {
    let origin_length = if matches!(kind, ScopeKind::Url(_)) { origin_length(wildcard) } else { 0 };
    let (origin, rest) = wildcard.split_at(origin_length);
    let in_origin = Class::any_character().without(&Class::of("/"));
    Automaton::of(&in_either_case([stars(origin, &in_origin), stars(rest, &Class::any_character())].concat()))
}

/// The [`spellings`] of a value as it is written, and with its host in the usual spelling.
fn all_spellings(kind: &ScopeKind, value: &Value) -> Option<Vec<Vec<Step>>> {
    let mut usual: Vec<String> = match (kind, value.as_str()) {
        (ScopeKind::Url(_), Some(url)) => usual_url(url).into_iter().collect(),
        // A deny of a host holds on every port.
        (ScopeKind::Host, Some(host)) => {
            usual_authority(host).into_iter().chain(usual_host(split_port(host).0)).collect()
        }
        _ => Vec::new(),
    };
    usual.retain(|text| value != text.as_str());
    if usual.is_empty() {
        return spellings(kind, value);
    }
    let mut all = spellings(kind, value).unwrap_or_default();
    for text in usual {
        all.extend(spellings(kind, &text.into())?);
    }
    Some(all)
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
