//! What a scalar without quotes means, by the core schema of YAML 1.2.

use crate::document::Payload;
use crate::document::builder::{number_of, unreadable_number};
use crate::text::quoted;

/// A scalar that not all readers take for the same value.
pub(super) struct Unclear {
    pub(super) code: &'static str,
    pub(super) message: String,
    /// What YAML 1.2 makes of it; `None` for a string.
    pub(super) reading: Option<Payload>,
}

/// `None` for a string.
pub(super) fn resolve(text: &str) -> Result<Option<Payload>, Unclear> {
    match text {
        "" | "~" | "null" | "Null" | "NULL" => Ok(Some(Payload::Null)),
        "true" | "True" | "TRUE" => Ok(Some(Payload::Bool(true))),
        "false" | "False" | "FALSE" => Ok(Some(Payload::Bool(false))),
        _ if text.starts_with(|first: char| first.is_ascii_digit() || matches!(first, '+' | '-' | '.')) => number(text),
        _ => Ok(None),
    }
}

fn number(text: &str) -> Result<Option<Payload>, Unclear> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let is_decimal = || text.parse::<f64>().is_ok() && text.contains(|digit: char| digit.is_ascii_digit());
    let value = match text.split_at_checked(2) {
        Some(("0x", digits)) if is_in_radix(digits, 16) => number_of(digits, 16),
        Some(("0o", digits)) if is_in_radix(digits, 8) => number_of(digits, 8),
        _ if is_decimal() => number_of(text, 10),
        _ if matches!(unsigned, ".inf" | ".Inf" | ".INF") || matches!(text, ".nan" | ".NaN" | ".NAN") => None,
        _ => return Ok(None),
    };
    if value.is_none() {
        return Err(Unclear { code: "unreadable-number", message: unreadable_number(text), reading: None });
    }
    if unsigned.starts_with('0') && is_in_radix(unsigned, 8) && unsigned.trim_start_matches('0').len() > 1 {
        let message = format!(
            "some readers take {} for an octal number; drop the leading zero, start with `0o`, or quote it",
            quoted(text)
        );
        return Err(Unclear { code: "ambiguous-yaml", message, reading: value });
    }
    Ok(value)
}

pub(super) fn is_in_radix(digits: &str, radix: u32) -> bool {
    !digits.is_empty() && digits.chars().all(|digit| digit.is_digit(radix))
}
