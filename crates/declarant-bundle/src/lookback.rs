//! Answers that the bytes just before a token make certain. `None` leaves it to the grammar.

use crate::lexical::is_ascii_word_byte;

/// Whether the slash at `slash` opens a regex. `last_closed` is where the last closed group opened.
pub(crate) fn opens_regex(source: &str, slash: usize, last_closed: usize) -> Option<bool> {
    match code_before(source, slash)? {
        [.., b']' | b'"' | b'\'' | b'`'] => Some(false),
        [.., b')'] => match last_word(code_before(source, last_closed)?) {
            b"if" | b"while" | b"for" | b"await" | b"with" => None,
            _ => Some(false),
        },
        [.., b'}' | b'.'] | [.., b'+', b'+'] | [.., b'-', b'-'] => None,
        [.., b';' | b'{' | b')', b'r', b'e', b't', b'u', b'r', b'n'] => Some(true),
        before => match last_word(before) {
            b"" => Some(true),
            b"await" | b"case" | b"default" | b"delete" | b"do" | b"else" | b"extends" | b"in"
            | b"instanceof" | b"new" | b"of" | b"return" | b"throw" | b"typeof" | b"void"
            | b"yield" => None,
            _ => Some(false),
        },
    }
}

/// Whether the word at `start` names a member.
pub(crate) fn is_member(source: &str, start: usize) -> Option<bool> {
    match code_before(source, start)? {
        [.., b'#'] => Some(true),
        // The dot may belong to a spread or a number.
        [.., b'.'] => None,
        _ => Some(false),
    }
}

/// The source up to the end of the previous token, unless a comment or a line may end there.
fn code_before(source: &str, at: usize) -> Option<&[u8]> {
    let mut before = &source.as_bytes()[..at];
    while let [rest @ .., b' ' | b'\t'] = before {
        before = rest;
    }
    match before {
        [.., b'/' | ..b' ' | 0x80..] => None,
        _ => Some(before),
    }
}

fn last_word(before: &[u8]) -> &[u8] {
    before
        .rsplit(|&byte| !is_ascii_word_byte(byte))
        .next()
        .unwrap_or_default()
}
