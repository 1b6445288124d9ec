//! Writing a lock file: sorted, indented, and with what many entries have in common held once.

use std::collections::BTreeMap;
use std::ops::Not;
use std::sync::Arc;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::shared::{Shared, TextOrPosition, Wording};
use super::{Approval, Stored, VERSION};
use crate::powers::{Detail, Entry, FileHashes, LoneEffect, Power};
use crate::sort::Order;
use crate::text::visible_json;

pub(super) fn write(extensions: &BTreeMap<String, Stored>) -> String {
    // Growing step by step would touch twice the memory.
    let mut bytes = Vec::with_capacity(extensions.values().map(Stored::likely_size).sum());
    let file = File { extensions, version: VERSION };
    serde_json::to_writer_pretty(&mut bytes, &file).expect("values have text keys and finite numbers");
    bytes.push(b'\n');
    let text = String::from_utf8(bytes).expect("JSON is text");
    match visible_json(&text) {
        std::borrow::Cow::Owned(escaped) => escaped,
        std::borrow::Cow::Borrowed(_) => text,
    }
}

/// One entry in compact form, for a digest that no rewording or translation changes.
pub(super) fn without_sentences(approval: &Approval) -> Vec<u8> {
    serde_json::to_vec(&StoredExtension::of(approval, Wording::LeftOut)).unwrap_or_default()
}

// The fields of each record are in the order of the alphabet, as every object of a lock is.

#[derive(Serialize)]
struct File<'a> {
    extensions: &'a BTreeMap<String, Stored>,
    version: u64,
}

/// Each entry is built as it is written. All at once, they take ten times the file.
impl Serialize for Stored {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.with_approval(|approval| StoredExtension::of(approval, Wording::Kept).serialize(out))
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct StoredExtension<'a> {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    effects: Vec<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    files: Option<&'a FileHashes>,
    #[serde(skip_serializing_if = "Option::is_none")]
    identity: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    location: Option<&'a str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    offered: &'a [String],
    powers: InOrder<'a, StoredPower<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    restricted_by: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shared: Option<Value>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct StoredPower<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    asks: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    declaration: Option<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    effects: Vec<&'a str>,
    entries: Vec<StoredEntry<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    family: Option<&'a str>,
    #[serde(skip_serializing_if = "Not::not")]
    first_match: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    from_version: Option<u64>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    implies: &'a [String],
    #[serde(skip_serializing_if = "Not::not")]
    optional: bool,
    #[serde(skip_serializing_if = "InOrder::is_empty")]
    other_holes: InOrder<'a, &'a str>,
    #[serde(skip_serializing_if = "Not::not")]
    pinned: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    scope: Option<TextOrPosition<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sentence: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    subject: Option<Subject<'a>>,
    #[serde(skip_serializing_if = "InOrder::is_empty")]
    values: InOrder<'a, Sorted<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct StoredEntry<'a> {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    behind: Vec<TextOrPosition<'a>>,
    #[serde(skip_serializing_if = "InOrder::is_empty")]
    beside: InOrder<'a, Sorted<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    details: Option<Sorted<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    implies: Option<&'a [String]>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    restricted_by: Vec<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    shared_details: Vec<usize>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Subject<'a> {
    One(&'a str),
    Several(Vec<&'a str>),
}

/// An object that is written in the order of its keys.
struct InOrder<'a, T>(Vec<(&'a str, T)>);

impl<'a, T> InOrder<'a, T> {
    /// Of two members with one key, the later counts.
    fn of(members: impl Iterator<Item = (&'a str, T)>) -> Self {
        let mut members: Vec<_> = members.collect();
        if !members.is_sorted_by(|one, next| one.0 < next.0) {
            members.reverse();
            members.order_by(|one, other| one.0.cmp(other.0));
            members.dedup_by_key(|(key, _)| *key);
        }
        Self(members)
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<T: Serialize> Serialize for InOrder<'_, T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

/// A value with the keys of each of its objects in order.
struct Sorted<'a>(&'a Value);

impl Serialize for Sorted<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Array(items) => out.collect_seq(items.iter().map(Sorted)),
            Value::Object(members) => {
                InOrder::of(members.iter().map(|(key, value)| (key.as_str(), Sorted(value)))).serialize(out)
            }
            other => other.serialize(out),
        }
    }
}

impl<'a> StoredExtension<'a> {
    fn of(approval: &'a Approval, wording: Wording) -> Self {
        let Approval { powers, standing, files, lone_effects, identity, location, offered, older } = approval;
        let shared = Shared::gather(approval, wording);
        let stored = |power: &'a Power| (power.key(), StoredPower::of(power, older.get(power.key()).copied(), &shared));
        Self {
            effects: sorted_effects(lone_effects),
            files: files.as_deref(),
            identity: identity.as_deref(),
            location: location.as_deref(),
            offered,
            powers: InOrder::of(powers.iter().map(|power| stored(power))),
            restricted_by: shared.restricted_by(standing),
            shared: shared.into_json(),
        }
    }
}

impl<'a> StoredPower<'a> {
    fn of(power: &'a Power, from_version: Option<u64>, shared: &Shared<'_>) -> Self {
        let mut entries: Vec<_> = power.entries.iter().map(|entry| StoredEntry::of(entry, shared)).collect();
        if entries.len() > 1 {
            entries.order_by_cached_key(|entry| serde_json::to_string(entry).unwrap_or_default());
        }
        let mut effects: Vec<&str> = power.effects.iter().map(String::as_str).collect();
        effects.order();
        Self {
            asks: (!power.asks).then_some(false),
            declaration: Some(power.declaration()).filter(|declaration| *declaration != power.key()),
            effects,
            entries,
            family: Some(&*power.family).filter(|family| *family != power.declaration()),
            first_match: power.first_match,
            from_version,
            implies: power.implies(),
            optional: power.optional,
            other_holes: InOrder::of(power.other_holes.iter().map(|(other, own)| (&**other, &**own))),
            pinned: power.pinned,
            scope: power.scope.as_deref().map(|scope| shared.scopes.text_or_position(scope)),
            sentence: shared.wording.of(power.sentence()),
            subject: match &power.subjects[..] {
                [] => None,
                [only] => Some(Subject::One(only)),
                several => Some(Subject::Several(several.iter().map(|hole| hole.as_str()).collect())),
            },
            values: InOrder::of(power.key_values.iter().map(|(hole, value)| (&**hole, Sorted(value)))),
        }
    }
}

impl<'a> StoredEntry<'a> {
    fn of(entry: &'a Entry, shared: &Shared<'_>) -> Self {
        let (own, watched) = entry.split_details();
        let position = |detail: &Arc<Detail>| shared.details.positions.get(&**detail).copied();
        let beside = watched.iter().filter(|detail| position(detail).is_none());
        Self {
            behind: entry.behind.iter().map(|key| shared.keys.text_or_position(key)).collect(),
            beside: InOrder::of(beside.map(|detail| (detail.name.as_str(), Sorted(&detail.value)))),
            details: own.map(|own| Sorted(&own.value)),
            implies: entry.implies.as_deref(),
            restricted_by: shared.restricted_by(&entry.restrictions),
            shared_details: watched.iter().filter_map(position).collect(),
        }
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
