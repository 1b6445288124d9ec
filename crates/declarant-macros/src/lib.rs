//! The attribute `declarant::shape`. Its code calls into `declarant`, which needs the feature `derive`.
//!
//! A declaration is read into a model, the model is checked, and then `schemars` is told what to derive.

mod attributes;
mod expand;
mod holes;
mod layer;
mod model;
mod object;
mod replaced;
mod schemars_settings;
mod settings;
mod types;
mod valid;
mod written;

use proc_macro::TokenStream;

/// Makes a struct or an enum part of a format: derives its schema, and reads the `#[meaning(..)]`
/// and `#[rule(..)]` attributes on it, its fields and its variants. Write it above any `#[derive(..)]`.
/// Every `#[serde(..)]` and `#[schemars(..)]` attribute is honoured or refused.
///
/// | Option | Says |
/// |---|---|
/// | `open` | Unknown keys are kept |
/// | `sealed` | Unknown keys are refused, even at run time |
/// | `tolerant` | A host skips an entry whose value of this enum it does not know |
/// | `missing_docs = "warn"` | A field or a variant with no doc comment is only a warning |
/// | `files(..)`, `code_rules = [..]` | On the root: the format's files, and the rules that are code |
#[proc_macro_attribute]
pub fn shape(options: TokenStream, item: TokenStream) -> TokenStream {
    expand::expand(options.into(), syn::parse_macro_input!(item)).into()
}
