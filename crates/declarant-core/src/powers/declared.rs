//! What a format declares about its powers, for those known only by their key.

use std::sync::{Arc, OnceLock};

use foldhash::{HashMap, HashMapExt, HashSet};
use serde_json::Value;
use smol_str::SmolStr;

use super::fill::LONGEST_INSERTION;
use super::{Entry, HoleValues, Holes, Power, Scope};
use crate::document::Document;
use crate::shape::Shape;
use crate::shape::meanings::{Level, PowerDeclaration};
use crate::shape::model::PartId;
use crate::shape::scope::ScopeDeclaration;
use crate::shape::template::{Hole, KeyStarts, Piece, Start, Style, Template, escape};
use crate::sort::Order;
use crate::text::shortened;

/// A key may imply a longer one of its own kind, without end.
const MOST_IMPLIED: usize = 256;

/// The part of a format that judging an update needs.
#[derive(Clone)]
pub(crate) struct Declared {
    pub(crate) shape: Arc<Shape>,
    pub(crate) scopes: HashMap<String, Arc<dyn Scope>>,
    pub(crate) witness_filter: Option<fn(&Power, &Value) -> bool>,
    /// Each declaration, as its part and its position there.
    places: Vec<(PartId, usize)>,
    key_starts: KeyStarts,
    /// Whether some power or restriction has `each`.
    pub(super) has_pairings: bool,
    /// Whether some field says how it narrows.
    pub(crate) has_narrowing: bool,
    /// By its source, each implied key that has holes, fitted to the power that it names.
    fitted: HashMap<String, Template>,
    /// By key template: its holes, each with its name in the family's first key of the same form.
    common_names: HashMap<String, Vec<(String, String)>>,
    always_granted: OnceLock<Vec<Power>>,
    tested_names: OnceLock<HashSet<Option<String>>>,
}

impl Declared {
    pub(crate) fn new(shape: Shape) -> Self {
        let places =
            shape.parts().flat_map(|(id, part)| (0..part.meanings.powers.len()).map(move |at| (id, at))).collect();
        let powers: Vec<&PowerDeclaration> = shape.parts().flat_map(|(_, part)| &part.meanings.powers).collect();
        let has_pairings =
            shape.parts().any(|(_, part)| part.meanings.holdings().any(|holding| !holding.each.is_empty()));
        let key_starts = KeyStarts::of(powers.iter().map(|power| &power.key));
        let (fitted, common_names) = (fit_implied_keys(&powers, &key_starts), common_names(&powers));
        Self {
            has_narrowing: shape.parts.iter().any(|part| part.meanings.narrows.is_some()),
            shape: Arc::new(shape),
            scopes: HashMap::new(),
            witness_filter: None,
            places,
            key_starts,
            has_pairings,
            fitted,
            common_names,
            always_granted: OnceLock::new(),
            tested_names: OnceLock::new(),
        }
    }

    /// An implied key as it is filled.
    pub(crate) fn fitted<'a>(&'a self, implied: &'a Template) -> &'a Template {
        self.fitted.get(implied.source()).unwrap_or(implied)
    }

    /// The part of a key that must be equal for a built-in scope to compare two powers.
    pub(crate) fn qualifier<'a>(&'a self, power: &'a Power) -> Vec<(&'a str, &'a Value)> {
        let renamed = self.common_names.get(power.declaration()).map_or(&[][..], Vec::as_slice);
        let common = |hole: &'a str| renamed.iter().find(|(own, _)| own == hole).map_or(hole, |(_, common)| common);
        let others = power.key_values.iter().filter(|(hole, _)| !power.subjects.contains(hole));
        let mut qualifier: Vec<(&str, &Value)> = others.map(|(hole, value)| (common(hole), value)).collect();
        qualifier.order_by_key(|(hole, _)| *hole);
        qualifier
    }

    /// The scopes that a power's scope text stands for. `None` unless each is built in, and none is replaced by code.
    pub(crate) fn built_in_scopes(&self, text: &str) -> Option<Vec<ScopeDeclaration>> {
        let scopes = match self.declarations().find(|power| power.scope.as_deref() == Some(text)) {
            Some(power) => power.scopes.iter().map(|(_, scope)| scope.clone()).collect(),
            None => text.split(" & ").map(|one| self.built_in_scope(one)).collect::<Option<Vec<_>>>()?,
        };
        scopes.iter().all(|scope| self.is_built_in(scope)).then_some(scopes)
    }

    pub(crate) fn built_in_scope(&self, text: &str) -> Option<ScopeDeclaration> {
        Some(ScopeDeclaration::from_text(text)).filter(|scope| self.is_built_in(scope))
    }

    /// The code that a host supplied for a power's one scope.
    pub(crate) fn own_scope(&self, text: &str) -> Option<&dyn Scope> {
        if self.scopes.is_empty() {
            return None;
        }
        let by_name = || self.scopes.get(ScopeDeclaration::from_text(text).name());
        self.scopes.get(text).or_else(by_name).map(Arc::as_ref)
    }

    fn is_built_in(&self, scope: &ScopeDeclaration) -> bool {
        scope.is_built_in() && !self.scopes.contains_key(scope.name())
    }

    pub(crate) fn declarations(&self) -> impl Iterator<Item = &PowerDeclaration> {
        (0..self.places.len()).map(|position| self.declaration(position))
    }

    fn declaration(&self, position: usize) -> &PowerDeclaration {
        let (id, at) = self.places[position];
        &self.shape[id].meanings.powers[at]
    }

    /// The powers that every manifest has without asking.
    pub(crate) fn always_granted(&self) -> &[Power] {
        self.always_granted.get_or_init(|| {
            self.declarations().flat_map(|declaration| &declaration.always).map(|key| self.bare_power(key)).collect()
        })
    }

    /// The last field of each path that a condition follows from an object; `None` for a path to the object itself.
    pub(super) fn tested_names(&self) -> &HashSet<Option<String>> {
        self.tested_names.get_or_init(|| {
            let holdings = self.shape.parts.iter().flat_map(|part| part.meanings.holdings());
            let paths =
                holdings.filter_map(|holding| holding.when).flat_map(|when| when.tests()).map(|test| &test.path);
            paths
                .filter(|path| matches!(path.start, Start::Object(_)))
                .map(|path| path.fields.last().cloned())
                .collect()
        })
    }

    /// A power with no details and nothing implied, in its family if its key fits a declaration.
    pub(crate) fn bare_power(&self, key: &str) -> Power {
        self.recognise(key).map_or_else(|| Power::new(key, ""), |(power, _)| power)
    }

    /// What the owner reads for a key, if the key has all that its sentence needs.
    pub(crate) fn sentence_of(&self, key: &str) -> Option<String> {
        let (power, declaration) = self.recognise(key)?;
        fill_from(&declaration.sentence, &power.key_values)
            .map(|sentence| shortened(&sentence, LONGEST_INSERTION).into_owned())
    }

    /// Gives a power that code supplied what its declaration says, if it has one.
    pub(super) fn adopt(&self, supplied: &mut Power) {
        if let Some((declared, _)) = self.recognise(&supplied.key) {
            *supplied = Power {
                sentence: std::mem::take(&mut supplied.sentence),
                entries: std::mem::take(&mut supplied.entries),
                pinned: declared.pinned || supplied.pinned,
                optional: supplied.optional,
                level: if supplied.level == Level::Normal { declared.level } else { supplied.level },
                implies: self.with_further_implications(&supplied.key, self.implied_by(&supplied.key)),
                ..declared
            };
        }
    }

    /// Adds what the implied keys imply in turn.
    pub(crate) fn with_further_implications(&self, key: &str, direct: Vec<String>) -> Vec<String> {
        let mut implied = Vec::with_capacity(direct.len());
        for first in direct {
            let (mut chain, mut followed) = (vec![first], 0);
            while followed < chain.len() && chain.len() < MOST_IMPLIED {
                for further in self.implied_by(&chain[followed]) {
                    if further != key && !chain.contains(&further) {
                        chain.push(further);
                    }
                }
                followed += 1;
            }
            implied.append(&mut chain);
        }
        implied.order();
        implied.dedup();
        implied
    }

    /// The keys that a key implies directly.
    fn implied_by(&self, key: &str) -> Vec<String> {
        let Some((power, declaration)) = self.recognise(key) else { return Vec::new() };
        declaration.implies.iter().filter_map(|implied| fill_from(self.fitted(implied), &power.key_values)).collect()
    }

    /// The power of a key. A declaration of exactly that key is preferred to one with holes.
    fn recognise(&self, key: &str) -> Option<(Power, &PowerDeclaration)> {
        let candidates = self.key_starts.starting(key);
        let fitting = || {
            candidates
                .iter()
                .map(|&position| self.declaration(position))
                .filter_map(|power| Some((power, power.key.capture(key)?)))
        };
        let (declaration, captured) = fitting().min_by_key(|(_, captured)| !captured.is_empty())?;
        let key_values: HoleValues = captured
            .into_iter()
            .map(|(hole, text)| (hole.path.source.as_str().into(), captured_value(hole, text)))
            .collect();
        let subjects = declaration.subjects(key_values.last().map(|(hole, _)| &**hole));
        let asks = declaration.asks || (!key_values.is_empty() && fitting().any(|(other, _)| other.asks));
        Some((Power { subjects, key_values, asks, ..declaration.blank_power(key, Entry::default()) }, declaration))
    }
}

impl std::fmt::Debug for Declared {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Declared").finish_non_exhaustive()
    }
}

impl PowerDeclaration {
    pub(super) fn blank_power(&self, key: &str, entry: Entry) -> Power {
        Power {
            optional: self.optional,
            pinned: self.pinned,
            is_pinned_by_format: self.pinned,
            asks: self.asks,
            level: self.level,
            scope: self.scope.clone(),
            is_paired: !self.each.is_empty(),
            is_held_by_presence: self.when.is_none(),
            ..Power::without_sentence(key.into(), self.key.source(), Arc::clone(&self.family), entry)
        }
    }

    /// The holes that the scopes compare. In a key with choices, the document decides which hole is last.
    pub(super) fn subjects(&self, last_inserted: Option<&str>) -> Holes {
        if self.scopes.is_empty() || (self.key.has_choices() && !self.is_ranked_by_choice) {
            last_inserted.map(Into::into).into_iter().collect()
        } else {
            self.scopes.iter().map(|(hole, _)| hole.into()).collect()
        }
    }
}

fn fit_implied_keys(powers: &[&PowerDeclaration], starts: &KeyStarts) -> HashMap<String, Template> {
    let with_holes = powers.iter().flat_map(|power| &power.implies).filter(|implied| !implied.paths().is_empty());
    let fit = |implied: &Template| {
        let fitted =
            starts.agreeing_with(implied).into_iter().find_map(|target| implied.fitted_to(&powers[target].key))?;
        Some((implied.source().to_owned(), fitted))
    };
    with_holes.filter_map(fit).collect()
}

fn common_names(powers: &[&PowerDeclaration]) -> HashMap<String, Vec<(String, String)>> {
    let mut first_of_form = HashMap::new();
    let mut renamed = HashMap::new();
    for power in powers.iter().filter(|power| power.scope.is_some()) {
        let first: &Template = first_of_form.entry((&power.family, power.key.form())).or_insert(&power.key);
        if first.source() != power.key.source() {
            let pairs = power.key.paths().into_iter().zip(first.paths());
            let names = pairs.map(|(own, common)| (own.source.clone(), common.source.clone()));
            renamed.insert(power.key.source().to_owned(), names.collect());
        }
    }
    renamed
}

fn captured_value(hole: &Hole, text: String) -> Value {
    match (hole.style == Style::Json).then(|| Document::from_json(&text)) {
        Some(Ok(json)) => json.root().to_value(),
        _ => text.into(),
    }
}

/// `None` if the template needs more than the values of a key.
fn fill_from(template: &Template, values: &[(SmolStr, Value)]) -> Option<String> {
    let mut key = String::new();
    for piece in &template.pieces {
        match piece {
            Piece::Text(text) => key.push_str(text),
            Piece::Hole(hole) => {
                let (_, value) = values.iter().find(|(name, _)| *name == hole.path.source)?;
                match hole.style {
                    Style::Json => escape(&value.to_string(), &hole.reserved, &mut key),
                    Style::Joined(_) | Style::EachItem => escape(value.as_str()?, &hole.reserved, &mut key),
                }
            }
            Piece::Choice { .. } => return None,
        }
    }
    Some(key)
}
