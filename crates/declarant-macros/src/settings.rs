//! The settings inside other crates' attributes, such as `#[serde(..)]` and `#[derive(..)]`.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, format_ident};
use syn::{Attribute, Data, DeriveInput, Meta, parse_quote};

/// What `#[schemars(..)]` can say about keys and tags in place of `#[serde(..)]`.
pub(crate) const OVERRIDES: [&str; 14] = [
    "rename",
    "rename_all",
    "rename_all_fields",
    "deny_unknown_fields",
    "tag",
    "content",
    "untagged",
    "default",
    "skip",
    "skip_deserializing",
    "flatten",
    "transparent",
    "from",
    "try_from",
];

/// The tokens between two commas. Some settings of `schemars` are not in Rust's usual attribute syntax.
pub(crate) struct Setting(Vec<TokenTree>);

impl Setting {
    /// Its first word.
    pub(crate) fn name(&self) -> String {
        self.words().next().unwrap_or_default()
    }

    pub(crate) fn is_one_of(&self, names: &[&str]) -> bool {
        names.contains(&self.name().as_str())
    }

    /// Whether it is a path to this name.
    pub(crate) fn ends_with(&self, name: &str) -> bool {
        self.words().last().is_some_and(|word| word == name)
    }

    /// The settings in its brackets.
    pub(crate) fn inner(&self) -> Vec<Self> {
        match self.0.last() {
            Some(TokenTree::Group(group)) => split(group.stream()),
            _ => Vec::new(),
        }
    }

    /// `#[schemars(!default)]` cancels a setting of serde's.
    fn cancels(&self) -> bool {
        matches!(self.0.first(), Some(TokenTree::Punct(mark)) if mark.as_char() == '!')
    }

    fn words(&self) -> impl Iterator<Item = String> {
        self.0.iter().filter(|token| matches!(token, TokenTree::Ident(_))).map(ToString::to_string)
    }
}

impl ToTokens for Setting {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(self.0.iter().cloned());
    }
}

/// Every setting in the attributes of one name.
pub(crate) fn of(attributes: &[Attribute], owner: &str) -> Vec<Setting> {
    let lists = attributes.iter().filter_map(|attribute| match &attribute.meta {
        Meta::List(list) if list.path.is_ident(owner) => Some(list.tokens.clone()),
        _ => None,
    });
    lists.flat_map(split).collect()
}

pub(crate) fn has(attributes: &[Attribute], owner: &str, names: &[&str]) -> bool {
    of(attributes, owner).iter().any(|setting| setting.is_one_of(names))
}

/// Changes the attributes of a type, of its variants and of all their fields.
pub(crate) fn edit_all(item: &mut DeriveInput, mut edit: impl FnMut(&mut Vec<Attribute>)) {
    edit(&mut item.attrs);
    match &mut item.data {
        Data::Struct(data) => data.fields.iter_mut().for_each(|field| edit(&mut field.attrs)),
        Data::Enum(data) => {
            for variant in &mut data.variants {
                edit(&mut variant.attrs);
                variant.fields.iter_mut().for_each(|field| edit(&mut field.attrs));
            }
        }
        Data::Union(_) => {}
    }
}

/// Rewrites `#[serde(..)]` to say what `schemars` will take it to.
pub(crate) fn apply_overrides(attributes: &mut Vec<Attribute>) {
    let mut overrides = of(attributes, "schemars");
    overrides.retain(|setting| setting.is_one_of(&OVERRIDES));
    if overrides.is_empty() {
        return;
    }
    let mut settings = of(attributes, "serde");
    settings.retain(|own| overrides.iter().all(|other| other.name() != own.name()));
    settings.extend(overrides.into_iter().filter(|setting| !setting.cancels()));
    attributes.retain(|attribute| !attribute.path().is_ident("serde"));
    attributes.push(parse_quote!(#[serde(#(#settings),*)]));
}

/// Takes some settings out of the attributes of one name.
pub(crate) fn take_if(
    attributes: &mut Vec<Attribute>,
    owner: &str,
    is_taken: impl Fn(&Setting) -> bool,
) -> Vec<Setting> {
    let (taken, kept): (Vec<_>, Vec<_>) = of(attributes, owner).into_iter().partition(is_taken);
    if !taken.is_empty() {
        attributes.retain(|attribute| !attribute.path().is_ident(owner));
        let owner = format_ident!("{owner}");
        attributes.push(parse_quote!(#[#owner(#(#kept),*)]));
    }
    taken
}

/// Takes one name out of every `#[derive(..)]`.
pub(crate) fn remove_derive(attributes: &mut [Attribute], name: &str) {
    for attribute in attributes.iter_mut().filter(|attribute| attribute.path().is_ident("derive")) {
        let mut derived = of(std::slice::from_ref(attribute), "derive");
        if derived.iter().any(|path| path.ends_with(name)) {
            derived.retain(|path| !path.ends_with(name));
            *attribute = parse_quote!(#[derive(#(#derived),*)]);
        }
    }
}

fn split(tokens: TokenStream) -> Vec<Setting> {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let settings = tokens.split(|token| matches!(token, TokenTree::Punct(mark) if mark.as_char() == ','));
    settings.filter(|setting| !setting.is_empty()).map(|setting| Setting(setting.to_vec())).collect()
}
