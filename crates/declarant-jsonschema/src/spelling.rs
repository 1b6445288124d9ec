//! Patterns that JavaScript accepts and the validator's engine does not, spelt so that it does.

use std::borrow::Cow;

use serde_json::Value;

use crate::subschemas::subschemas;

/// Respells every `pattern`, and every key of `patternProperties`.
pub(crate) fn respell_patterns(schema: &mut Value) {
    if let Some(Value::String(pattern)) = schema.get_mut("pattern") {
        *pattern = respelt(pattern);
    }
    if let Some(Value::Object(by_pattern)) = schema.get_mut("patternProperties") {
        for written in by_pattern.keys().cloned().collect::<Vec<_>>() {
            let spelling = respelt(&written);
            // Of two spellings of one pattern, neither may replace the other.
            if !by_pattern.contains_key(&spelling)
                && let Some(below) = by_pattern.remove(&written)
            {
                by_pattern.insert(spelling, below);
            }
        }
    }
    for pointer in subschemas(schema).into_iter().map(|below| below.pointer).collect::<Vec<_>>() {
        schema.pointer_mut(&pointer).into_iter().for_each(respell_patterns);
    }
}

fn respelt(pattern: &str) -> String {
    if pattern.len() > crate::limits::PATTERN_BYTES {
        return pattern.to_owned();
    }
    let (mut spelling, mut rest) = (String::new(), pattern);
    let (mut is_in_class, mut previous) = (false, "");
    while let Some(piece) = first_piece(rest, is_in_class) {
        rest = &rest[piece.len()..];
        spelling += &match piece {
            "[^]" => Cow::from(r"[\s\S]"),
            "[]" => r"[^\s\S]".into(),
            r"\<" | r"\>" => piece[1..].into(),
            "{" | "}" if !is_in_class => format!(r"\{piece}").into(),
            "-" if is_in_class && (starts_with_set(previous) || starts_with_set(rest)) => r"\-".into(),
            _ => surrogate_pair(piece).map_or(piece.into(), |whole| whole.to_string().into()),
        };
        is_in_class = if is_in_class { piece != "]" } else { piece == "[" };
        previous = piece;
    }
    spelling
}

/// An escape, a counted repetition, an empty class, or else one character.
fn first_piece(text: &str, is_in_class: bool) -> Option<&str> {
    let through_brace = || text.find('}').map(|end| &text[..=end]);
    let mut characters = text.chars();
    let first = characters.next()?;
    let longer = match (first, characters.next()) {
        ('\\', Some('p' | 'P' | 'u')) if characters.next() == Some('{') => through_brace(),
        ('\\', Some(_)) if surrogate_pair(text).is_some() => text.get(..12),
        ('\\', Some(escaped)) => text.get(..1 + escaped.len_utf8()),
        ('[', _) if !is_in_class => ["[^]", "[]"].into_iter().find(|empty| text.starts_with(empty)),
        ('{', _) if !is_in_class => through_brace().filter(|braces| is_count(&braces[1..braces.len() - 1])),
        _ => None,
    };
    longer.or(text.get(..first.len_utf8()))
}

/// `2`, `2,` or `2,5`.
fn is_count(text: &str) -> bool {
    let (least, most) = text.split_once(',').unwrap_or((text, ""));
    !least.is_empty() && least.bytes().chain(most.bytes()).all(|byte| byte.is_ascii_digit())
}

/// An escape that stands for many characters, and so can be no end of a range.
fn starts_with_set(text: &str) -> bool {
    text.strip_prefix('\\').is_some_and(|escaped| escaped.starts_with(['d', 'D', 's', 'S', 'w', 'W']))
}

/// The character that a text begins with, if it is written as in `\ud83d\ude00`.
fn surrogate_pair(text: &str) -> Option<char> {
    let unit = |at: usize| u16::from_str_radix(text.get(at..at + 6)?.strip_prefix(r"\u")?, 16).ok();
    char::decode_utf16([unit(0)?, unit(6)?]).next()?.ok().filter(|whole| whole.len_utf16() == 2)
}
