//! Attributes as schema keywords, in the syntax of `json!`.
//!
//! Each attribute becomes a schema object of its own, which the generator puts in an `allOf`. So
//! what a field says never overwrites what its type says.

use darling::util::Override;
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

use crate::attributes::{Finding, Judged, Meaning, MeaningsAndRules, NamedPath, Options, Rule, Texts};
use crate::object::Object;

/// Whether the field names in a meaning are those of the object around the value.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Names {
    Nearest,
    Siblings,
    /// Like `Nearest`, for the one value of a variant. The host acts on the variant even if that value is empty.
    Content,
}

pub(crate) fn layers(declared: &MeaningsAndRules, names: Names, place: Span) -> Vec<TokenStream> {
    let source = source(place);
    let noted_source = quote!((::declarant::internal::derive::judged_at #source));
    let meanings = declared
        .meanings
        .iter()
        .map(|one| meaning(one, names).with("$comment", Some(if one.is_judged() { &noted_source } else { &source })));
    let rules = declared.rules.iter().map(|one| rule(one).with("$comment", Some(&source)));
    meanings.chain(rules).map(ToTokens::into_token_stream).collect()
}

/// The expression for a place's file and line, in brackets.
pub(crate) fn source(place: Span) -> TokenStream {
    quote_spanned!(place=> (::core::concat!(::core::file!(), ":", ::core::line!())))
}

/// What `#[shape(..)]` says of the whole format.
pub(crate) fn of_format(options: &Options) -> Option<TokenStream> {
    let files = options.files.as_ref().map(|files| {
        Object::default()
            .with("names", files.names.as_ref())
            .with("syntaxes", files.syntaxes.as_ref())
            .with("signs", files.signs.as_ref())
    });
    let host_version = options
        .host_version
        .as_ref()
        .map(|host| Object::default().with("at", Some(&host.at)).with("newest", Some(&host.newest)));
    let says_something = files.is_some() || host_version.is_some() || options.code_rules.is_some();
    let object = Object::default()
        .with("x-files", files)
        .with("x-host-version", host_version)
        .with("x-code-rules", options.code_rules.as_ref());
    says_something.then(|| object.into_token_stream())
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
    let powers = meaning.power.iter().map(|power| {
        judged(&power.judged, names)
            .with("asks", power.asks.as_ref())
            .with("level", power.level.as_ref())
            .flag("pinned", power.pinned)
            .flag("optional", power.optional)
            .list("implies", Texts::all(&power.implies))
            .list("watch", Texts::all(&power.watch))
            .with("always", power.always.as_ref())
    });
    let restrictions = meaning.restricts.iter().map(|one| {
        judged(&one.judged, names)
            .with("reach", one.reach.as_ref())
            .map("meets", one.meets.iter().map(|meets| (meets.power.value(), &meets.own)))
    });
    let inner = |inner: &Option<Box<Meaning>>| inner.as_deref().map(|inner| self::meaning(inner, Names::Nearest));
    Object::default()
        .list("x-power", powers)
        .list("x-restricts", restrictions)
        .list("x-effect", &meaning.effect)
        .with("x-effects", meaning.effects.as_ref())
        .word_or_text("x-mints-server", meaning.mints_server.as_ref())
        .flag("x-cosmetic", meaning.cosmetic)
        .with("x-narrows", meaning.narrows.as_ref().map(|scope| &scope.value))
        .word_or_text("x-set", meaning.set.as_ref())
        .word_or_text("x-first-match", meaning.first_match.as_ref())
        .with("x-identity", meaning.identity.as_ref())
        .with("x-path", meaning.file.as_ref().map(|settings| named_path("file", settings)))
        .with("x-path", meaning.folder.as_ref().map(|settings| named_path("folder", settings)))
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
    object
        .flag("uniqueItems", rule.unique)
        .flag("x-authoring-only", rule.authoring_only)
        .list("x-rules", declared_rules(rule))
}

fn declared_rules(rule: &Rule) -> impl Iterator<Item = Object> {
    let conditions = rule.must.iter().map(|must| finding(&must.settings).with("must", Some(&must.subject)));
    let references = rule.names.iter().map(|names| {
        finding(&names.settings.finding)
            .with("names", Some(&names.subject))
            .with("where", names.settings.among.as_ref())
            .with("pick", names.settings.pick.as_ref())
    });
    conditions.chain(references)
}

fn finding(finding: &Finding) -> Object {
    Object::default()
        .with("code", Some(&finding.code))
        .with("message", Some(&finding.message))
        .with("severity", finding.warn.is_present().then_some("warning"))
        .with("help", finding.help.as_ref())
        .with("each", finding.each.as_ref())
        .with("when", finding.when.as_ref())
        .with("at", finding.at.as_ref())
}

fn judged(judged: &Judged, names: Names) -> Object {
    let Judged { key, sentence, when, family, scope: scopes, each } = judged;
    let always = (names == Names::Content).then(|| quote!("$value exists"));
    let of_last_hole = scopes.iter().find(|scope| scope.hole.is_none());
    Object::default()
        .with("key", Some(key))
        .with("sentence", Some(sentence))
        .with("when", when.as_ref().map(ToTokens::to_token_stream).or(always))
        .with("context", (names == Names::Siblings).then_some("parent"))
        .with("family", family.as_ref())
        .with("scope", of_last_hole.map(|scope| &scope.value))
        .map("scopes", scopes.iter().filter_map(|scope| Some((scope.hole.as_ref()?.value(), &scope.value))))
        .map("each", each.iter().flat_map(|each| each.0.iter().cloned()))
}

fn named_path(kind: &str, settings: &Override<NamedPath>) -> TokenStream {
    match settings {
        Override::Inherit => quote!(#kind),
        Override::Explicit(NamedPath { required, absent }) => {
            let (required, absent) = (required.iter(), absent.iter());
            quote!({ "kind": #kind #(, "required": #required)* #(, "absent": #absent)* })
        }
    }
}
