//! A Shape in the form that the generator stores, so that a host's start does not read its schema.
//!
//! It is what the reader made, less the hover text and the places in the schema, which only tools need.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::files::Files;
use super::host_version::HostVersion;
use super::model::{Kind, Limit, Part};
use super::{Shape, ShapeError};
use crate::pattern::Pattern;

/// Generated code does not compile against another number. Raise it when a stored type or its meaning changes.
pub const READY_FORM: u32 = 3;

/// Kept apart from [`Shape`], so that nobody can deserialise a Shape that no reader checked.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Shape")]
struct Stored {
    parts: Vec<Part>,
    patterns: Vec<Arc<Pattern>>,
    has_overlaps: bool,
    notes: Vec<ShapeError>,
    doubts: Vec<ShapeError>,
    url: Option<String>,
    files: Files,
    host_version: Option<HostVersion>,
    rule_names: Vec<String>,
    code_rules: Vec<String>,
    effects: Vec<String>,
    #[serde(skip)]
    defaults: Vec<Option<Box<super::CheckedDocument>>>,
    #[serde(skip)]
    shortcuts: OnceLock<Box<[super::Shortcut]>>,
}

#[derive(Serialize)]
struct ToStore<'a>(#[serde(with = "Stored")] &'a Shape);

/// `None` for a Shape with notes, as one has whose patterns need other flags.
pub(crate) fn store(shape: &Shape) -> Option<Vec<u8>> {
    postcard::to_allocvec(&ToStore(shape)).ok().filter(|_| shape.notes.is_empty())
}

/// The Shape, without its defaults checked.
pub(crate) fn restore(bytes: &[u8]) -> Option<Shape> {
    let mut shape = Stored::deserialize(&mut postcard::Deserializer::from_bytes(bytes)).ok()?;
    // Each use of a pattern was stored by itself, and would build an automaton of its own.
    let share = |pattern: &mut Arc<Pattern>| {
        if let Ok(position) = shape.patterns.binary_search_by(|known| known.source().cmp(pattern.source())) {
            *pattern = Arc::clone(&shape.patterns[position]);
        }
    };
    for part in &mut shape.parts {
        each_pattern(part, &share);
    }
    Some(shape)
}

fn each_pattern(part: &mut Part, visit: &dyn Fn(&mut Arc<Pattern>)) {
    for constraint in &mut part.constraints {
        if let Limit::Pattern(pattern, _) = &mut constraint.limit {
            visit(pattern);
        }
    }
    if let Kind::Object(object) = &mut part.kind {
        object.patterns.iter_mut().for_each(|field| visit(&mut field.pattern));
    }
}

/// Stores JSON values as their text, since the stored form does not say which type comes next.
pub(super) mod as_json {
    use serde::de::{DeserializeOwned, Error as _};
    use serde::ser::Error as _;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub(crate) fn serialize<S: Serializer>(value: &impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
        serde_json::to_string(value).map_err(S::Error::custom)?.serialize(serializer)
    }

    pub(crate) fn deserialize<'de, T: DeserializeOwned, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
        serde_json::from_str(<&str>::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

/// The same where `null` is a value, and so cannot stand for none.
pub(super) mod as_optional_json {
    use serde::de::Error as _;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use serde_json::Value;

    pub(crate) fn serialize<S: Serializer>(value: &Option<Value>, serializer: S) -> Result<S::Ok, S::Error> {
        value.as_ref().map(Value::to_string).serialize(serializer)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Value>, D::Error> {
        Option::<&str>::deserialize(deserializer)?.map(serde_json::from_str).transpose().map_err(D::Error::custom)
    }
}
