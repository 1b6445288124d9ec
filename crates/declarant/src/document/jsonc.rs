//! JSON with comments: they become blanks of the same length, and the JSON reader does the rest.

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use super::{Document, Syntax, json, json_errors};
use crate::diagnostic::Report;
use crate::limits;

pub(super) fn read(source: &str, syntax: Syntax) -> Result<Document, Report> {
    // Most such files have no comment, and the others seldom get far without one.
    json::parse(source, source, limits::NESTING).or_else(|_| {
        let plain = with_blanks(source, syntax);
        json::parse(source, &plain, limits::NESTING)
            .map_err(|error| json_errors::explain(source, &plain, &error, syntax))
    })
}

/// The scanner stops at a fault, and leaves it in place for the JSON reader to explain.
fn with_blanks(source: &str, syntax: Syntax) -> String {
    let mut plain = source.to_owned();
    let mut scanner = Scanner::new(source, &ScannerOptions::default());
    let mut follows_value = false;
    let mut comma_after_value = None;
    while let Ok(Some(token)) = scanner.scan() {
        let span = scanner.token_start()..scanner.token_end();
        if matches!(token, Token::CommentLine(_) | Token::CommentBlock(_)) {
            plain.replace_range(span.clone(), &" ".repeat(span.len()));
            continue;
        }
        if let Some(comma) = comma_after_value.take()
            && syntax == Syntax::Jsonc
            && matches!(token, Token::CloseBrace | Token::CloseBracket)
        {
            plain.replace_range(comma, " ");
        }
        if follows_value && token == Token::Comma {
            comma_after_value = Some(span);
        }
        follows_value = !matches!(token, Token::OpenBrace | Token::OpenBracket | Token::Comma | Token::Colon);
    }
    plain
}
