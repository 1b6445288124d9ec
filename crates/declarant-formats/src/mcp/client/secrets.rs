//! Keeping the values of variables and headers out of what a server says back.

use std::cmp::Reverse;

use serde_json::Value;

/// A shorter value would be found all over ordinary text.
const SHORTEST: usize = 4;
const LONGEST_PLAIN_WORD: usize = 15;
const SIGNS_OF_A_SECRET: [&str; 7] = ["AUTH", "COOKIE", "CREDENTIAL", "KEY", "PASS", "SECRET", "TOKEN"];

/// Longest first.
#[derive(Default)]
pub(in crate::mcp) struct Secrets(Vec<Secret>);

struct Secret {
    text: String,
    stand_in: String,
    /// Descriptions may use it in their own right, and would be mangled without it.
    is_ordinary_word: bool,
}

impl Secrets {
    pub(in crate::mcp) fn add(&mut self, name: &str, value: &str) {
        let is_named_as_secret = SIGNS_OF_A_SECRET.iter().any(|sign| name.to_ascii_uppercase().contains(sign));
        // A log holds one line of a value at a time, or holds it as JSON.
        let json = Value::from(value).to_string();
        let mut forms: Vec<&str> = value.lines().chain([value, &json[1..json.len() - 1]]).collect();
        // A server repeats a token without its `Bearer`.
        if let Some((_, credentials)) = value.split_once(' ')
            && name.to_ascii_lowercase().ends_with("authorization")
        {
            forms.push(credentials);
        }
        for text in forms.into_iter().map(str::trim).filter(|text| text.len() >= SHORTEST) {
            let stand_in = format!("${{{name}}}");
            if !self.0.iter().any(|known| known.text == text && known.stand_in == stand_in) {
                let is_ordinary_word = !is_named_as_secret && is_plain_word(text);
                self.0.push(Secret { text: text.to_owned(), stand_in, is_ordinary_word });
            }
        }
        self.0.sort_by_key(|secret| Reverse(secret.text.len()));
    }

    /// For a text that is pinned, where ordinary words stay.
    pub(in crate::mcp) fn hide_in(&self, text: &str) -> String {
        replace(text, self.0.iter().filter(|secret| !secret.is_ordinary_word))
    }

    /// For a server's logs and errors, where nothing is lost by hiding too much.
    pub(super) fn hide_all_in(&self, text: &str) -> String {
        replace(text, self.0.iter())
    }

    /// Hides them in every string and key. Keys that become equal by it are marked, so that no entry is lost.
    pub(super) fn hide_in_value(&self, value: Value) -> Value {
        match value {
            _ if self.0.is_empty() => value,
            Value::String(text) => self.hide_in(&text).into(),
            Value::Array(items) => items.into_iter().map(|item| self.hide_in_value(item)).collect(),
            Value::Object(entries) => {
                let mut hidden = serde_json::Map::new();
                for (key, value) in entries {
                    let mut key = self.hide_in(&key);
                    while hidden.contains_key(&key) {
                        key.push('\'');
                    }
                    hidden.insert(key, self.hide_in_value(value));
                }
                hidden.into()
            }
            _ => value,
        }
    }
}

fn replace<'a>(text: &str, secrets: impl Iterator<Item = &'a Secret>) -> String {
    secrets.fold(text.to_owned(), |text, secret| text.replace(&secret.text, &secret.stand_in))
}

/// A setting such as `info` or `pull_requests`.
fn is_plain_word(value: &str) -> bool {
    value.len() <= LONGEST_PLAIN_WORD && value.bytes().all(|byte| byte.is_ascii_alphabetic() || b"_-".contains(&byte))
}
