//! The code that tells the generator where another schema stands for a type's own, so that it can see what that hides.

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::spanned::Spanned;
use syn::{Attribute, Path, Type};

use crate::attributes::{Meaning, MeaningsAndRules};
use crate::model::{Body, Data, Field, Item};
use crate::written::gates;
use crate::{layer, schemars_settings, types};

/// One place whose schema is not that of its Rust type.
struct Place<'a> {
    name: String,
    span: Span,
    /// The `#[cfg(..)]` attributes that it is under.
    gates: TokenStream,
    /// The Rust types that the host gets there, each with its own gates.
    own: Vec<(TokenStream, &'a Type)>,
    /// The function that gives the schema.
    stated: TokenStream,
    is_read_as_declared: bool,
    declared: &'a MeaningsAndRules,
}

/// A `transform` that notes each such place of an item, and changes nothing.
pub(crate) fn note_all(item: &Item<'_>) -> Option<Attribute> {
    let notes: Vec<TokenStream> = places(item).iter().filter(|place| !place.speaks_for_itself()).map(note).collect();
    (!notes.is_empty()).then(|| {
        syn::parse_quote!(#[schemars(transform = (|_: &mut ::declarant::internal::derive::schemars::Schema| { #(#notes)* }))])
    })
}

impl Place<'_> {
    /// What the host's own code makes of a value, a power on the whole value covers.
    fn speaks_for_itself(&self) -> bool {
        !self.is_read_as_declared && self.declared.meanings.iter().any(Meaning::is_judged)
    }
}

fn places<'a>(item: &'a Item<'_>) -> Vec<Place<'a>> {
    let name = item.syntax.ident.to_string();
    let bodies: Vec<(String, TokenStream, &Body<'_>)> = match &item.data {
        Data::Struct(body) => vec![(name.clone(), TokenStream::new(), body)],
        Data::Enum(variants) => {
            let read = variants.iter().filter(|variant| !variant.serde.skip_deserializing());
            read.map(|variant| {
                (format!("{name}::{}", variant.syntax.ident), gates(&variant.syntax.attrs), &variant.body)
            })
            .collect()
        }
    };
    let source_type = item.serde.type_from().or(item.serde.type_try_from());
    if let Some(stated) = stated_by(&item.syntax.attrs).or_else(|| source_type.map(schema_of)) {
        let mut own = Vec::new();
        for (_, outer, body) in &bodies {
            own.extend(body.read_fields().map(|field| (gated(outer, field), &field.syntax.ty)));
        }
        return vec![Place {
            name,
            span: item.syntax.ident.span(),
            gates: TokenStream::new(),
            own,
            stated,
            is_read_as_declared: item.derives_deserialize() && source_type.is_none(),
            declared: &item.declared,
        }];
    }
    let mut places = Vec::new();
    for (owner, outer, body) in bodies {
        for field in body.read_fields() {
            let Some(stated) = stated_by(&field.syntax.attrs) else { continue };
            let member = &field.member;
            places.push(Place {
                name: format!("{owner}.{}", quote!(#member)),
                span: field.syntax.ty.span(),
                gates: gated(&outer, field),
                own: vec![(TokenStream::new(), &field.syntax.ty)],
                stated,
                is_read_as_declared: item.derives_deserialize() && field.serde.deserialize_with().is_none(),
                declared: &field.declared,
            });
        }
    }
    places
}

fn gated(outer: &TokenStream, field: &Field<'_>) -> TokenStream {
    let own = gates(&field.syntax.attrs);
    quote!(#outer #own)
}

fn stated_by(attributes: &[Attribute]) -> Option<TokenStream> {
    let by_type = schemars_settings::named::<Type>(attributes, "with").as_ref().map(schema_of);
    by_type.or_else(|| schemars_settings::named::<Path>(attributes, "schema_with").map(|function| quote!(#function)))
}

fn schema_of(stand_in: &Type) -> TokenStream {
    quote!(::declarant::internal::derive::schemars::SchemaGenerator::subschema_for::<#stand_in>)
}

fn note(Place { name, span, gates, own, stated, is_read_as_declared, .. }: &Place<'_>) -> TokenStream {
    let source = layer::source(*span);
    let own = own.iter().flat_map(|(gates, own)| {
        types::with_inner(own)
            .into_iter()
            .map(move |own| quote!(#gates ::declarant::internal::derive::schema_if_any!(#own)))
    });
    quote! {
        #gates
        ::declarant::internal::derive::replaced::note(::declarant::internal::derive::replaced::Replaced {
            name: ::core::concat!(::core::module_path!(), "::", #name),
            source: ::core::convert::identity #source,
            own: ::std::vec![#(#own),*],
            stated: #stated,
            is_read_as_declared: #is_read_as_declared,
        });
    }
}
