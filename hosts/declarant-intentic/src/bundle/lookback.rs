//! Answers that the code just before a token makes certain. `None` leaves it to the grammar.
//!
//! `code` ends where the token starts and holds no literal, comment or escape, so it can be read
//! backwards. Nothing is known about what precedes it.

use crate::bundle::lexical::is_ascii_word_byte;

/// How far back to search for a parenthesis. The bound keeps the scan linear.
const REACH: usize = 256;

/// Whether a slash after `code` opens a regex.
pub(super) fn opens_regex(code: &[u8]) -> Option<bool> {
    match up_to_last_token(code)? {
        [.., b']'] => Some(false),
        [inside @ .., b')'] => {
            let callee = up_to_last_token(before_parenthesis(inside)?)?;
            match split_last_word(callee).1 {
                b"await" | b"for" | b"if" | b"while" | b"with" => None,
                _ => Some(false),
            }
        }
        [.., b'}' | b'.'] | [.., b'+', b'+'] | [.., b'-', b'-'] => None,
        code => match split_last_word(code) {
            (_, b"") => Some(true),
            (_, b"of") => None,
            (before, word) if precedes_operand(word) => is_member(before).map(|member| !member),
            _ => Some(false),
        },
    }
}

/// Whether a word after `code` names a member.
pub(super) fn is_member(code: &[u8]) -> Option<bool> {
    match up_to_last_token(code)? {
        [.., b'#'] => Some(true),
        // The dot may belong to a spread or a number.
        [.., b'.'] => None,
        _ => Some(false),
    }
}

fn precedes_operand(word: &[u8]) -> bool {
    const KEYWORDS: [&str; 15] = [
        "await",
        "case",
        "default",
        "delete",
        "do",
        "else",
        "extends",
        "in",
        "instanceof",
        "new",
        "return",
        "throw",
        "typeof",
        "void",
        "yield",
    ];
    KEYWORDS.iter().any(|keyword| keyword.as_bytes() == word)
}

/// The code up to the end of its last token, if that is plain ASCII and on the same line.
fn up_to_last_token(mut code: &[u8]) -> Option<&[u8]> {
    while let [rest @ .., b' ' | b'\t'] = code {
        code = rest;
    }
    code.last()?.is_ascii_graphic().then_some(code)
}

/// The code before the last parenthesis that is still open.
fn before_parenthesis(code: &[u8]) -> Option<&[u8]> {
    let mut depth = 0_usize;
    for (at, byte) in code.iter().enumerate().rev().take(REACH) {
        match byte {
            b')' => depth += 1,
            b'(' if depth == 0 => return Some(&code[..at]),
            b'(' => depth -= 1,
            _ => {}
        }
    }
    None
}

fn split_last_word(code: &[u8]) -> (&[u8], &[u8]) {
    let length = code.iter().rev().take_while(|&&byte| is_ascii_word_byte(byte)).count();
    code.split_at(code.len() - length)
}
