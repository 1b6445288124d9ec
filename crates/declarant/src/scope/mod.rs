//! Scopes: how one power of a family can contain another.

mod prefixes;

use declarant_route::{PathIndex, Route};
use serde_json::{Value, json};

use crate::powers::{Declared, Power};
use prefixes::Prefixes;

/// A host's own way for approved powers to contain a new one, such as port ranges.
/// [`Power::value`] gives the values that a key was made from.
///
/// A scope speaks of reach alone. Details and restrictions are compared for it.
pub trait Scope: Send + Sync {
    /// If the approved powers of the family, together, allow all that `wanted` does: the position
    /// of one to name as covering it. When in doubt, `None`.
    fn covers(&self, approved: &[&Power], wanted: &Power) -> Option<usize>;

    /// Whether two powers can apply to the same request. When in doubt, `true`.
    fn overlaps(&self, _one: &Power, _other: &Power) -> bool {
        true
    }

    /// A request that `wanted` allows and no approved power does.
    fn witness(&self, _approved: &[&Power], _wanted: &Power) -> Option<Value> {
        None
    }
}

/// The scopes that need no code. Each compares the last hole of the key.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum BuiltIn {
    Route,
    Segments,
    Prefix,
    Host,
}

impl BuiltIn {
    pub(crate) fn named(name: &str) -> Option<Self> {
        match name {
            "route" => Some(Self::Route),
            "segments" => Some(Self::Segments),
            "prefix" => Some(Self::Prefix),
            "host" => Some(Self::Host),
            _ => None,
        }
    }

    /// The text that is indexed, or `None` for a value that this scope does not understand.
    fn encode(self, power: &Power) -> Option<String> {
        let subject = power.subject_text()?;
        match self {
            Self::Route => Route::parse(subject).ok().map(|route| format!("{}{}", route.method(), route.path())),
            Self::Segments => {
                subject.split('/').all(|part| part == "*" || !part.contains('*')).then(|| subject.to_owned())
            }
            Self::Prefix => Some(subject.to_owned()),
            Self::Host => encode_host(subject),
        }
    }
}

/// Reversed, a wildcard host is a prefix of all that it contains. An exact one ends in a mark.
fn encode_host(host: &str) -> Option<String> {
    let (name, end) = host.strip_prefix("*.").map_or((host, '$'), |name| (name, '.'));
    let is_label = |label: &str| {
        !label.is_empty() && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
    };
    name.split('.').all(is_label).then(|| name.to_ascii_lowercase().chars().rev().chain([end]).collect())
}

/// Some powers of one family, searchable by a scope. Searches give the ids they were added under.
pub(crate) enum Index<'a> {
    BuiltIn { scope: BuiltIn, table: Table, not_understood: Vec<usize> },
    Custom { scope: &'a dyn Scope, ids: Vec<usize>, powers: Vec<&'a Power> },
}

pub(crate) enum Table {
    Paths(PathIndex),
    Prefixes(Prefixes),
}

impl<'a> Index<'a> {
    /// `None` if no code is registered for the scope, which then covers nothing.
    pub(crate) fn new(declared: &'a Declared, scope: &str, members: Vec<(usize, &'a Power)>) -> Option<Self> {
        if let Some(custom) = declared.scopes.get(scope) {
            let (ids, powers) = members.into_iter().unzip();
            return Some(Self::Custom { scope: custom.as_ref(), ids, powers });
        }
        let (name, scope) = (scope, BuiltIn::named(scope)?);
        let (mut encoded, mut not_understood) = (Vec::new(), Vec::new());
        for (id, power) in members {
            // A power approved under another scope, or none, was approved for something else.
            match scope.encode(power).filter(|_| power.scope.as_deref() == Some(name)) {
                Some(text) => encoded.push((text, id)),
                None => not_understood.push(id),
            }
        }
        let table = if matches!(scope, BuiltIn::Route | BuiltIn::Segments) {
            let mut paths = PathIndex::default();
            encoded.iter().for_each(|(pattern, id)| paths.insert(pattern, *id));
            Table::Paths(paths)
        } else {
            Table::Prefixes(Prefixes::new(encoded))
        };
        Some(Self::BuiltIn { scope, table, not_understood })
    }

    /// The powers that are proved to contain `wanted`.
    pub(crate) fn containing(&self, wanted: &Power) -> Vec<usize> {
        let found = match self {
            Self::Custom { scope, ids, powers } => {
                scope.covers(powers, wanted).and_then(|position| ids.get(position)).map(|&id| vec![id])
            }
            Self::BuiltIn { scope, table, .. } => scope.encode(wanted).and_then(|text| match table {
                Table::Paths(paths) => paths.covering(&text),
                // `notes/../keys` begins with `notes/`, and lies outside it.
                Table::Prefixes(_) if climbs(&text) => None,
                Table::Prefixes(prefixes) => prefixes.prefixes_of(&text),
            }),
        };
        found.unwrap_or_default()
    }

    /// The powers that may apply to a request of `wanted`, or `None` if there are too many to tell.
    pub(crate) fn overlapping(&self, wanted: &Power) -> Option<Vec<usize>> {
        match self {
            Self::Custom { scope, ids, powers } => Some(
                ids.iter().zip(powers).filter(|(_, power)| scope.overlaps(power, wanted)).map(|(&id, _)| id).collect(),
            ),
            Self::BuiltIn { not_understood, .. } if not_understood.len() > prefixes::MOST_FOUND => None,
            Self::BuiltIn { scope, table, not_understood } => {
                let text = scope.encode(wanted)?;
                let found = match table {
                    Table::Paths(paths) => paths.overlapping(&text)?,
                    Table::Prefixes(prefixes) => {
                        [prefixes.prefixes_of(&text)?, prefixes.extensions_of(&text)?].concat()
                    }
                };
                Some([found, not_understood.clone()].concat())
            }
        }
    }

    /// A request that `wanted` allows and none of these does.
    pub(crate) fn witness(&self, wanted: &Power) -> Option<Value> {
        let (scope, table) = match self {
            Self::Custom { scope, powers, .. } => return scope.witness(powers, wanted),
            Self::BuiltIn { scope, table, not_understood } => not_understood.is_empty().then_some((*scope, table))?,
        };
        let text = scope.encode(wanted)?;
        match (scope, table) {
            (BuiltIn::Route, Table::Paths(paths)) => {
                let request = paths.witness(&text)?;
                let (method, path) = request.split_at(request.find('/')?);
                Some(json!({ "method": method, "path": path }))
            }
            (_, Table::Paths(paths)) => paths.witness(&text).map(|path| json!({ "path": path })),
            (BuiltIn::Host, Table::Prefixes(prefixes)) => {
                let host = wanted.subject_text()?;
                let is_outside = |host: &String| {
                    encode_host(host).and_then(|text| prefixes.prefixes_of(&text)).is_some_and(|found| found.is_empty())
                };
                let labels = std::iter::once("x".to_owned()).chain((2..prefixes::MOST_FOUND).map(|n| format!("x{n}")));
                labels
                    .take(if host.starts_with('*') { usize::MAX } else { 1 })
                    .map(|label| host.replacen('*', &label, 1))
                    .find(is_outside)
                    .map(|host| json!({ "host": host }))
            }
            (_, Table::Prefixes(prefixes)) => prefixes.prefixes_of(&text)?.is_empty().then(|| json!({ "path": text })),
        }
    }
}

fn climbs(path: &str) -> bool {
    path.split(['/', '\\']).any(|part| part.to_ascii_lowercase().replace("%2e", ".") == "..")
}
