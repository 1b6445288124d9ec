//! JSON with comments: they become blanks of the same length, and the JSON reader does the rest.

use std::ops::Range;

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use super::{Document, Syntax, causes, json, json_errors};
use crate::diagnostic::Report;
use crate::limits;

pub(super) fn read(source: &str, syntax: Syntax) -> Result<Document, Report> {
    // Most such files have no comment, and the others seldom get far without one.
    json::parse(source, source, limits::NESTING).or_else(|_| {
        let comments = comments(source);
        comments.iter().try_for_each(|comment| refuse_doubtful_end(source, comment))?;
        let mut plain = blanked(source, &comments);
        if syntax == Syntax::Jsonc {
            plain = blanked(&plain, &trailing_commas(&plain));
        }
        json::parse(source, &plain, limits::NESTING)
            .map_err(|error| json_errors::explain(source, &plain, &error, syntax))
    })
}

fn comments(source: &str) -> Vec<Range<usize>> {
    let slashes = source.match_indices('/').map(|(at, _)| at);
    let candidates = slashes.filter(|&at| source[at + 1..].starts_with(['/', '*']));
    tokens_at(source, candidates, |token| matches!(token, Token::CommentLine(_) | Token::CommentBlock(_)))
}

/// What follows the place where one reader ends a comment is data to that reader alone.
fn refuse_doubtful_end(source: &str, comment: &Range<usize>) -> Result<(), Report> {
    let refusal = |span, message| Err(Report::of_text(source, span, "ambiguous-comment", message));
    let text = &source[comment.clone()];
    if text.starts_with("/*/") {
        let message = "Chromium ends a comment at `/*/`, where other readers start one; put a space after `/*`";
        return refusal(comment.start..comment.start + "/*/".len(), message);
    }
    if text.starts_with("//") {
        let returns = source[comment.end..].bytes().take_while(|&byte| byte == b'\r').count();
        let with_line_break = &source[comment.start..source.ceil_char_boundary(comment.end + returns + 1)];
        if let Some(at) = causes::doubtful_line_break(with_line_break).map(|offset| comment.start + offset) {
            return refusal(causes::character_at(source, at), causes::line_break_message(source, at));
        }
    }
    Ok(())
}

/// The commas between a value and a closing bracket, in a text without comments.
fn trailing_commas(plain: &str) -> Vec<Range<usize>> {
    let is_last = |at: usize| plain[at + 1..].trim_ascii_start().starts_with([']', '}']);
    let follows_value = |at: usize| !plain[..at].trim_ascii_end().ends_with(['[', '{', ',', ':']);
    let candidates = plain.match_indices(',').map(|(at, _)| at).filter(|&at| is_last(at) && follows_value(at));
    tokens_at(plain, candidates, |token| *token == Token::Comma)
}

/// The wanted tokens among those around some rising offsets. No string goes past the end of its line, so only the
/// lines of these offsets are scanned. The scan stops at a fault, and leaves it for the JSON reader to explain.
fn tokens_at(text: &str, offsets: impl Iterator<Item = usize>, is_wanted: fn(&Token<'_>) -> bool) -> Vec<Range<usize>> {
    let (mut spans, mut scanned) = (Vec::new(), 0);
    for offset in offsets {
        if offset < scanned {
            continue;
        }
        let start = scanned + text[scanned..offset].rfind('\n').unwrap_or(0);
        let mut scanner = Scanner::new(&text[start..], &ScannerOptions::default());
        while scanned <= offset {
            let Ok(Some(token)) = scanner.scan() else { return spans };
            scanned = start + scanner.token_end();
            if scanned > offset && is_wanted(&token) {
                spans.push(start + scanner.token_start()..scanned);
            }
        }
    }
    spans
}

fn blanked(text: &str, spans: &[Range<usize>]) -> String {
    let mut plain = String::with_capacity(text.len());
    for span in spans {
        plain.push_str(&text[plain.len()..span.start]);
        plain.extend(std::iter::repeat_n(' ', span.len()));
    }
    plain + &text[spans.last().map_or(0, |last| last.end)..]
}
