//! A JSON object, in the syntax of `json!`.

use darling::util::{Flag, Override};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Attribute, LitStr, parse_quote};

/// Each method adds a keyword, unless it would say nothing.
#[derive(Default)]
pub(crate) struct Object(Vec<(String, TokenStream)>);

impl Object {
    pub(crate) fn with(mut self, keyword: &str, value: Option<impl ToTokens>) -> Self {
        self.0.extend(value.map(|value| (keyword.to_owned(), value.into_token_stream())));
        self
    }

    pub(crate) fn flag(self, keyword: &str, flag: Flag) -> Self {
        self.with(keyword, flag.is_present().then_some(true))
    }

    pub(crate) fn list(self, keyword: &str, values: impl IntoIterator<Item = impl ToTokens>) -> Self {
        let values: Vec<_> = values.into_iter().collect();
        self.with(keyword, (!values.is_empty()).then(|| quote!([#(#values),*])))
    }

    pub(crate) fn map(self, keyword: &str, entries: impl IntoIterator<Item = (String, impl ToTokens)>) -> Self {
        let inner = entries.into_iter().fold(Self::default(), |inner, (key, value)| inner.with(&key, Some(value)));
        self.with(keyword, (!inner.0.is_empty()).then_some(inner))
    }

    /// The attribute that adds these keywords to a derived schema.
    pub(crate) fn into_attribute(self) -> Option<Attribute> {
        let entries = self.0.iter().map(|(keyword, value)| quote!(#keyword = #value));
        (!self.0.is_empty()).then(|| parse_quote!(#[schemars(extend(#(#entries),*))]))
    }

    pub(crate) fn word_or_text(self, keyword: &str, value: Option<&Override<LitStr>>) -> Self {
        self.with(keyword, value.map(|value| value.as_ref().explicit().map_or(quote!(true), ToTokens::to_token_stream)))
    }
}

impl ToTokens for Object {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let entries = self.0.iter().map(|(keyword, value)| quote!(#keyword: #value));
        tokens.extend(quote!({ #(#entries),* }));
    }
}
