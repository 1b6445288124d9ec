//! Names the cause when a file cannot be read, for the accidents that happen in every syntax.

use std::ops::Range;

use super::Syntax;
use crate::diagnostic::Report;
use crate::limits;
use crate::text::without_bom;

pub(super) const CURLY_QUOTES: [char; 5] = ['“', '”', '„', '‘', '’'];

pub(super) fn decode(bytes: &[u8], limit: usize) -> Result<&str, Report> {
    if bytes.len() > limit {
        return Err(Report::of_file("file-too-large", format!("the file is over the limit of {} MB", limit >> 20)));
    }
    // ASCII saved as UTF-16 without a byte order mark is valid UTF-8, with every other byte zero.
    if matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [0, _, 0, _, ..] | [_, 0, _, 0, ..]) {
        return Err(Report::of_file("not-utf8", "the file is UTF-16, not UTF-8; save it as UTF-8"));
    }
    simdutf8::compat::from_utf8(bytes).map_err(|error| {
        let before = String::from_utf8_lossy(&bytes[..error.valid_up_to()]);
        let message = format!("the file is not UTF-8 (byte 0x{:02X} here); save it as UTF-8", bytes[before.len()]);
        Report::of_text(&before, before.len()..before.len(), "not-utf8", message)
    })
}

/// Some parsers skip a byte order mark of their own, and would take a second one that others refuse.
pub(super) fn after_byte_order_mark(text: &str) -> Result<&str, Report> {
    let source = without_bom(text);
    if source.starts_with('\u{feff}') {
        let message = "the file starts with two byte order marks; remove one";
        return Err(Report::of_text(
            text,
            character_at(text, text.len() - source.len()),
            "invisible-character",
            message,
        ));
    }
    Ok(source)
}

/// The first place in some text where only some readers end a line, and with it a comment.
#[cfg(any(feature = "jsonc", feature = "yaml"))]
pub(super) fn doubtful_line_break(text: &str) -> Option<usize> {
    const UNICODE_BREAKS: [char; 3] = ['\u{85}', '\u{2028}', '\u{2029}'];
    let mut returns = text.match_indices('\r').map(|(at, _)| at);
    // Of several in a row, the last decides.
    let lone_return = returns.find(|&at| !matches!(text.as_bytes().get(at + 1), None | Some(b'\r' | b'\n')));
    UNICODE_BREAKS.into_iter().filter_map(|line_break| text.find(line_break)).chain(lone_return).min()
}

#[cfg(any(feature = "jsonc", feature = "yaml"))]
pub(super) fn line_break_message(source: &str, at: usize) -> &'static str {
    if source[at..].starts_with('\r') {
        "only some readers end a line at a carriage return alone; save the file with LF or CRLF line endings"
    } else {
        "only some readers end a line at this character; remove it, or escape it in double quotes"
    }
}

pub(super) fn too_deep(source: &str, span: Range<usize>) -> Report {
    let message = format!("lists and objects nest deeper than the limit of {} levels", limits::NESTING);
    Report::of_text(source, span, "nesting-too-deep", message)
}

/// The accident that made a parser stop at `at`, if it is one that has nothing to do with the syntax.
pub(super) fn accident(source: &str, at: usize, syntax: Syntax) -> Option<Report> {
    if let Some(line) = lines_starting_with(source, "<<<<<<<").next() {
        let message = "the file has a merge conflict marker; resolve the conflict";
        return Some(Report::of_text(source, line, "merge-conflict", message));
    }
    markdown_fence(source, at, syntax).or_else(|| odd_character(source, at, syntax))
}

/// The bytes of the character at an offset.
pub(super) fn character_at(source: &str, at: usize) -> Range<usize> {
    let start = source.floor_char_boundary(at);
    start..source.ceil_char_boundary(start + 1)
}

pub(super) fn is_invisible(character: char) -> bool {
    !character.is_ascii() && (character.is_whitespace() || matches!(character, '\u{200b}' | '\u{feff}'))
}

pub(super) fn invisible_character(character: char) -> String {
    format!("U+{:04X} is an invisible character or a non-breaking space; use a plain space", u32::from(character))
}

fn markdown_fence(source: &str, at: usize, syntax: Syntax) -> Option<Report> {
    let is_first = |line: &Range<usize>| source[..line.start].trim().is_empty();
    // A string of TOML or YAML may hold a fence of its own, far from the fault.
    let is_to_blame = |line: &Range<usize>| syntax.is_json() || is_first(line) || (line.start..=line.end).contains(&at);
    let line = lines_starting_with(source, "```").find(is_to_blame)?;
    let message = format!("this is a Markdown code fence; keep only the {syntax} inside it");
    let is_outermost = is_first(&line) || source[line.end..].trim().is_empty();
    let is_bare = source[line.clone()].trim_start_matches('`').trim().chars().all(char::is_alphanumeric);
    if !(is_outermost && is_bare) {
        return Some(Report::of_text(source, line, "markdown-fence", message));
    }
    let line_break = if source[line.end..].starts_with("\r\n") { 2 } else { 1 };
    let whole_line = line.start..source.len().min(line.end + line_break);
    Some(Report::of_text(source, whole_line, "markdown-fence", message).replacing_with(""))
}

fn odd_character(source: &str, at: usize, syntax: Syntax) -> Option<Report> {
    let span = character_at(source, at);
    let character = source[span.clone()].chars().next()?;
    if CURLY_QUOTES.contains(&character) {
        return Some(Report::of_text(source, span, "curly-quote", curly_quote(syntax)));
    }
    is_invisible(character)
        .then(|| Report::of_text(source, span, "invisible-character", invisible_character(character)))
}

/// YAML takes a non-breaking space for text, so its parser stops only later, on that line or the next.
#[cfg(feature = "yaml")]
pub(super) fn false_space_before(source: &str, at: usize) -> Option<Report> {
    let before = &source[..source.floor_char_boundary(at)];
    let two_lines = before.rmatch_indices('\n').nth(1).map_or(0, |(line_break, _)| line_break + 1);
    let needs_space = |start: usize| start == 0 || source[..start].trim_end_matches(' ').ends_with([':', '-', '\n']);
    let mut characters = before[two_lines..].char_indices().map(|(offset, character)| (two_lines + offset, character));
    let (start, character) = characters.find(|&(start, character)| is_invisible(character) && needs_space(start))?;
    Some(Report::of_text(source, character_at(source, start), "invisible-character", invisible_character(character)))
}

pub(super) fn curly_quote(syntax: Syntax) -> String {
    format!("this is a curly quote, as word processors type them; {syntax} needs a straight `\"`")
}

/// Each such line, without its line break.
pub(super) fn lines_starting_with(source: &str, start: &'static str) -> impl Iterator<Item = Range<usize>> {
    let starts = source.match_indices(start).map(|(at, _)| at);
    starts
        .filter(|&at| at == 0 || source[..at].ends_with(['\n', '\r']))
        .map(|at| at..source[at..].find(['\n', '\r']).map_or(source.len(), |length| at + length))
}
