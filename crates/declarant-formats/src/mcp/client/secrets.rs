//! Keeping the values of variables and headers out of what a server says back.

use std::cmp::Reverse;

use serde_json::Value;

/// A shorter value would be found all over ordinary text.
const SHORTEST: usize = 4;
const LONGEST_PLAIN_WORD: usize = 15;
const SIGNS_OF_A_SECRET: [&str; 7] = ["AUTH", "COOKIE", "CREDENTIAL", "KEY", "PASS", "SECRET", "TOKEN"];

/// Each value with its stand-in, longest first.
#[derive(Default)]
pub(super) struct Secrets(Vec<(String, String)>);

impl Secrets {
    pub(super) fn add(&mut self, name: &str, value: &str) {
        let is_named_as_secret = SIGNS_OF_A_SECRET.iter().any(|sign| name.to_ascii_uppercase().contains(sign));
        // A log holds one line of a value at a time, and a server repeats a token without its `Bearer`.
        let credentials = value.split_once(' ').filter(|_| name.eq_ignore_ascii_case("authorization"));
        for part in value.lines().chain([value]).chain(credentials.map(|(_, credentials)| credentials)) {
            let part = part.trim();
            if part.len() >= SHORTEST && (is_named_as_secret || !is_plain_word(part)) {
                self.0.push((part.to_owned(), format!("${{{name}}}")));
            }
        }
        self.0.sort_by_key(|(value, _)| Reverse(value.len()));
    }

    pub(super) fn hide_in(&self, text: &str) -> String {
        let mut text = text.to_owned();
        for (value, stand_in) in &self.0 {
            text = text.replace(value, stand_in);
        }
        text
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

/// A setting such as `info` or `pull_requests`, which descriptions use in their own right.
fn is_plain_word(value: &str) -> bool {
    value.len() <= LONGEST_PLAIN_WORD && value.bytes().all(|byte| byte.is_ascii_alphabetic() || b"_-".contains(&byte))
}
