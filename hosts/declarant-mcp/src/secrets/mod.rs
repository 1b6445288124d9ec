//! Knowing a secret, and keeping it out of what a server says back.

pub(super) mod find;
pub(super) mod names;
pub(super) mod shapes;

use std::cmp::Reverse;
use std::ops::Range;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::Value;

use find::Found;
use names::announced_by;
use shapes::{is_plain_word, looks_random};

/// A shorter value would be found all over ordinary text.
const SHORTEST: usize = 4;
/// Up to this length, even a password such as `postgres` is likely to be a word of the server's own.
const LONGEST_COMMON_WORD: usize = 9;
const ESCAPED_IN_AN_ADDRESS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
/// The name of a secret in an argument or an address.
const UNNAMED: &str = "secret";

/// Values that must not be shown.
#[derive(Clone, Default)]
pub(super) struct Secrets(Vec<Secret>);

#[derive(Clone)]
struct Secret {
    text: String,
    stand_in: String,
    /// Prose may use it in its own right. A stand-in there would mangle the prose, and show what the secret is.
    is_ordinary_word: bool,
}

/// What a text is for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    /// It is pinned, so ordinary words stay.
    Prose,
    /// It tells of a failure, and may well repeat the password that failed.
    Log,
}

impl Secrets {
    /// Takes in a whole value, for which `${name}` will stand.
    pub(super) fn add(&mut self, name: &str, value: &str) {
        // A log holds one line of a value at a time, or holds it as JSON or in an address.
        let json = Value::from(value).to_string();
        let escaped = utf8_percent_encode(value, ESCAPED_IN_AN_ADDRESS).to_string();
        let unescaped = percent_decode_str(value).decode_utf8_lossy();
        let mut forms: Vec<&str> = vec![value, &json[1..json.len() - 1], &escaped, &unescaped];
        forms.extend(value.lines());
        // A server repeats a token without its `Bearer`, and a password without its address.
        forms.extend(find::in_value(name, value).into_iter().map(|found| &value[found.range]));

        let is_announced = announced_by(name).is_some();
        for text in forms.into_iter().map(str::trim).filter(|text| text.len() >= SHORTEST) {
            let is_ordinary_word = is_plain_word(text) && (!is_announced || text.len() <= LONGEST_COMMON_WORD);
            if !self.0.iter().any(|known| known.text == text && known.is_ordinary_word == is_ordinary_word) {
                self.0.push(Secret { text: text.to_owned(), stand_in: format!("${{{name}}}"), is_ordinary_word });
            }
        }
    }

    /// Takes in only the parts of a variable's or a header's value that are secret.
    pub(super) fn add_setting(&mut self, name: &str, value: &str) {
        for found in find::in_value(name, value) {
            self.add(name, &value[found.range]);
        }
    }

    /// Takes in the secrets of a program's name and its arguments, or of an address.
    pub(super) fn add_words(&mut self, words: &[impl AsRef<str>]) {
        let mut previous = "";
        for word in words.iter().map(AsRef::as_ref) {
            for found in find::in_argument(previous, word) {
                self.add(UNNAMED, &word[found.range]);
            }
            previous = word;
        }
    }

    /// For a text that is pinned, where ordinary words stay.
    pub(super) fn hide_in(&self, text: &str) -> String {
        self.replace(text, Purpose::Prose)
    }

    /// For a server's logs and errors, where little is lost by hiding too much.
    pub(super) fn hide_all_in(&self, text: &str) -> String {
        self.replace(text, Purpose::Log)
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

    /// Where [`hide_in`](Self::hide_in) would hide something.
    #[cfg(feature = "config")]
    pub(super) fn found_in(&self, text: &str) -> impl Iterator<Item = Found> {
        self.places_in(text, Purpose::Prose).into_iter().map(|(range, _)| Found::at(range))
    }

    fn replace(&self, text: &str, purpose: Purpose) -> String {
        let mut hidden = String::new();
        let mut done = 0;
        for (range, secret) in self.places_in(text, purpose) {
            if range.start >= done {
                hidden += &text[done..range.start];
                hidden += &secret.stand_in;
            }
            done = done.max(range.end);
        }
        hidden + &text[done..]
    }

    /// In order, and of those that start together the longest first.
    fn places_in(&self, text: &str, purpose: Purpose) -> Vec<(Range<usize>, &Secret)> {
        let mut places = Vec::new();
        for secret in self.0.iter().filter(|secret| text.contains(&secret.text)) {
            let mut ranges: Vec<_> = text.match_indices(&secret.text).map(|(at, same)| at..at + same.len()).collect();
            if secret.is_ordinary_word && purpose == Purpose::Prose {
                // It is hidden only where a secret would stand, as in `password=postgres`.
                let found: Vec<Found> = find::in_text(text);
                ranges.retain(|range| found.binary_search_by_key(&range.start, |found| found.range.start).is_ok());
            }
            if !looks_random(&secret.text) {
                ranges.retain(|range| !is_inside_a_word(text, range));
            }
            places.extend(ranges.into_iter().map(|range| (range, secret)));
        }
        places.sort_by_key(|(range, _)| (range.start, Reverse(range.end)));
        places
    }
}

/// As `test` is in `latest`.
fn is_inside_a_word(text: &str, range: &Range<usize>) -> bool {
    let is_letter_or_digit = |character: char| character.is_ascii_alphanumeric();
    let joins_at = |at: usize| text[..at].ends_with(is_letter_or_digit) && text[at..].starts_with(is_letter_or_digit);
    joins_at(range.start) || joins_at(range.end)
}
