//! A server's settings without their secrets. What is hidden must not be able to change what runs, so a digest
//! pins it, unless it is plainly a credential and nothing else.

use argon2::Argon2;
use declarant::approvals::file_hash;
use serde_json::Value;

use super::client::Client;
use crate::secrets::Secrets;
use crate::secrets::find::{self, Found};
use crate::secrets::names::{Announced, announced_by};
use crate::secrets::shapes::looks_random;

const HIDDEN: &str = "…";

/// Hides the secrets of one server.
#[derive(Default)]
pub(super) struct Mask {
    /// Those of its variables and headers, which an argument may repeat with no name.
    known: Secrets,
    /// The hidden texts that must not change unasked.
    pinned: Vec<String>,
    /// What is shown around them.
    surroundings: Vec<String>,
}

impl Mask {
    pub(super) fn knowing(known: Secrets) -> Self {
        Self { known, ..Self::default() }
    }

    pub(super) fn text(&mut self, text: &str) -> String {
        self.hide(text, find::in_text(text))
    }

    pub(super) fn arguments(&mut self, arguments: &[String]) -> Vec<String> {
        let previous = [""].into_iter().chain(arguments.iter().map(String::as_str));
        previous.zip(arguments).map(|(previous, one)| self.hide(one, find::in_argument(previous, one))).collect()
    }

    /// The value of a variable or a header.
    pub(super) fn setting(&mut self, name: &str, value: &str, client: Client) -> String {
        let found = find::in_value(name, value);
        if !found.is_empty() && is_only_a_credential(name, value, client) {
            return HIDDEN.to_owned();
        }
        self.hide(value, found)
    }

    /// A setting of any form, in which each text goes by the nearest key above it.
    pub(super) fn value(&mut self, name: &str, value: &Value) -> Value {
        match value {
            Value::String(text) => self.hide(text, find::in_value(name, text)).into(),
            Value::Array(items) => items.iter().map(|item| self.value(name, item)).collect(),
            Value::Object(fields) => fields.iter().map(|(key, field)| (key.clone(), self.value(key, field))).collect(),
            _ => value.clone(),
        }
    }

    /// One slow digest of all that is hidden and pinned. Its salt is not random, so that equal approvals
    /// give equal locks.
    pub(super) fn into_digest(self, server: &str) -> Result<Option<String>, String> {
        if self.pinned.is_empty() {
            return Ok(None);
        }
        let salt = file_hash(format!("{server} {}", Value::from(self.surroundings)).as_bytes());
        let mut digest = [0; 16];
        Argon2::default()
            .hash_password_into(Value::from(self.pinned).to_string().as_bytes(), salt.as_bytes(), &mut digest)
            .map_err(|error| format!("its secrets cannot be pinned: {error}"))?;
        Ok(Some(format!("argon2id:{:032x}", u128::from_be_bytes(digest))))
    }

    fn hide(&mut self, text: &str, mut found: Vec<Found>) -> String {
        found.extend(self.known.found_in(text));
        let pinned_before = self.pinned.len();
        let mut shown = String::new();
        let mut done = 0;
        for Found { range, is_only_a_password } in find::joined(found) {
            let between = &text[done..range.start];
            // One mark stands for a user and a password.
            if done == 0 || between != ":" {
                shown += between;
                shown += HIDDEN;
            }
            done = range.end;
            // Any digest of a password lets a reader of the lock try guesses.
            self.pinned.extend((!is_only_a_password).then(|| format!("{} {}", shown.len(), &text[range])));
        }
        shown += &text[done..];
        if self.pinned.len() > pinned_before {
            self.surroundings.push(shown.clone());
        }
        shown
    }
}

/// Whether a value may be replaced unasked. It may not if it leads elsewhere: to a host, a command or a variable.
fn is_only_a_credential(name: &str, value: &str, client: Client) -> bool {
    let is_announced = match announced_by(name) {
        Some(Announced::Password | Announced::Token) => true,
        Some(Announced::Doubtful) => looks_random(value) && !value.contains(char::is_whitespace),
        None => false,
    };
    let leads_elsewhere = ["://", "${", "$("].iter().any(|sign| value.contains(sign));
    let has_bare_variable = client == Client::Gemini && value.contains('$');
    is_announced && !leads_elsewhere && !has_bare_variable
}
