//! The code that says how a manifest would write a value, from which serde's defaults become the schema's.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Attribute, Ident, Type};

use crate::model::{Body, Data, Field, Item, Tagging, Variant};
use crate::types::{self, Container};

pub(crate) fn implement(item: &Item<'_>) -> TokenStream {
    let name = &item.syntax.ident;
    let (parameters, arguments, bounds) = item.syntax.generics.split_for_impl();
    let value = match &item.data {
        _ if item.is_converted() => converted(item),
        Data::Struct(body) => {
            let (pattern, value) = (pattern(body), of_body(body, item.is_object()));
            quote!(match self { Self #pattern => #value })
        }
        Data::Enum(variants) if variants.is_empty() => unknown(),
        Data::Enum(variants) => {
            let arms = variants.iter().map(|variant| {
                let (gates, name) = (gates(&variant.syntax.attrs), &variant.syntax.ident);
                let (pattern, value) = (pattern(&variant.body), of_variant(variant));
                quote!(#gates Self::#name #pattern => #value)
            });
            quote!(match self { #(#arms),* })
        }
    };
    quote! {
        #[automatically_derived]
        #[allow(deprecated, unused_variables)]
        impl #parameters ::declarant::internal::derive::written::Written for #name #arguments #bounds {
            fn written(&self) -> ::core::option::Option<::declarant::internal::derive::serde_json::Value> {
                #value
            }
        }
    }
}

/// The value of `x-serde-default`, if serde fills the field in.
pub(crate) fn default_of(field: &Field<'_>, source: &TokenStream) -> Option<TokenStream> {
    let (default, field_type, helpers) = (field.default.as_ref()?, &field.syntax.ty, helpers());
    let value = of_field(field, &quote!(::core::convert::identity::<&#field_type>(&#default)));
    Some(quote!((#helpers::default_at(::core::convert::identity #source, #value))))
}

/// Only a conversion back to the same type is known to undo the one from it.
fn converted(item: &Item<'_>) -> TokenStream {
    let spelt = |found: Option<&Type>| found.map(|found| quote!(#found).to_string());
    match (item.serde.type_into(), item.serde.type_from().or(item.serde.type_try_from())) {
        (Some(into), from) if spelt(Some(into)) == spelt(from) => {
            of_type(into, &quote!(&::core::convert::Into::<#into>::into(::core::clone::Clone::clone(self))))
        }
        _ => unknown(),
    }
}

fn of_variant(variant: &Variant<'_>) -> TokenStream {
    let (name, helpers) = (variant.name(), helpers());
    let spelling = quote!(::core::option::Option::Some(#name.into()));
    let (object, data) = (quote!(#helpers::Fields::default()), of_body(&variant.body, variant.body.is_named()));
    match (&variant.tagging, variant.body.is_unit()) {
        _ if variant.serde.skip_deserializing() => unknown(),
        (Tagging::Untagged, _) => data,
        (Tagging::External, true) => spelling,
        (Tagging::External, false) => quote!(#object.with(#name, #data).finish()),
        (Tagging::Internal { tag }, _) | (Tagging::Adjacent { tag, .. }, true) => {
            quote!(#object.with(#tag, #spelling).with_all(#data).finish())
        }
        (Tagging::Adjacent { tag, content }, false) => {
            quote!(#object.with(#tag, #spelling).with(#content, #data).finish())
        }
    }
}

/// Binds each field that a manifest can fill.
fn pattern(body: &Body<'_>) -> TokenStream {
    let fields = body.read_fields().enumerate().map(|(position, field)| {
        let (gates, member, binding) = (gates(&field.syntax.attrs), &field.member, binding(position));
        quote!(#gates #member: #binding)
    });
    quote!({ #(#fields,)* .. })
}

fn of_body(body: &Body<'_>, is_object: bool) -> TokenStream {
    let helpers = helpers();
    let mut values = body.read_fields().enumerate().map(|(position, field)| {
        let binding = binding(position);
        (field, of_field(field, &quote!(#binding)))
    });
    if !is_object {
        return values
            .next()
            .map_or_else(|| quote!(#helpers::optional(::core::option::Option::None)), |(_, only)| only);
    }
    let statements = values.map(|(field, value)| {
        let is_required = field.declared.rules.iter().any(|rule| rule.required.is_present());
        let added = match (field.key(), &field.default) {
            (None, _) => quote!(__fields.with_all(#value)),
            (Some(key), _) if !field.is_option() || is_required => quote!(__fields.with(#key, #value)),
            (Some(key), None) => quote!(__fields.with_optional(#key, #value)),
            // Leaving the key out says `None` only if that is its default.
            (Some(key), Some(default)) => quote! {
                if #default.is_none() { __fields.with_optional(#key, #value) } else { __fields.with(#key, #value) }
            },
        };
        let gates = gates(&field.syntax.attrs);
        quote!(#gates let __fields = #added;)
    });
    quote!({ let __fields = #helpers::Fields::default(); #(#statements)* __fields.finish() })
}

fn of_field(field: &Field<'_>, reference: &TokenStream) -> TokenStream {
    let helpers = helpers();
    match (field.serde.deserialize_with(), field.serde.serialize_with()) {
        (None, _) => of_type(&field.syntax.ty, reference),
        (Some(_), Some(write)) => {
            quote!(#write(#reference, ::declarant::internal::derive::serde_json::value::Serializer).ok())
        }
        (Some(_), None) if field.is_option() => {
            quote!(#helpers::optional((#reference).as_ref().map(|_| ::core::option::Option::None)))
        }
        (Some(_), None) => unknown(),
    }
}

/// Containers are taken apart here, since what is in them may have either trait.
fn of_type(value_type: &Type, reference: &TokenStream) -> TokenStream {
    let helpers = helpers();
    let of_item = |item_type| of_type(item_type, &quote!(__item));
    match types::container(value_type) {
        None => quote!(::declarant::internal::derive::spelling_of!(#reference)),
        Some(Container::Pointer(inner)) => of_type(inner, &quote!(::core::ops::Deref::deref(#reference))),
        Some(Container::Option(inner)) => {
            let item = of_item(inner);
            quote!(#helpers::optional((#reference).as_ref().map(|__item| #item)))
        }
        Some(Container::List(inner)) => {
            let item = of_item(inner);
            quote!(#helpers::list((#reference).iter().map(|__item| #item)))
        }
        Some(Container::Set(inner)) => {
            let item = of_item(inner);
            quote!(#helpers::set((#reference).iter().map(|__item| #item)))
        }
        Some(Container::Map(key, inner)) => {
            let (key, item) = (of_type(key, &quote!(__key)), of_item(inner));
            quote!(#helpers::map((#reference).iter().map(|(__key, __item)| (#key, #item))))
        }
    }
}

/// The `#[cfg(..)]` attributes, which are still on a field or a variant when a macro sees it.
pub(crate) fn gates(attributes: &[Attribute]) -> TokenStream {
    let gates = attributes.iter().filter(|attribute| attribute.path().is_ident("cfg"));
    quote!(#(#gates)*)
}

fn binding(position: usize) -> Ident {
    format_ident!("__field{position}")
}

fn unknown() -> TokenStream {
    quote!(::core::option::Option::None)
}

fn helpers() -> TokenStream {
    quote!(::declarant::internal::derive::written)
}
