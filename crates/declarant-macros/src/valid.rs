//! Refusing what cannot be honoured, at the tokens that say it.

use darling::Error;
use darling::error::Accumulator;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote_spanned};
use serde_derive_internals::ast::Style;
use syn::{Attribute, Ident};

use crate::attributes::{MeaningsAndRules, MissingDocs, Rule, doc};
use crate::model::{Body, Data, Field, Item, Tagging, Variant};
use crate::schemars_settings::{self, Bearer};
use crate::settings::Setting;
use crate::{holes, settings, types};

/// The settings that `schemars` reads well enough by itself, so that `#[shape]` need not see them.
const SAFE_UNSEEN: [&str; 6] =
    ["rename", "skip_serializing", "skip_serializing_if", "serialize_with", "bound", "borrow"];

/// Returns the code that makes the compiler print the warnings.
pub(crate) fn check(item: &Item<'_>, errors: &mut Accumulator) -> TokenStream {
    let mut checker = Checker { item, errors, warnings: TokenStream::new() };
    checker.container();
    checker.options();
    match &item.data {
        _ if item.is_converted() => checker.converted(),
        Data::Struct(body) => {
            let keys = body.keys().filter(|_| item.is_object());
            checker.body(body, keys.as_deref());
            checker.whole_value(&item.declared, keys.as_deref(), &item.syntax.ident);
        }
        Data::Enum(variants) => {
            variants.iter().for_each(|variant| checker.variant(variant));
            checker.whole_value(&item.declared, None, &item.syntax.ident);
        }
    }
    checker.warnings
}

struct Checker<'a> {
    item: &'a Item<'a>,
    errors: &'a mut Accumulator,
    warnings: TokenStream,
}

impl Checker<'_> {
    fn container(&mut self) {
        let syntax = self.item.syntax;
        if !syntax.generics.params.is_empty() {
            self.refuse(&syntax.generics, "a declared type cannot be generic");
        }
        for derived in settings::of(&syntax.attrs, "derive").iter().filter(|path| path.ends_with("JsonSchema")) {
            self.refuse(derived, "remove `JsonSchema` from this list: `#[shape]` derives it");
        }
        self.refuse_serde(&syntax.attrs, &["remote"], "a `remote` type cannot be declared; wrap it in a type of yours");
        let identifiers = ["field_identifier", "variant_identifier"];
        self.refuse_serde(&syntax.attrs, &identifiers, "an identifier is not a value of a manifest; remove `#[shape]`");
        if let Data::Struct(_) = self.item.data {
            let advice = "serde never checks a struct's `tag`; declare it as a field with `#[rule(equals = \"…\")]`";
            self.refuse_serde(&syntax.attrs, &["tag"], advice);
        }
        self.foreign_attributes(&syntax.attrs, Bearer::Type);
    }

    fn options(&mut self) {
        let Item { options, syntax, data, .. } = self.item;
        let (is_open, is_sealed) = (options.open.is_present(), options.sealed.is_present());
        if ((is_open || is_sealed) && !self.item.is_object()) || (is_open && self.item.is_sealed()) {
            self.refuse(&syntax.ident, "a struct with named fields can be `open` or `sealed`, and not both");
        }
        let has_a_name_to_miss = |variant: &Variant<'_>| match variant.tagging {
            Tagging::External => variant.body.is_unit(),
            Tagging::Internal { .. } | Tagging::Adjacent { .. } => true,
            Tagging::Untagged => false,
        };
        let can_tolerate = matches!(data, Data::Enum(variants) if variants.iter().all(has_a_name_to_miss));
        if options.tolerant.is_present() && !can_tolerate {
            self.refuse(&syntax.ident, "only an enum of values, or one with a `tag`, can be `tolerant`");
        }
    }

    /// A manifest holds none of the fields and variants of such a type.
    fn converted(&mut self) {
        let item = self.item;
        let advice = "a manifest holds the type that this one is made from; put the attribute there";
        let bodies: Vec<&Body<'_>> = match &item.data {
            Data::Struct(body) => vec![body],
            Data::Enum(variants) => {
                for variant in variants.iter().filter(|variant| !variant.declared.is_empty()) {
                    self.refuse(&variant.syntax.ident, advice);
                }
                variants.iter().map(|variant| &variant.body).collect()
            }
        };
        for field in bodies.iter().flat_map(|body| &body.fields).filter(|field| !field.declared.is_empty()) {
            self.refuse(&field.syntax.ty, advice);
        }
        self.whole_value(&item.declared, None, &item.syntax.ident);
    }

    fn variant(&mut self, variant: &Variant<'_>) {
        let syntax = variant.syntax;
        self.foreign_attributes(&syntax.attrs, Bearer::Variant);
        if variant.serde.skip_deserializing() {
            return self.skipped(&variant.declared, &syntax.ident);
        }
        self.require_doc(&syntax.attrs, &syntax.ident);
        let advice = "`other` would hide an unknown value from the owner; remove it, and write `#[shape(tolerant)]`";
        self.refuse_serde(&syntax.attrs, &["other"], advice);
        let advice = "a variant cannot be read by a function of its own; put that on its field";
        self.refuse_serde(&syntax.attrs, &["with", "deserialize_with"], advice);
        let keys = variant.keys();
        self.body(&variant.body, keys.as_deref());
        self.whole_value(&variant.declared, keys.as_deref(), &syntax.ident);
    }

    fn body(&mut self, body: &Body<'_>, keys: Option<&[String]>) {
        if matches!(body.style, Style::Tuple) && !self.item.serde.transparent() {
            let types = body.fields.iter().map(|field| &field.syntax.ty);
            self.refuse(&quote::quote!(#(#types)*), "a manifest has no tuples; name these fields");
        }
        for field in &body.fields {
            let bearer = if field.serde.flatten() { Bearer::FlattenedField } else { Bearer::Field };
            self.foreign_attributes(&field.syntax.attrs, bearer);
            if field.serde.skip_deserializing() {
                self.skipped(&field.declared, &field.syntax.ty);
                continue;
            }
            self.custom_reading(field);
            if let Some(tuple) = types::tuple_in(&field.syntax.ty).filter(|_| !field.has_own_schema()) {
                let advice = "a manifest has no tuples; use a struct, or say what the list holds, \
                              as in `#[schemars(with = \"Vec<String>\")]`";
                self.refuse(tuple, advice);
            }
            match &field.syntax.ident {
                Some(name) if !field.serde.flatten() => self.named_field(field, name, keys),
                _ if field.declared.is_empty() => {}
                _ => self.refuse(
                    &field.syntax.ty,
                    "this field has no key of its own; put the attribute on the type or the variant",
                ),
            }
        }
    }

    fn named_field(&mut self, field: &Field<'_>, name: &Ident, keys: Option<&[String]>) {
        if self.item.serde.transparent() {
            return self.whole_value(&field.declared, None, name);
        }
        self.require_doc(&field.syntax.attrs, name);
        if field.is_nullable() && !field.is_option() {
            self.refuse(&field.syntax.ty, "only an `Option` can be `nullable`");
        }
        for meaning in &field.declared.meanings {
            holes::check(meaning, keys, self.errors);
        }
        for rule in &field.declared.rules {
            self.refuse_nested_field_rules(rule, name);
            for needed in rule.requires.iter().chain(rule.requires_if.iter().map(|requirement| &requirement.field)) {
                self.errors.handle(holes::check_field(&needed.value(), needed, keys));
            }
        }
    }

    /// The attributes of a type or a variant.
    fn whole_value(&mut self, declared: &MeaningsAndRules, keys: Option<&[String]>, name: &Ident) {
        for meaning in &declared.meanings {
            holes::check(meaning, keys, self.errors);
        }
        for rule in &declared.rules {
            self.refuse_field_rules(rule, name);
        }
    }

    fn skipped(&mut self, declared: &MeaningsAndRules, place: &impl ToTokens) {
        if !declared.is_empty() {
            self.refuse(place, "serde skips this, so no manifest holds it; remove its meanings and rules");
        }
    }

    /// A function may take anything, so the field's type no longer says what a manifest holds.
    fn custom_reading(&mut self, field: &Field<'_>) {
        let attributes = &field.syntax.attrs;
        let advice = "say what a manifest holds here, as in `#[schemars(with = \"String\")]`";
        if !field.has_own_schema() {
            self.refuse_serde(attributes, &["with", "deserialize_with"], advice);
        }
        if field.is_flattened_option() && field.has_own_schema() && self.item.derives_deserialize() {
            let advice = "serde would take a refused value for `None` here; \
                          declare the type with `#[shape]`, and remove `#[schemars(with)]`";
            self.refuse(&field.syntax.ty, advice);
        }
        let is_rewritten_later = |attribute: &&Attribute| {
            ["serde_as", "serde_inline_default"].iter().any(|name| attribute.path().is_ident(name))
        };
        for attribute in attributes.iter().filter(is_rewritten_later) {
            self.refuse(
                attribute.path(),
                "write `#[shape]` below the macro that reads this, to see what it makes of it",
            );
        }
    }

    fn foreign_attributes(&mut self, attributes: &[Attribute], bearer: Bearer) {
        for setting in settings::of(attributes, "schemars") {
            if let Some(objection) = schemars_settings::objection(&setting, bearer, self.item.derives_deserialize()) {
                self.refuse(&setting, objection);
            }
        }
        self.conditional_attributes(settings::of(attributes, "cfg_attr"));
    }

    fn conditional_attributes(&mut self, attributes: Vec<Setting>) {
        for attribute in attributes {
            let safe_unseen: &[&str] = match attribute.name().as_str() {
                "serde" => &SAFE_UNSEEN,
                "schemars" => &schemars_settings::NEUTRAL,
                "cfg_attr" => {
                    self.conditional_attributes(attribute.inner());
                    continue;
                }
                _ => continue,
            };
            for setting in attribute.inner().iter().filter(|setting| !setting.is_one_of(safe_unseen)) {
                self.refuse(setting, "`#[shape]` cannot tell whether this applies; take it out of `cfg_attr`");
            }
        }
    }

    fn require_doc(&mut self, attributes: &[Attribute], name: &Ident) {
        if !doc(attributes).is_empty() {
            return;
        }
        let message = format!("`{name}` needs a doc comment: authors read it as hover text");
        match self.item.options.missing_docs {
            MissingDocs::Deny => {
                self.refuse(name, &format!("{message} (`#[shape(missing_docs = \"warn\")]` makes this a warning)"));
            }
            // A deprecation is the only warning that a macro can give on stable Rust.
            MissingDocs::Warn => self.warnings.extend(quote_spanned! {name.span()=>
                const _: () = {
                    #[deprecated(note = #message)]
                    const UNDOCUMENTED: () = ();
                    UNDOCUMENTED
                };
            }),
        }
    }

    fn refuse_field_rules(&mut self, rule: &Rule, place: &Ident) {
        if rule.needs_field() {
            self.refuse(place, "`nullable`, `required`, `requires` and `requires_if` belong directly on a named field");
        }
        self.refuse_nested_field_rules(rule, place);
    }

    fn refuse_nested_field_rules(&mut self, rule: &Rule, place: &Ident) {
        for inner in [&rule.items, &rule.values, &rule.keys].into_iter().flatten() {
            self.refuse_field_rules(inner, place);
        }
    }

    fn refuse_serde(&mut self, attributes: &[Attribute], names: &[&str], message: &str) {
        for setting in settings::of(attributes, "serde").iter().filter(|setting| setting.is_one_of(names)) {
            self.refuse(setting, message);
        }
    }

    fn refuse(&mut self, place: &impl ToTokens, message: &str) {
        self.errors.push(Error::custom(message).with_span(&place.to_token_stream()));
    }
}
