//! Names the cause when a file is not the JSON its author thought it was.

use jiter::{JiterError, JiterErrorType, JsonErrorType};

use crate::diagnostic::Report;
use crate::limits;

pub(super) fn decode(bytes: &[u8], limit: usize) -> Result<&str, Report> {
    if bytes.len() > limit {
        return Err(Report::of_file("file-too-large", format!("the file is over the limit of {} MB", limit >> 20)));
    }
    // ASCII saved as UTF-16 without a byte order mark is valid UTF-8, with every other byte zero.
    if matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [0, _, 0, _, ..] | [_, 0, _, 0, ..]) {
        return Err(Report::of_file("not-utf8", "the file is UTF-16, not UTF-8; save it as UTF-8"));
    }
    std::str::from_utf8(bytes).map_err(|error| {
        let before = String::from_utf8_lossy(&bytes[..error.valid_up_to()]);
        let message = format!("the file is not UTF-8 (byte 0x{:02X} here); save it as UTF-8", bytes[before.len()]);
        Report::of_text(&before, before.len()..before.len(), "not-utf8", message)
    })
}

pub(super) fn explain(source: &str, error: &JiterError) -> Report {
    let mut at = source.floor_char_boundary(error.index);
    let kind = match &error.error_type {
        JiterErrorType::JsonError(kind) => kind,
        JiterErrorType::WrongType { .. } => &JsonErrorType::ExpectedSomeValue,
    };
    let (code, message) = if source.trim().is_empty() {
        ("empty-file", "the file is empty".to_owned())
    } else if let Some(marker) = conflict_marker(source) {
        at = marker;
        ("merge-conflict", "the file has a merge conflict marker; resolve the conflict".to_owned())
    } else if *kind == JsonErrorType::TrailingComma {
        at = source[..at].rfind(',').unwrap_or(at);
        ("trailing-comma", "JSON allows no trailing comma; remove it".to_owned())
    } else if *kind == JsonErrorType::RecursionLimitExceeded {
        ("nesting-too-deep", too_deep())
    } else {
        cause(&source[..at], &source[at..], kind)
    };
    Report::of_text(source, at..source.ceil_char_boundary(at + 1), code, message)
}

pub(super) fn too_deep() -> String {
    format!("lists and objects nest deeper than the limit of {} levels", limits::NESTING)
}

/// No JSON has a line that begins this way, since a string cannot span lines.
fn conflict_marker(source: &str) -> Option<usize> {
    source.match_indices("<<<<<<<").map(|(at, _)| at).find(|&at| at == 0 || source[..at].ends_with('\n'))
}

fn cause(before: &str, rest: &str, kind: &JsonErrorType) -> (&'static str, String) {
    const CURLY: [char; 5] = ['“', '”', '„', '‘', '’'];
    let in_open_string = *kind == JsonErrorType::ControlCharacterWhileParsingString;
    let closed_by_curly = in_open_string && before.trim_end_matches([',', ' ']).ends_with(CURLY);
    let (code, message) = match rest.chars().next() {
        Some(next) if CURLY.contains(&next) || closed_by_curly => {
            ("curly-quote", "this is a curly quote, as word processors type them; JSON needs a straight `\"`")
        }
        Some('/' | '#') => ("comment", "JSON allows no comments; remove this one"),
        Some('\'') => ("single-quote", "JSON strings take double quotes, not single quotes"),
        Some('\n' | '\r') if in_open_string => {
            ("syntax", "a string is still open at the end of this line; close it, or write `\\n`")
        }
        Some(next) if !next.is_ascii() && (next.is_whitespace() || matches!(next, '\u{200b}' | '\u{feff}')) => {
            let message = format!(
                "U+{:04X} is an invisible character or a non-breaking space; use a plain space",
                u32::from(next)
            );
            return ("invisible-character", message);
        }
        None => ("syntax", "the file ends in the middle of a value; is it cut short, or is a closing bracket missing?"),
        Some(_) => match kind {
            JsonErrorType::KeyMustBeAString => ("syntax", "a key must be a string in double quotes"),
            JsonErrorType::InvalidEscape => ("syntax", "this is no JSON escape; write a backslash as `\\\\`"),
            JsonErrorType::TrailingCharacters => ("syntax", "there is more text after the end of the JSON value"),
            _ => return ("syntax", format!("this is not JSON: {kind}")),
        },
    };
    (code, message.to_owned())
}
