//! How a manifest would write a Rust value, so that meanings can read the defaults that serde fills in.
//!
//! `Serialize` will not do for a declared type: a host may not derive it, and it may leave fields out or rename them.
//! Throughout, `None` is a value whose spelling is not known.

use serde::Serialize;
use serde_json::{Map, Value, json};

/// `#[shape]` implements it.
pub trait Written {
    /// The value that serde reads as this one.
    fn written(&self) -> Option<Value>;
}

/// Spells a reference by [`Written`], or else by `Serialize`. Method lookup tries the most references first.
#[doc(hidden)]
#[macro_export]
macro_rules! spelling_of {
    ($reference:expr) => {
        // The reference is evaluated out of reach of these names, which a host may use too.
        match ::declarant::internal::derive::written::Probe($reference) {
            probe => {
                use ::declarant::internal::derive::written::*;
                (&&&probe).spell()
            }
        }
    };
}

/// A value of a type that may or may not have each trait.
pub struct Probe<'a, T: ?Sized>(pub &'a T);

/// The first choice.
pub trait ByShape {
    /// The value's spelling.
    fn spell(&self) -> Option<Value>;
}

/// The second choice.
pub trait BySerde {
    /// The value's spelling.
    fn spell(&self) -> Option<Value>;
}

/// The last choice.
pub trait ByNeither {
    /// No spelling.
    fn spell(&self) -> Option<Value> {
        None
    }
}

impl<T: Written + ?Sized> ByShape for &&Probe<'_, T> {
    fn spell(&self) -> Option<Value> {
        self.0.written()
    }
}

impl<T: Serialize + ?Sized> BySerde for &Probe<'_, T> {
    /// By way of text, where an `f32` keeps its short spelling.
    fn spell(&self) -> Option<Value> {
        serde_json::from_str(&serde_json::to_string(self.0).ok()?).ok()
    }
}

impl<T: ?Sized> ByNeither for Probe<'_, T> {}

/// An `Option`.
pub fn optional(value: Option<Option<Value>>) -> Option<Value> {
    value.unwrap_or(Some(Value::Null))
}

/// A list.
pub fn list(items: impl Iterator<Item = Option<Value>>) -> Option<Value> {
    items.collect()
}

/// A set, in an order that is the same on every run.
pub fn set(items: impl Iterator<Item = Option<Value>>) -> Option<Value> {
    let mut items: Vec<Value> = items.collect::<Option<_>>()?;
    items.sort_by_cached_key(Value::to_string);
    Some(items.into())
}

/// A map, likewise.
pub fn map(entries: impl Iterator<Item = (Option<Value>, Option<Value>)>) -> Option<Value> {
    let mut object = Map::new();
    for (key, value) in entries {
        let key = key?;
        object.insert(key.as_str().map_or_else(|| key.to_string(), str::to_owned), value?);
    }
    object.sort_keys();
    Some(object.into())
}

/// The value of `x-serde-default`.
pub fn default_at(source: &str, value: Option<Value>) -> Value {
    match value {
        Some(value) => json!({ "source": source, "value": value }),
        None => json!({ "source": source }),
    }
}

/// An object that is being written.
pub struct Fields(Option<Map<String, Value>>);

impl Default for Fields {
    fn default() -> Self {
        Self(Some(Map::new()))
    }
}

impl Fields {
    /// Adds a field.
    #[must_use]
    pub fn with(self, key: &str, value: Option<Value>) -> Self {
        self.with_all(value.map(|value| json!({ key: value })))
    }

    /// Adds a field that is `None` when it is absent.
    #[must_use]
    pub fn with_optional(self, key: &str, value: Option<Value>) -> Self {
        if value == Some(Value::Null) { self } else { self.with(key, value) }
    }

    /// Adds the fields of a flattened value.
    #[must_use]
    pub fn with_all(self, value: Option<Value>) -> Self {
        match (self.0, value) {
            (Some(mut fields), Some(Value::Object(more))) => {
                fields.extend(more);
                Self(Some(fields))
            }
            (fields, Some(Value::Null)) => Self(fields),
            _ => Self(None),
        }
    }

    /// The object.
    pub fn finish(self) -> Option<Value> {
        self.0.map(Value::Object)
    }
}
