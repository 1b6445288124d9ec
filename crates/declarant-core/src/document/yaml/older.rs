//! What readers of YAML 1.1, such as PyYAML, Psych and go-yaml, make of a scalar without quotes.

use super::scalars::is_in_radix;
use crate::document::Payload;
use crate::document::builder::{number, number_of};

const WORDS: [(&str, Payload); 9] = [
    ("true", Payload::Bool(true)),
    ("yes", Payload::Bool(true)),
    ("y", Payload::Bool(true)),
    ("on", Payload::Bool(true)),
    ("false", Payload::Bool(false)),
    ("no", Payload::Bool(false)),
    ("n", Payload::Bool(false)),
    ("off", Payload::Bool(false)),
    ("null", Payload::Null),
];

/// The value that one of them gives to what YAML 1.2 takes for a string.
pub(super) fn value_of_text(text: &str) -> Option<Payload> {
    if text.starts_with(|first: char| first.is_ascii_digit() || matches!(first, '+' | '-' | '.')) {
        return older_number(text);
    }
    WORDS.iter().find(|(word, _)| word.eq_ignore_ascii_case(text)).map(|(_, value)| *value)
}

/// Whether one of them takes a number of YAML 1.2 for a string.
pub(super) fn is_text(number: &str) -> bool {
    if number.starts_with("0x") {
        return false;
    }
    let unsigned = number.strip_prefix(['+', '-']).unwrap_or(number);
    let has_odd_exponent = unsigned
        .split_once(['e', 'E'])
        .is_some_and(|(digits, exponent)| !digits.contains('.') || !exponent.starts_with(['+', '-']));
    let is_false_octal = unsigned.starts_with('0') && !unsigned.contains('.') && unsigned.contains(['8', '9']);
    has_odd_exponent
        || is_false_octal
        || number.starts_with("0o")
        || number.starts_with("-.")
        || number.starts_with("+.")
}

fn older_number(text: &str) -> Option<Payload> {
    // Most such texts are versions, dates and flags, which need no copy to rule out.
    if !text.contains(['_', ':', 'b', 'B', 'o', 'O', 'x', 'X']) {
        return None;
    }
    let digits = text.replace('_', "").to_ascii_lowercase();
    let (sign, unsigned) = digits.split_at(usize::from(digits.starts_with(['+', '-'])));
    if !unsigned.starts_with(|first: char| first.is_ascii_digit() || first == '.') {
        return None;
    }
    let (radix, unsigned) = match unsigned.split_at_checked(2) {
        Some(("0b", rest)) => (2, rest),
        Some(("0o", rest)) => (8, rest),
        Some(("0x", rest)) => (16, rest),
        _ if unsigned.contains(':') => {
            return base_sixty(unsigned).map(|value| number(if sign == "-" { -value } else { value }));
        }
        _ if unsigned.starts_with('0') && is_in_radix(unsigned, 8) => (8, unsigned),
        _ if unsigned.parse::<f64>().is_ok() => (10, unsigned),
        _ => return None,
    };
    // Those readers see a number even if it is too large for us to hold.
    (radix == 10 || is_in_radix(unsigned, radix))
        .then(|| number_of(&format!("{sign}{unsigned}"), radix).unwrap_or(Payload::Float(f64::MAX)))
}

/// As in `22:22` and `1:30.5`.
fn base_sixty(text: &str) -> Option<f64> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    if !fraction.bytes().all(|digit| digit.is_ascii_digit()) {
        return None;
    }
    let mut value = 0.0;
    for (position, group) in whole.split(':').enumerate() {
        let part: f64 = group.parse().ok().filter(|_| is_in_radix(group, 10))?;
        if position > 0 && (group.len() > 2 || part >= 60.0) {
            return None;
        }
        value = value * 60.0 + part;
    }
    Some(f64::min(value + format!("0.{fraction}").parse::<f64>().ok()?, f64::MAX))
}
