//! One variant of an enum, as serde asks for it.

use serde::de::value::BorrowedStrDeserializer;
use serde::de::{DeserializeSeed, Deserializer, EnumAccess, VariantAccess, Visitor};

use super::Refusal;
use super::kept::Kept;

pub(super) struct Chosen<'a> {
    pub(super) name: &'a str,
    pub(super) content: Kept<'a>,
}

impl<'a> EnumAccess<'a> for Chosen<'a> {
    type Error = Refusal;
    type Variant = Kept<'a>;

    fn variant_seed<Seed: DeserializeSeed<'a>>(self, seed: Seed) -> Result<(Seed::Value, Kept<'a>), Refusal> {
        Ok((seed.deserialize(BorrowedStrDeserializer::<Refusal>::new(self.name))?, self.content))
    }
}

impl<'a> VariantAccess<'a> for Kept<'a> {
    type Error = Refusal;

    fn unit_variant(self) -> Result<(), Refusal> {
        self.fill(std::marker::PhantomData)
    }

    fn newtype_variant_seed<Seed: DeserializeSeed<'a>>(self, seed: Seed) -> Result<Seed::Value, Refusal> {
        self.fill(seed)
    }

    fn tuple_variant<V: Visitor<'a>>(self, length: usize, visitor: V) -> Result<V::Value, Refusal> {
        let node = self.node;
        self.deserialize_tuple(length, visitor).map_err(|refusal| refusal.at(node))
    }

    fn struct_variant<V: Visitor<'a>>(self, fields: &'static [&'static str], visitor: V) -> Result<V::Value, Refusal> {
        let node = self.node;
        self.deserialize_struct("", fields, visitor).map_err(|refusal| refusal.at(node))
    }
}
