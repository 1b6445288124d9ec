//! Type definitions from `typify`, which is given a projection of the Shape: structure only,
//! since the checker enforces every limit.

use std::collections::{HashMap, HashSet};

use declarant::internal::{Bound, Field, Kind, Limit, PartId};
use serde_json::{Value, json};
use syn::visit_mut::VisitMut;
use typify::{TypeSpace, TypeSpaceSettings};

use super::names::{Named, Names, field_identifier, type_identifier, unique, variant_hint};

/// A struct or an enum, without attributes.
pub(crate) struct Definition<'a> {
    pub(crate) named: &'a Named,
    /// Its fields or variants, in declared order.
    pub(crate) members: Vec<(Slot<'a>, syn::Ident, Option<syn::Type>)>,
}

/// What a field or a variant stands for.
#[derive(Clone, Copy)]
pub(crate) enum Slot<'a> {
    /// A named field, with its position in the Shape.
    Field(usize, &'a Field),
    /// The other keys of an open object.
    Rest(PartId),
    /// An enum value or a union's member, with its spelling if it has one.
    Variant(Option<&'a str>, PartId),
}

pub(crate) fn define<'a>(names: &'a Names<'a>) -> Result<Vec<Definition<'a>>, String> {
    let slots: Vec<Vec<(Slot<'a>, String)>> = names.types.iter().map(|named| slots(names, named)).collect();
    let mut projection: serde_json::Map<String, Value> = names
        .types
        .iter()
        .zip(&slots)
        .map(|(named, slots)| (named.name.clone(), project(names, named, slots)))
        .collect();
    projection.insert("AnyJson".to_owned(), json!({}));

    let mut settings = TypeSpaceSettings::default();
    settings.with_map_type("::std::collections::BTreeMap").with_replacement(
        "AnyJson",
        "::serde_json::Value",
        std::iter::empty(),
    );
    let mut space = TypeSpace::new(&settings);
    let root = serde_json::from_value(json!({ "definitions": projection })).map_err(|error| error.to_string())?;
    space.add_root_schema(root).map_err(|error| error.to_string())?;
    let mut file: syn::File = syn::parse2(space.to_stream()).map_err(|error| error.to_string())?;
    ShortPaths.visit_file_mut(&mut file);
    OptionsOutside.visit_file_mut(&mut file);

    let mut found: HashMap<(String, String), (syn::Ident, Option<syn::Type>)> = HashMap::new();
    let mut keep = |owner: &syn::Ident, member: syn::Ident, member_type| {
        found.insert((owner.to_string(), member.to_string().trim_end_matches('_').to_owned()), (member, member_type))
    };
    for item in file.items {
        match item {
            syn::Item::Struct(item) => item
                .fields
                .into_iter()
                .for_each(|field| drop(field.ident.map(|name| keep(&item.ident, name, Some(field.ty))))),
            syn::Item::Enum(item) => item.variants.into_iter().for_each(|variant| {
                drop(keep(&item.ident, variant.ident, variant.fields.into_iter().next().map(|field| field.ty)))
            }),
            _ => {}
        }
    }
    let definitions = names.types.iter().zip(slots).map(|(named, slots)| {
        let members = slots.into_iter().map(|(slot, name)| match found.remove(&(named.name.clone(), name.clone())) {
            Some((identifier, member_type)) => Ok((slot, identifier, member_type)),
            None => Err(format!("no Rust definition came out for `{name}` of `{}`", named.name)),
        });
        Ok(Definition { named, members: members.collect::<Result<_, String>>()? })
    });
    definitions.collect()
}

fn slots<'a>(names: &Names<'a>, named: &Named) -> Vec<(Slot<'a>, String)> {
    let variant =
        |spelling: Option<&'a str>, hint: &str, part| (Slot::Variant(spelling, part), type_identifier(hint, "Value"));
    let slots: Vec<(Slot<'a>, String)> = match &names.shape[named.part].kind {
        Kind::Object(object) => {
            let fields = object.fields.iter().enumerate().filter(|(_, field)| Some(&field.name) != named.tag.as_ref());
            let rest = object.rest.part().map(|values| (Slot::Rest(values), "rest".to_owned()));
            fields
                .map(|(position, field)| (Slot::Field(position, field), field_identifier(&field.name)))
                .chain(rest)
                .collect()
        }
        Kind::Enum(values) => values
            .iter()
            .map(|(value, part)| variant(value.as_str(), value.as_str().unwrap_or_default(), *part))
            .collect(),
        Kind::Tagged(tagged) => tagged.members.iter().map(|(value, part)| variant(Some(value), value, *part)).collect(),
        Kind::Union(members) => {
            members.iter().map(|&member| variant(None, variant_hint(names.shape, member), member)).collect()
        }
        _ => Vec::new(),
    };
    let mut taken = HashSet::new();
    slots.into_iter().map(|(slot, name)| (slot, unique(name, &mut taken))).collect()
}

fn project(names: &Names<'_>, named: &Named, slots: &[(Slot<'_>, String)]) -> Value {
    let closed = |properties: Value| {
        let required: Vec<&String> = properties.as_object().into_iter().flat_map(|all| all.keys()).collect();
        json!({ "type": "object", "required": required, "properties": properties, "additionalProperties": false })
    };
    let member = |(slot, name): &(Slot<'_>, String)| {
        let schema = match *slot {
            Slot::Field(_, field) if field.required || names.shape[field.part].besides_null(names.shape).is_some() => {
                reference(names, field.part)
            }
            Slot::Field(_, field) => or_null(reference(names, field.part)),
            Slot::Rest(values) => json!({ "type": "object", "additionalProperties": reference(names, values) }),
            Slot::Variant(_, part) => reference(names, part),
        };
        (name.clone(), schema)
    };
    // Externally tagged members give one newtype variant each, under the name that we choose.
    let variant = |slot: &(Slot<'_>, String)| match slot.0 {
        Slot::Variant(_, part) if names.shape[part].kind == Kind::Null => json!({ "type": "string", "enum": [slot.1] }),
        _ => closed(Value::from_iter([member(slot)])),
    };
    match names.shape[named.part].kind {
        Kind::Object(_) => closed(slots.iter().map(member).collect()),
        Kind::Enum(_) => json!({ "type": "string", "enum": slots.iter().map(|(_, name)| name).collect::<Vec<_>>() }),
        _ => json!({ "oneOf": slots.iter().map(variant).collect::<Value>() }),
    }
}

fn reference(names: &Names<'_>, id: PartId) -> Value {
    let part = &names.shape[id];
    let defined = |name: &str| json!({ "$ref": format!("#/definitions/{name}") });
    if let Some(named) = names.of(id) {
        return defined(&named.name);
    }
    if let Some(other) = part.besides_null(names.shape) {
        return or_null(reference(names, other));
    }
    let is_unsigned = part.constraints.iter().any(|constraint| matches!(constraint.limit, Limit::Range(Bound::AtLeast | Bound::Above, least) if least >= 0.0 && !constraint.authoring_only));
    match &part.kind {
        Kind::Bool => json!({ "type": "boolean" }),
        Kind::Enum(values) if !values.is_empty() && values.iter().all(|(value, _)| value.is_boolean()) => {
            json!({ "type": "boolean" })
        }
        Kind::Enum(values) if !values.is_empty() && values.iter().all(|(value, _)| value.is_i64()) => {
            json!({ "type": "integer", "format": "int64" })
        }
        Kind::Integer => json!({ "type": "integer", "format": if is_unsigned { "uint64" } else { "int64" } }),
        Kind::Number => json!({ "type": "number" }),
        Kind::String => json!({ "type": "string" }),
        Kind::List(items) => json!({ "type": "array", "items": reference(names, *items) }),
        Kind::Object(object) => {
            json!({ "type": "object", "additionalProperties": object.rest.part().map(|values| reference(names, values)) })
        }
        _ => defined("AnyJson"),
    }
}

fn or_null(schema: Value) -> Value {
    json!({ "oneOf": [schema, { "type": "null" }] })
}

/// `String` for `::std::string::String`. No generated type takes a name from the prelude.
struct ShortPaths;

impl VisitMut for ShortPaths {
    fn visit_path_mut(&mut self, path: &mut syn::Path) {
        syn::visit_mut::visit_path_mut(self, path);
        if path.leading_colon.take().is_some()
            && let Some(last) = path
                .segments
                .last()
                .filter(|last| ["String", "Vec", "Option", "Box"].iter().any(|name| last.ident == name))
        {
            *path = last.clone().into();
        }
    }
}

/// `Option<Box<T>>` for the `Box<Option<T>>` that `typify` gives a type that may contain itself.
struct OptionsOutside;

impl VisitMut for OptionsOutside {
    fn visit_type_mut(&mut self, found: &mut syn::Type) {
        syn::visit_mut::visit_type_mut(self, found);
        if let Some(inner) = argument_of(found, "Box").and_then(|boxed| argument_of(boxed, "Option")) {
            *found = syn::parse_quote!(Option<Box<#inner>>);
        }
    }
}

fn argument_of<'a>(outer: &'a syn::Type, name: &str) -> Option<&'a syn::Type> {
    let syn::Type::Path(outer) = outer else { return None };
    let segment = outer.path.segments.last().filter(|segment| segment.ident == name)?;
    let syn::PathArguments::AngleBracketed(arguments) = &segment.arguments else { return None };
    let syn::GenericArgument::Type(inner) = arguments.args.first()? else { return None };
    Some(inner)
}
