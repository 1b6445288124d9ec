//! The serde view of the values that the checker kept.

use serde::de::value::BorrowedStrDeserializer;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use super::kept::{Entry, Kept};
use super::key::Key;
use super::variant::Chosen;
use super::{Refusal, undeclared};

/// Starts the names that `#[shape]` gives to flattened fields, so that serde takes them for plain ones.
const FLATTENED: &str = "\0";

impl<'a> Kept<'a> {
    fn visit<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Refusal> {
        if let Some(text) = self.node.as_str() {
            return visitor.visit_borrowed_str(text);
        }
        if self.node.is_object() {
            return visitor.visit_map(Entries::new(self.entries(), Vec::new()));
        }
        if self.node.is_list() {
            let mut items = Items(self.items().into_iter());
            let value = visitor.visit_seq(&mut items)?;
            return match items.0.next() {
                Some(extra) => Err(Refusal::custom("the host takes no more items here").at(extra.node)),
                None => Ok(value),
            };
        }
        self.node.to_value().deserialize_any(visitor).map_err(Refusal::custom)
    }

    pub(super) fn fill<Seed: DeserializeSeed<'a>>(self, seed: Seed) -> Result<Seed::Value, Refusal> {
        let node = self.node;
        seed.deserialize(self).map_err(|refusal| refusal.at(node))
    }
}

/// Methods by which a type says what it expects, so that serde has nothing to choose.
macro_rules! visiting {
    ($($method:ident)+) => {$(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Refusal> {
            self.visit(visitor)
        }
    )+};
}

impl<'a> Deserializer<'a> for Kept<'a> {
    type Error = Refusal;

    /// This is how serde asks for a copy, from which it then chooses variants by itself.
    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Refusal> {
        if typeid::of::<V::Value>() != typeid::of::<Value>() {
            undeclared::before_copy(&self)?;
        }
        self.visit(visitor)
    }

    /// A struct that is not declared asks so for a copy of its flattened fields.
    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Refusal> {
        self.deserialize_any(visitor)
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Refusal> {
        if self.node.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_unit<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Refusal> {
        if self.shared.is_some() { visitor.visit_unit() } else { self.visit(visitor) }
    }

    fn deserialize_unit_struct<V: Visitor<'a>>(self, _: &'static str, visitor: V) -> Result<V::Value, Refusal> {
        self.deserialize_unit(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _: &'static str, visitor: V) -> Result<V::Value, Refusal> {
        #[cfg(feature = "derive")]
        if let Some(question) = super::declared::QUESTION.take() {
            return question.answer(self, visitor);
        }
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        let (flattened, keys): (Vec<&str>, Vec<&str>) = fields.iter().partition(|name| name.starts_with(FLATTENED));
        if self.node.is_object() && !flattened.is_empty() {
            let others = self.copied();
            let own = others.take(&keys, usize::MAX);
            let flattened = flattened.into_iter().map(|name| (name, others.clone()));
            visitor.visit_map(Entries::new(own, flattened.collect()))
        } else if self.shared.is_some() {
            visitor.visit_map(Entries::new(self.take(&keys, usize::MAX), Vec::new()))
        } else {
            self.visit(visitor)
        }
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        if self.node.as_str().is_some() {
            return Key(self.node).deserialize_enum(name, variants, visitor);
        }
        let entries = if self.shared.is_some() { self.take(variants, 1) } else { self.entries() };
        let Ok([(key, content)]) = <[Entry<'a>; 1]>::try_from(entries) else {
            return Err(Refusal::custom("expected a string, or an object with one key"));
        };
        visitor.visit_enum(Chosen { name: key.text(), content })
    }

    /// serde would turn a number that is too large into infinity.
    fn deserialize_f32<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Refusal> {
        if self.node.as_f64().is_some_and(|number| (number as f32).is_infinite()) {
            return Err(Refusal::custom("this number is too large for the host"));
        }
        self.visit(visitor)
    }

    fn deserialize_ignored_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Refusal> {
        visitor.visit_unit()
    }

    fn deserialize_tuple<V: Visitor<'a>>(self, _: usize, visitor: V) -> Result<V::Value, Refusal> {
        self.visit(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'a>>(self, _: &str, _: usize, visitor: V) -> Result<V::Value, Refusal> {
        self.visit(visitor)
    }

    visiting! {
        deserialize_bool deserialize_f64 deserialize_char deserialize_str deserialize_string deserialize_identifier
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
        deserialize_bytes deserialize_byte_buf deserialize_seq
    }
}

pub(super) struct Items<'a>(pub(super) std::vec::IntoIter<Kept<'a>>);

impl<'a> SeqAccess<'a> for Items<'a> {
    type Error = Refusal;

    fn next_element_seed<Seed: DeserializeSeed<'a>>(&mut self, seed: Seed) -> Result<Option<Seed::Value>, Refusal> {
        self.0.next().map(|item| item.fill(seed)).transpose()
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.0.len())
    }
}

struct Entries<'a> {
    written: std::vec::IntoIter<Entry<'a>>,
    /// The flattened fields, which come last.
    flattened: std::vec::IntoIter<(&'a str, Kept<'a>)>,
    /// The value of the key that was given last.
    waiting: Option<Kept<'a>>,
}

impl<'a> Entries<'a> {
    fn new(written: Vec<Entry<'a>>, flattened: Vec<(&'a str, Kept<'a>)>) -> Self {
        Self { written: written.into_iter(), flattened: flattened.into_iter(), waiting: None }
    }
}

impl<'a> MapAccess<'a> for Entries<'a> {
    type Error = Refusal;

    fn next_key_seed<Seed: DeserializeSeed<'a>>(&mut self, seed: Seed) -> Result<Option<Seed::Value>, Refusal> {
        if let Some((key, value)) = self.written.next() {
            self.waiting = Some(value);
            return seed.deserialize(Key(key)).map(Some).map_err(|refusal| refusal.at(key));
        }
        let Some((name, others)) = self.flattened.next() else { return Ok(None) };
        self.waiting = Some(others);
        seed.deserialize(BorrowedStrDeserializer::new(name)).map(Some)
    }

    fn next_value_seed<Seed: DeserializeSeed<'a>>(&mut self, seed: Seed) -> Result<Seed::Value, Refusal> {
        self.waiting.take().ok_or_else(|| Refusal::custom("a value was asked for before its key"))?.fill(seed)
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.written.len() + self.flattened.len())
    }
}
