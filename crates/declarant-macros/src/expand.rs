//! Rewrites a declaration into one that derives its schema through `schemars`.

use darling::ast::NestedMeta;
use darling::error::Accumulator;
use darling::{Error, FromMeta};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::{Attribute, Data, DataEnum, DeriveInput, Field, Fields, GenericArgument, PathArguments, Type, parse_quote};

use crate::attributes::{Declared, Options, Rule, doc};
use crate::layer::{self, Names};
use crate::{holes, serde_names};

/// `schemars` drops these in silence when the field's type has a name of its own.
const DROPPABLE: [&str; 6] = ["length", "range", "regex", "pattern", "contains", "inner"];

/// The item is emitted even beside an error, so that one mistake does not spread to its users.
pub(crate) fn expand(options: TokenStream, mut item: DeriveInput) -> TokenStream {
    let mut errors = Error::accumulator();
    let options = NestedMeta::parse_meta_list(options).map_err(Error::from).and_then(|list| Options::from_list(&list));
    let mut expander =
        Expander { options: errors.handle(options).unwrap_or_default(), errors, name: item.ident.to_string() };
    expander.item(&mut item);
    let errors = expander.errors.finish().err().map(Error::write_errors);
    quote!(#[derive(::schemars::JsonSchema)] #item #errors)
}

struct Expander {
    options: Options,
    errors: Accumulator,
    name: String,
}

/// What the fields of a struct or a variant add to it.
#[derive(Default)]
struct Body {
    /// The keys, unless some come from another type.
    keys: Option<Vec<String>>,
    layers: Vec<TokenStream>,
    has_flattened_map: bool,
}

impl Expander {
    fn item(&mut self, item: &mut DeriveInput) {
        if !item.generics.params.is_empty() {
            self.refuse(&item.generics, "a declared type cannot be generic");
        }
        let is_object = matches!(&item.data, Data::Struct(data) if matches!(data.fields, Fields::Named(_)));
        let (open, sealed, tolerant) = (self.options.open, self.options.sealed, self.options.tolerant);
        if (open.is_present() || sealed.is_present()) && (!is_object || open.is_present() == sealed.is_present()) {
            self.refuse(&item.ident, "a struct with named fields can be `open` or `sealed`, and not both");
        }
        if tolerant.is_present() && (!matches!(item.data, Data::Enum(_)) || serde_names::has(&item.attrs, "untagged")) {
            self.refuse(&item.ident, "only an enum of values, or one with a `tag`, can be `tolerant`");
        }
        let name = self.name.clone();
        let body = match &mut item.data {
            Data::Struct(data) => {
                self.fields(&mut data.fields, serde_names::text(&item.attrs, "rename_all").as_deref())
            }
            Data::Enum(data) => {
                self.variants(data, &item.attrs);
                name_type(&mut item.attrs, &name);
                Body::default()
            }
            Data::Union(_) => Body::default(),
        };
        if is_object {
            self.close(&mut item.attrs, &name, &body);
        }
        if tolerant.is_present() {
            item.attrs.push(parse_quote!(#[schemars(extend("x-tolerant" = true))]));
        }
        if let Some(keywords) = layer::of_format(&self.options) {
            item.attrs.push(parse_quote!(#[schemars(extend("x-format" = #keywords))]));
        }
        self.declare(&mut item.attrs, &name, body, &item.ident);
    }

    fn variants(&mut self, data: &mut DataEnum, container: &[Attribute]) {
        let is_tagged = serde_names::has(container, "tag") && !serde_names::has(container, "content");
        let is_untagged = serde_names::has(container, "untagged");
        for variant in &mut data.variants {
            let name = variant.ident.to_string();
            self.require_doc(&variant.attrs, &variant.ident);
            if !is_tagged && !is_untagged && !matches!(variant.fields, Fields::Unit) {
                self.refuse(&variant.ident, "an enum with data needs `#[serde(tag = \"…\")]` or `#[serde(untagged)]`");
            }
            let rename_all = serde_names::text(&variant.attrs, "rename_all")
                .or_else(|| serde_names::text(container, "rename_all_fields"));
            let mut body = self.fields(&mut variant.fields, rename_all.as_deref());
            body.keys.iter_mut().for_each(|keys| keys.extend(serde_names::text(container, "tag")));
            if matches!(variant.fields, Fields::Named(_)) || (is_tagged && matches!(variant.fields, Fields::Unit)) {
                self.close(&mut variant.attrs, &format!("{name}{}", self.name), &body);
            }
            variant.attrs.push(parse_quote!(#[schemars(extend("x-variant" = #name))]));
            self.declare(&mut variant.attrs, &format!("{}::{name}", self.name), body, &variant.ident);
        }
    }

    fn fields(&mut self, fields: &mut Fields, rename_all: Option<&str>) -> Body {
        if matches!(fields, Fields::Unnamed(unnamed) if unnamed.unnamed.len() != 1) {
            self.refuse(&*fields, "a manifest has no tuples; name these fields");
        }
        let is_flattened = |field: &Field| serde_names::has(&field.attrs, "flatten");
        let knows_keys = matches!(fields, Fields::Named(_)) && !fields.iter().any(is_flattened);
        let mut body = Body {
            keys: knows_keys.then(|| fields.iter().filter_map(|field| serde_names::key(field, rename_all)).collect()),
            layers: Vec::new(),
            has_flattened_map: fields.iter().any(|field| is_flattened(field) && is_map(&field.ty)),
        };
        for field in fields.iter_mut() {
            let declared = Declared::take(&mut field.attrs, &mut self.errors);
            self.refuse_droppable(&field.attrs);
            self.refuse_typed_keys(&field.ty);
            match serde_names::key(field, rename_all).filter(|_| !is_flattened(field)) {
                Some(key) => self.field(field, &key, &declared, &mut body),
                None if declared.meanings.is_empty() && declared.rules.is_empty() => {}
                None => self.refuse(
                    &field.ty,
                    "this field has no key of its own; put the attribute on the type or the variant",
                ),
            }
        }
        body
    }

    fn field(&mut self, field: &mut Field, key: &str, declared: &Declared, body: &mut Body) {
        let place = field.ident.span();
        self.require_doc(&field.attrs, &field.ident);
        let is_nullable = declared.rules.iter().any(|rule| rule.nullable.is_present());
        match option_of(&field.ty).map(|inner| inner.to_token_stream().to_string()) {
            Some(inner) if !is_nullable => field
                .attrs
                .push(parse_quote!(#[schemars(with = #inner, default, skip_serializing_if = "Option::is_none")])),
            None if is_nullable => self.refuse(&field.ty, "only an `Option` can be `nullable`"),
            _ => {}
        }
        for meaning in &declared.meanings {
            holes::check(meaning, body.keys.as_deref(), &mut self.errors);
        }
        for rule in &declared.rules {
            self.refuse_nested_field_rules(rule, &field.ident);
            for needed in rule.requires.iter().chain(rule.requires_if.iter().map(|requirement| &requirement.field)) {
                self.errors.handle(holes::check_field(&needed.value(), needed, body.keys.as_deref()));
            }
            body.layers.extend(layer::requirements(key, rule));
        }
        extend(&mut field.attrs, "field", &layer::layers(declared, Names::Siblings, place));
    }

    /// Reads the attributes of a type or a variant.
    fn declare(&mut self, attributes: &mut Vec<Attribute>, name: &str, mut body: Body, place: &syn::Ident) {
        let declared = Declared::take(attributes, &mut self.errors);
        self.refuse_droppable(attributes);
        for meaning in &declared.meanings {
            holes::check(meaning, body.keys.as_deref(), &mut self.errors);
        }
        for rule in &declared.rules {
            self.refuse_field_rules(rule, place);
        }
        body.layers.extend(layer::layers(&declared, Names::Nearest, place.span()));
        extend(attributes, name, &body.layers);
    }

    fn close(&self, attributes: &mut Vec<Attribute>, name: &str, body: &Body) {
        let is_closed = !self.options.open.is_present() && !body.has_flattened_map;
        let is_sealed = self.options.sealed.is_present();
        attributes.push(parse_quote!(#[schemars(extend("x-closed" = #is_closed, "x-sealed" = #is_sealed))]));
        name_type(attributes, name);
    }

    fn require_doc(&mut self, attributes: &[Attribute], name: &impl ToTokens) {
        if doc(attributes).is_empty() {
            self.refuse(
                name,
                &format!("`{}` needs a doc comment: authors read it as hover text", name.to_token_stream()),
            );
        }
    }

    fn refuse_droppable(&mut self, attributes: &[Attribute]) {
        for setting in serde_names::settings(attributes)
            .filter(|setting| DROPPABLE.iter().any(|name| setting.path().is_ident(name)))
        {
            self.refuse(
                setting.path(),
                "write limits as `#[rule(..)]`: schemars drops them on some types without a word",
            );
        }
    }

    /// `schemars` keeps nothing of what a key's type declares, neither its values nor its powers.
    fn refuse_typed_keys(&mut self, field_type: &Type) {
        let is_text = |key: &&Type| last_segment(key).is_some_and(|name| name.ident == "String");
        if let Some(key) = arguments(field_type).next().filter(|key| is_map(field_type) && !is_text(key)) {
            self.refuse(key, "a map's keys must be `String`; limit them with `#[rule(keys(..))]`");
        }
        arguments(field_type).for_each(|inner| self.refuse_typed_keys(inner));
    }

    fn refuse_field_rules(&mut self, rule: &Rule, place: &impl ToTokens) {
        if rule.needs_field() {
            self.refuse(place, "`nullable`, `required`, `requires` and `requires_if` belong directly on a named field");
        }
        self.refuse_nested_field_rules(rule, place);
    }

    fn refuse_nested_field_rules(&mut self, rule: &Rule, place: &impl ToTokens) {
        for inner in [&rule.items, &rule.values, &rule.keys].into_iter().flatten() {
            self.refuse_field_rules(inner, place);
        }
    }

    fn refuse(&mut self, place: &impl ToTokens, message: &str) {
        self.errors.push(Error::custom(message).with_span(&place.to_token_stream()));
    }
}

/// The generator files a type by its module, and documents it with its own comment, not a field's.
fn name_type(attributes: &mut Vec<Attribute>, name: &str) {
    let doc = doc(attributes);
    attributes.push(parse_quote!(#[schemars(extend("x-name" = (::core::concat!(::core::module_path!(), "::", #name)), "x-doc" = #doc))]));
}

/// The keyword is the owner's own, so that a flattened type's layers survive beside its host's.
fn extend(attributes: &mut Vec<Attribute>, owner: &str, layers: &[TokenStream]) {
    if !layers.is_empty() {
        let keyword = format!("x-declared:{owner}");
        attributes.push(parse_quote!(#[schemars(extend(#keyword = [#(#layers),*]))]));
    }
}

fn last_segment(field_type: &Type) -> Option<&syn::PathSegment> {
    let Type::Path(path) = field_type else { return None };
    path.path.segments.last()
}

fn is_map(field_type: &Type) -> bool {
    last_segment(field_type).is_some_and(|name| name.ident.to_string().ends_with("Map"))
}

fn option_of(field_type: &Type) -> Option<&Type> {
    last_segment(field_type).filter(|segment| segment.ident == "Option").and(arguments(field_type).next())
}

/// The types between a type's angle brackets.
fn arguments(field_type: &Type) -> impl Iterator<Item = &Type> {
    let list = match last_segment(field_type).map(|segment| &segment.arguments) {
        Some(PathArguments::AngleBracketed(list)) => Some(&list.args),
        _ => None,
    };
    list.into_iter().flatten().filter_map(|argument| match argument {
        GenericArgument::Type(inner) => Some(inner),
        _ => None,
    })
}
