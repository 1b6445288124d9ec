//! Reading a lock file of any version. Its structure is checked by the same engine as any manifest.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, LazyLock};

use serde_json::Value;

use super::{Approval, LockError, VERSION};
use crate::check;
use crate::diagnostic::{Mode, Report};
use crate::document::{Document, Node};
use crate::powers::{Detail, Entry, Power, Restriction, RestrictionList, RestrictionValues};
use crate::shape::meanings::{FormHole, RestrictionForm};
use crate::shape::model::PartId;
use crate::shape::{Shape, ShapeError};
use crate::text::quoted;

static SHAPE: LazyLock<Result<Shape, ShapeError>> =
    LazyLock::new(|| Shape::from_schema(include_str!("lock.schema.json")));

pub(super) fn read(bytes: &[u8]) -> Result<BTreeMap<String, Approval>, LockError> {
    let damaged =
        |report: Report| LockError::Damaged(report.diagnostics().first().map(ToString::to_string).unwrap_or_default());
    let document = Document::from_lock(bytes).map_err(damaged)?;
    let root = document.root();
    let version = root.get("version").and_then(|version| version.to_value().as_u64()).unwrap_or_default();
    if version > VERSION {
        return Err(LockError::Newer(version));
    }
    let shape = SHAPE.as_ref().map_err(|error| LockError::Damaged(error.to_string()))?;
    let report = check::run(shape, PartId::ROOT, &[], &document, Mode::Strict).1.finish();
    if !report.is_valid() {
        return Err(damaged(report));
    }
    entries(root, "extensions").map(|(name, stored)| Ok((name.to_owned(), read_approval(stored, version)?))).collect()
}

fn read_approval(stored: Node<'_>, version: u64) -> Result<Approval, LockError> {
    let mut shared = Shared::read(stored)?;
    let mut powers = Vec::new();
    for (key, power) in entries(stored, "powers") {
        powers.push(Arc::new(read_power(key, power, version, &mut shared)?));
    }
    let hashes =
        |files: Node<'_>| files.entries().map(|(path, hash)| (path.to_owned(), hash.text().to_owned())).collect();
    Ok(Approval {
        powers,
        standing: look_up_all(&shared.restrictions, stored, "restrictedBy")?,
        files: stored.get("files").map(hashes).map(Arc::new),
        location: text(stored, "location").map(str::to_owned),
    })
}

/// What the entries of one extension refer to by position.
struct Shared {
    details: Vec<Arc<Detail>>,
    keys: Vec<Arc<str>>,
    restrictions: Vec<Arc<RestrictionList>>,
    /// Version 1 spelt out an entry's restrictions. Equal lists are shared as they are read, by their checksum.
    spelt_out: HashMap<u64, Arc<RestrictionList>>,
}

impl Shared {
    fn read(extension: Node<'_>) -> Result<Self, LockError> {
        let table = |name| extension.get("shared").into_iter().flat_map(move |shared| items(shared, name));
        let forms: Vec<Arc<RestrictionForm>> = table("forms").map(read_form).collect();
        let detail = |stored: Node<'_>| {
            Detail::new(
                text(stored, "name").unwrap_or_default(),
                stored.get("value").map_or(Value::Null, Node::to_value),
            )
        };
        Ok(Self {
            details: table("details").map(detail).map(Arc::new).collect(),
            keys: table("keys").map(|key| key.text().into()).collect(),
            restrictions: table("restrictions")
                .map(|list| read_restrictions(list, &forms))
                .collect::<Result<_, _>>()?,
            spelt_out: HashMap::new(),
        })
    }

    fn share(&mut self, list: Arc<RestrictionList>) -> Arc<RestrictionList> {
        let known = self.spelt_out.entry(list.checksum).or_insert_with(|| Arc::clone(&list));
        if *known == list { Arc::clone(known) } else { list }
    }
}

fn read_form(stored: Node<'_>) -> Arc<RestrictionForm> {
    let hole = |hole| FormHole { scope: text(hole, "scope").map(Into::into), meets: texts(hole, "meets") };
    Arc::new(RestrictionForm {
        family: text(stored, "family").unwrap_or_default().into(),
        key: text(stored, "key").unwrap_or_default().to_owned(),
        holes: items(stored, "holes").map(hole).collect(),
    })
}

fn read_restrictions(list: Node<'_>, forms: &[Arc<RestrictionForm>]) -> Result<Arc<RestrictionList>, LockError> {
    let mut restrictions = Vec::new();
    for stored in list.items() {
        let mut restriction =
            Restriction::new(text(stored, "key").unwrap_or_default(), text(stored, "sentence").unwrap_or_default());
        restriction.details = stored.get("details").map(|details| Arc::new(details.to_value()));
        if let Some(form) = stored.get("form") {
            let (form, by_hole) =
                (look_up(forms, form)?, items(stored, "values").map(Node::to_value).collect::<Vec<_>>());
            if form.holes.len() != by_hole.len() {
                return Err(LockError::Damaged(format!("{} does not fit its form", quoted(&stored.pointer()))));
            }
            restriction.values = Some(Arc::new(RestrictionValues { form, by_hole }));
        }
        restrictions.push(restriction);
    }
    Ok(RestrictionList::new(restrictions))
}

fn read_power(key: &str, stored: Node<'_>, version: u64, shared: &mut Shared) -> Result<Power, LockError> {
    let flag = |name| stored.get(name).and_then(Node::as_bool);
    let declaration = text(stored, "declaration").unwrap_or(key);
    let subject = text(stored, "subject").map(str::to_owned);
    let mut power = Power {
        declaration: declaration.to_owned(),
        family: text(stored, "family").unwrap_or(declaration).into(),
        scope: text(stored, "scope").map(Into::into),
        key_values: entries(stored, "values").map(|(name, value)| (name.to_owned(), value.to_value())).collect(),
        other_holes: entries(stored, "otherHoles")
            .map(|(other, own)| (other.to_owned(), own.text().to_owned()))
            .collect(),
        subjects: subject.into_iter().chain(texts(stored, "subject")).collect(),
        pinned: flag("pinned").unwrap_or(false),
        optional: flag("optional").unwrap_or(false),
        asks: flag("asks").unwrap_or(true),
        first_match: flag("firstMatch").unwrap_or(false),
        implies: sorted(texts(stored, "implies")),
        entries: items(stored, "entries").map(|entry| read_entry(entry, shared)).collect::<Result<_, _>>()?,
        ..Power::new(key, text(stored, "sentence").unwrap_or_default())
    };
    // Only such powers were recorded differently, so only they need the mark when the lock is written again.
    let differs = || !power.implies.is_empty() || power.details().any(|(_, value)| has_huge_number(value));
    power.is_from_version_1 = flag("fromVersion1").unwrap_or(version == 1 && differs());
    Ok(power)
}

fn read_entry(stored: Node<'_>, shared: &mut Shared) -> Result<Entry, LockError> {
    let earlier = |key: Node<'_>| key.as_str().map_or_else(|| look_up(&shared.keys, key), |key| Ok(key.into()));
    let mut entry = Entry {
        behind: items(stored, "behind").map(earlier).collect::<Result<_, _>>()?,
        restrictions: look_up_all(&shared.restrictions, stored, "restrictedBy")?,
        implies: stored.get("implies").map(|_| sorted(texts(stored, "implies")).into()),
        ..Entry::default()
    };
    if let Some(spelt_out) = stored.get("restrictions") {
        entry.restrictions.push(shared.share(read_restrictions(spelt_out, &[])?));
    }
    for (name, value) in stored.get("details").map(|own| ("", own)).into_iter().chain(entries(stored, "beside")) {
        entry.set_detail(Detail::new(name, value.to_value()));
    }
    for detail in look_up_all(&shared.details, stored, "sharedDetails")? {
        entry.set_detail(detail);
    }
    Ok(entry)
}

/// Whether it has a number at the edge of 64 bits or beyond, which may have been rounded.
fn has_huge_number(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(has_huge_number),
        Value::Object(fields) => fields.values().any(has_huge_number),
        _ => value.as_f64().is_some_and(|number| number.abs() >= i64::MAX as f64),
    }
}

fn look_up<T: Clone>(table: &[T], reference: Node<'_>) -> Result<T, LockError> {
    let position = reference.to_value().as_u64().and_then(|position| usize::try_from(position).ok());
    let found = position.and_then(|position| table.get(position));
    found.cloned().ok_or_else(|| LockError::Damaged(format!("{} refers to nothing", quoted(&reference.pointer()))))
}

fn look_up_all<T: Clone>(table: &[T], object: Node<'_>, name: &str) -> Result<Vec<T>, LockError> {
    items(object, name).map(|reference| look_up(table, reference)).collect()
}

fn entries<'doc>(object: Node<'doc>, name: &str) -> impl Iterator<Item = (&'doc str, Node<'doc>)> + use<'doc> {
    object.get(name).into_iter().flat_map(Node::entries)
}

fn items<'doc>(object: Node<'doc>, name: &str) -> impl Iterator<Item = Node<'doc>> + use<'doc> {
    object.get(name).into_iter().flat_map(Node::items)
}

fn text<'doc>(object: Node<'doc>, name: &str) -> Option<&'doc str> {
    object.get(name)?.as_str()
}

fn texts(object: Node<'_>, name: &str) -> Vec<String> {
    items(object, name).map(|item| item.text().to_owned()).collect()
}

fn sorted(mut keys: Vec<String>) -> Vec<String> {
    keys.sort_unstable();
    keys
}
