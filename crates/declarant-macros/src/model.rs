//! A declaration as serde reads it, with our attributes beside serde's.
//!
//! serde's own parser gives every name and refuses every setting that it does not know.

use std::collections::BTreeSet;

use darling::error::Accumulator;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use serde_derive_internals::ast::{self, Style};
use serde_derive_internals::attr::{self, TagType};
use serde_derive_internals::name::Name;
use serde_derive_internals::{Ctxt, Derive};
use syn::{DeriveInput, Member};

use crate::attributes::{MeaningsAndRules, Options};
use crate::{settings, types};

pub(crate) struct Item<'a> {
    pub(crate) syntax: &'a DeriveInput,
    pub(crate) serde: attr::Container,
    pub(crate) options: Options,
    pub(crate) declared: MeaningsAndRules,
    pub(crate) data: Data<'a>,
}

pub(crate) enum Data<'a> {
    Struct(Body<'a>),
    Enum(Vec<Variant<'a>>),
}

pub(crate) struct Variant<'a> {
    pub(crate) syntax: &'a syn::Variant,
    pub(crate) serde: attr::Variant,
    pub(crate) declared: MeaningsAndRules,
    pub(crate) tagging: Tagging,
    pub(crate) body: Body<'a>,
}

/// How a variant is told from the others.
#[derive(PartialEq)]
pub(crate) enum Tagging {
    /// It is its name, or an object with its name as the one key.
    External,
    Internal {
        tag: String,
    },
    Adjacent {
        tag: String,
        content: String,
    },
    Untagged,
}

/// The fields of a struct or a variant.
pub(crate) struct Body<'a> {
    pub(crate) style: Style,
    pub(crate) fields: Vec<Field<'a>>,
}

pub(crate) struct Field<'a> {
    pub(crate) syntax: &'a syn::Field,
    pub(crate) member: Member,
    pub(crate) serde: attr::Field,
    pub(crate) declared: MeaningsAndRules,
    /// The expression for what serde fills in when the field is absent.
    pub(crate) default: Option<TokenStream>,
}

impl<'a> Item<'a> {
    /// `None` for a union.
    pub(crate) fn read(syntax: &'a DeriveInput, options: Options, errors: &mut Accumulator) -> Option<Self> {
        let context = Ctxt::new();
        let container = ast::Container::from_ast(&context, syntax, Derive::Deserialize, &format_ident!("__private"));
        errors.handle(context.check().map_err(darling::Error::from));
        let ast::Container { attrs: serde, data, .. } = container?;
        let name = &syntax.ident;
        let data = match data {
            ast::Data::Struct(style, fields) => {
                Data::Struct(Body::read(style, fields, default_of(serde.default(), name), errors))
            }
            ast::Data::Enum(variants) => {
                Data::Enum(variants.into_iter().map(|variant| Variant::read(variant, serde.tag(), errors)).collect())
            }
        };
        Some(Self { syntax, serde, options, declared: MeaningsAndRules::read(&syntax.attrs, errors), data })
    }

    /// Whether a manifest holds another type, which this one is made from.
    pub(crate) fn is_converted(&self) -> bool {
        self.serde.type_from().or(self.serde.type_try_from()).is_some()
            || settings::has(&self.syntax.attrs, "schemars", &["with", "schema_with"])
    }

    /// Whether it is a struct whose fields are the keys of an object.
    pub(crate) fn is_object(&self) -> bool {
        matches!(&self.data, Data::Struct(body) if body.is_named()) && !self.serde.transparent() && !self.is_converted()
    }

    pub(crate) fn derives_deserialize(&self) -> bool {
        settings::of(&self.syntax.attrs, "derive").iter().any(|path| path.ends_with("Deserialize"))
    }

    pub(crate) fn has_untagged_variant(&self) -> bool {
        matches!(&self.data, Data::Enum(variants) if variants.iter().any(|variant| variant.tagging == Tagging::Untagged))
    }

    /// What the schema calls a variant, where the host's enum is filled by that name.
    pub(crate) fn path_of(&self, variant: &Variant<'_>) -> String {
        format!("{}::{}", self.syntax.ident, variant.syntax.ident)
    }

    pub(crate) fn is_sealed(&self) -> bool {
        self.options.sealed.is_present() || self.serde.deny_unknown_fields()
    }
}

impl<'a> Variant<'a> {
    fn read(variant: ast::Variant<'a>, tags: &TagType, errors: &mut Accumulator) -> Self {
        let tagging = match tags {
            _ if variant.attrs.untagged() => Tagging::Untagged,
            TagType::None => Tagging::Untagged,
            TagType::External => Tagging::External,
            TagType::Internal { tag } => Tagging::Internal { tag: tag.clone() },
            TagType::Adjacent { tag, content } => Tagging::Adjacent { tag: tag.clone(), content: content.clone() },
        };
        Self {
            syntax: variant.original,
            declared: MeaningsAndRules::read(&variant.original.attrs, errors),
            body: Body::read(variant.style, variant.fields, None, errors),
            serde: variant.attrs,
            tagging,
        }
    }

    /// How a manifest spells it.
    pub(crate) fn name(&self) -> &str {
        &self.serde.name().deserialize_name().value
    }

    pub(crate) fn aliases(&self) -> Vec<&str> {
        other_names(self.serde.aliases(), self.name())
    }

    /// The key that its data stands under, if the data does not share the tag's object.
    pub(crate) fn content_key(&self) -> Option<&str> {
        match &self.tagging {
            _ if self.body.is_unit() => None,
            Tagging::External => Some(self.name()),
            Tagging::Adjacent { content, .. } => Some(content),
            Tagging::Internal { .. } | Tagging::Untagged => None,
        }
    }

    /// The keys that a hole can name, if all of them are known here.
    pub(crate) fn keys(&self) -> Option<Vec<String>> {
        let mut keys = self.body.keys()?;
        if let Tagging::Internal { tag } = &self.tagging {
            keys.push(tag.clone());
        }
        Some(keys)
    }
}

impl<'a> Body<'a> {
    fn read(style: Style, fields: Vec<ast::Field<'a>>, default: Option<TokenStream>, errors: &mut Accumulator) -> Self {
        let read = |ast::Field { member, attrs, ty, original }: ast::Field<'a>| Field {
            default: default_of(attrs.default(), ty).or_else(|| default.as_ref().map(|whole| quote!(#whole.#member))),
            declared: MeaningsAndRules::read(&original.attrs, errors),
            syntax: original,
            serde: attrs,
            member,
        };
        Self { style, fields: fields.into_iter().map(read).collect() }
    }

    pub(crate) fn is_named(&self) -> bool {
        matches!(self.style, Style::Struct)
    }

    pub(crate) fn is_unit(&self) -> bool {
        matches!(self.style, Style::Unit)
    }

    /// The fields that a manifest can fill.
    pub(crate) fn read_fields(&self) -> impl Iterator<Item = &Field<'a>> {
        self.fields.iter().filter(|field| !field.serde.skip_deserializing())
    }

    /// The keys that a hole can name, if all of them are known here.
    pub(crate) fn keys(&self) -> Option<Vec<String>> {
        let keys = self.read_fields().map(|field| field.key().map(str::to_owned));
        if self.is_named() { keys.collect() } else { None }
    }
}

impl Field<'_> {
    /// `None` if it is flattened, or has no name.
    pub(crate) fn key(&self) -> Option<&str> {
        let has_key = self.syntax.ident.is_some() && !self.serde.flatten();
        has_key.then_some(&self.serde.name().deserialize_name().value)
    }

    pub(crate) fn aliases(&self) -> Vec<&str> {
        self.key().map(|key| other_names(self.serde.aliases(), key)).unwrap_or_default()
    }

    pub(crate) fn is_option(&self) -> bool {
        types::option_of(&self.syntax.ty).is_some()
    }

    /// Whether it is a flattened `Option` that no function of the host's reads.
    pub(crate) fn is_flattened_option(&self) -> bool {
        self.serde.flatten() && self.is_option() && self.serde.deserialize_with().is_none()
    }

    pub(crate) fn is_nullable(&self) -> bool {
        self.declared.rules.iter().any(|rule| rule.nullable.is_present())
    }

    /// Whether `#[schemars(..)]` says what a manifest holds here.
    pub(crate) fn has_own_schema(&self) -> bool {
        settings::has(&self.syntax.attrs, "schemars", &["with", "schema_with"])
    }
}

fn default_of(default: &attr::Default, owner: &impl quote::ToTokens) -> Option<TokenStream> {
    match default {
        attr::Default::None => None,
        attr::Default::Default => Some(quote!(<#owner as ::core::default::Default>::default())),
        attr::Default::Path(function) => Some(quote!(#function())),
    }
}

/// serde lists a name among its own aliases.
fn other_names<'a>(aliases: &'a BTreeSet<Name>, name: &str) -> Vec<&'a str> {
    aliases.iter().map(|alias| alias.value.as_str()).filter(|alias| *alias != name).collect()
}
