//! Whether a scoped value reaches a request that is named by its text, as in a list of denied powers.

mod hosts;

use std::cell::OnceCell;
use std::collections::BTreeSet;

use serde_json::Value;

use super::budget::Budget;
use super::climbs;
use super::engine::{Automaton, Class, Step};
use super::patterns::{stars, syntax_of};
use crate::routes::Route;
use crate::shape::scope::{ScopeDeclaration, ScopeKind};
pub(super) use hosts::DEFAULT_PORTS;
use hosts::{host_ending, split_port, usual_host, usual_url};

/// The ways in which the requests of one value may be written.
pub(crate) struct RequestTexts<'a> {
    kind: &'a ScopeKind,
    /// `None` if they are not known.
    spellings: Option<Vec<Vec<Step>>>,
    host_endings: BTreeSet<String>,
    automaton: OnceCell<Automaton>,
}

impl RequestTexts<'_> {
    /// Whether a wildcard may match one of them.
    pub(crate) fn reach(&self, wildcard: &str) -> bool {
        let Some(spellings) = &self.spellings else { return true };
        readings(self.kind, wildcard).iter().any(|reading| {
            let steps = steps_of(self.kind, reading);
            // Most wildcards name another site, and seeing that is far cheaper than searching two automata.
            let ending = host_ending(&steps);
            if !self.host_endings.iter().any(|own| own.ends_with(&ending) || ending.ends_with(own)) {
                return false;
            }
            let own = self.automaton.get_or_init(|| automaton_of(spellings));
            let named = Automaton::of(&in_either_case(steps));
            named.overlapping(own, &mut Budget::of_its_own()).is_none_or(|ids| !ids.is_empty())
        })
    }
}

impl ScopeDeclaration {
    /// Whether some request of the value may be written as text that a wildcard matches. In the wildcard,
    /// `*` is any text, though in a URL's host no `/`. Neither ASCII case nor the spelling of a host counts.
    /// When in doubt, `true`.
    pub fn reaches_text(&self, value: &Value, wildcard: &str) -> bool {
        self.texts_of(value).reach(wildcard)
    }

    /// The texts of a value's requests, to ask [`reaches_text`](Self::reaches_text) of many wildcards.
    pub(crate) fn texts_of(&self, value: &Value) -> RequestTexts<'_> {
        let kind = self.kind();
        let by_alternative: Option<Vec<_>> =
            self.alternatives(value).into_iter().map(|pattern| all_spellings(kind, pattern)).collect();
        let spellings: Option<Vec<Vec<Step>>> = by_alternative.map(|all| all.into_iter().flatten().collect());
        let host_endings = spellings.iter().flatten().map(|spelling| host_ending(spelling)).collect();
        RequestTexts { kind, spellings, host_endings, automaton: OnceCell::new() }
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

fn automaton_of(spellings: &[Vec<Step>]) -> Automaton {
    let mut automaton = Automaton::default();
    for (id, spelling) in spellings.iter().enumerate() {
        automaton.insert(spelling, id);
    }
    automaton
}

fn steps_of(kind: &ScopeKind, wildcard: &str) -> Vec<Step> {
    let origin_length = if matches!(kind, ScopeKind::Url(_)) { origin_length(wildcard) } else { 0 };
    let (origin, rest) = wildcard.split_at(origin_length);
    let in_origin = Class::any_character().without(&Class::of("/"));
    [stars(origin, &in_origin), stars(rest, &Class::any_character())].concat()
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

/// The length of a wildcard's scheme and host, less a final `*`. A `*` in that part matches no `/`, or else
/// `https://*.bank.com/*` would match `https://other.com/x.bank.com/`.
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
