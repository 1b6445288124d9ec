//! Finds nesting that the parser would refuse, without the hundreds of megabytes that it first spends on tokens.

use std::ops::Range;

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use crate::limits;

/// The first bracket, or dot of a key, that is past the limit.
pub(super) fn first_too_deep(source: &str) -> Option<Range<usize>> {
    let (mut brackets, mut dots) = (0_usize, 0_usize);
    for token in Source::new(source).lex() {
        match token.kind() {
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => brackets += 1,
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => brackets = brackets.saturating_sub(1),
            TokenKind::Dot => dots += 1,
            TokenKind::Equals | TokenKind::Comma | TokenKind::Newline => dots = 0,
            _ => {}
        }
        if brackets.max(dots) > limits::NESTING {
            return Some(token.span().start()..token.span().end());
        }
    }
    None
}

#[test]
fn only_brackets_and_dots_that_nest_count() {
    let many = |piece: &str| piece.repeat(200);
    assert_eq!(first_too_deep(&format!("a = {}", many("["))), Some(104..105));
    assert_eq!(first_too_deep(&format!("[{}b]", many("a."))), Some(202..203));
    let flat = format!("a = [{}]\nb = '{}' # {}\n{}", many("[1.5],"), many("[."), many("{."), many("[[c.d]]\n"));
    assert_eq!(first_too_deep(&flat), None);
}
