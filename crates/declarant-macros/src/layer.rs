//! Attributes as schema keywords, in the syntax of `json!`.
//!
//! Each attribute becomes a schema object of its own, which the generator puts in an `allOf`. So
//! what a field says never overwrites what its type says.

use darling::util::{Flag, Override};
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::LitStr;

use crate::attributes::{Declared, Json, Meaning, Rule};

/// Whether the field names in a meaning are those of the object around the value.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Names {
    Nearest,
    Siblings,
}

pub(crate) fn layers(declared: &Declared, names: Names, place: Span) -> Vec<TokenStream> {
    let source = quote_spanned!(place=> (::core::concat!(::core::file!(), ":", ::core::line!())));
    let objects = declared.meanings.iter().map(|one| meaning(one, names)).chain(declared.rules.iter().map(rule));
    objects.map(|object| object.with("$comment", Some(&source)).into_token_stream()).collect()
}

/// What a field's rules demand of the object around it.
pub(crate) fn requirements(key: &str, rule: &Rule) -> Vec<TokenStream> {
    let required = rule.required.is_present().then(|| quote!({ "required": [#key] }));
    let plain = rule.requires.iter().map(|needed| quote!({ "dependencies": { #key: [#needed] } }));
    let conditional = rule.requires_if.iter().map(|requirement| {
        let (values, needed) = (&requirement.is, &requirement.field);
        quote!({ "if": { "properties": { #key: { "enum": [#(#values),*] } }, "required": [#key] }, "then": { "required": [#needed] } })
    });
    required.into_iter().chain(plain).chain(conditional).collect()
}

fn meaning(meaning: &Meaning, names: Names) -> Object {
    let judged = |key: &LitStr, sentence: &LitStr, when: &Option<LitStr>| {
        let context = (names == Names::Siblings).then_some("parent");
        Object::default()
            .with("key", Some(key))
            .with("sentence", Some(sentence))
            .with("when", when.as_ref())
            .with("context", context)
    };
    let powers = meaning.power.iter().map(|power| {
        judged(&power.key, &power.sentence, &power.when)
            .with("family", power.family.as_ref())
            .with("scope", power.scope.as_ref())
            .flag("pinned", power.pinned)
            .flag("optional", power.optional)
            .list("implies", &power.implies)
            .list("watch", &power.watch)
            .with("always", power.always.as_ref())
    });
    let restrictions = meaning
        .restricts
        .iter()
        .map(|one| judged(&one.key, &one.sentence, &one.when).with("family", Some(&one.family)));
    let inner = |inner: &Option<Box<Meaning>>| inner.as_deref().map(|inner| self::meaning(inner, Names::Nearest));
    Object::default()
        .list("x-power", powers)
        .list("x-restricts", restrictions)
        .list("x-effect", &meaning.effect)
        .with("x-effects", meaning.effects.as_ref())
        .word_or_text("x-mints-server", meaning.mints_server.as_ref())
        .flag("x-cosmetic", meaning.cosmetic)
        .word_or_text("x-set", meaning.set.as_ref())
        .word_or_text("x-first-match", meaning.first_match.as_ref())
        .with("x-identity", meaning.identity.as_ref())
        .with("items", inner(&meaning.items))
        .with("additionalProperties", inner(&meaning.values))
}

fn rule(rule: &Rule) -> Object {
    let values = [
        ("minLength", &rule.min_length),
        ("maxLength", &rule.max_length),
        ("pattern", &rule.pattern),
        ("patternErrorMessage", &rule.advice),
        ("minimum", &rule.minimum),
        ("maximum", &rule.maximum),
        ("exclusiveMinimum", &rule.above),
        ("exclusiveMaximum", &rule.below),
        ("minItems", &rule.min_items),
        ("maxItems", &rule.max_items),
        ("minProperties", &rule.min_keys),
        ("maxProperties", &rule.max_keys),
        ("const", &rule.equals),
        ("default", &rule.default),
    ];
    let texts = [
        ("format", &rule.format),
        ("x-unique-by", &rule.unique_by),
        ("x-check", &rule.check),
        ("deprecationMessage", &rule.deprecated),
        ("x-json", &rule.json),
    ];
    let inner = [("items", &rule.items), ("additionalProperties", &rule.values), ("propertyNames", &rule.keys)];
    let object =
        values.into_iter().fold(Object::default(), |object, (keyword, value)| object.with(keyword, value.as_ref()));
    let object = texts.into_iter().fold(object, |object, (keyword, text)| object.with(keyword, text.as_ref()));
    let object = inner
        .into_iter()
        .fold(object, |object, (keyword, inner)| object.with(keyword, inner.as_deref().map(self::rule)));
    object.flag("uniqueItems", rule.unique).flag("x-authoring-only", rule.authoring_only)
}

#[derive(Default)]
struct Object(Vec<TokenStream>);

impl Object {
    fn with(mut self, keyword: &str, value: Option<impl ToTokens>) -> Self {
        self.0.extend(value.map(|value| quote!(#keyword: #value)));
        self
    }

    fn flag(self, keyword: &str, flag: Flag) -> Self {
        self.with(keyword, flag.is_present().then_some(true))
    }

    fn list(self, keyword: &str, values: impl IntoIterator<Item = impl ToTokens>) -> Self {
        let values: Vec<_> = values.into_iter().collect();
        self.with(keyword, (!values.is_empty()).then(|| quote!([#(#values),*])))
    }

    fn word_or_text(self, keyword: &str, value: Option<&Override<LitStr>>) -> Self {
        self.with(keyword, value.map(|value| value.as_ref().explicit().map_or(quote!(true), ToTokens::to_token_stream)))
    }
}

impl ToTokens for Object {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let entries = &self.0;
        tokens.extend(quote!({ #(#entries),* }));
    }
}

impl ToTokens for Json {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.0.to_tokens(tokens);
    }
}
