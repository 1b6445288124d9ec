//! What the attributes may say.

mod reach;
mod rules;

use std::collections::HashSet;

use darling::util::{Flag, Override};
use darling::{Error, FromMeta};
use quote::ToTokens;
use syn::{Attribute, Expr, LitBool, LitStr};

pub(crate) use reach::{Each, Meets, Scope};
pub(crate) use rules::{Demand, Finding, Reference};

/// `#[shape(..)]`.
#[derive(Default, FromMeta)]
pub(crate) struct Options {
    pub(crate) open: Flag,
    pub(crate) sealed: Flag,
    pub(crate) tolerant: Flag,
    #[darling(default)]
    pub(crate) missing_docs: MissingDocs,
    pub(crate) files: Option<Files>,
    pub(crate) host_version: Option<HostVersion>,
    pub(crate) code_rules: Option<Json>,
}

/// What a field or a variant with no doc comment leads to.
#[derive(Default, FromMeta)]
pub(crate) enum MissingDocs {
    #[default]
    Deny,
    Warn,
}

#[derive(FromMeta)]
pub(crate) struct Files {
    pub(crate) names: Option<Json>,
    pub(crate) syntaxes: Option<Json>,
    pub(crate) signs: Option<Json>,
}

#[derive(FromMeta)]
pub(crate) struct HostVersion {
    pub(crate) at: Json,
    pub(crate) newest: Json,
}

/// `#[meaning(..)]`.
#[derive(FromMeta)]
#[darling(and_then = Self::checked)]
pub(crate) struct Meaning {
    #[darling(multiple)]
    pub(crate) power: Vec<Power>,
    #[darling(multiple)]
    pub(crate) restricts: Vec<Restricts>,
    #[darling(multiple)]
    pub(crate) effect: Vec<LitStr>,
    pub(crate) effects: Option<Json>,
    pub(crate) mints_server: Option<Override<LitStr>>,
    pub(crate) cosmetic: Flag,
    pub(crate) narrows: Option<Scope>,
    pub(crate) set: Option<Override<LitStr>>,
    pub(crate) first_match: Option<Override<LitStr>>,
    pub(crate) identity: Option<LitStr>,
    pub(crate) file: Option<Override<NamedPath>>,
    pub(crate) folder: Option<Override<NamedPath>>,
    pub(crate) items: Option<Box<Meaning>>,
    pub(crate) values: Option<Box<Meaning>>,
}

impl Meaning {
    /// Whether it holds a power or a restriction, at any depth.
    pub(crate) fn is_judged(&self) -> bool {
        let mut inner = [&self.items, &self.values].into_iter().flatten();
        !self.power.is_empty() || !self.restricts.is_empty() || inner.any(|inner| inner.is_judged())
    }

    fn checked(self) -> darling::Result<Self> {
        if let Some(hole) = self.narrows.as_ref().and_then(|scope| scope.hole.as_ref()) {
            return Err(
                Error::custom("`narrows` compares the value that it sits on, and names no hole").with_span(hole)
            );
        }
        if self.file.is_some() && self.folder.is_some() {
            return Err(Error::custom("a path names a `file` or a `folder`, not both"));
        }
        Ok(self)
    }
}

/// The settings of `file(..)` and `folder(..)`.
#[derive(FromMeta)]
pub(crate) struct NamedPath {
    pub(crate) required: Option<LitBool>,
    pub(crate) absent: Option<LitStr>,
}

/// What a power and a restriction both say.
#[derive(FromMeta)]
#[darling(and_then = Self::checked)]
pub(crate) struct Judged {
    pub(crate) key: LitStr,
    pub(crate) sentence: LitStr,
    pub(crate) when: Option<LitStr>,
    pub(crate) family: Option<LitStr>,
    #[darling(multiple)]
    pub(crate) scope: Vec<Scope>,
    #[darling(multiple)]
    pub(crate) each: Vec<Each>,
}

impl Judged {
    fn checked(self) -> darling::Result<Self> {
        let holes: HashSet<String> =
            self.scope.iter().filter_map(|scope| scope.hole.as_ref()).map(LitStr::value).collect();
        if self.scope.len() > 1 && holes.len() < self.scope.len() {
            return Err(Error::custom(
                "with several scopes, each names its own hole: `scope(hole = \"$value\", glob)`",
            ));
        }
        Ok(self)
    }
}

#[derive(FromMeta)]
pub(crate) struct Power {
    #[darling(flatten)]
    pub(crate) judged: Judged,
    pub(crate) asks: Option<LitBool>,
    pub(crate) level: Option<LitStr>,
    pub(crate) pinned: Flag,
    pub(crate) optional: Flag,
    #[darling(multiple)]
    pub(crate) implies: Vec<Texts>,
    #[darling(multiple)]
    pub(crate) watch: Vec<Texts>,
    pub(crate) always: Option<Json>,
}

#[derive(FromMeta)]
#[darling(and_then = Self::checked)]
pub(crate) struct Restricts {
    #[darling(flatten)]
    pub(crate) judged: Judged,
    pub(crate) reach: Option<LitStr>,
    #[darling(multiple)]
    pub(crate) meets: Vec<Meets>,
}

impl Restricts {
    fn checked(self) -> darling::Result<Self> {
        if self.judged.family.is_none() && self.reach.as_ref().is_none_or(|reach| reach.value() != "always") {
            return Err(Error::missing_field("family"));
        }
        Ok(self)
    }
}

/// `#[rule(..)]`.
#[derive(FromMeta)]
pub(crate) struct Rule {
    pub(crate) min_length: Option<Json>,
    pub(crate) max_length: Option<Json>,
    pub(crate) pattern: Option<Json>,
    pub(crate) advice: Option<Json>,
    pub(crate) format: Option<LitStr>,
    pub(crate) minimum: Option<Json>,
    pub(crate) maximum: Option<Json>,
    pub(crate) above: Option<Json>,
    pub(crate) below: Option<Json>,
    pub(crate) min_items: Option<Json>,
    pub(crate) max_items: Option<Json>,
    pub(crate) unique: Flag,
    pub(crate) unique_by: Option<LitStr>,
    pub(crate) min_keys: Option<Json>,
    pub(crate) max_keys: Option<Json>,
    pub(crate) equals: Option<Json>,
    pub(crate) check: Option<LitStr>,
    pub(crate) authoring_only: Flag,
    pub(crate) default: Option<Json>,
    pub(crate) deprecated: Option<LitStr>,
    pub(crate) json: Option<LitStr>,
    pub(crate) nullable: Flag,
    pub(crate) required: Flag,
    #[darling(multiple)]
    pub(crate) requires: Vec<LitStr>,
    #[darling(multiple)]
    pub(crate) requires_if: Vec<RequiresIf>,
    #[darling(multiple, with = rules::must)]
    pub(crate) must: Vec<Demand<Finding>>,
    #[darling(multiple)]
    pub(crate) names: Vec<Demand<Reference>>,
    pub(crate) items: Option<Box<Rule>>,
    pub(crate) values: Option<Box<Rule>>,
    pub(crate) keys: Option<Box<Rule>>,
}

#[derive(FromMeta)]
pub(crate) struct RequiresIf {
    #[darling(multiple)]
    pub(crate) is: Vec<Json>,
    pub(crate) field: LitStr,
}

impl Rule {
    /// Whether it says something that only a named field can.
    pub(crate) fn needs_field(&self) -> bool {
        self.nullable.is_present()
            || self.required.is_present()
            || !self.requires.is_empty()
            || !self.requires_if.is_empty()
    }
}

/// One text, or a list of them.
pub(crate) struct Texts(Vec<LitStr>);

impl Texts {
    /// The texts of a setting that may be repeated.
    pub(crate) fn all(settings: &[Self]) -> impl Iterator<Item = &LitStr> {
        settings.iter().flat_map(|texts| &texts.0)
    }
}

impl FromMeta for Texts {
    fn from_expr(expression: &Expr) -> darling::Result<Self> {
        match expression {
            Expr::Array(_) => Vec::from_expr(expression).map(Self),
            _ => LitStr::from_expr(expression).map(|text| Self(vec![text])),
        }
    }
}

/// An expression for `json!`. Unlike darling's `Expr`, a string literal stays a string.
pub(crate) struct Json(pub(crate) Expr);

impl FromMeta for Json {
    fn from_expr(expression: &Expr) -> darling::Result<Self> {
        Ok(Self(expression.clone()))
    }
}

impl ToTokens for Json {
    fn to_tokens(&self, tokens: &mut proc_macro2::TokenStream) {
        self.0.to_tokens(tokens);
    }
}

/// The meanings and rules of one type, field or variant.
#[derive(Default)]
pub(crate) struct MeaningsAndRules {
    pub(crate) meanings: Vec<Meaning>,
    pub(crate) rules: Vec<Rule>,
}

impl MeaningsAndRules {
    pub(crate) fn read(attributes: &[Attribute], errors: &mut darling::error::Accumulator) -> Self {
        let mut declared = Self::default();
        for attribute in attributes {
            if attribute.path().is_ident("meaning") {
                declared.meanings.extend(errors.handle(Meaning::from_meta(&attribute.meta)));
            } else if attribute.path().is_ident("rule") {
                declared.rules.extend(errors.handle(Rule::from_meta(&attribute.meta)));
            }
        }
        declared
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.meanings.is_empty() && self.rules.is_empty()
    }
}

pub(crate) fn is_ours(attribute: &Attribute) -> bool {
    attribute.path().is_ident("meaning") || attribute.path().is_ident("rule")
}

/// The doc comment, without the space that follows each `///`.
pub(crate) fn doc(attributes: &[Attribute]) -> String {
    let lines = attributes
        .iter()
        .filter(|attribute| attribute.path().is_ident("doc"))
        .filter_map(|attribute| String::from_meta(&attribute.meta).ok());
    lines
        .map(|line| line.strip_prefix(' ').unwrap_or(&line).to_owned())
        .collect::<Vec<_>>()
        .join("\n")
        .trim()
        .to_owned()
}
