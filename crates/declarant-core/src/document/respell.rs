//! Writing another word in the place of a key or a string, as its author would.

use std::ops::Range;

use super::{Node, Syntax};

/// Without quotes, some YAML reader takes each of these for something other than a string.
const YAML_WORDS: [&str; 9] = ["true", "false", "null", "yes", "no", "on", "off", "y", "n"];

impl Node<'_> {
    /// The source text that makes this key or string `word`, if that would change no other value.
    pub(crate) fn respelt(self, word: &str) -> Option<String> {
        let (text, span) = (self.as_str()?, self.span());
        let is_within = |shared: &Range<usize>| shared.start <= span.start && span.end <= shared.end;
        if self.document.shared_spans.iter().any(is_within) {
            return None;
        }
        let written = self.document.source().get(span)?;
        let syntax = self.document.syntax;
        // We do not know the escapes of another reader's syntax, so there the source must equal the text.
        let is_between = |quote: char| {
            let inner = written.strip_prefix(quote).and_then(|rest| rest.strip_suffix(quote));
            inner.is_some_and(|inner| syntax.is_some() || inner == text)
        };
        if written == text && !text.is_empty() {
            if can_stand_bare(word, syntax) && (syntax != Some(Syntax::Toml) || self.is_key()) {
                return Some(word.to_owned());
            }
        } else if is_between('\'') {
            if !word.contains(|character: char| character == '\'' || character.is_control()) {
                return Some(format!("'{word}'"));
            }
        } else if !is_between('"') {
            return None;
        }
        // TOML and YAML read JSON's escapes alike.
        let json = serde_json::Value::from(word).to_string();
        Some(crate::text::visible_json(&json).into_owned())
    }

    /// The other places where this key is written.
    pub(crate) fn repeats(self) -> Vec<Range<usize>> {
        #[cfg(feature = "toml")]
        if self.document.syntax == Some(Syntax::Toml) && self.is_key() {
            let repeats = self.document.key_repeats.get_or_init(|| super::toml::key_repeats(self.document));
            return repeats.get(&self.index).cloned().unwrap_or_default();
        }
        Vec::new()
    }
}

fn can_stand_bare(word: &str, syntax: Option<Syntax>) -> bool {
    let is_made_of =
        |others: &str| word.chars().all(|letter| letter.is_ascii_alphanumeric() || others.contains(letter));
    if syntax == Some(Syntax::Toml) {
        return !word.is_empty() && is_made_of("_-");
    }
    word.starts_with(|first: char| first.is_ascii_alphabetic())
        && !word.ends_with(':')
        && is_made_of("_-./:")
        && !YAML_WORDS.iter().any(|special| special.eq_ignore_ascii_case(word))
}
