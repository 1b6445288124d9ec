//! The serde view of the values that the checker kept.

use serde::de::value::MapAccessDeserializer;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use super::key::Key;
use super::{Refusal, untagged};
use crate::check::Checked;
use crate::document::{Node, Payload};
use crate::shape::model::Kind;
use crate::sort::Order;

/// A value without its ignored keys and skipped entries.
#[derive(Clone, Copy)]
pub(super) struct Kept<'a> {
    pub(super) node: Node<'a>,
    /// `None` inside a value that the Shape takes whole.
    checked: Option<Checked<'a>>,
}

impl<'a> Kept<'a> {
    pub(super) fn checked(value: Checked<'a>) -> Self {
        Self { node: value.node(), checked: Some(value) }
    }

    fn whole(node: Node<'a>) -> Self {
        Self { node, checked: None }
    }

    pub(super) fn is_null(self) -> bool {
        matches!(self.node.payload(), Payload::Null)
    }

    pub(super) fn items(self) -> Vec<Self> {
        match self.checked.filter(|list| matches!(list.found().kind, Kind::List(_))) {
            Some(list) => list.items().map(|(_, item)| Self::checked(item)).collect(),
            None => self.node.items().map(Self::whole).collect(),
        }
    }

    /// Each key with its value.
    pub(super) fn entries(self) -> Vec<(Node<'a>, Self)> {
        let Some((value, object)) = self.checked.and_then(|value| Some((value, value.object()?))) else {
            return self.node.members().map(|(key, value)| (key, Self::whole(value))).collect();
        };
        // A key's token stands right before its value's.
        let with_key = |child: Checked<'a>| (self.node.document().node(child.node().index - 1), Self::checked(child));
        let mut entries: Vec<_> = value.children().map(with_key).collect();
        // A flattened enum takes the first key that names a variant, which must be the one that was checked.
        entries.order_by_key(|(key, _)| object.field(key.text()).is_none());
        entries
    }

    fn visit<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Refusal> {
        if let Some(text) = self.node.as_str() {
            return visitor.visit_borrowed_str(text);
        }
        if self.node.is_object() {
            return visitor.visit_map(Entries::of(self));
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
        let filled = match self.checked {
            Some(value) => untagged::refuse_later_reading(value, || seed.deserialize(self)),
            None => seed.deserialize(self),
        };
        filled.map_err(|refusal| refusal.at(self.node))
    }
}

impl<'a> Deserializer<'a> for Kept<'a> {
    type Error = Refusal;

    /// This is how an untagged enum asks, and it then chooses a variant by itself.
    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Refusal> {
        let is_plain_copy = typeid::of::<V::Value>() == typeid::of::<Value>();
        if let Some(value) = self.checked.filter(|_| !is_plain_copy) {
            untagged::refuse_earlier_reading(value)?;
        }
        self.visit(visitor)
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Refusal> {
        if self.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _: &'static str, visitor: V) -> Result<V::Value, Refusal> {
        visitor.visit_newtype_struct(self)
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
        let entries = Entries::of(self);
        if entries.rest.len() != 1 {
            return Err(Refusal::custom("expected a string, or an object with one key"));
        }
        visitor.visit_enum(MapAccessDeserializer::new(entries))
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

    serde::forward_to_deserialize_any! {
        <W: Visitor<'a>>
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f64 char str string bytes byte_buf
        unit unit_struct seq tuple tuple_struct map struct identifier
    }
}

struct Items<'a>(std::vec::IntoIter<Kept<'a>>);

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
    rest: std::vec::IntoIter<(Node<'a>, Kept<'a>)>,
    /// The value of the key that was given last.
    waiting: Option<Kept<'a>>,
}

impl<'a> Entries<'a> {
    fn of(object: Kept<'a>) -> Self {
        Self { rest: object.entries().into_iter(), waiting: None }
    }
}

impl<'a> MapAccess<'a> for Entries<'a> {
    type Error = Refusal;

    fn next_key_seed<Seed: DeserializeSeed<'a>>(&mut self, seed: Seed) -> Result<Option<Seed::Value>, Refusal> {
        let Some((key, value)) = self.rest.next() else { return Ok(None) };
        self.waiting = Some(value);
        seed.deserialize(Key(key)).map(Some).map_err(|refusal| refusal.at(key))
    }

    fn next_value_seed<Seed: DeserializeSeed<'a>>(&mut self, seed: Seed) -> Result<Seed::Value, Refusal> {
        self.waiting.take().ok_or_else(|| Refusal::custom("a value was asked for before its key"))?.fill(seed)
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.rest.len())
    }
}
