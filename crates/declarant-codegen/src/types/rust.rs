//! The type model in Rust's words, from `typify`. It spells each type and each name that is a
//! keyword, and finds the types that contain themselves and so need a `Box`. It is given structure
//! only, since the checker enforces every limit.

use std::collections::HashMap;

use declarant::Shape;
use declarant::internal::Kind;
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use serde_json::{Map, Value, json};
use syn::visit_mut::VisitMut;
use typify::{TypeSpace, TypeSpaceSettings};

use super::model::{Definition, Member, Slot, Type};

/// The name under which `typify` is told of `serde_json::Value`.
const ANY_JSON: &str = "AnyJson";

/// How Rust spells every member of a model.
pub(crate) struct Rust(HashMap<(String, String), RustMember>);

#[derive(PartialEq)]
pub(crate) struct RustMember {
    pub(crate) identifier: syn::Ident,
    /// `None` for a variant that holds nothing.
    pub(crate) held: Option<syn::Type>,
}

impl Rust {
    pub(crate) fn of(definitions: &[Definition<'_>], shape: &Shape) -> Result<Self, String> {
        let mut members = HashMap::new();
        let mut keep = |owner: &syn::Ident, identifier: syn::Ident, held| {
            // `typify` puts `_` after a keyword.
            let name = identifier.to_string().trim_end_matches('_').to_owned();
            members.insert((owner.to_string(), name), RustMember { identifier, held });
        };
        for item in run_typify(definitions, shape)?.items {
            match item {
                syn::Item::Struct(item) => {
                    for field in item.fields {
                        if let Some(identifier) = field.ident {
                            keep(&item.ident, identifier, Some(field.ty));
                        }
                    }
                }
                syn::Item::Enum(item) => {
                    for variant in item.variants {
                        keep(&item.ident, variant.ident, variant.fields.into_iter().next().map(|field| field.ty));
                    }
                }
                _ => {}
            }
        }
        for Definition { named, members: wanted } in definitions {
            let is_missing = |member: &&Member<'_>| !members.contains_key(&(named.name.clone(), member.name.clone()));
            if let Some(missing) = wanted.iter().find(is_missing) {
                return Err(format!("no Rust definition came out for `{}` of `{}`", missing.name, named.name));
            }
        }
        Ok(Self(members))
    }

    pub(crate) fn member(&self, owner: &Definition<'_>, member: &Member<'_>) -> &RustMember {
        &self.0[&(owner.named.name.clone(), member.name.clone())]
    }
}

impl RustMember {
    pub(crate) fn is_boxed(&self) -> bool {
        self.held.as_ref().is_some_and(|held| argument_of(held, "Box").is_some())
    }
}

fn run_typify(definitions: &[Definition<'_>], shape: &Shape) -> Result<syn::File, String> {
    let mut schemas: Map<String, Value> =
        definitions.iter().map(|one| (one.named.name.clone(), definition_schema(one, shape))).collect();
    schemas.insert(ANY_JSON.to_owned(), json!({}));

    let mut settings = TypeSpaceSettings::default();
    settings.with_map_type("::std::collections::BTreeMap");
    settings.with_replacement(ANY_JSON, "::serde_json::Value", std::iter::empty());
    let mut space = TypeSpace::new(&settings);
    let root = serde_json::from_value(json!({ "definitions": schemas })).map_err(|error| error.to_string())?;
    space.add_root_schema(root).map_err(|error| error.to_string())?;
    let mut file: syn::File = syn::parse2(without_impls(space.to_stream())).map_err(|error| error.to_string())?;
    ShortPaths.visit_file_mut(&mut file);
    OptionsOutside.visit_file_mut(&mut file);
    Ok(file)
}

/// Most of what `typify` writes is `impl` blocks, which nothing here reads.
fn without_impls(file: TokenStream) -> TokenStream {
    let (mut kept, mut item) = (Vec::new(), Vec::new());
    for token in file {
        let ends_item = match &token {
            TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
            TokenTree::Punct(mark) => mark.as_char() == ';',
            _ => false,
        };
        item.push(token);
        if ends_item && item.iter().any(|token| matches!(token, TokenTree::Ident(word) if word == "impl")) {
            item.clear();
        } else if ends_item {
            kept.append(&mut item);
        }
    }
    kept.into_iter().collect()
}

fn definition_schema(Definition { named, members }: &Definition<'_>, shape: &Shape) -> Value {
    // Externally tagged members give one newtype variant each, under the name that we choose.
    let variant = |member: &Member<'_>| match member.value {
        Type::Null => json!({ "type": "string", "enum": [member.name] }),
        _ => struct_schema(std::slice::from_ref(member)),
    };
    match shape[named.part].kind {
        Kind::Object(_) => struct_schema(members),
        Kind::Enum(_) => {
            json!({ "type": "string", "enum": members.iter().map(|member| &member.name).collect::<Vec<_>>() })
        }
        _ => json!({ "oneOf": members.iter().map(variant).collect::<Value>() }),
    }
}

fn struct_schema(members: &[Member<'_>]) -> Value {
    let property = |member: &Member<'_>| {
        let value = type_schema(&member.value);
        match member.slot {
            Slot::Field(field) if !field.required && !matches!(member.value, Type::Nullable(_)) => or_null(value),
            Slot::Rest(_) => json!({ "type": "object", "additionalProperties": value }),
            Slot::Field(_) | Slot::Variant(..) => value,
        }
    };
    let names: Vec<&String> = members.iter().map(|member| &member.name).collect();
    let properties: Value = members.iter().map(|member| (&member.name, property(member))).collect();
    json!({ "type": "object", "required": names, "properties": properties, "additionalProperties": false })
}

fn type_schema(value: &Type) -> Value {
    let defined = |name: &str| json!({ "$ref": format!("#/definitions/{name}") });
    match value {
        Type::Named(name) => defined(name),
        Type::Nullable(inner) => or_null(type_schema(inner)),
        Type::Bool => json!({ "type": "boolean" }),
        Type::Signed => json!({ "type": "integer", "format": "int64" }),
        Type::Unsigned => json!({ "type": "integer", "format": "uint64" }),
        Type::Number => json!({ "type": "number" }),
        Type::Text => json!({ "type": "string" }),
        Type::List(items) => json!({ "type": "array", "items": type_schema(items) }),
        Type::Map(values) => json!({ "type": "object", "additionalProperties": type_schema(values) }),
        Type::Constants(values) if values.iter().all(Value::is_boolean) => type_schema(&Type::Bool),
        Type::Constants(values) if values.iter().all(Value::is_i64) => type_schema(&Type::Signed),
        Type::Constants(_) | Type::Null | Type::Any => defined(ANY_JSON),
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
