//! Rewrites a declaration into one that derives its schema through `schemars`.

use darling::ast::NestedMeta;
use darling::{Error, FromMeta};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::{Attribute, DeriveInput, LitStr, Type, parse_quote};

use crate::attributes::{self, Options, doc};
use crate::layer::{self, Names};
use crate::model::{Body, Data, Field, Item, Tagging, Variant};
use crate::object::Object;
use crate::{readers, replaced, schemars_settings, settings, types, valid, written};

/// The item is emitted even beside an error, so that one mistake does not spread to its users.
pub(crate) fn expand(options: TokenStream, mut output: DeriveInput) -> TokenStream {
    let mut errors = Error::accumulator();
    let options = NestedMeta::parse_meta_list(options).map_err(Error::from).and_then(|list| Options::from_list(&list));
    let options = errors.handle(options).unwrap_or_default();

    let mut input = output.clone();
    settings::edit_all(&mut input, schemars_settings::remove_repeats);
    settings::edit_all(&mut input, settings::apply_overrides);
    settings::edit_all(&mut output, |attributes| attributes.retain(|attribute| !attributes::is_ours(attribute)));
    settings::remove_derive(&mut output.attrs, "JsonSchema");

    let mut beside = TokenStream::new();
    if let Some(item) = Item::read(&input, options, &mut errors) {
        beside.extend(valid::check(&item, &mut errors));
        beside.extend(written::implement(&item));
        annotate(&item, &mut output);
        beside.extend(readers::replace_derived(&item, &mut output));
    }
    let errors = errors.finish().err().map(Error::write_errors);
    quote!(#[derive(::declarant::internal::derive::schemars::JsonSchema)] #output #beside #errors)
}

fn annotate(item: &Item<'_>, output: &mut DeriveInput) {
    let name = item.syntax.ident.to_string();
    schemars_settings::layer_extensions(&mut output.attrs, &name);
    output.attrs.extend(replaced::note_all(item));
    let mut layers = Vec::new();
    let mut keywords = Object::default();
    match (&item.data, &mut output.data) {
        _ if item.is_converted() => {}
        (Data::Struct(body), syn::Data::Struct(data)) => {
            annotate_fields(item, body, &mut data.fields);
            layers.extend(requirements(body));
            if item.is_object() {
                keywords = closed(keywords, item);
            }
            if body.is_named() {
                keywords = named(keywords, &name, &item.syntax.attrs);
            }
        }
        (Data::Enum(variants), syn::Data::Enum(data)) => {
            for (variant, output) in variants.iter().zip(&mut data.variants) {
                annotate_variant(item, variant, output);
            }
            keywords = named(keywords, &name, &item.syntax.attrs);
        }
        _ => {}
    }
    layers.extend(layer::layers(&item.declared, Names::Nearest, item.syntax.ident.span()));
    let keywords = keywords.flag("x-tolerant", item.options.tolerant).with("x-format", layer::of_format(&item.options));
    output.attrs.extend(with_layers(keywords, &name, layers).into_attribute());
    if !settings::has(&output.attrs, "schemars", &["crate"]) {
        output.attrs.push(parse_quote!(#[schemars(crate = "::declarant::internal::derive::schemars")]));
    }
}

fn annotate_variant(item: &Item<'_>, variant: &Variant<'_>, output: &mut syn::Variant) {
    if variant.serde.skip_deserializing() {
        return skip(&mut output.attrs);
    }
    annotate_fields(item, &variant.body, &mut output.fields);
    let (name, enum_name, attributes) = (&variant.syntax.ident, &item.syntax.ident, &variant.syntax.attrs);
    let (owner, type_name) = (item.path_of(variant), format!("{name}{enum_name}"));
    schemars_settings::layer_extensions(&mut output.attrs, &owner);
    let object = |keywords: Object, type_name: &str| named(closed(keywords, item), type_name, attributes);
    let is_tagged = matches!(variant.tagging, Tagging::Internal { .. } | Tagging::Adjacent { .. });

    let mut layers = requirements(&variant.body);
    // The host's enum is filled by this name, where no tag says which variant it is.
    let is_filled_by_name = item.has_untagged_variant() && item.derives_deserialize();
    let marked = if is_filled_by_name { owner.clone() } else { name.to_string() };
    let mut keywords = Object::default().with("x-variant", Some(marked));
    // `schemars` puts a variant's keywords on its outermost object. The generator moves these to their keys.
    let mut by_key = Vec::new();
    match &variant.tagging {
        // Beside an untagged variant, the tag is a field like any other.
        Tagging::Internal { tag } | Tagging::Adjacent { tag, .. } if item.has_untagged_variant() => {
            by_key.push((tag.clone(), Object::default().list("x-former-values", variant.aliases())));
        }
        Tagging::External if !variant.body.is_unit() => {}
        Tagging::Untagged => {}
        _ => keywords = keywords.list("x-former-values", variant.aliases()),
    }
    match variant.content_key() {
        None => {
            if variant.body.is_named() || (is_tagged && variant.body.is_unit()) {
                keywords = object(keywords, &type_name);
            }
            layers.extend(layer::layers(&variant.declared, Names::Nearest, name.span()));
            keywords = with_layers(keywords, &owner, layers);
        }
        Some(key) => {
            let mut content = Object::default().with("description", Some(doc(attributes)));
            if variant.body.is_named() {
                content = object(content, &format!("{type_name}Content"));
            }
            if !is_tagged {
                content = content.list("x-former-keys", variant.aliases());
            }
            let names = if variant.body.is_named() { Names::Nearest } else { Names::Content };
            layers.extend(layer::layers(&variant.declared, names, name.span()));
            by_key.push((key.to_owned(), with_layers(content, &owner, layers)));
            keywords = object(keywords, &type_name);
        }
    }
    output.attrs.extend(keywords.map("x-content", by_key).into_attribute());
}

fn annotate_fields(item: &Item<'_>, body: &Body<'_>, outputs: &mut syn::Fields) {
    for (field, output) in body.fields.iter().zip(outputs) {
        let attributes = &mut output.attrs;
        if field.serde.skip_deserializing() {
            skip(attributes);
            continue;
        }
        schemars_settings::layer_extensions(attributes, "field");
        if let Some(stand_in) = stand_in(item, body, field) {
            schemars_settings::take(attributes, "with");
            let stand_in = LitStr::new(&stand_in.to_token_stream().to_string(), field.syntax.ty.span());
            attributes.push(parse_quote!(#[schemars(with = #stand_in)]));
        }
        if field.is_flattened_option() && !field.has_own_schema() {
            let read = "::declarant::internal::derive::read_flattened_option";
            attributes.push(parse_quote!(#[serde(deserialize_with = #read)]));
        }
        if field.key().is_none() {
            continue;
        }
        let place = field.syntax.ident.span();
        let mut keywords = Object::default();
        if !item.serde.transparent() {
            make_optional(field, attributes);
            let default = written::default_of(field, &layer::source(place));
            keywords = keywords.with("x-serde-default", default).list("x-former-keys", field.aliases());
        }
        let layers = layer::layers(&field.declared, Names::Siblings, place);
        attributes.extend(with_layers(keywords, "field", layers).into_attribute());
    }
}

/// The type whose schema is the field's, if that is not the one that the field names.
fn stand_in(item: &Item<'_>, body: &Body<'_>, field: &Field<'_>) -> Option<Type> {
    if settings::has(&field.syntax.attrs, "schemars", &["schema_with"]) {
        return None;
    }
    let stated: Option<Type> = schemars_settings::named(&field.syntax.attrs, "with");
    let own = stated.as_ref().unwrap_or(&field.syntax.ty);
    if field.serde.flatten() {
        let flattened = match types::option_of(own) {
            Some(inner) => quote!(::declarant::internal::derive::FlattenedOption<#inner>),
            None => quote!(::declarant::internal::derive::Flattened<#own>),
        };
        // Generated types give each key to one field, whatever the order.
        if !item.derives_deserialize() {
            return Some(parse_quote!(#flattened));
        }
        let last = body.read_fields().filter(|other| other.serde.flatten()).last();
        let is_last = last.is_some_and(|last| last.member == field.member);
        return Some(parse_quote!(::declarant::internal::derive::InOrder<#flattened, #is_last>));
    }
    match types::option_of(own) {
        Some(inner) if field.key().is_some() && !field.is_nullable() && stated.is_none() => {
            Some(types::with_typed_keys(inner).unwrap_or_else(|| inner.clone()))
        }
        _ => types::with_typed_keys(own),
    }
}

fn make_optional(field: &Field<'_>, attributes: &mut Vec<Attribute>) {
    if field.default.is_none() {
        // With a function to read it, serde requires even an `Option`.
        if !field.is_option() || field.is_nullable() || field.serde.deserialize_with().is_some() {
            return;
        }
        attributes.push(parse_quote!(#[schemars(default)]));
    }
    // It speaks only of writing, but `schemars` also finds a default by it.
    schemars_settings::take(attributes, "skip_serializing_if");
    attributes.push(parse_quote!(#[schemars(skip_serializing_if = "::declarant::internal::derive::always")]));
}

fn skip(attributes: &mut Vec<Attribute>) {
    if !settings::has(attributes, "schemars", &["skip", "skip_deserializing"]) {
        attributes.push(parse_quote!(#[schemars(skip)]));
    }
}

/// What the rules of some fields demand of the object around them.
fn requirements(body: &Body<'_>) -> Vec<TokenStream> {
    let mut layers = Vec::new();
    for (key, field) in body.read_fields().filter_map(|field| Some((field.key()?, field))) {
        layers.extend(field.declared.rules.iter().flat_map(|rule| layer::requirements(key, rule)));
    }
    layers
}

fn closed(keywords: Object, item: &Item<'_>) -> Object {
    keywords.with("x-closed", Some(!item.options.open.is_present())).with("x-sealed", Some(item.is_sealed()))
}

/// The generator files a type by its module, and documents it with its own comment, not a field's.
fn named(keywords: Object, name: &str, attributes: &[Attribute]) -> Object {
    let path = quote!((::core::concat!(::core::module_path!(), "::", #name)));
    keywords.with("x-name", Some(path)).with("x-doc", Some(doc(attributes)))
}

/// The keyword is the owner's own, so that a flattened type's layers survive beside its host's.
fn with_layers(keywords: Object, owner: &str, layers: Vec<TokenStream>) -> Object {
    keywords.list(&format!("x-declared:{owner}"), layers)
}
