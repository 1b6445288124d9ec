//! One place that asks for a power, and its details.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use serde_json::{Map, Value};

use super::{ListLayout, RestrictionList};

/// From about this many bytes, a detail is compared by its digest and shown only once.
const LARGE: usize = 1024;

/// Ends the name of a detail that holds the digits of whole numbers beyond 64 bits.
const LONG_NUMBERS: &str = "(long numbers)";

/// One place that asks for a power. What many entries have in common is shared between them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Entry {
    pub(crate) pointer: String,
    /// Sorted by name. The one named `""` is the power's own node.
    pub(crate) details: Vec<Arc<Detail>>,
    /// In a first-match list, the earlier entries that overlap this one.
    pub(crate) behind: Vec<Arc<str>>,
    /// One list for each region around it that has some.
    pub(crate) restrictions: Vec<Arc<RestrictionList>>,
    /// What this entry implies, if the entries of its power differ in that.
    pub(crate) implies: Option<Arc<[String]>>,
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
}

impl Entry {
    pub(crate) fn set_detail(&mut self, detail: impl Into<Arc<Detail>>) {
        let detail = detail.into();
        match self.details.binary_search_by(|known| known.name.cmp(&detail.name)) {
            Ok(position) => self.details[position] = detail,
            Err(position) => {
                self.details.reserve_exact(1);
                self.details.insert(position, detail);
            }
        }
    }

    /// The details of the power's own node, and those from beside it.
    pub(crate) fn split_details(&self) -> (Option<&Detail>, &[Arc<Detail>]) {
        match self.details.split_first() {
            Some((own, beside)) if own.name.is_empty() => (Some(own), beside),
            _ => (None, &self.details),
        }
    }

    pub(crate) fn is_bare(&self) -> bool {
        self.details.is_empty() && self.behind.is_empty()
    }

    /// Whether its value is `false`, `""` or `null`.
    pub(crate) fn is_switched_off(&self) -> bool {
        self.split_details().0.is_some_and(|own| own.value.is_null() || own.value == false || own.value == "")
    }

    /// Whether it adds nothing to another entry of its power.
    pub(super) fn repeats(&self, other: &Self) -> bool {
        self.is_bare() && other.is_bare() && self.implies == other.implies && self.restrictions == other.restrictions
    }

    pub(super) fn has_restriction(&self, key: &str) -> bool {
        self.restrictions.iter().any(|list| !list.with_key(key).is_empty())
    }

    /// Its own fields and what it watches, side by side.
    pub(crate) fn details_object<'a>(&'a self, value_of: &mut dyn FnMut(&'a Detail) -> Value) -> Map<String, Value> {
        let mut fields = Map::new();
        for detail in &self.details {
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
        Self { name: name.to_owned(), value, digest, pointer: None, lists: Vec::new() }
    }

    /// The exact digits of the long numbers in the detail of this name.
    pub(super) fn of_long_numbers(name: &str, digits: Value) -> Self {
        Self::new(format!("{name} {LONG_NUMBERS}").trim_start(), digits)
    }

    pub(super) fn at(self, pointer: String, lists: Vec<ListLayout>) -> Self {
        Self { pointer: Some(pointer), lists, ..self }
    }

    pub(crate) fn is_large(&self) -> bool {
        self.digest.is_some()
    }

    pub(crate) fn is_of_long_numbers(&self) -> bool {
        self.name.ends_with(LONG_NUMBERS)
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
