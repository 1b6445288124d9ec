//! How values and keys are spelt in Rust source.

use declarant::text::{visible, visible_json};
use heck::{ToKebabCase, ToLowerCamelCase};
use serde_json::Value;

/// A `rename_all` rule: its name, and the key it gives an identifier, where that is certain.
type Casing = (&'static str, fn(&str) -> Option<String>);

/// serde and `#[shape]` each work out a field's key, and must agree.
pub(super) const FIELD_CASINGS: &[Casing] = &[
    ("camelCase", |name| is_plain_words(name).then(|| name.to_lower_camel_case())),
    ("kebab-case", |name| is_plain_words(name).then(|| name.to_kebab_case())),
];

pub(super) const VARIANT_CASINGS: &[Casing] = &[
    ("lowercase", |name| Some(name.to_ascii_lowercase())),
    ("kebab-case", |name| Some(split_at_capitals(name, '-'))),
    ("snake_case", |name| Some(split_at_capitals(name, '_'))),
    ("SCREAMING_SNAKE_CASE", |name| Some(split_at_capitals(name, '_').to_ascii_uppercase())),
    ("camelCase", |name| name.split_at_checked(1).map(|(first, rest)| first.to_ascii_lowercase() + rest)),
];

/// The `rename_all` of one type.
#[derive(Clone, Copy)]
pub(super) struct Renaming(Option<Casing>);

impl Renaming {
    /// The one that leaves the fewest of these identifiers and keys to be renamed one by one.
    pub(super) fn best(casings: &[Casing], members: &[(String, &str)]) -> Self {
        let all = [None].into_iter().chain(casings.iter().copied().map(Some)).map(Self);
        let misses = |renaming: &Self| members.iter().filter(|(name, key)| !renaming.gives(name, key)).count();
        all.min_by_key(misses).unwrap_or(Self(None))
    }

    pub(super) fn setting(self) -> Option<String> {
        self.0.map(|(name, _)| format!("rename_all = {}", string(name)))
    }

    /// A member's own attribute, if it needs one.
    pub(super) fn attribute(self, name: &str, key: &str) -> Option<String> {
        (!self.gives(name, key)).then(|| format!("#[serde(rename = {})]", string(key)))
    }

    fn gives(self, name: &str, key: &str) -> bool {
        self.0.map_or(name == key, |(_, key_of)| key_of(name).is_some_and(|given| given == key))
    }
}

fn is_plain_words(name: &str) -> bool {
    name.split('_').all(|word| word.starts_with(|first: char| first.is_ascii_lowercase()))
}

fn split_at_capitals(name: &str, separator: char) -> String {
    let letters = name.char_indices().flat_map(|(position, letter)| {
        (position > 0 && letter.is_ascii_uppercase())
            .then_some(separator)
            .into_iter()
            .chain([letter.to_ascii_lowercase()])
    });
    letters.collect()
}

/// A string literal, raw if that reads better and hides nothing.
pub(super) fn string(text: &str) -> String {
    match (text.contains('"'), text.contains('\\')) {
        _ if visible(text) != text || text.contains("\"#") => format!("{text:?}"),
        (true, _) => format!("r#\"{text}\"#"),
        (false, true) => format!("r\"{text}\""),
        (false, false) => format!("\"{text}\""),
    }
}

/// An expression for `json!`. An object is none, since an attribute takes Rust's syntax.
pub(super) fn expression(value: &Value) -> Option<String> {
    Some(match value {
        Value::Object(_) => return None,
        Value::String(text) => string(text),
        Value::Array(items) => format!("[{}]", items.iter().map(expression).collect::<Option<Vec<_>>>()?.join(", ")),
        // A bare integer literal is an `i32`.
        Value::Number(number) => match number.as_i64() {
            Some(whole) if i32::try_from(whole).is_err() => format!("{whole}_i64"),
            None if number.is_u64() => format!("{number}_u64"),
            _ => number.to_string(),
        },
        _ => value.to_string(),
    })
}

/// The setting that adds any keywords to a schema.
pub(super) fn json_setting(keywords: &Value) -> String {
    format!("json = {}", string(&visible_json(&keywords.to_string())))
}
