//! The lock file. Its own structure is checked by the same engine as any manifest.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

use serde_json::{Map, Value};

use super::LockError;
use crate::check::{self, Mode};
use crate::diagnostic::Report;
use crate::document::{Document, Node};
use crate::powers::{Detail, Entry, Power, Restriction};
use crate::shape::model::PartId;
use crate::shape::{Shape, ShapeError};
use crate::text::{visible, visible_json};

pub(super) const VERSION: u64 = 1;

static SHAPE: LazyLock<Result<Shape, ShapeError>> =
    LazyLock::new(|| Shape::from_schema(include_str!("lock.schema.json")));

pub(super) fn read(bytes: &[u8]) -> Result<BTreeMap<String, Vec<Arc<Power>>>, LockError> {
    let damaged =
        |report: Report| LockError::Damaged(report.diagnostics().first().map(ToString::to_string).unwrap_or_default());
    let document = Document::from_lock(bytes).map_err(damaged)?;
    let root = document.root();
    if let Some(version) =
        root.get("version").and_then(|version| version.to_value().as_u64()).filter(|&version| version > VERSION)
    {
        return Err(LockError::Newer(version));
    }
    let shape = SHAPE.as_ref().map_err(|error| LockError::Damaged(error.to_string()))?;
    let report = check::run(shape, PartId::ROOT, &[], &document, Mode::Strict).1.finish();
    if !report.is_valid() {
        return Err(damaged(report));
    }
    let extensions = entries(root, "extensions").map(|(name, extension)| {
        (name.to_owned(), entries(extension, "powers").map(read_power).map(Arc::new).collect())
    });
    Ok(extensions.collect())
}

pub(super) fn write(extensions: &BTreeMap<String, Vec<Arc<Power>>>) -> String {
    let extensions = extensions.iter().map(|(name, powers)| {
        let powers: Value = powers.iter().map(|power| (power.key(), write_power(power))).collect();
        (name, Value::from_iter([("powers", powers)]))
    });
    let mut lock = Value::from_iter([("version", VERSION.into()), ("extensions", extensions.collect::<Value>())]);
    lock.sort_all_objects();
    visible_json(&format!("{lock:#}\n")).into_owned()
}

fn read_power((key, stored): (&str, Node<'_>)) -> Power {
    let text = |name| stored.get(name).map(Node::text);
    let flag = |name| stored.get(name).and_then(Node::as_bool) == Some(true);
    let declaration = text("declaration").unwrap_or(key);
    let bare = Power::new(key, text("sentence").unwrap_or_default());
    Power {
        declaration: declaration.to_owned(),
        family: text("family").unwrap_or(declaration).into(),
        scope: text("scope").map(Into::into),
        key_values: entries(stored, "values").map(|(name, value)| (name.to_owned(), value.to_value())).collect(),
        subject: text("subject").map(str::to_owned),
        pinned: flag("pinned"),
        optional: flag("optional"),
        first_match: flag("firstMatch"),
        implies: texts(stored, "implies"),
        entries: items(stored, "entries").map(read_entry).collect(),
        ..bare
    }
}

fn read_entry(stored: Node<'_>) -> Entry {
    let restrictions = items(stored, "restrictions").map(|restriction| Restriction {
        key: restriction.get("key").map_or("", Node::text).to_owned(),
        sentence: visible(restriction.get("sentence").map_or("", Node::text)).into_owned(),
        details: restriction.get("details").map(Node::to_value),
    });
    let mut entry =
        Entry { behind: texts(stored, "behind"), restrictions: Arc::from_iter(restrictions), ..Entry::default() };
    for (name, value) in stored.get("details").map(|own| ("", own)).into_iter().chain(entries(stored, "beside")) {
        entry.set_detail(Detail { name: name.to_owned(), value: value.to_value(), ..Detail::default() });
    }
    entry
}

fn write_power(power: &Power) -> Value {
    let mut entries: Vec<Value> = power.entries.iter().map(write_entry).collect();
    if entries.len() > 1 {
        entries.sort_by_cached_key(Value::to_string);
    }
    object([
        ("sentence", Some(power.sentence().into())),
        ("declaration", (power.declaration != power.key()).then(|| power.declaration().into())),
        ("family", (*power.family != *power.declaration).then(|| (*power.family).into())),
        ("scope", power.scope.as_deref().map(Value::from)),
        ("values", filled(power.key_values.iter().cloned().collect())),
        ("subject", power.subject.as_deref().map(Value::from)),
        ("pinned", power.pinned.then_some(true.into())),
        ("optional", power.optional.then_some(true.into())),
        ("firstMatch", power.first_match.then_some(true.into())),
        ("implies", filled(BTreeSet::from_iter(power.implies.clone()).into_iter().collect())),
        ("entries", Some(entries.into())),
    ])
}

fn write_entry(entry: &Entry) -> Value {
    let (own, beside) = entry.split_details();
    let restrictions = entry.restrictions.iter().map(|restriction| {
        object([
            ("key", Some(restriction.key().into())),
            ("sentence", Some(restriction.sentence().into())),
            ("details", restriction.details.clone()),
        ])
    });
    object([
        ("details", own.map(|own| own.value.clone())),
        ("beside", filled(beside.iter().map(|detail| (detail.name.as_str(), detail.value.clone())).collect())),
        ("behind", filled(entry.behind.clone().into())),
        ("restrictions", filled(restrictions.collect())),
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

fn entries<'doc>(object: Node<'doc>, name: &str) -> impl Iterator<Item = (&'doc str, Node<'doc>)> + use<'doc> {
    object.get(name).into_iter().flat_map(Node::entries)
}

fn items<'doc>(object: Node<'doc>, name: &str) -> impl Iterator<Item = Node<'doc>> + use<'doc> {
    object.get(name).into_iter().flat_map(Node::items)
}

fn texts(object: Node<'_>, name: &str) -> Vec<String> {
    items(object, name).map(|item| item.text().to_owned()).collect()
}
