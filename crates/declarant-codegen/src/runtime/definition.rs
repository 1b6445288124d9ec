//! One runtime type, and the code that builds it from a checked document.
//!
//! That code finds fields, values and tags by their names, never by their positions in a Shape.

use declarant::internal::{Kind, Object};
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use crate::declared::DeclaredShape;
use crate::prose;
use crate::types::{Definition, Member, Rust, Slot, Type};

pub(super) struct Emitter<'a> {
    pub(super) declared: &'a DeclaredShape,
    pub(super) definitions: &'a [Definition<'a>],
    pub(super) rust: &'a Rust,
}

/// A type's item, and the body of its `from_checked`.
struct Code {
    item: TokenStream,
    build: TokenStream,
}

impl Emitter<'_> {
    pub(super) fn emit(&self, definition: &Definition<'_>) -> TokenStream {
        let kind = &self.declared.shape[definition.named.part].kind;
        let name = format_ident!("{}", definition.named.name);
        let doc = doc(self.declared.doc_of(definition.named), &definition.named.name);
        let Code { item, build } = match kind {
            Kind::Object(object) => self.emit_struct(definition, object),
            _ => self.emit_enum(definition, kind),
        };
        let methods = match kind {
            Kind::Enum(_) => self.spelling(definition, &quote!(as_str), &quote!()),
            Kind::Tagged(_) => {
                let (tag, common) =
                    (self.spelling(definition, &quote!(tag), &quote!((_))), self.common_fields(definition));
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

    fn emit_struct(&self, definition: &Definition<'_>, object: &Object) -> Code {
        let keys: Vec<&str> = object.fields.iter().map(|field| field.name.as_str()).collect();
        let (mut fields, mut values) = (Vec::new(), Vec::new());
        for member in &definition.members {
            let rust = self.rust.member(definition, member);
            let (name, field_type) = (&rust.identifier, &rust.held);
            let Slot::Field(field) = member.slot else {
                fields.push(quote!(#[doc = " Every other key."] #[serde(flatten)] pub #name: #field_type));
                values.push(quote!(#name: fields.rest()?));
                continue;
            };
            let key = &field.name;
            let position = keys.iter().position(|known| known == key).map(Literal::usize_unsuffixed);
            let doc = doc(self.declared.shape[field.part].doc.as_deref(), key);
            let rename = (name != key).then(|| quote!(#[serde(rename = #key)]));
            let skip = if definition.named.outer_tags.contains(key) {
                // The enum that this tag selects in writes it.
                Some(quote!(#[serde(skip_serializing)]))
            } else {
                (!field.required).then(|| quote!(#[serde(skip_serializing_if = "Option::is_none")]))
            };
            let read = if field.required { quote!(required) } else { quote!(optional) };
            fields.push(quote!(#doc #rename #skip pub #name: #field_type));
            values.push(quote!(#name: fields.#read(#position)?));
        }
        let name = format_ident!("{}", definition.named.name);
        let item = quote! {
            #[derive(Clone, Debug, PartialEq, serde::Serialize)]
            #[non_exhaustive]
            pub struct #name { #(#fields),* }
        };
        let sorted = quote!(value.fields_named(&[#(#keys),*]));
        let build = if values.is_empty() {
            quote!(#sorted.map(|_| Self {}))
        } else {
            quote!(let fields = #sorted?; Some(Self { #(#values),* }))
        };
        Code { item, build }
    }

    fn emit_enum(&self, definition: &Definition<'_>, kind: &Kind) -> Code {
        let shape = &self.declared.shape;
        let (mut variants, mut arms) = (Vec::new(), Vec::new());
        for (position, member) in definition.members.iter().enumerate() {
            let Slot::Variant(spelling, part) = member.slot else { continue };
            let rust = self.rust.member(definition, member);
            let name = &rust.identifier;
            let doc = doc(shape[part].doc.as_deref(), &name.to_string());
            let rename = spelling.filter(|spelling| name != spelling).map(|other| quote!(#[serde(rename = #other)]));
            // Objects are boxed so that one large member does not set the size of all.
            let needs_box = matches!(&shape[part].kind, Kind::Object(object) if !object.is_map()) && !rust.is_boxed();
            let payload = rust.held.as_ref().map(|held| if needs_box { quote!((Box<#held>)) } else { quote!((#held)) });
            // A member of an untagged union has no name, and the generator has checked their order.
            let selector = spelling.map_or(Literal::usize_unsuffixed(position), Literal::string);
            arms.push(match (kind, &payload) {
                (Kind::Enum(_), _) => quote!(#selector => Some(Self::#name)),
                (_, Some(_)) => quote!((#selector, member) => member.build().map(Self::#name)),
                (_, None) => quote!((#selector, _) => Some(Self::#name)),
            });
            variants.push(quote!(#doc #rename #name #payload));
        }
        let (attributes, selected) = match kind {
            Kind::Enum(_) => {
                (quote!(#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]), quote!(spelling))
            }
            Kind::Tagged(tagged) => {
                let tag = &tagged.tag;
                (quote!(#[derive(Clone, Debug, PartialEq, serde::Serialize)] #[serde(tag = #tag)]), quote!(tagged))
            }
            _ => (quote!(#[derive(Clone, Debug, PartialEq, serde::Serialize)] #[serde(untagged)]), quote!(member)),
        };
        let name = format_ident!("{}", definition.named.name);
        Code {
            item: quote!(#attributes #[non_exhaustive] pub enum #name { #(#variants),* }),
            build: quote!(match value.#selected()? { #(#arms,)* _ => None }),
        }
    }

    fn spelling(&self, definition: &Definition<'_>, method: &TokenStream, payload: &TokenStream) -> TokenStream {
        let arms = definition.members.iter().filter_map(|member| {
            let Slot::Variant(Some(spelling), _) = member.slot else { return None };
            let name = &self.rust.member(definition, member).identifier;
            Some(quote!(Self::#name #payload => #spelling))
        });
        quote! {
            /// How a manifest spells it.
            pub fn #method(&self) -> &'static str { match self { #(#arms),* } }
        }
    }

    /// A method for each field that every member of a tagged union has, with one type.
    fn common_fields(&self, union: &Definition<'_>) -> TokenStream {
        let struct_of = |variant: &Member<'_>| {
            let Type::Named(name) = &variant.value else { return None };
            self.definitions.iter().find(|definition| definition.named.name == *name)
        };
        let structs: Vec<_> = union.members.iter().map(struct_of).collect::<Option<_>>().unwrap_or_default();
        let Some(first) = structs.first() else { return TokenStream::new() };
        let variants: Vec<_> =
            union.members.iter().map(|variant| &self.rust.member(union, variant).identifier).collect();
        let mut methods = TokenStream::new();
        for member in first.members.iter().filter(|member| member.name != "tag") {
            let Slot::Field(field) = member.slot else { continue };
            let rust = self.rust.member(first, member);
            let has_the_same = |other: &&Definition<'_>| {
                other.members.iter().any(|theirs| {
                    matches!(theirs.slot, Slot::Field(their_field) if their_field.name == field.name)
                        && self.rust.member(other, theirs) == rust
                })
            };
            if structs.iter().all(has_the_same) {
                let doc = doc(self.declared.shape[field.part].doc.as_deref(), &field.name);
                let (name, field_type) = (&rust.identifier, &rust.held);
                methods.extend(quote! {
                    #doc pub fn #name(&self) -> &#field_type { match self { #(Self::#variants(member) => &member.#name),* } }
                });
            }
        }
        methods
    }
}

fn doc(text: Option<&str>, name: &str) -> TokenStream {
    prose::doc_attributes(&text.map_or_else(|| format!("The `{name}` value."), prose::markdown))
}
