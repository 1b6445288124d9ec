//! Finds what is past a limit before the parser runs, which keeps every token and builds a tree of tables.

use std::ops::Range;

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use crate::limits;

/// About the bytes that the parser takes for each token, and beyond that for a key or a scalar and for a table.
const TOKEN_BYTES: usize = 60;
const VALUE_BYTES: usize = 150;
const TABLE_BYTES: usize = 700;

/// Why a text must not be parsed.
#[derive(Debug, PartialEq)]
pub(super) enum Excess {
    /// Holds the span of the first bracket, or dot in a key, that is nested too deeply.
    Nesting(Range<usize>),
    Memory,
}

pub(super) fn first_excess(source: &str) -> Option<Excess> {
    let (mut brackets, mut dots, mut memory) = (0_usize, 0_usize, 0);
    for token in Source::new(source).lex() {
        match token.kind() {
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => brackets += 1,
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => brackets = brackets.saturating_sub(1),
            TokenKind::Dot => dots += 1,
            TokenKind::Equals | TokenKind::Comma | TokenKind::Newline => dots = 0,
            _ => {}
        }
        if brackets.max(dots) > limits::NESTING {
            return Some(Excess::Nesting(token.span().start()..token.span().end()));
        }
        memory += memory_of(token.kind());
        if memory > limits::TOML_MEMORY {
            return Some(Excess::Memory);
        }
    }
    None
}

fn memory_of(token: TokenKind) -> usize {
    match token {
        TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket | TokenKind::Dot => TOKEN_BYTES + TABLE_BYTES,
        TokenKind::Atom
        | TokenKind::BasicString
        | TokenKind::LiteralString
        | TokenKind::MlBasicString
        | TokenKind::MlLiteralString => TOKEN_BYTES + VALUE_BYTES,
        _ => TOKEN_BYTES,
    }
}

#[test]
fn only_brackets_and_dots_that_nest_count() {
    let many = |piece: &str| piece.repeat(200);
    assert_eq!(first_excess(&format!("a = {}", many("["))), Some(Excess::Nesting(104..105)));
    assert_eq!(first_excess(&format!("[{}b]", many("a."))), Some(Excess::Nesting(202..203)));
    let flat = format!("a = [{}]\nb = '{}' # {}\n{}", many("[1.5],"), many("[."), many("{."), many("[[c.d]]\n"));
    assert_eq!(first_excess(&flat), None);
}

#[test]
fn a_million_tables_are_too_many_and_a_text_of_their_size_is_not() {
    let tables = "a.b.c.d.e.f.g.h.i.j.k = 1\n".repeat(100_000);
    assert_eq!(first_excess(&tables), Some(Excess::Memory));
    assert_eq!(first_excess(&format!("a = '''{tables}'''")), None);
}
