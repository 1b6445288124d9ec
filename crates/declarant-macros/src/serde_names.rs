//! The `serde` and `schemars` attributes that decide what a field is called in a manifest.

use darling::FromMeta;
use heck::{ToKebabCase, ToLowerCamelCase, ToShoutyKebabCase, ToUpperCamelCase};
use syn::ext::IdentExt;
use syn::punctuated::Punctuated;
use syn::{Attribute, Field, Meta, Token};

/// Every setting inside `#[serde(..)]` and `#[schemars(..)]`.
pub(crate) fn settings(attributes: &[Attribute]) -> impl Iterator<Item = Meta> {
    let lists = attributes
        .iter()
        .filter(|attribute| attribute.path().is_ident("serde") || attribute.path().is_ident("schemars"));
    lists
        .filter_map(|attribute| attribute.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated).ok())
        .flatten()
}

pub(crate) fn has(attributes: &[Attribute], name: &str) -> bool {
    settings(attributes).any(|setting| setting.path().is_ident(name))
}

pub(crate) fn text(attributes: &[Attribute], name: &str) -> Option<String> {
    settings(attributes)
        .filter(|setting| setting.path().is_ident(name))
        .find_map(|setting| String::from_meta(&setting).ok())
}

/// A field's key, given its container's `rename_all`.
pub(crate) fn key(field: &Field, rename_all: Option<&str>) -> Option<String> {
    let name = field.ident.as_ref()?.unraw().to_string();
    Some(text(&field.attrs, "rename").unwrap_or_else(|| match rename_all {
        Some("camelCase") => name.to_lower_camel_case(),
        Some("PascalCase") => name.to_upper_camel_case(),
        Some("kebab-case") => name.to_kebab_case(),
        Some("SCREAMING-KEBAB-CASE") => name.to_shouty_kebab_case(),
        Some("UPPERCASE" | "SCREAMING_SNAKE_CASE") => name.to_uppercase(),
        _ => name,
    }))
}
