//! Building typed values from a document that passed.

use std::collections::BTreeMap;

use serde_json::Value;

use super::Checked;
use crate::document::Payload;
use crate::shape::model::{Kind, PartId};

/// A type that a checked document can become. `cargo xtask schema` writes the implementations;
/// `()` builds nothing, and `serde_json::Value` copies the document as it was written.
pub trait FromChecked: Sized + 'static {
    /// `None` if the type was generated for another Shape.
    #[doc(hidden)]
    fn from_checked(value: Checked<'_>) -> Option<Self>;
}

/// An object's values, in the order that generated code asked for them.
pub struct Fields<'a, const N: usize> {
    object: Checked<'a>,
    /// Each value's token and part. No field is the root, so token 0 stands for absent.
    values: [(u32, PartId); N],
}

impl<'a> Checked<'a> {
    /// Builds a value.
    #[inline]
    pub fn build<T: FromChecked>(self) -> Option<T> {
        T::from_checked(self)
    }

    /// Sorts an object's values into the order of `names`, which are all of its fields.
    #[inline]
    pub fn fields_named<const N: usize>(self, names: &[&str; N]) -> Option<Fields<'a, N>> {
        let declared = &self.object()?.fields;
        let current = declared.iter().filter(|field| self.shape[field.part].alias.is_none());
        if declared.len() != N && current.count() != N {
            return None;
        }
        let slot_of = |position: usize, name: &str| {
            // The Shape nearly always has the same order, which spares the search.
            if names.get(position) == Some(&name) {
                Some(position)
            } else {
                names.iter().position(|known| *known == name)
            }
        };
        let mut values = [(0, PartId::ROOT); N];
        for (mark, _, value) in self.marked_members() {
            if let Some(field) = declared.get(mark as usize) {
                *values.get_mut(slot_of(mark as usize, &field.name)?)? = (value.index, field.part);
            }
        }
        Some(Fields { object: self, values })
    }

    /// The text of an enum's value.
    #[inline]
    pub fn spelling(self) -> Option<&'a str> {
        self.node().as_str()
    }

    /// The tag of a tagged union's value, and the member that it selects.
    #[inline]
    pub fn tagged(self) -> Option<(&'a str, Self)> {
        let Kind::Tagged(tagged) = &self.shape[self.declared].kind else { return None };
        let (position, member) = self.member()?;
        Some((&tagged.members[position].0, member))
    }
}

impl<const N: usize> Fields<'_, N> {
    /// Builds a field that is always written.
    #[inline]
    pub fn required<T: FromChecked>(&self, position: usize) -> Option<T> {
        self.get(position)?.build()
    }

    /// Builds a field that may be absent, or `null` where that is allowed.
    #[inline]
    pub fn optional<T: FromChecked>(&self, position: usize) -> Option<Option<T>> {
        self.get(position).map_or(Some(None), Checked::build)
    }

    /// Builds the other keys of an open object.
    pub fn rest<T: FromChecked>(&self) -> Option<BTreeMap<String, T>> {
        self.object.build()
    }

    #[inline]
    fn get(&self, position: usize) -> Option<Checked<'_>> {
        let (token, part) = self.values[position];
        (token != 0).then(|| self.object.at(token, part))
    }
}

impl FromChecked for () {
    fn from_checked(_: Checked<'_>) -> Option<Self> {
        Some(())
    }
}

impl FromChecked for Value {
    fn from_checked(value: Checked<'_>) -> Option<Self> {
        Some(value.node().to_value())
    }
}

impl FromChecked for bool {
    #[inline]
    fn from_checked(value: Checked<'_>) -> Option<Self> {
        value.node().as_bool()
    }
}

impl FromChecked for i64 {
    fn from_checked(value: Checked<'_>) -> Option<Self> {
        value.node().to_value().as_i64()
    }
}

impl FromChecked for u64 {
    fn from_checked(value: Checked<'_>) -> Option<Self> {
        value.node().to_value().as_u64()
    }
}

impl FromChecked for f64 {
    fn from_checked(value: Checked<'_>) -> Option<Self> {
        value.node().as_f64()
    }
}

impl FromChecked for String {
    #[inline]
    fn from_checked(value: Checked<'_>) -> Option<Self> {
        value.node().as_str().map(str::to_owned)
    }
}

impl<T: FromChecked> FromChecked for Box<T> {
    fn from_checked(value: Checked<'_>) -> Option<Self> {
        value.build().map(Self::new)
    }
}

impl<T: FromChecked> FromChecked for Option<T> {
    #[inline]
    fn from_checked(value: Checked<'_>) -> Option<Self> {
        if value.shape[value.declared].besides_null(value.shape).is_none() {
            return value.build().map(Some);
        }
        match value.node().payload() {
            Payload::Null => Some(None),
            _ => value.member()?.1.build().map(Some),
        }
    }
}

impl<T: FromChecked> FromChecked for Vec<T> {
    fn from_checked(value: Checked<'_>) -> Option<Self> {
        let mut items = Self::with_capacity(value.node().items().len());
        for (_, item) in value.items() {
            items.push(item.build()?);
        }
        Some(items)
    }
}

impl<T: FromChecked> FromChecked for BTreeMap<String, T> {
    fn from_checked(value: Checked<'_>) -> Option<Self> {
        let mut entries = Self::new();
        for (key, entry) in value.free_entries() {
            entries.insert(key.to_owned(), entry.build()?);
        }
        Some(entries)
    }
}
