//! Where each kind of token ends.
//!
//! Offsets are in bytes and fall on character boundaries. A token that is never closed takes the
//! rest of its line or of the source, so that no caller searches the same text again.

use memchr::{memchr_iter, memchr3};

pub(super) const BYTE_ORDER_MARK: char = '\u{feff}';

/// The first byte of U+2028 and U+2029, which end a line.
const SEPARATOR_LEAD: u8 = 0xe2;

/// What ends a run of template text.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum TemplateStop {
    Backtick,
    Hole,
    EndOfSource,
}

/// The byte at `at`, or zero past the end.
pub(super) fn byte_at(source: &str, at: usize) -> u8 {
    source.as_bytes().get(at).copied().unwrap_or(0)
}

/// The offset after the byte order mark and the hashbang line.
pub(super) fn code_start(source: &str) -> usize {
    let text = source.strip_prefix(BYTE_ORDER_MARK).unwrap_or(source);
    let start = source.len() - text.len();
    if text.starts_with("#!") { line_end(source, start) } else { start }
}

pub(super) fn is_line_break(character: char) -> bool {
    matches!(character, '\n' | '\r' | '\u{2028}' | '\u{2029}')
}

fn is_space(character: char) -> bool {
    character == BYTE_ORDER_MARK || (character.is_whitespace() && character != '\u{85}')
}

pub(super) fn is_ascii_word_byte(byte: u8) -> bool {
    // A table, because a branch for each range is mispredicted all through a name.
    static IS_WORD_BYTE: [bool; 256] = {
        let mut table = [false; 256];
        let mut byte = 0_u8;
        while byte.is_ascii() {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$';
            byte += 1;
        }
        table
    };
    IS_WORD_BYTE[usize::from(byte)]
}

/// Outside literals and comments, a well-formed module uses non-ASCII only for names and spaces.
pub(super) fn is_word_character(character: char) -> bool {
    if character.is_ascii() { is_ascii_word_byte(character as u8) } else { !is_space(character) }
}

fn character_at(source: &str, at: usize) -> Option<char> {
    source.get(at..)?.chars().next()
}

/// The start of the next token, past spaces and comments.
#[inline]
pub(super) fn token_start(source: &str, at: usize) -> usize {
    match byte_at(source, at) {
        b'!'..=b'.' | b'0'..=b'~' => at,
        _ => gap_end(source, at),
    }
}

#[inline(never)]
fn gap_end(source: &str, mut at: usize) -> usize {
    loop {
        at = match byte_at(source, at) {
            b' ' | b'\t'..=b'\r' => at + 1,
            b'/' => match comment_end(source, at) {
                Some(end) => end,
                None => return at,
            },
            0x80.. => match character_at(source, at) {
                Some(space) if is_space(space) => at + space.len_utf8(),
                _ => return at,
            },
            _ => return at,
        };
    }
}

/// The end of the comment that the slash at `slash` opens, if it opens one.
pub(super) fn comment_end(source: &str, slash: usize) -> Option<usize> {
    match byte_at(source, slash + 1) {
        b'/' => Some(line_end(source, slash + 2)),
        b'*' => {
            let body = &source.as_bytes()[slash + 2..];
            let close = memchr_iter(b'/', body).find(|&at| body[..at].ends_with(b"*"));
            Some(close.map_or(source.len(), |close| slash + close + 3))
        }
        _ => None,
    }
}

fn line_end(source: &str, mut at: usize) -> usize {
    while let Some(offset) = memchr3(b'\n', b'\r', SEPARATOR_LEAD, &source.as_bytes()[at..]) {
        at += offset;
        if character_at(source, at).is_some_and(is_line_break) {
            return at;
        }
        at += 1;
    }
    source.len()
}

/// The end of the name or keyword at `at`, which is `at` itself if there is none.
#[inline]
pub(super) fn word_end(source: &str, mut at: usize) -> usize {
    while is_ascii_word_byte(byte_at(source, at)) {
        at += 1;
    }
    match byte_at(source, at) {
        b'\\' | 0x80.. => unusual_word_end(source, at),
        _ => at,
    }
}

#[cold]
fn unusual_word_end(source: &str, mut at: usize) -> usize {
    loop {
        match byte_at(source, at) {
            byte if is_ascii_word_byte(byte) => at += 1,
            b'\\' if source[at..].starts_with("\\u{") => {
                at += 3;
                while byte_at(source, at).is_ascii_hexdigit() {
                    at += 1;
                }
                at += usize::from(byte_at(source, at) == b'}');
            }
            b'\\' => at += 1,
            0x80.. => match character_at(source, at) {
                Some(letter) if !is_space(letter) => at += letter.len_utf8(),
                _ => return at,
            },
            _ => return at,
        }
    }
}

/// The end of a number. Its own dot must not be taken for a member access, nor the reverse.
pub(super) fn number_end(source: &str, start: usize) -> usize {
    let digits_end = |mut at| {
        while matches!(byte_at(source, at), b'0'..=b'9' | b'_') {
            at += 1;
        }
        at
    };
    let mut at = digits_end(start);
    if byte_at(source, at) == b'.' {
        at = digits_end(at + 1);
    }
    if let [b'e' | b'E', b'+' | b'-', ..] = source.as_bytes()[at..] {
        at += 2;
    }
    word_end(source, at)
}

/// The end of the string that opens at `open`. An unclosed one gives its end as the error.
pub(super) fn string_end(source: &str, open: usize) -> Result<usize, usize> {
    let bytes = source.as_bytes();
    let quote = bytes[open];
    let mut at = open + 1;
    while let Some(offset) = bytes.get(at..).and_then(|rest| memchr3(quote, b'\\', b'\n', rest)) {
        at += offset;
        match bytes[at..] {
            [b'\\', b'\r', b'\n', ..] => at += 3,
            [b'\\', ..] => at += 2,
            [b'\n', ..] => return Err(at),
            _ => return Ok(at + 1),
        }
    }
    Err(bytes.len())
}

/// Reads template text from `at` to just past the backtick or `${` that ends it.
pub(super) fn template_text_end(source: &str, mut at: usize) -> (usize, TemplateStop) {
    let bytes = source.as_bytes();
    while let Some(offset) = bytes.get(at..).and_then(|rest| memchr3(b'`', b'\\', b'$', rest)) {
        at += offset;
        match bytes[at..] {
            [b'`', ..] => return (at + 1, TemplateStop::Backtick),
            [b'$', b'{', ..] => return (at + 2, TemplateStop::Hole),
            [b'\\', ..] => at += 2,
            _ => at += 1,
        }
    }
    (bytes.len(), TemplateStop::EndOfSource)
}

/// The end of the regex that opens at `open`, flags included.
pub(super) fn regex_end(source: &str, open: usize) -> usize {
    let bytes = source.as_bytes();
    let mut in_class = false;
    let mut at = open + 1;
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'\\' => at += 1,
            b'[' => in_class = true,
            b']' => in_class = false,
            b'/' if !in_class => return word_end(source, at + 1),
            b'\n' | b'\r' => return at,
            _ => {}
        }
        at += 1;
    }
    bytes.len()
}

/// A position in the source, for reading the tokens that a rule expects next.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub(super) source: &'a str,
    pub(super) at: usize,
}

impl<'a> Cursor<'a> {
    /// Moves to the next token and returns its first byte.
    pub(super) fn peek(&mut self) -> u8 {
        self.at = token_start(self.source, self.at);
        byte_at(self.source, self.at)
    }

    pub(super) fn line_break_follows(self) -> bool {
        self.source[self.at..token_start(self.source, self.at)].contains(is_line_break)
    }

    pub(super) fn eat(&mut self, punctuator: u8) -> bool {
        let found = self.peek() == punctuator;
        self.at += usize::from(found);
        found
    }

    /// Reads a name or keyword if one comes next, and otherwise stays in place.
    #[inline]
    pub(super) fn word(&mut self) -> Option<&'a str> {
        let start = token_start(self.source, self.at);
        let end = word_end(self.source, start);
        if end == start {
            return None;
        }
        self.at = end;
        Some(&self.source[start..end])
    }

    /// Reads `keyword` if it comes next, and otherwise stays in place.
    #[inline]
    pub(super) fn eat_word(&mut self, keyword: &str) -> bool {
        let mut ahead = *self;
        let found = ahead.word() == Some(keyword);
        if found {
            *self = ahead;
        }
        found
    }
}
