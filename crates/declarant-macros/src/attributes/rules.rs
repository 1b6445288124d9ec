//! `must(..)` and `names(..)`, the rules that have a code and a message of their own.

use darling::ast::NestedMeta;
use darling::util::Flag;
use darling::{Error, FromMeta, Result};
use declarant_core::internal::Condition;
use syn::{Expr, ExprLit, Lit, Meta, parse_quote};

use super::Json;

/// A rule's settings, after the text that says what it demands.
pub(crate) struct Demand<Settings> {
    pub(crate) subject: Json,
    pub(crate) settings: Settings,
}

/// What both kinds of rule say.
#[derive(FromMeta)]
pub(crate) struct Finding {
    pub(crate) code: Json,
    pub(crate) message: Json,
    pub(crate) warn: Flag,
    pub(crate) help: Option<Json>,
    pub(crate) each: Option<Json>,
    #[darling(default, with = condition)]
    pub(crate) when: Option<Json>,
    pub(crate) at: Option<Json>,
}

/// The settings of `names(..)`.
#[derive(FromMeta)]
pub(crate) struct Reference {
    #[darling(default, with = condition)]
    pub(crate) among: Option<Json>,
    pub(crate) pick: Option<Json>,
    #[darling(flatten)]
    pub(crate) finding: Finding,
}

impl<Settings: FromMeta> FromMeta for Demand<Settings> {
    fn from_list(items: &[NestedMeta]) -> Result<Self> {
        let subject = match items.first() {
            Some(NestedMeta::Lit(text @ Lit::Str(_))) => parse_quote!(#text),
            Some(NestedMeta::Meta(Meta::Path(constant))) => parse_quote!(#constant),
            _ => return Err(Error::custom("start with a string: the condition of `must`, or the path of `names`")),
        };
        Ok(Self { subject: Json(subject), settings: Settings::from_list(&items[1..])? })
    }
}

pub(super) fn must(setting: &Meta) -> Result<Demand<Finding>> {
    let rule = Demand::from_meta(setting)?;
    check_condition(&rule.subject)?;
    Ok(rule)
}

fn condition(setting: &Meta) -> Result<Option<Json>> {
    let source = Json::from_meta(setting)?;
    check_condition(&source)?;
    Ok(Some(source))
}

/// One that is not written out here is checked by the generator.
fn check_condition(source: &Json) -> Result<()> {
    let Expr::Lit(ExprLit { lit: Lit::Str(source), .. }) = &source.0 else { return Ok(()) };
    match Condition::parse_rule(&source.value()) {
        Ok(_) => Ok(()),
        Err(problem) => Err(Error::custom(problem).with_span(source)),
    }
}
