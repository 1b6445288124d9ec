//! The settings that say how far a power or a restriction reaches.

use darling::ast::NestedMeta;
use darling::{Error, FromMeta, Result};
use heck::ToLowerCamelCase;
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::{Expr, LitStr, Meta};

use super::Json;
use crate::object::Object;

/// `scope = "glob"`, `scope(glob(ignore_case))` or `scope(hole = "$value", glob)`.
pub(crate) struct Scope {
    /// Without one, it is the last hole of the key.
    pub(crate) hole: Option<LitStr>,
    pub(crate) value: proc_macro2::TokenStream,
}

/// `each(window = "windows")`: each name, with where its items come from.
pub(crate) struct Each(pub(crate) Vec<(String, proc_macro2::TokenStream)>);

/// `meets(power = "$value", own = "path")`.
#[derive(FromMeta)]
pub(crate) struct Meets {
    pub(crate) power: LitStr,
    pub(crate) own: LitStr,
}

#[derive(FromMeta)]
struct Alias {
    name: LitStr,
    means: Json,
}

#[derive(FromMeta)]
struct PairedList {
    of: LitStr,
    absent: Option<Json>,
}

impl FromMeta for Scope {
    fn from_expr(expression: &Expr) -> Result<Self> {
        Ok(Self { hole: None, value: expression.to_token_stream() })
    }

    fn from_list(items: &[NestedMeta]) -> Result<Self> {
        let (mut hole, mut values) = (None, Vec::new());
        for item in items {
            match named(item)? {
                (name, setting) if name == "hole" => hole = Some(LitStr::from_meta(setting)?),
                (name, setting) if name == "is" => values.push(Json::from_meta(setting)?.into_token_stream()),
                (name, Meta::Path(_)) => values.push(quote!(#name)),
                (name, setting) => values.push(with_options(&name, setting)?.into_token_stream()),
            }
        }
        match <[_; 1]>::try_from(values) {
            Ok([value]) => Ok(Self { hole, value }),
            Err(_) => Err(Error::custom("name one scope, as in `scope(glob(ignore_case))`")),
        }
    }
}

impl FromMeta for Each {
    fn from_list(items: &[NestedMeta]) -> Result<Self> {
        let mut lists = Vec::new();
        for item in items {
            let (name, setting) = named(item)?;
            let source = if let Meta::List(_) = setting {
                let list = PairedList::from_meta(setting)?;
                Object::default().with("in", Some(list.of)).with("absent", list.absent).into_token_stream()
            } else {
                Json::from_meta(setting)?.into_token_stream()
            };
            lists.push((name, source));
        }
        Ok(Self(lists))
    }
}

/// The generator checks the options, since the runtime has the one list of them.
fn with_options(name: &str, setting: &Meta) -> Result<Object> {
    let mut scope = Object::default().with("name", Some(name));
    let mut aliases = Vec::new();
    for option in NestedMeta::parse_meta_list(setting.require_list()?.tokens.clone())? {
        match named(&option)? {
            (name, alias) if name == "alias" => aliases.push(Alias::from_meta(alias)?),
            (name, Meta::Path(_)) => scope = scope.with(&name.to_lower_camel_case(), Some(true)),
            (name, value) => scope = scope.with(&name.to_lower_camel_case(), Some(Json::from_meta(value)?)),
        }
    }
    Ok(scope.map("aliases", aliases.iter().map(|alias| (alias.name.value(), &alias.means))))
}

fn named(item: &NestedMeta) -> Result<(String, &Meta)> {
    match item {
        NestedMeta::Meta(setting) => Ok((setting.path().require_ident()?.unraw().to_string(), setting)),
        _ => Err(Error::custom("expected a name here").with_span(item)),
    }
}
