//! Showing text that an extension's author wrote.

use std::borrow::Cow;
use std::fmt::Write;

/// Spells out, as `\n` or `\u{202e}`, each character that could move, hide or reorder text.
///
/// ```
/// assert_eq!(declarant_core::text::visible("Inbox\n\u{1b}[2K"), r"Inbox\n\u{1b}[2K");
/// ```
pub fn visible(text: &str) -> Cow<'_, str> {
    replace_hidden(text, is_hidden, |out, character| out.extend(character.escape_default()))
}

/// Does the same for serialised JSON, with escapes that leave its value as it was.
pub fn visible_json(json: &str) -> Cow<'_, str> {
    if json.is_ascii() && !json.contains('\u{7f}') {
        return Cow::Borrowed(json);
    }
    // Below U+0020 the serialiser has escaped what is inside strings; the rest is layout.
    let is_hidden_in_string = |character| character >= ' ' && is_hidden(character);
    replace_hidden(json, is_hidden_in_string, |out, character| {
        for unit in character.encode_utf16(&mut [0; 2]) {
            let _ = write!(out, "\\u{unit:04x}");
        }
    })
}

/// Puts text between backticks for a message, visible and cut to a readable length.
pub fn quoted(text: &str) -> String {
    format!("`{}`", visible(&shortened(text, 80)))
}

/// The text, or its first characters and `…`.
pub fn shortened(text: &str, characters: usize) -> Cow<'_, str> {
    if text.len() <= characters {
        return Cow::Borrowed(text);
    }
    match text.char_indices().nth(characters) {
        Some((end, _)) => Cow::Owned(format!("{}…", &text[..end])),
        None => Cow::Borrowed(text),
    }
}

/// Joins words as `a, b or c`.
pub(crate) fn either(words: &[String]) -> String {
    match words {
        [] => "nothing".to_owned(),
        [only] => only.clone(),
        [others @ .., last] => format!("{} or {last}", others.join(", ")),
    }
}

/// A text without its byte order mark.
pub(crate) fn without_bom(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}

/// The ending ``; did you mean `…`?`` for the closest known word, or nothing when none is close.
pub fn did_you_mean<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    closest_word(written, known).map(|word| format!("; did you mean {}?", quoted(word))).unwrap_or_default()
}

/// The known word that the written one is most likely a misspelling of, if any is close.
pub fn closest_word<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    closest(written, known).map(|closest| closest.word)
}

pub(crate) struct Closest<'a> {
    pub(crate) word: &'a str,
    /// Whether a later word is as close.
    pub(crate) is_tied: bool,
}

/// A word without the case and the separators that people mix up.
pub(crate) fn folded(word: &str) -> String {
    let mut folded = word.to_lowercase();
    folded.retain(|letter| letter != '_' && letter != '-');
    folded
}

pub(crate) fn closest<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> Option<Closest<'a>> {
    const LONGEST_WORD: usize = 100;
    if written.len() > LONGEST_WORD {
        return None;
    }
    let typed = folded(written);
    let typed_length = typed.chars().count();
    let distance_if_close = |word: &str| {
        let other = folded(word);
        let most = (typed.len().max(word.len()) / 3).clamp(1, 3);
        // Lengths and letters rule out most words, at a fraction of the cost of a distance.
        let may_be_close = typed_length.abs_diff(other.chars().count()) <= most
            && other.chars().filter(|&letter| !typed.contains(letter)).count() <= most;
        may_be_close.then(|| strsim::osa_distance(&typed, &other)).filter(|&distance| distance <= most)
    };
    let others = known.into_iter().filter(|&word| word != written);
    let close: Vec<(usize, &str)> = others.filter_map(|word| Some((distance_if_close(word)?, word))).collect();
    let &(least, word) = close.iter().min_by_key(|&&(distance, _)| distance)?;
    let is_tied = close.iter().any(|&(distance, other)| distance == least && other != word);
    Some(Closest { word, is_tied })
}

/// Whether a text fits a pattern in which `*` is any text.
pub(crate) fn fits_stars(pattern: &str, text: &str) -> bool {
    let mut pieces = pattern.split('*');
    let Some(mut rest) = pieces.next().and_then(|first| text.strip_prefix(first)) else { return false };
    let Some(last) = pieces.next_back() else { return rest.is_empty() };
    for piece in pieces {
        let Some((_, after)) = rest.split_once(piece) else { return false };
        rest = after;
    }
    rest.ends_with(last)
}

fn replace_hidden(text: &str, hidden: impl Fn(char) -> bool, spell: impl Fn(&mut String, char)) -> Cow<'_, str> {
    // Nearly all text is printable ASCII. A fold has no early exit, so it looks at many bytes at once.
    if text.bytes().fold(true, |is_plain, byte| is_plain & matches!(byte, b' '..=b'~')) {
        return Cow::Borrowed(text);
    }
    let (mut out, mut copied_to) = (String::new(), 0);
    for (start, character) in text.char_indices().filter(|(_, character)| !matches!(character, ' '..='~')) {
        let end = start + character.len_utf8();
        // A character that was spelt out is no longer there to be joined.
        let previous = || text[copied_to..start].chars().next_back().unwrap_or(' ');
        let next = || text[end..].chars().next();
        if hidden(character) || (is_joiner(character) && !joins(previous(), character, next())) {
            out.push_str(&text[copied_to..start]);
            spell(&mut out, character);
            copied_to = end;
        }
    }
    if copied_to == 0 {
        return Cow::Borrowed(text);
    }
    out.push_str(&text[copied_to..]);
    Cow::Owned(out)
}

/// The two joiners and the two emoji selectors. Emoji and several scripts are spelt with them.
fn is_joiner(character: char) -> bool {
    matches!(character, '\u{200c}' | '\u{200d}' | '\u{fe0e}' | '\u{fe0f}')
}

/// Whether a joiner stands where it has work to do. After ASCII or after another, it only hides.
fn joins(previous: char, joiner: char, next: Option<char>) -> bool {
    let is_keycap = matches!((previous, joiner, next), ('0'..='9' | '#' | '*', '\u{fe0f}', Some('\u{20e3}')));
    let follows_emoji = previous == '\u{fe0f}' && joiner == '\u{200d}';
    follows_emoji || (!is_joiner(previous) && (is_keycap || !previous.is_ascii()))
}

/// Controls, line separators, the blank Braille cell, and Unicode's default ignorable code points but for the
/// four that [`is_joiner`] names.
fn is_hidden(character: char) -> bool {
    character.is_control()
        || matches!(
            character,
            '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}'
                | '\u{180b}'..='\u{180f}' | '\u{2800}' | '\u{3164}' | '\u{fe00}'..='\u{fe0d}' | '\u{ffa0}'
                | '\u{1bca0}'..='\u{1bca3}' | '\u{1d173}'..='\u{1d17a}'
                | '\u{200b}' | '\u{200e}' | '\u{200f}'
                | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{feff}'
                | '\u{fff0}'..='\u{fffb}' | '\u{e0000}'..='\u{e0fff}'
        )
}
