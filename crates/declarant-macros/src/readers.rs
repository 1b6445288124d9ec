//! The `Deserialize` of a type that serde would read from a copy, where the checker's marks are lost.
//!
//! serde still derives all of it, for two stand-ins of the type. One is as the host wrote it, for every other
//! deserializer. In the other, each variant and each flattened field is a plain one.

use proc_macro2::{Group, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use serde_derive_internals::attr::TagType;
use syn::{Attribute, DeriveInput, Ident, parse_quote};

use crate::model::{Body, Data, Item, Tagging, Variant};
use crate::settings;

/// Takes `Deserialize` out of the type's derives if it needs ours, and gives that.
pub(crate) fn replace_derived(item: &Item<'_>, output: &mut DeriveInput) -> Option<TokenStream> {
    let derive = settings::of(&output.attrs, "derive").into_iter().find(|path| path.ends_with("Deserialize"))?;
    let flattens = |body: &Body<'_>| body.read_fields().any(|field| field.serde.flatten());
    let (tagging, has_flattened) = match &item.data {
        Data::Struct(body) => (None, flattens(body)),
        Data::Enum(variants) => (tagging(item, variants), variants.iter().any(|variant| flattens(&variant.body))),
    };
    let has_own_reading = item.serde.type_from().or(item.serde.type_try_from()).is_some();
    if has_own_reading || !output.generics.params.is_empty() || (tagging.is_none() && !has_flattened) {
        return None;
    }
    settings::remove_derive(&mut output.attrs, "Deserialize");

    let name = &output.ident;
    let (written, mut plain) = (stand_in(output, "__AsWritten"), stand_in(output, "__AsPlain"));
    make_plain(item, &mut plain);
    let (written, plain) =
        (naming_self(written.into_token_stream(), name), naming_self(plain.into_token_stream(), name));
    let tagging = match tagging {
        Some(tagging) => quote!(::core::option::Option::Some(#tagging)),
        None => quote!(::core::option::Option::None),
    };
    let helpers = quote!(::declarant::internal::derive);
    let signature = quote! {
        <__D: #helpers::serde::Deserializer<'de>>(deserializer: __D) -> ::core::result::Result<Self, __D::Error>
    };
    Some(quote! {
        #[allow(dead_code, deprecated, clippy::all)]
        const _: () = {
            #[derive(#derive)] #written
            #[derive(#derive)] #plain

            #[automatically_derived]
            impl<'de> #helpers::Declared<'de> for #name {
                const TAGGING: ::core::option::Option<#helpers::Tagging> = #tagging;
                fn as_written #signature { __AsWritten::deserialize(deserializer) }
                fn as_plain #signature { __AsPlain::deserialize(deserializer) }
            }

            #[automatically_derived]
            impl<'de> #helpers::serde::Deserialize<'de> for #name {
                fn deserialize #signature { #helpers::read(deserializer) }
            }
        };
    })
}

fn tagging(item: &Item<'_>, variants: &[Variant<'_>]) -> Option<TokenStream> {
    let (some, none) = (|key| quote!(::core::option::Option::Some(#key)), || quote!(::core::option::Option::None));
    let (tag, content) = match item.serde.tag() {
        TagType::External if !item.has_untagged_variant() => return None,
        TagType::External | TagType::None => (none(), none()),
        TagType::Internal { tag } => (some(tag), none()),
        TagType::Adjacent { tag, content } => (some(tag), some(content)),
    };
    let name = item.syntax.ident.to_string();
    let untagged = variants.iter().filter(|variant| variant.tagging == Tagging::Untagged);
    let untagged = untagged.map(|variant| item.path_of(variant));
    Some(quote! {
        ::declarant::internal::derive::Tagging { name: #name, untagged: &[#(#untagged),*], tag: #tag, content: #content }
    })
}

/// A private copy of the type without the attributes of other derives, whose derived reader makes the type itself.
fn stand_in(output: &DeriveInput, name: &str) -> DeriveInput {
    let mut copy = DeriveInput { ident: format_ident!("{name}"), vis: syn::Visibility::Inherited, ..output.clone() };
    settings::edit_all(&mut copy, |attributes| *attributes = attributes.iter().filter_map(for_serde).collect());
    let original = output.ident.to_string();
    // For `default`, serde would ask that the stand-in has one. A type that is not generic needs no bound.
    remove(&mut copy.attrs, &["bound"]);
    copy.attrs.push(parse_quote!(#[serde(remote = #original, bound = "")]));
    if !settings::has(&copy.attrs, "serde", &["rename"]) {
        copy.attrs.push(parse_quote!(#[serde(rename = #original)]));
    }
    copy
}

fn for_serde(attribute: &Attribute) -> Option<Attribute> {
    if !attribute.path().is_ident("cfg_attr") {
        return ["serde", "cfg", "allow", "repr"]
            .iter()
            .any(|name| attribute.path().is_ident(name))
            .then(|| attribute.clone());
    }
    let listed = settings::of(std::slice::from_ref(attribute), "cfg_attr");
    let (condition, applied) = listed.split_first()?;
    let applied: Vec<_> = applied.iter().filter(|setting| setting.name() == "serde").collect();
    (!applied.is_empty()).then(|| parse_quote!(#[cfg_attr(#condition, #(#applied),*)]))
}

fn make_plain(item: &Item<'_>, copy: &mut DeriveInput) {
    remove(&mut copy.attrs, &["tag", "content", "untagged"]);
    match (&item.data, &mut copy.data) {
        (Data::Struct(body), syn::Data::Struct(data)) => unflatten(body, &mut data.fields),
        (Data::Enum(variants), syn::Data::Enum(data)) => {
            for (variant, copy) in variants.iter().zip(&mut data.variants) {
                unflatten(&variant.body, &mut copy.fields);
                if variant.tagging == Tagging::Untagged {
                    remove(&mut copy.attrs, &["untagged", "rename", "alias"]);
                    let path = item.path_of(variant);
                    copy.attrs.push(parse_quote!(#[serde(rename = #path)]));
                }
            }
        }
        _ => {}
    }
}

fn unflatten(body: &Body<'_>, copies: &mut syn::Fields) {
    let fields = body.fields.iter().zip(copies).enumerate();
    for (position, (field, copy)) in fields.filter(|(_, (field, _))| field.serde.flatten()) {
        remove(&mut copy.attrs, &["flatten", "rename", "alias"]);
        // The runtime knows a flattened field by the first character of this name.
        let name = format!("\0{position}");
        copy.attrs.push(parse_quote!(#[serde(rename = #name)]));
        if field.is_flattened_option() && !field.has_own_schema() {
            remove(&mut copy.attrs, &["deserialize_with"]);
            let fill = "::declarant::internal::derive::fill_flattened_option";
            copy.attrs.push(parse_quote!(#[serde(deserialize_with = #fill)]));
        }
    }
}

fn remove(attributes: &mut Vec<Attribute>, names: &[&str]) {
    settings::take_if(attributes, "serde", |setting| setting.is_one_of(names));
}

/// In a stand-in, `Self` would be the stand-in.
fn naming_self(tokens: TokenStream, name: &Ident) -> TokenStream {
    let named = tokens.into_iter().map(|token| match token {
        TokenTree::Ident(word) if word == "Self" => name.clone().into(),
        TokenTree::Group(group) => Group::new(group.delimiter(), naming_self(group.stream(), name)).into(),
        other => other,
    });
    named.collect()
}
