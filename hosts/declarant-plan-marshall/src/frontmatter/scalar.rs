//! The host's scalars, which are Python's.

use std::fmt;

use serde_json::Value;

/// A value on one line, as the host reads it. It displays as the host prints it, unquoted.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Scalar {
    /// `null` in any case, or `~`.
    Null,
    /// `true` or `false` in any case.
    Bool(bool),
    /// An integer of any size, as its sign and decimal digits.
    Integer(String),
    /// Any other number, `inf` and `nan` included.
    Float(f64),
    /// Anything else, or what stands between quotes.
    Text(String),
}

impl Scalar {
    /// Reads trimmed text.
    pub(super) fn read(text: &str) -> Self {
        if let Some(inside) = unquote(text) {
            return Self::Text(inside.to_owned());
        }
        match text.to_ascii_lowercase().as_str() {
            "true" => Self::Bool(true),
            "false" => Self::Bool(false),
            "null" | "~" => Self::Null,
            _ => number(text).unwrap_or_else(|| Self::Text(text.to_owned())),
        }
    }

    /// The value in JSON. A number that JSON cannot hold exactly, such as `inf`, becomes its text.
    pub fn to_json(&self) -> Value {
        match self {
            Self::Null => Value::Null,
            Self::Bool(value) => (*value).into(),
            Self::Integer(digits) => digits.parse::<i64>().map_or_else(|_| digits.as_str().into(), Value::from),
            Self::Float(value) if value.is_finite() => (*value).into(),
            Self::Float(_) | Self::Text(_) => self.to_string().into(),
        }
    }

    /// The value as Python compares it with a number.
    pub(crate) fn as_number(&self) -> Option<f64> {
        match self {
            Self::Bool(value) => Some(f64::from(*value)),
            Self::Integer(digits) => digits.parse().ok(),
            Self::Float(value) => Some(*value),
            Self::Null | Self::Text(_) => None,
        }
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => out.write_str("null"),
            Self::Bool(value) => write!(out, "{value}"),
            Self::Integer(text) | Self::Text(text) => out.write_str(text),
            Self::Float(value) => {
                // Rust's `Debug` turns to an exponent where Python's `repr` does, but spells it shorter.
                let text = format!("{value:?}").to_ascii_lowercase();
                match text.split_once('e').and_then(|(digits, power)| Some((digits, power.parse::<i32>().ok()?))) {
                    Some((digits, power)) => write!(out, "{digits}e{power:+03}"),
                    None => out.write_str(&text),
                }
            }
        }
    }
}

/// What stands between two like quotes. The host knows no escapes.
pub(super) fn unquote(text: &str) -> Option<&str> {
    ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote))
}

/// Python's `int`, then its `float`. Both allow one `_` between two digits.
fn number(text: &str) -> Option<Scalar> {
    let is_digit = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    if !text.match_indices('_').all(|(at, _)| at > 0 && is_digit(at - 1) && is_digit(at + 1)) {
        return None;
    }
    let text = text.replace('_', "");
    let digits = text.strip_prefix(['+', '-']).unwrap_or(&text);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return text.parse().ok().map(Scalar::Float);
    }
    Some(Scalar::Integer(match digits.trim_start_matches('0') {
        "" => "0".to_owned(),
        digits if text.starts_with('-') => format!("-{digits}"),
        digits => digits.to_owned(),
    }))
}
