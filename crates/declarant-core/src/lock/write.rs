//! Writing a lock file: sorted, indented, and with what many entries have in common held once.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;
use std::sync::Arc;

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Map, Value, json};

use super::{Approval, Stored, VERSION};
use crate::powers::{Detail, Entry, LoneEffect, Power, RestrictionList};
use crate::shape::meanings::RestrictionForm;
use crate::sort::Order;
use crate::text::visible_json;

/// A text of up to this many bytes is repeated, which reads better than a reference.
const SHORT_TEXT: usize = 48;

pub(super) fn write(extensions: &BTreeMap<String, Stored>) -> String {
    // Values have text keys and finite numbers, so this cannot fail.
    let mut text = serde_json::to_string_pretty(&File(extensions)).unwrap_or_default();
    text.push('\n');
    match visible_json(&text) {
        std::borrow::Cow::Owned(escaped) => escaped,
        std::borrow::Cow::Borrowed(_) => text,
    }
}

/// One entry in compact form, for a digest that no rewording or translation changes.
pub(super) fn without_sentences(approval: &Approval) -> Vec<u8> {
    serde_json::to_vec(&Extension { approval, wording: Wording::LeftOut }).unwrap_or_default()
}

#[derive(Clone, Copy, PartialEq)]
enum Wording {
    Kept,
    LeftOut,
}

impl Wording {
    fn of(self, sentence: &str) -> Option<Value> {
        (self == Self::Kept).then(|| sentence.into())
    }
}

struct File<'a>(&'a BTreeMap<String, Stored>);

impl Serialize for File<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut file = out.serialize_map(None)?;
        file.serialize_entry("extensions", &OneByOne(|| self.0.iter()))?;
        file.serialize_entry("version", &VERSION)?;
        file.end()
    }
}

/// An object whose members are built as they are written. All at once, they take ten times the file.
struct OneByOne<F>(F);

impl<F: Fn() -> I, I: Iterator<Item = (K, V)>, K: Serialize, V: Serialize> Serialize for OneByOne<F> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.0())
    }
}

impl Serialize for Stored {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.with_approval(|approval| Extension { approval, wording: Wording::Kept }.serialize(out))
    }
}

struct Extension<'a> {
    approval: &'a Approval,
    wording: Wording,
}

impl Serialize for Extension<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let Approval { powers, standing, files, lone_effects, identity, location, offered, older } = self.approval;
        let shared = Shared::gather(self.approval, self.wording);
        let mut extension = out.serialize_map(None)?;
        if let Some(effects) = filled(sorted_effects(lone_effects).into()) {
            extension.serialize_entry("effects", &effects)?;
        }
        if let Some(files) = files {
            extension.serialize_entry("files", &**files)?;
        }
        if let Some(identity) = identity {
            extension.serialize_entry("identity", identity)?;
        }
        if let Some(location) = location {
            extension.serialize_entry("location", location)?;
        }
        if !offered.is_empty() {
            extension.serialize_entry("offered", offered)?;
        }
        let each_power =
            || powers.iter().map(|power| (power.key(), write_power(power, older.get(power.key()), &shared)));
        extension.serialize_entry("powers", &OneByOne(each_power))?;
        if let Some(standing) = filled(shared.restricted_by(standing)) {
            extension.serialize_entry("restrictedBy", &standing)?;
        }
        if let Some(tables) = filled(shared.into_json()) {
            extension.serialize_entry("shared", &tables)?;
        }
        extension.end()
    }
}

/// Equal effects are all kept, since they are counted.
fn sorted_effects(effects: &[LoneEffect]) -> Vec<Value> {
    let mut rows: Vec<Value> =
        effects.iter().map(|lone| json!({ "name": lone.effect.name, "value": lone.value })).collect();
    rows.iter_mut().for_each(Value::sort_all_objects);
    rows.order_by_cached_key(Value::to_string);
    rows
}

/// Values that entries refer to by position. They are sorted, so the same approvals give the same positions.
struct Table<K> {
    rows: Vec<Value>,
    positions: HashMap<K, usize>,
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
    fn text_or_position(&self, text: &str) -> Value {
        self.positions.get(text).map_or_else(|| text.into(), |&position| position.into())
    }
}

struct Shared<'a> {
    details: Table<&'a Detail>,
    forms: Table<&'a RestrictionForm>,
    keys: Table<&'a str>,
    restrictions: Table<*const RestrictionList>,
    scopes: Table<&'a str>,
    wording: Wording,
}

impl<'a> Shared<'a> {
    fn gather(approval: &'a Approval, wording: Wording) -> Self {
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

    fn restricted_by(&self, lists: &[Arc<RestrictionList>]) -> Value {
        let mut positions: Vec<usize> =
            lists.iter().map(|list| self.restrictions.positions[&Arc::as_ptr(list)]).collect();
        positions.sort_unstable();
        positions.into()
    }

    fn into_json(self) -> Value {
        object([
            ("details", filled(self.details.rows.into())),
            ("forms", filled(self.forms.rows.into())),
            ("keys", filled(self.keys.rows.into())),
            ("restrictions", filled(self.restrictions.rows.into())),
            ("scopes", filled(self.scopes.rows.into())),
        ])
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
            ("sentence", wording.of(restriction.sentence())),
            ("values", values.map(|values| values.by_hole.clone().into())),
        ])
    });
    restrictions.collect()
}

fn write_power(power: &Power, from_version: Option<&u64>, shared: &Shared<'_>) -> Value {
    let mut entries: Vec<Value> = power.entries.iter().map(|entry| write_entry(entry, shared)).collect();
    if entries.len() > 1 {
        entries.order_by_cached_key(Value::to_string);
    }
    let subject = match &power.subjects[..] {
        [] => None,
        [only] => Some(only.as_str().into()),
        several => Some(several.into()),
    };
    let mut effects = power.effects.clone();
    effects.sort_unstable();
    let mut stored = object([
        ("sentence", shared.wording.of(power.sentence())),
        ("declaration", (power.declaration != power.key()).then(|| power.declaration().into())),
        ("family", (*power.family != *power.declaration).then(|| (*power.family).into())),
        ("scope", power.scope.as_deref().map(|scope| shared.scopes.text_or_position(scope))),
        ("values", filled(power.key_values.iter().cloned().collect())),
        ("otherHoles", filled(power.other_holes.iter().cloned().collect())),
        ("subject", subject),
        ("pinned", power.pinned.then_some(true.into())),
        ("optional", power.optional.then_some(true.into())),
        ("asks", (!power.asks).then_some(false.into())),
        ("firstMatch", power.first_match.then_some(true.into())),
        ("fromVersion", from_version.map(|&version| version.into())),
        ("effects", filled(effects.into())),
        ("implies", filled(power.implies().into())),
        ("entries", Some(entries.into())),
    ]);
    stored.sort_all_objects();
    stored
}

fn write_entry(entry: &Entry, shared: &Shared<'_>) -> Value {
    let (own, watched) = entry.split_details();
    let (mut beside, mut referred_to) = (Map::new(), Vec::new());
    for detail in watched {
        if let Some(&position) = shared.details.positions.get(&**detail) {
            referred_to.push(position);
        } else {
            beside.insert(detail.name.clone(), detail.value.clone());
        }
    }
    object([
        ("behind", filled(entry.behind.iter().map(|key| shared.keys.text_or_position(key)).collect())),
        ("beside", filled(beside.into())),
        ("details", own.map(|own| own.value.clone())),
        ("implies", entry.implies.as_deref().map(Value::from)),
        ("restrictedBy", filled(shared.restricted_by(&entry.restrictions))),
        ("sharedDetails", filled(referred_to.into())),
    ])
}

fn object<const N: usize>(fields: [(&str, Option<Value>); N]) -> Value {
    fields.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}

fn filled(collection: Value) -> Option<Value> {
    let is_empty =
        collection.as_array().is_some_and(Vec::is_empty) || collection.as_object().is_some_and(Map::is_empty);
    (!is_empty).then_some(collection)
}
