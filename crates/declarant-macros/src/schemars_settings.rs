//! What `#[schemars(..)]` may say. The schema must stay true to what serde reads, and lose nothing that was declared.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::{Attribute, LitStr};

use crate::layer;
use crate::object::Object;
use crate::settings::{self, Setting};

/// These say nothing of what a manifest holds.
pub(crate) const NEUTRAL: [&str; 8] =
    ["title", "description", "example", "inline", "crate", "bound", "into", "skip_serializing"];

/// What an attribute stands on.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Bearer {
    Type,
    Variant,
    Field,
    FlattenedField,
}

/// Why a setting cannot be honoured, if so. `is_deserialized` is whether serde reads the type.
pub(crate) fn objection(setting: &Setting, bearer: Bearer, is_deserialized: bool) -> Option<&'static str> {
    let is_cancelled = setting.to_token_stream().to_string().starts_with('!');
    Some(match (setting.name().as_str(), bearer) {
        ("rename", Bearer::Type) => return None,
        (name, _) if settings::OVERRIDES.contains(&name) && !is_deserialized => return None,
        (name, _) if settings::OVERRIDES.contains(&name) => {
            "the schema and serde would disagree; say this in `#[serde(..)]`"
        }
        (name, _) if NEUTRAL.contains(&name) => return None,
        _ if is_cancelled => "serde still follows the setting that this cancels; remove this",
        ("length" | "range" | "regex" | "pattern" | "contains" | "inner" | "required", _) => {
            "write limits as `#[rule(..)]`: schemars drops them on some types without a word"
        }
        ("with" | "schema_with", Bearer::Variant) => "this would hide the variant's fields; put it on a field",
        ("schema_with", Bearer::FlattenedField) => {
            "name a type for a flattened field, with `#[schemars(with = \"…\")]`"
        }
        ("with" | "schema_with", _) => return None,
        ("extend" | "email" | "url" | "ip" | "ipv4" | "ipv6", Bearer::FlattenedField) => {
            "schemars drops this on a flattened field; put it on the type"
        }
        ("extend" | "email" | "url" | "ip" | "ipv4" | "ipv6", _) => return None,
        ("skip_serializing_if", _) => return None,
        ("transform", _) => "a transform could remove a meaning or a field; add keywords with `extend(..)`",
        _ => "`#[shape]` cannot honour this setting of schemars; remove it",
    })
}

/// The path or type that `with` or `schema_with` names.
pub(crate) fn named<T: syn::parse::Parse>(attributes: &[Attribute], name: &str) -> Option<T> {
    let setting = settings::of(attributes, "schemars").into_iter().find(|setting| setting.name() == name)?;
    let last = setting.to_token_stream().into_iter().last()?;
    syn::parse2::<LitStr>(last.into()).ok()?.parse().ok()
}

/// Takes the settings of one name out of `#[schemars(..)]`.
pub(crate) fn take(attributes: &mut Vec<Attribute>, name: &str) -> Vec<Setting> {
    settings::take_if(attributes, "schemars", |setting| setting.name() == name)
}

/// Takes out what `#[serde(..)]` says in the same words, so that each override that is left differs from it.
pub(crate) fn remove_repeats(attributes: &mut Vec<Attribute>) {
    let spelt = |setting: &Setting| setting.to_token_stream().to_string();
    let of_serde: Vec<String> = settings::of(attributes, "serde").iter().map(spelt).collect();
    let is_repeat = |setting: &Setting| setting.is_one_of(&settings::OVERRIDES) && of_serde.contains(&spelt(setting));
    settings::take_if(attributes, "schemars", is_repeat);
}

/// Makes each `extend(..)` a layer, as our own attributes are. Left to `schemars`, it would replace what the type says.
pub(crate) fn layer_extensions(attributes: &mut Vec<Attribute>, owner: &str) {
    let layers: Vec<TokenStream> = take(attributes, "extend").iter().map(as_layer).collect();
    attributes.extend(Object::default().list(&format!("x-declared:extend {owner}"), layers).into_attribute());
}

fn as_layer(extension: &Setting) -> TokenStream {
    let mut source = layer::source(extension.span());
    let mut keywords = Vec::new();
    for entry in extension.inner() {
        let tokens: Vec<TokenTree> = entry.to_token_stream().into_iter().collect();
        let [keyword, _equals, value @ ..] = &tokens[..] else {
            return syn::Error::new(entry.span(), "expected `\"keyword\" = value`").into_compile_error();
        };
        if ["\"x-power\"", "\"x-restricts\""].contains(&keyword.to_string().as_str()) {
            source = quote!((::declarant::internal::derive::judged_at(#source)));
        }
        keywords.push(quote!(#keyword: #(#value)*));
    }
    quote!({ #(#keywords,)* "$comment": #source })
}
