//! Checking templates where the compiler can point at them. A hole that leaves the struct, or
//! goes into another type, is checked by the generator, which sees every type.

use darling::Error;
use darling::error::Accumulator;
use darling::util::Override;
use declarant_core::internal::{Start, Template};
use declarant_core::text::did_you_mean;
use syn::LitStr;

use crate::attributes::Meaning;
use crate::attributes::Texts;

/// `fields` are those that a hole can name, if all of them are known here.
pub(crate) fn check(meaning: &Meaning, fields: Option<&[String]>, errors: &mut Accumulator) {
    let mut check =
        |source: &LitStr, parse: fn(&str) -> Result<Template, String>, fields: Option<&[String]>| match parse(
            &source.value(),
        ) {
            Err(problem) => errors.push(Error::custom(problem).with_span(source)),
            Ok(template) => {
                for name in template
                    .paths()
                    .into_iter()
                    .filter(|path| path.start == Start::Object(0))
                    .filter_map(|path| path.fields.first())
                {
                    errors.handle(check_field(name, source, fields));
                }
            }
        };
    for power in &meaning.power {
        [&power.judged.key]
            .into_iter()
            .chain(Texts::all(&power.implies))
            .for_each(|key| check(key, Template::parse_key, fields));
        check(&power.judged.sentence, Template::parse, fields);
    }
    for restriction in &meaning.restricts {
        check(&restriction.judged.key, Template::parse_key, fields);
        check(&restriction.judged.sentence, Template::parse, fields);
    }
    if let Some(identity) = &meaning.identity {
        check(identity, Template::parse_key, fields);
    }
    if let Some(Override::Explicit(id)) = &meaning.mints_server {
        check(id, Template::parse, None);
    }
    for inner in [&meaning.items, &meaning.values].into_iter().flatten() {
        self::check(inner, None, errors);
    }
}

pub(crate) fn check_field(name: &str, place: &LitStr, fields: Option<&[String]>) -> darling::Result<()> {
    match fields {
        Some(fields) if fields.iter().all(|field| field != name) => {
            let hint = did_you_mean(name, fields.iter().map(String::as_str));
            Err(Error::custom(format!("`{name}` names no field here{hint}")).with_span(place))
        }
        _ => Ok(()),
    }
}
