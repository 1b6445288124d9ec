//! Reading a flattened `Option`. serde takes any error for `None`, so a host would lose a value whose meanings count.
//!
//! Here it is `None` only if the keys that its type needs are not all there.

use std::any::TypeId;
use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt;

use schemars::{JsonSchema, SchemaGenerator};
use serde::de::{DeserializeSeed, EnumAccess, IgnoredAny, IntoDeserializer, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::Flattened;
use crate::format::own_types::declared::read_if_written;
use crate::format::own_types::undeclared::trying;

thread_local! {
    /// Every absent `Option` needs its type's schema, which is slow to derive.
    static SCHEMAS: RefCell<HashMap<TypeId, Value>> = RefCell::default();
}

/// The `deserialize_with` of a flattened `Option<T>`.
pub fn read_flattened_option<'de, D, T>(deserializer: D) -> Result<Option<T>, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de> + JsonSchema + 'static,
{
    let mut offered = Offered::default();
    trying(|| match T::deserialize(Watched { inner: deserializer, offered: &mut offered }) {
        Ok(value) => Ok(Some(value)),
        Err(error) if offered.has_variant || is_written::<T>(&offered.keys) => Err(error),
        Err(_) => Ok(None),
    })
}

/// The same in the reader that goes by the checker's marks.
pub fn fill_flattened_option<'de, D, T>(deserializer: D) -> Result<Option<T>, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de> + JsonSchema + 'static,
{
    read_if_written(deserializer, is_written::<T>)
}

fn is_written<T: JsonSchema + 'static>(keys: &[String]) -> bool {
    let derive = || Flattened::<T>::json_schema(&mut SchemaGenerator::default()).to_value();
    SCHEMAS.with_borrow_mut(|schemas| has_required(schemas.entry(TypeId::of::<T>()).or_insert_with(derive), keys))
}

/// Whether the keys are enough for a struct, or for some variant of an enum.
fn has_required(schema: &Value, keys: &[String]) -> bool {
    let list = |keyword: &str| schema.get(keyword).and_then(Value::as_array);
    let is_offered = |name: &Value| keys.iter().any(|key| name == key);
    let is_met = |member: &Value| has_required(member, keys);
    list("required").is_none_or(|names| names.iter().all(is_offered))
        && list("allOf").is_none_or(|members| members.iter().all(is_met))
        && list("oneOf").is_none_or(|members| members.iter().any(is_met))
        && list("anyOf").is_none_or(|members| members.iter().any(is_met))
}

/// What serde had for the type to read.
#[derive(Default)]
struct Offered {
    keys: Vec<String>,
    /// Whether a key names a variant of an externally tagged enum.
    has_variant: bool,
}

/// A deserializer, a visitor or a map that notes what passes through it.
struct Watched<'a, Inner> {
    inner: Inner,
    offered: &'a mut Offered,
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Watched<'_, D> {
    type Error = D::Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.inner.deserialize_any(Watched { inner: visitor, offered: self.offered })
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        self.inner.deserialize_struct(name, fields, Watched { inner: visitor, offered: self.offered })
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        self.inner.deserialize_enum(name, variants, Watched { inner: visitor, offered: self.offered })
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value, D::Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        visitor.visit_some(self)
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value, D::Error> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf
        seq tuple tuple_struct map identifier ignored_any
    }
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Watched<'_, V> {
    type Value = V::Value;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner.expecting(out)
    }

    fn visit_map<Map: MapAccess<'de>>(self, map: Map) -> Result<V::Value, Map::Error> {
        let mut map = Watched { inner: map, offered: self.offered };
        let value = self.inner.visit_map(&mut map);
        // A type stops at the value that it refuses, and the keys that it needs may come later.
        while value.is_err() && map.next_key::<IgnoredAny>()?.is_some() {
            map.next_value::<IgnoredAny>()?;
        }
        value
    }

    fn visit_enum<Enum: EnumAccess<'de>>(self, variant: Enum) -> Result<V::Value, Enum::Error> {
        self.offered.has_variant = true;
        self.inner.visit_enum(variant)
    }
}

impl<'de, Map: MapAccess<'de>> MapAccess<'de> for Watched<'_, Map> {
    type Error = Map::Error;

    fn next_key_seed<Seed: DeserializeSeed<'de>>(&mut self, seed: Seed) -> Result<Option<Seed::Value>, Map::Error> {
        let Some(key) = self.inner.next_key::<String>()? else { return Ok(None) };
        self.offered.keys.push(key.clone());
        seed.deserialize(key.into_deserializer()).map(Some)
    }

    fn next_value_seed<Seed: DeserializeSeed<'de>>(&mut self, seed: Seed) -> Result<Seed::Value, Map::Error> {
        self.inner.next_value_seed(seed)
    }
}
