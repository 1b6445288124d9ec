//! A key as the type that a map holds it in. Keys are text in every syntax.

use std::str::FromStr;

use serde::de::value::BorrowedStrDeserializer;
use serde::de::{Deserializer, Error, Visitor};

use super::Refusal;
use crate::document::Node;
use crate::text::quoted;

pub(super) struct Key<'a>(pub(super) Node<'a>);

impl Key<'_> {
    /// Takes only the plainest spelling, so that `1` and `01` cannot become one entry.
    fn parse<Parsed: FromStr + ToString>(&self, expected: &str) -> Result<Parsed, Refusal> {
        let text = self.0.text();
        let parsed = text.parse().ok().filter(|parsed: &Parsed| parsed.to_string() == text);
        parsed.ok_or_else(|| Refusal::custom(format!("expected {expected} as the key, found {}", quoted(text))))
    }
}

macro_rules! whole_numbers {
    ($($method:ident $visit:ident,)+) => {$(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Refusal> {
            visitor.$visit(self.parse("a whole number in range")?)
        }
    )+};
}

impl<'a> Deserializer<'a> for Key<'a> {
    type Error = Refusal;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Refusal> {
        visitor.visit_borrowed_str(self.0.text())
    }

    fn deserialize_bool<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Refusal> {
        visitor.visit_bool(self.parse("`true` or `false`")?)
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _: &'static str, visitor: V) -> Result<V::Value, Refusal> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        visitor.visit_enum(BorrowedStrDeserializer::new(self.0.text()))
    }

    whole_numbers! {
        deserialize_i8 visit_i8, deserialize_i16 visit_i16, deserialize_i32 visit_i32,
        deserialize_i64 visit_i64, deserialize_i128 visit_i128,
        deserialize_u8 visit_u8, deserialize_u16 visit_u16, deserialize_u32 visit_u32,
        deserialize_u64 visit_u64, deserialize_u128 visit_u128,
    }

    serde::forward_to_deserialize_any! {
        <W: Visitor<'a>>
        f32 f64 char str string bytes byte_buf option unit unit_struct seq tuple tuple_struct map struct
        identifier ignored_any
    }
}
