//! Says in an author's words why a text is not JSON.

use jiter::{JiterError, JiterErrorType, JsonErrorType};

use super::Syntax;
use super::causes::{self, CURLY_QUOTES, character_at};
use crate::diagnostic::Report;

/// `parsed` is what the parser saw: the source, with blanks in place of what `syntax` allows beyond JSON.
pub(super) fn explain(source: &str, parsed: &str, error: &JiterError, syntax: Syntax) -> Report {
    let at = parsed.floor_char_boundary(error.index);
    let kind = match &error.error_type {
        JiterErrorType::JsonError(kind) => kind,
        JiterErrorType::WrongType { .. } => &JsonErrorType::ExpectedSomeValue,
    };
    if parsed.trim().is_empty() {
        return Report::of_text(source, character_at(source, at), "empty-file", "the file is empty");
    }
    if let Some(report) = causes::accident(source, at, syntax) {
        return report;
    }
    match (kind, parsed[..at].rfind(',')) {
        (JsonErrorType::TrailingComma, Some(comma)) => {
            let message = "JSON allows no trailing comma; remove it";
            Report::of_text(source, comma..comma + 1, "trailing-comma", message).replacing_with("")
        }
        (JsonErrorType::RecursionLimitExceeded, _) => causes::too_deep(source, character_at(source, at)),
        _ => {
            let (code, message) = cause(&parsed[..at], &parsed[at..], kind, syntax);
            Report::of_text(source, character_at(source, at), code, message)
        }
    }
}

fn cause(before: &str, rest: &str, kind: &JsonErrorType, syntax: Syntax) -> (&'static str, String) {
    let in_open_string = *kind == JsonErrorType::ControlCharacterWhileParsingString;
    let (code, message) = match rest.chars().next() {
        Some(_) if in_open_string && before.trim_end_matches([',', ' ']).ends_with(CURLY_QUOTES) => {
            return ("curly-quote", causes::curly_quote(syntax));
        }
        Some('/' | '#') if syntax == Syntax::Json => ("comment", "JSON allows no comments; remove this one"),
        Some('/') if rest.starts_with("/*") => ("comment", "this comment is never closed; end it with `*/`"),
        Some('/' | '#') => ("comment", "a comment starts with `//` or `/*`"),
        Some('\'') => ("single-quote", "JSON strings take double quotes, not single quotes"),
        Some('\n' | '\r') if in_open_string => {
            ("syntax", "a string is still open at the end of this line; close it, or write `\\n`")
        }
        None => ("syntax", "the file ends in the middle of a value; is it cut short, or is a closing bracket missing?"),
        Some(_) => match kind {
            JsonErrorType::KeyMustBeAString => ("syntax", "a key must be a string in double quotes"),
            JsonErrorType::InvalidEscape => ("syntax", "this is not a JSON escape; write a backslash as `\\\\`"),
            JsonErrorType::TrailingCharacters => ("syntax", "there is more text after the end of the JSON value"),
            _ => return ("syntax", format!("this is not JSON: {kind}")),
        },
    };
    (code, message.to_owned())
}
