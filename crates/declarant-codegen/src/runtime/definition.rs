//! One runtime type, and the code that builds it from a checked document.

use declarant::Shape;
use declarant::internal::{Kind, Part};
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};

use crate::declared::Declared;
use crate::prose;
use crate::types::{Definition, Slot};

pub(super) fn emit(definition: &Definition<'_>, all: &[Definition<'_>], declared: &Declared) -> TokenStream {
    let shape = &declared.shape;
    let part = &shape[definition.named.part];
    let name = format_ident!("{}", definition.named.name);
    let own_doc = part.name.as_ref().and_then(|name| declared.type_docs.get(name)).filter(|doc| !doc.is_empty());
    let doc = doc(own_doc.or(part.doc.as_ref()).map(String::as_str), &definition.named.name);
    let (item, build) = match &part.kind {
        Kind::Object(object) => emit_struct(definition, shape, object.fields.len()),
        _ => emit_enum(definition, shape, part),
    };
    let methods = match &part.kind {
        Kind::Enum(_) => spelling(definition, &format_ident!("as_str"), &quote!()),
        Kind::Tagged(_) => {
            let (tag, common) =
                (spelling(definition, &format_ident!("tag"), &quote!((_))), common_fields(definition, all, shape));
            quote!(#tag #common)
        }
        _ => TokenStream::new(),
    };
    let methods = (!methods.is_empty()).then(|| quote!(impl #name { #methods }));
    quote! {
        #doc #item #methods
        impl FromChecked for #name {
            fn from_checked(value: Checked<'_>) -> Option<Self> { #build }
        }
    }
}

fn emit_struct(definition: &Definition<'_>, shape: &Shape, field_count: usize) -> (TokenStream, TokenStream) {
    let (fields, values): (Vec<_>, Vec<_>) = definition
        .members
        .iter()
        .map(|(slot, name, field_type)| {
            let (attributes, value) = match *slot {
                Slot::Field(position, field) => {
                    let (key, position) = (&field.name, Literal::usize_unsuffixed(position));
                    let doc = doc(shape[field.part].doc.as_deref(), key);
                    let rename = (name != key).then(|| quote!(#[serde(rename = #key)]));
                    if field.required {
                        (quote!(#doc #rename), quote!(fields.required(#position)?))
                    } else {
                        (
                            quote!(#doc #rename #[serde(skip_serializing_if = "Option::is_none")]),
                            quote!(fields.optional(#position)?),
                        )
                    }
                }
                _ => (quote!(#[doc = " Every other key."] #[serde(flatten)]), quote!(fields.rest()?)),
            };
            (quote!(#attributes pub #name: #field_type), quote!(#name: #value))
        })
        .unzip();
    let (name, count) = (format_ident!("{}", definition.named.name), Literal::usize_unsuffixed(field_count));
    let item = quote! {
        #[derive(Clone, Debug, PartialEq, serde::Serialize)]
        #[non_exhaustive]
        pub struct #name { #(#fields),* }
    };
    let build = if values.is_empty() {
        quote!(value.fields::<#count>().map(|_| Self {}))
    } else {
        quote!(let fields = value.fields::<#count>()?; Some(Self { #(#values),* }))
    };
    (item, build)
}

fn emit_enum(definition: &Definition<'_>, shape: &Shape, part: &Part) -> (TokenStream, TokenStream) {
    let (mut variants, mut arms) = (Vec::new(), Vec::new());
    for (position, (slot, name, payload)) in definition.members.iter().enumerate() {
        let Slot::Variant(spelling, member) = *slot else { continue };
        let (doc, position) =
            (doc(shape[member].doc.as_deref(), &name.to_string()), Literal::usize_unsuffixed(position));
        let rename = spelling.filter(|spelling| name != spelling).map(|spelling| quote!(#[serde(rename = #spelling)]));
        // Objects are boxed so that one large member does not set the size of all.
        let is_object = matches!(&shape[member].kind, Kind::Object(object) if !object.is_map());
        let payload = payload.as_ref().map(|payload| match payload.to_token_stream() {
            inner if is_object && !inner.to_string().starts_with("Box <") => quote!((Box<#inner>)),
            inner => quote!((#inner)),
        });
        arms.push(match payload {
            Some(_) => quote!((#position, member) => member.build().map(Self::#name)),
            None => quote!((#position, _) => Some(Self::#name)),
        });
        variants.push(quote!(#doc #rename #name #payload));
    }
    let name = format_ident!("{}", definition.named.name);
    let attributes = match &part.kind {
        Kind::Enum(_) => quote!(#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]),
        Kind::Tagged(tagged) => {
            let tag = &tagged.tag;
            quote!(#[derive(Clone, Debug, PartialEq, serde::Serialize)] #[serde(tag = #tag)])
        }
        _ => quote!(#[derive(Clone, Debug, PartialEq, serde::Serialize)] #[serde(untagged)]),
    };
    (
        quote!(#attributes #[non_exhaustive] pub enum #name { #(#variants),* }),
        quote!(match value.member()? { #(#arms,)* _ => None }),
    )
}

fn spelling(definition: &Definition<'_>, method: &syn::Ident, payload: &TokenStream) -> TokenStream {
    let arms = definition.members.iter().filter_map(|(slot, name, _)| match slot {
        Slot::Variant(Some(spelling), _) => Some(quote!(Self::#name #payload => #spelling)),
        _ => None,
    });
    quote! {
        /// How a manifest spells it.
        pub fn #method(&self) -> &'static str { match self { #(#arms),* } }
    }
}

/// A method for each field that every member of a tagged union has, with one type.
fn common_fields(union: &Definition<'_>, all: &[Definition<'_>], shape: &Shape) -> TokenStream {
    let spelt = |field_type: &Option<syn::Type>| field_type.to_token_stream().to_string();
    let struct_of = |payload| {
        all.iter()
            .find(|other| [other.named.name.clone(), format!("Box < {} >", other.named.name)].contains(&spelt(payload)))
    };
    let Some(members) = union.members.iter().map(|(.., payload)| struct_of(payload)).collect::<Option<Vec<_>>>() else {
        return TokenStream::new();
    };
    let variants: Vec<_> = union.members.iter().map(|(_, name, _)| name).collect();
    let methods = members.iter().take(1).flat_map(|first| &first.members).filter_map(|(slot, name, field_type)| {
        let Slot::Field(_, field) = slot else { return None };
        let is_everywhere = members.iter().all(|member| member.members.iter().any(|(_, other, other_type)| other == name && spelt(other_type) == spelt(field_type)));
        let doc = doc(shape[field.part].doc.as_deref(), &field.name);
        (is_everywhere && name != "tag").then(|| quote!(#doc pub fn #name(&self) -> &#field_type { match self { #(Self::#variants(member) => &member.#name),* } }))
    });
    methods.collect()
}

fn doc(text: Option<&str>, name: &str) -> TokenStream {
    prose::doc_attributes(&text.map_or_else(|| format!("The `{name}` value."), prose::markdown))
}
