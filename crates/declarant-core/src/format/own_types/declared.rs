//! Filling a declared type from the checker's marks.
//!
//! serde reads a tagged or an untagged enum, and a flattened field, from a copy that has no marks. So `#[shape]` derives
//! a second reader for such a type, in which each is a plain variant or field, and we say which variant it is.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use serde::de::value::EnumAccessDeserializer;
use serde::de::{Deserialize, Deserializer, EnumAccess, Error, IgnoredAny, SeqAccess, Visitor};

use super::Refusal;
use super::deserializer::Items;
use super::kept::Kept;
use super::undeclared::{ambiguous, trying};
use super::variant::Chosen;
use crate::check::Checked;
use crate::shape::Shape;
use crate::shape::model::{Part, PartId};

/// `#[shape]` implements it.
pub trait Declared<'de>: Sized {
    /// `None` for a struct, and for an enum whose variants are all tagged by their key.
    const TAGGING: Option<Tagging>;

    /// The reader that serde derives from the type as it is written.
    fn as_written<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error>;

    /// The second reader.
    fn as_plain<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error>;
}

/// How a manifest tells the variants of an enum apart.
#[derive(Clone, Copy)]
pub struct Tagging {
    /// The enum's name. If it has an untagged variant, the schema calls each variant `Enum::Variant`.
    pub name: &'static str,
    /// Those names of the untagged variants.
    pub untagged: &'static [&'static str],
    /// serde's `tag`.
    pub tag: Option<&'static str>,
    /// serde's `content`.
    pub content: Option<&'static str>,
}

/// What a declared type wants of a [`Kept`] value.
#[derive(Clone, Copy)]
pub(super) enum Question {
    Variant(Tagging),
    /// The value twice, as a list: first for its keys alone, and then with its marks.
    Twice,
}

thread_local! {
    /// Set for one call of `deserialize_newtype_struct`, since serde's methods take nothing but names.
    pub(super) static QUESTION: Cell<Option<Question>> = const { Cell::new(None) };
}

/// The `Deserialize` of a declared type.
pub fn read<'de, T: Declared<'de>, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    match T::TAGGING {
        _ if typeid::of::<D>() != typeid::of::<Kept<'_>>() => T::as_written(deserializer),
        Some(tagging) => Question::Variant(tagging).ask(deserializer, Enum(PhantomData)),
        None => T::as_plain(deserializer),
    }
}

/// Reads a flattened `Option` for the second reader. An error stands for `None` only if the value is not written.
pub(crate) fn read_if_written<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
    is_written: fn(&[String]) -> bool,
) -> Result<Option<T>, D::Error> {
    trying(|| Question::Twice.ask(deserializer, Optional { is_written, filled: PhantomData }))
}

impl Question {
    fn ask<'de, D: Deserializer<'de>, V: Visitor<'de>>(self, kept: D, visitor: V) -> Result<V::Value, D::Error> {
        QUESTION.set(Some(self));
        kept.deserialize_newtype_struct("", visitor)
    }

    pub(super) fn answer<'a, V: Visitor<'a>>(self, value: Kept<'a>, visitor: V) -> Result<V::Value, Refusal> {
        match self {
            Self::Twice => visitor.visit_seq(Items(vec![Kept { checked: None, ..value.clone() }, value].into_iter())),
            Self::Variant(tagging) => tagging.choose(value, visitor),
        }
    }
}

impl Tagging {
    /// Leaves the value to serde if the Shape was not declared from this enum.
    fn choose<'a, V: Visitor<'a>>(self, mut value: Kept<'a>, visitor: V) -> Result<V::Value, Refusal> {
        if !self.untagged.is_empty() {
            if !value.checked.is_some_and(|whole| self.is_among_members(whole.shape, whole.declared)) {
                return visitor.visit_newtype_struct(value);
            }
            let name = self.follow_mark(&mut value)?;
            if self.untagged.contains(&name) {
                // As in serde, an untagged variant takes no key away from the fields that are flattened after it.
                let content = if value.shared.is_some() { value.copied() } else { value };
                return visitor.visit_enum(Chosen { name, content });
            }
        }
        let Some(tag) = self.tag else { return visitor.visit_some(value) };
        let value = if self.content.is_some() { value } else { value.copied() };
        let name = value.take(&[tag], 1).pop().and_then(|(_, name)| name.node.as_str());
        let name = name.ok_or_else(|| Refusal::missing_field(tag))?;
        let content = match self.content.map(|content| value.take(&[content], 1).pop()) {
            Some(Some((_, content))) => content,
            Some(None) => Kept { shared: Some(Default::default()), ..value },
            None => value,
        };
        visitor.visit_enum(Chosen { name, content })
    }

    fn own_variant(self, part: &Part) -> Option<&str> {
        part.declared_variant().filter(|variant| variant.split("::").next() == Some(self.name))
    }

    fn is_among_members(self, shape: &Shape, union: PartId) -> bool {
        let mut members = shape[union].members();
        members.any(|member| self.own_variant(&shape[member]).is_some() || self.is_among_members(shape, member))
    }

    /// The name of the marked variant. One value has several, if it is of several enums.
    fn follow_mark<'a>(self, value: &mut Kept<'a>) -> Result<&'a str, Refusal> {
        let members = std::iter::successors(value.checked.and_then(Checked::member), |(_, member)| member.member());
        let mut marks = members
            .filter(|(_, member)| !value.followed.borrow().contains(&member.declared))
            .filter_map(|(_, member)| Some((member.declared, self.own_variant(&member.shape[member.declared])?)));
        let (member, variant) = marks.next().ok_or_else(|| Refusal::custom("no variant is written here"))?;
        // Two enums of one name may be flattened side by side, and the marks then come in no known order.
        if value.shared.is_some() && marks.next().is_some() {
            return Err(ambiguous(value.node.index));
        }
        value.followed.borrow_mut().push(member);
        Ok(variant)
    }
}

struct Enum<T>(PhantomData<T>);

impl<'de, T: Declared<'de>> Visitor<'de> for Enum<T> {
    type Value = T;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a variant")
    }

    fn visit_enum<Chosen: EnumAccess<'de>>(self, chosen: Chosen) -> Result<T, Chosen::Error> {
        T::as_plain(EnumAccessDeserializer::new(chosen))
    }

    /// The variant is tagged by its key, which the second reader finds by itself.
    fn visit_some<D: Deserializer<'de>>(self, value: D) -> Result<T, D::Error> {
        T::as_plain(value)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, value: D) -> Result<T, D::Error> {
        T::as_written(value)
    }
}

struct Optional<T> {
    is_written: fn(&[String]) -> bool,
    filled: PhantomData<T>,
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Optional<T> {
    type Value = Option<T>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_seq<Twice: SeqAccess<'de>>(self, mut twice: Twice) -> Result<Option<T>, Twice::Error> {
        let offered: BTreeMap<String, IgnoredAny> = twice.next_element()?.unwrap_or_default();
        match twice.next_element() {
            Err(_) if !(self.is_written)(&offered.into_keys().collect::<Vec<_>>()) => Ok(None),
            filled => filled,
        }
    }
}
