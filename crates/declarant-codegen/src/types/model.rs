//! The type model: what each type of a format holds, in no particular language.

use std::collections::HashSet;

use declarant::internal::{Bound, Constraint, Field, Kind, Limit, Part, PartId};
use serde_json::Value;

use super::names::{Named, Names, field_identifier, type_identifier, unique, variant_hint};

/// A struct or an enum. The kind of `named.part` says which, and how its variants are told apart.
pub(crate) struct Definition<'a> {
    pub(crate) named: &'a Named,
    /// In declared order. A member of a tagged union has no field for its tag.
    pub(crate) members: Vec<Member<'a>>,
}

/// A field or a variant.
pub(crate) struct Member<'a> {
    pub(crate) slot: Slot<'a>,
    /// An ASCII name that no other member of its type has.
    pub(crate) name: String,
    /// What it holds when it is written. For [`Slot::Rest`], what each other key holds.
    pub(crate) value: Type,
}

/// What a member stands for.
#[derive(Clone, Copy)]
pub(crate) enum Slot<'a> {
    Field(&'a Field),
    /// The other keys of an open object.
    Rest(PartId),
    /// An enum value or a union's member, with its spelling if it has one.
    Variant(Option<&'a str>, PartId),
}

/// The type of one place.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Type {
    Any,
    Null,
    Bool,
    Signed,
    Unsigned,
    Number,
    Text,
    /// One of some values that are not all strings.
    Constants(Vec<Value>),
    List(Box<Type>),
    Map(Box<Type>),
    Nullable(Box<Type>),
    /// A [`Definition`], by its name.
    Named(String),
}

pub(crate) fn model<'a>(names: &'a Names<'a>) -> Vec<Definition<'a>> {
    names.types.iter().map(|named| Definition { named, members: members(names, named) }).collect()
}

fn members<'a>(names: &Names<'a>, named: &Named) -> Vec<Member<'a>> {
    let mut taken = HashSet::new();
    let mut members = Vec::new();
    let mut add = |slot: Slot<'a>, name: String| {
        let (Slot::Field(&Field { part, .. }) | Slot::Rest(part) | Slot::Variant(_, part)) = slot;
        members.push(Member { slot, name: unique(name, &mut taken), value: type_of(names, part) });
    };
    let variant_name = |hint: &str| type_identifier(hint, "Value");
    match &names.shape[named.part].kind {
        Kind::Object(object) => {
            for field in object.fields.iter().filter(|field| Some(&field.name) != named.tag.as_ref()) {
                add(Slot::Field(field), field_identifier(&field.name));
            }
            if let Some(values) = object.rest.part() {
                add(Slot::Rest(values), "rest".to_owned());
            }
        }
        Kind::Enum(values) => {
            for (value, part) in values {
                add(Slot::Variant(value.as_str(), *part), variant_name(value.as_str().unwrap_or_default()));
            }
        }
        Kind::Tagged(tagged) => {
            for (tag, part) in &tagged.members {
                add(Slot::Variant(Some(tag), *part), variant_name(tag));
            }
        }
        Kind::Union(alternatives) => {
            for &part in alternatives {
                add(Slot::Variant(None, part), variant_name(variant_hint(names.shape, part)));
            }
        }
        _ => {}
    }
    members
}

fn type_of(names: &Names<'_>, id: PartId) -> Type {
    let part = &names.shape[id];
    if let Some(named) = names.of(id) {
        return Type::Named(named.name.clone());
    }
    if let Some(other) = part.besides_null(names.shape) {
        return Type::Nullable(Box::new(type_of(names, other)));
    }
    match &part.kind {
        Kind::Null => Type::Null,
        Kind::Bool => Type::Bool,
        Kind::Integer if is_unsigned(part) => Type::Unsigned,
        Kind::Integer => Type::Signed,
        Kind::Number => Type::Number,
        Kind::String => Type::Text,
        Kind::Enum(values) if !values.is_empty() => {
            Type::Constants(values.iter().map(|(value, _)| value.clone()).collect())
        }
        Kind::List(items) => Type::List(Box::new(type_of(names, *items))),
        Kind::Object(object) => {
            Type::Map(Box::new(object.rest.part().map_or(Type::Any, |values| type_of(names, values))))
        }
        _ => Type::Any,
    }
}

fn is_unsigned(part: &Part) -> bool {
    part.constraints.iter().any(|Constraint { limit, authoring_only }| {
        !authoring_only && matches!(limit, Limit::Range(Bound::AtLeast | Bound::Above, least) if *least >= 0.0)
    })
}
