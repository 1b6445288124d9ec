//! One place that asks for a power, and its details.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use serde_json::{Map, Value};
use smallvec::SmallVec;

use super::{Declared, ListLayout, RestrictionList};
use crate::shape::model::PartId;

/// From about this many bytes, a detail is compared by its digest and shown only once.
const LARGE: usize = 1024;

/// The ending of the name of each kind of detail that is no field under the power.
const KINDS: [(DetailKind, &str); 4] = [
    (DetailKind::LongNumbers, "(long numbers)"),
    (DetailKind::Shown, "(as shown)"),
    (DetailKind::EntryAround, "(the entry that holds it)"),
    (DetailKind::ExclusionsAhead, "(the exclusions ahead of it)"),
];

/// What a detail is. Its name tells, since that is what a lock keeps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum DetailKind {
    /// The power's own value, one that it watches, or one that code supplied.
    Value,
    /// The digits of the whole numbers beyond 64 bits in another detail.
    LongNumbers,
    /// A value from elsewhere that the sentence shows.
    Shown,
    /// The power that it stands in.
    EntryAround,
    /// The patterns with a leading `!` that stand before it.
    ExclusionsAhead,
}

/// The part that a value was expected to be, and the one that it turned out to be.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Typing {
    pub(crate) declared: PartId,
    pub(crate) found: PartId,
}

/// One place that asks for a power. What many entries have in common is shared between them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Entry {
    pub(crate) pointer: String,
    /// Sorted by name. The one named `""` is the power's own node.
    pub(crate) details: SmallVec<[Arc<Detail>; 2]>,
    /// In a first-match list, the earlier entries that overlap this one.
    pub(crate) behind: Vec<Arc<str>>,
    /// One list for each region around it that has some.
    pub(crate) restrictions: Vec<Arc<RestrictionList>>,
    /// What this entry implies, if the entries of its power differ in that.
    pub(crate) implies: Option<Arc<[String]>>,
    /// The format that it was read by, and the type of its own node. An entry from a lock or from code has none.
    pub(crate) read_as: Option<(Arc<Declared>, Typing)>,
    /// Its own details with the keys that the parse ignored, if there are any. A pin makes them count.
    pub(crate) with_unknown_keys: Option<Arc<Detail>>,
    /// Whether its own details are only the tag of its union, which its declaration already settles.
    pub(crate) has_only_its_tag: bool,
}

#[derive(Debug)]
pub(crate) struct Detail {
    pub(crate) name: String,
    pub(crate) value: Value,
    /// Of a large value, which thousands of powers may watch.
    digest: Option<Box<[u8; 32]>>,
    /// Where it is in the document. Like `lists`, it only helps to point at a change.
    pub(crate) pointer: Option<String>,
    pub(crate) lists: Vec<ListLayout>,
    pub(crate) typing: Option<Typing>,
    pub(crate) kind: DetailKind,
}

impl Entry {
    pub(crate) fn set_detail(&mut self, detail: impl Into<Arc<Detail>>) {
        let detail = detail.into();
        match self.details.binary_search_by(|known| known.name.cmp(&detail.name)) {
            Ok(position) => self.details[position] = detail,
            Err(position) => self.details.insert(position, detail),
        }
    }

    /// The details of the power's own node, and those from beside it.
    pub(crate) fn split_details(&self) -> (Option<&Detail>, &[Arc<Detail>]) {
        match self.details.split_first() {
            Some((own, beside)) if own.name.is_empty() => (Some(own), beside),
            _ => (None, &self.details),
        }
    }

    /// Whether it says the same however often it is written.
    pub(crate) fn is_bare(&self) -> bool {
        let says_nothing =
            |detail: &Arc<Detail>| detail.is_context() || (self.has_only_its_tag && detail.name.is_empty());
        self.behind.is_empty() && self.details.iter().all(says_nothing)
    }

    /// The details that a list of powers gives. The others only tell where it stands, or repeat its sentence.
    pub(crate) fn listed_details(&self) -> impl Iterator<Item = &Detail> {
        self.details.iter().map(Arc::as_ref).filter(|detail| !detail.is_context())
    }

    pub(crate) fn detail(&self, name: &str) -> Option<&Arc<Detail>> {
        self.details.iter().find(|detail| detail.name == name)
    }

    /// Whether its value is `false`, `""` or `null`.
    pub(crate) fn is_switched_off(&self) -> bool {
        self.split_details().0.is_some_and(|own| own.value.is_null() || own.value == false || own.value == "")
    }

    /// Whether it adds nothing to another entry of its power.
    pub(super) fn repeats(&self, other: &Self) -> bool {
        self.is_bare()
            && self.with_unknown_keys.is_none()
            && self.details == other.details
            && other.behind.is_empty()
            && self.implies == other.implies
            && self.restrictions == other.restrictions
    }

    pub(super) fn has_restriction(&self, key: &str) -> bool {
        self.restrictions.iter().any(|list| !list.with_key(key).is_empty())
    }

    /// Its own fields and what it watches, side by side.
    pub(crate) fn details_object<'a>(&'a self, value_of: &mut dyn FnMut(&'a Detail) -> Value) -> Map<String, Value> {
        let mut fields = Map::new();
        for detail in self.listed_details() {
            match (detail.name.as_str(), value_of(detail)) {
                ("" | ".", Value::Object(own)) => fields.extend(own),
                (name, value) => {
                    fields.insert(if name.is_empty() { "value" } else { name }.to_owned(), value);
                }
            }
        }
        fields
    }
}

impl Detail {
    /// The keys of the value's objects must be sorted.
    pub(crate) fn new(name: &str, value: Value) -> Self {
        let is_large = room_after(&value, LARGE).is_none();
        let digest = is_large.then(|| Box::new(hmac_sha256::Hash::hash(value.to_string().as_bytes())));
        let kind = KINDS.iter().find(|(_, ending)| name.ends_with(ending)).map_or(DetailKind::Value, |(kind, _)| *kind);
        Self { name: name.to_owned(), value, digest, pointer: None, lists: Vec::new(), typing: None, kind }
    }

    pub(super) fn at(self, pointer: String, lists: Vec<ListLayout>, typing: Typing) -> Self {
        Self { pointer: Some(pointer), lists, typing: Some(typing), ..self }
    }

    pub(crate) fn is_large(&self) -> bool {
        self.digest.is_some()
    }

    /// Whether it comes from around the power, and no declaration names it.
    pub(crate) fn is_context(&self) -> bool {
        !matches!(self.kind, DetailKind::Value | DetailKind::LongNumbers)
    }
}

impl DetailKind {
    /// The name of a detail of this kind that concerns a path or another detail, or none if that is empty.
    pub(crate) fn name_for(self, subject: &str) -> String {
        let ending = KINDS.iter().find(|(kind, _)| *kind == self).map_or("", |(_, ending)| ending);
        format!("{subject} {ending}").trim().to_owned()
    }
}

impl PartialEq for Detail {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.digest == other.digest && (self.is_large() || self.value == other.value)
    }
}

impl Eq for Detail {}

impl Hash for Detail {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match &self.digest {
            Some(digest) => (&self.name, digest).hash(state),
            None => (&self.name, &self.value).hash(state),
        }
    }
}

/// How many of some bytes a value leaves, roughly. `None` as soon as it needs more.
fn room_after(value: &Value, room: usize) -> Option<usize> {
    let room = room.checked_sub(4)?;
    match value {
        Value::String(text) => room.checked_sub(text.len()),
        Value::Array(items) => items.iter().try_fold(room, |room, item| room_after(item, room)),
        Value::Object(fields) => {
            fields.iter().try_fold(room, |room, (key, value)| room_after(value, room.checked_sub(key.len())?))
        }
        _ => Some(room),
    }
}
