//! A changed field's two values, so that a reader finds what differs.

use serde_json::Value;

use crate::text::visible_json;

/// A text up to this many characters is shown whole.
const SHORT: usize = 120;
/// How many shared characters stay on each side of the difference.
const CONTEXT: usize = 30;

/// An old and a new value for people, each on one line. Of two long values, the start and the end that they share are cut to `…`.
pub fn old_and_new(old: Option<&Value>, new: Option<&Value>) -> [String; 2] {
    let line = |value: &Value| visible_json(&value.to_string()).into_owned();
    match (old, new) {
        (Some(Value::String(old)), Some(Value::String(new))) => {
            around_difference(old, new).map(|text| line(&text.into()))
        }
        (Some(old), Some(new)) => around_difference(&line(old), &line(new)),
        (old, new) => [old, new].map(|value| value.map_or_else(|| "(absent)".to_owned(), line)),
    }
}

fn around_difference(old: &str, new: &str) -> [String; 2] {
    let lengths = [old, new].map(|text| text.chars().count());
    if lengths.iter().all(|&length| length <= SHORT) {
        return [old, new].map(str::to_owned);
    }
    let start = old.chars().zip(new.chars()).take_while(|(a, b)| a == b).count();
    let unshared = lengths[0].min(lengths[1]) - start;
    let end = old.chars().rev().zip(new.chars().rev()).take(unshared).take_while(|(a, b)| a == b).count();
    let [head, tail] = [start, end].map(|shared| shared.saturating_sub(CONTEXT));
    let mark = |cut: usize| (cut > 0).then_some('…').into_iter();
    [(old, lengths[0]), (new, lengths[1])]
        .map(|(text, length)| mark(head).chain(text.chars().take(length - tail).skip(head)).chain(mark(tail)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_shared_text_is_cut() {
        let (long, kept) = ("é".repeat(200), "é".repeat(CONTEXT));
        assert_eq!(
            around_difference(&format!("{long}a{long}b{long}"), &format!("{long}{long}c{long}")),
            [format!("…{kept}a{long}b{kept}…"), format!("…{kept}{long}c{kept}…")]
        );
        assert_eq!(around_difference(&long, &format!("{long}é")), [format!("…{kept}"), format!("…{kept}é")]);
    }

    #[test]
    fn short_texts_stay_whole() {
        let shared = "a".repeat(SHORT - 1);
        assert_eq!(around_difference(&shared, &format!("{shared}b")), [shared.clone(), format!("{shared}b")]);
    }
}
