//! What many powers of one entry have in common, which a lock holds once.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;
use std::sync::Arc;

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::Approval;
use crate::powers::{Detail, RestrictionList};
use crate::shape::meanings::RestrictionForm;

/// A text of up to this many bytes is repeated, which reads better than a reference.
const SHORT_TEXT: usize = 48;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wording {
    Kept,
    LeftOut,
}

impl Wording {
    pub(super) fn of(self, sentence: &str) -> Option<&str> {
        (self == Self::Kept).then_some(sentence)
    }
}

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum TextOrPosition<'a> {
    Text(&'a str),
    Position(usize),
}

/// Values that entries refer to by position. They are sorted, so the same approvals give the same positions.
pub(super) struct Table<K> {
    rows: Vec<Value>,
    pub(super) positions: HashMap<K, usize>,
}

impl<K: Eq + Hash> Table<K> {
    /// Keys whose values are equal get one position.
    fn new(members: impl IntoIterator<Item = (K, Value)>) -> Self {
        let mut by_text = BTreeMap::<String, (Value, Vec<K>)>::new();
        for (key, mut row) in members {
            row.sort_all_objects();
            by_text.entry(row.to_string()).or_insert((row, Vec::new())).1.push(key);
        }
        let mut table = Self { rows: Vec::new(), positions: HashMap::new() };
        for (position, (row, keys)) in by_text.into_values().enumerate() {
            table.rows.push(row);
            table.positions.extend(keys.into_iter().map(|key| (key, position)));
        }
        table
    }
}

impl Table<&str> {
    pub(super) fn text_or_position<'a>(&self, text: &'a str) -> TextOrPosition<'a> {
        self.positions.get(text).map_or(TextOrPosition::Text(text), |&position| TextOrPosition::Position(position))
    }
}

pub(super) struct Shared<'a> {
    pub(super) details: Table<&'a Detail>,
    forms: Table<&'a RestrictionForm>,
    pub(super) keys: Table<&'a str>,
    restrictions: Table<*const RestrictionList>,
    pub(super) scopes: Table<&'a str>,
    pub(super) wording: Wording,
}

impl<'a> Shared<'a> {
    pub(super) fn gather(approval: &'a Approval, wording: Wording) -> Self {
        let entries = || approval.powers.iter().flat_map(|power| &power.entries);
        let is_long = |detail: &&Detail| match &detail.value {
            Value::String(text) => text.len() > SHORT_TEXT,
            other => other.is_array() || other.is_object(),
        };
        let details = repeated(entries().flat_map(|entry| entry.split_details().1).map(Arc::as_ref).filter(is_long));
        let keys =
            repeated(entries().flat_map(|entry| &entry.behind).map(Arc::as_ref).filter(|key| key.len() > SHORT_TEXT));

        let lists = entries().flat_map(|entry| &entry.restrictions).chain(&approval.standing);
        let lists: HashMap<_, &RestrictionList> = lists.map(|list| (Arc::as_ptr(list), &**list)).collect();
        let forms = lists.values().flat_map(|list| list.iter()).filter_map(|one| Some(&*one.values.as_ref()?.form));
        let forms = Table::new(uses(forms).into_keys().map(|form| (form, write_form(form))));
        let scopes = approval.powers.iter().filter_map(|power| power.scope.as_deref());
        let scopes = repeated(scopes.filter(|scope| scope.len() > SHORT_TEXT));
        Self {
            scopes: Table::new(scopes.map(|scope| (scope, scope.into()))),
            details: Table::new(details.map(|detail| (detail, json!({ "name": detail.name, "value": detail.value })))),
            keys: Table::new(keys.map(|key| (key, key.into()))),
            restrictions: Table::new(
                lists.into_iter().map(|(id, list)| (id, write_restrictions(list, &forms, wording))),
            ),
            forms,
            wording,
        }
    }

    pub(super) fn restricted_by(&self, lists: &[Arc<RestrictionList>]) -> Vec<usize> {
        let mut positions: Vec<usize> =
            lists.iter().map(|list| self.restrictions.positions[&Arc::as_ptr(list)]).collect();
        positions.sort_unstable();
        positions
    }

    pub(super) fn into_json(self) -> Option<Value> {
        filled(object([
            ("details", filled(self.details.rows.into())),
            ("forms", filled(self.forms.rows.into())),
            ("keys", filled(self.keys.rows.into())),
            ("restrictions", filled(self.restrictions.rows.into())),
            ("scopes", filled(self.scopes.rows.into())),
        ]))
    }
}

fn uses<T: Eq + Hash>(all: impl Iterator<Item = T>) -> HashMap<T, usize> {
    let mut uses = HashMap::new();
    for one in all {
        *uses.entry(one).or_default() += 1;
    }
    uses
}

fn repeated<T: Eq + Hash>(all: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
    uses(all).into_iter().filter(|(_, uses)| *uses > 1).map(|(one, _)| one)
}

fn write_form(form: &RestrictionForm) -> Value {
    let holes = form.holes.iter().map(|hole| {
        object([("meets", filled(hole.meets.clone().into())), ("scope", hole.scope.as_deref().map(Value::from))])
    });
    json!({ "family": &*form.family, "holes": holes.collect::<Value>(), "key": form.key })
}

fn write_restrictions(list: &RestrictionList, forms: &Table<&RestrictionForm>, wording: Wording) -> Value {
    let restrictions = list.iter().map(|restriction| {
        let values = restriction.values.as_deref();
        object([
            ("details", restriction.details.as_deref().cloned()),
            ("form", values.map(|values| forms.positions[&*values.form].into())),
            ("key", Some(restriction.key().into())),
            ("sentence", wording.of(restriction.sentence()).map(Value::from)),
            ("values", values.map(|values| values.by_hole.clone().into())),
        ])
    });
    restrictions.collect()
}

fn object<const N: usize>(fields: [(&str, Option<Value>); N]) -> Value {
    fields.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}

fn filled(collection: Value) -> Option<Value> {
    let is_empty =
        collection.as_array().is_some_and(Vec::is_empty) || collection.as_object().is_some_and(Map::is_empty);
    (!is_empty).then_some(collection)
}
