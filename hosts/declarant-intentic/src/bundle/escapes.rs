//! Decodes the escapes of strings, templates and names.

use std::borrow::Cow;

/// The value of `raw`. Half a surrogate pair becomes U+FFFD, and a malformed escape stays as is.
#[inline]
pub(super) fn decode(raw: &str) -> Cow<'_, str> {
    match memchr::memchr2(b'\\', b'\r', raw.as_bytes()) {
        None => Cow::Borrowed(raw),
        Some(_) => Cow::Owned(rewrite(raw)),
    }
}

#[cold]
fn rewrite(raw: &str) -> String {
    // UTF-16, because two escapes can spell one character.
    let mut units = Vec::with_capacity(raw.len());
    let mut rest = raw;
    while let Some(character) = take_character(&mut rest) {
        let code = if character == '\\' { take_escape(&mut rest) } else { Some(character.into()) };
        let Some(code) = code else { continue };
        match char::from_u32(code) {
            Some(character) => units.extend_from_slice(character.encode_utf16(&mut [0; 2])),
            None => units.extend(u16::try_from(code)),
        }
    }
    String::from_utf16_lossy(&units)
}

/// A template reads CR and CRLF as LF.
fn take_character(rest: &mut &str) -> Option<char> {
    let character = rest.chars().next()?;
    *rest = &rest[character.len_utf8()..];
    if character != '\r' {
        return Some(character);
    }
    *rest = rest.strip_prefix('\n').unwrap_or(rest);
    Some('\n')
}

/// The code point of the escape after a backslash. A continued line has none.
fn take_escape(rest: &mut &str) -> Option<u32> {
    if rest.starts_with(['x', 'u']) {
        let (code, after) = hexadecimal_escape(rest).unwrap_or(('\\'.into(), rest));
        *rest = after;
        return Some(code);
    }
    let character = match take_character(rest)? {
        '\n' | '\u{2028}' | '\u{2029}' => return None,
        '0' => '\0',
        'b' => '\u{8}',
        'f' => '\u{c}',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'v' => '\u{b}',
        other => other,
    };
    Some(character.into())
}

fn hexadecimal_escape(escape: &str) -> Option<(u32, &str)> {
    let (digits, after) = match escape.strip_prefix("u{") {
        Some(braced) => {
            let (digits, after) = braced.split_at(braced.find(|c: char| !c.is_ascii_hexdigit())?);
            (digits, after.strip_prefix('}')?)
        }
        None => escape[1..].split_at_checked(if escape.starts_with('x') { 2 } else { 4 })?,
    };
    let code = u32::from_str_radix(digits, 16).ok()?;
    (!digits.starts_with('+') && code <= char::MAX.into()).then_some((code, after))
}
