//! A manifest's text in Markdown, where it must stay text.

use declarant::text::visible;

const LONGEST_TEXT: usize = 1000;

/// Puts each word that could be markup in a code span. Escaping is not enough: a forge links `@names`, `#1` and
/// addresses anywhere outside code.
pub(super) fn prose(text: &str) -> String {
    if text.len() > LONGEST_TEXT {
        return code(text);
    }
    let is_plain = |character: char| character.is_alphanumeric() || ",;'\"()/-".contains(character);
    let shown = |word: &str| if word.chars().all(is_plain) { word.to_owned() } else { code(word) };
    let words: Vec<String> = text.split(' ').map(shown).collect();
    words.join(" ")
}

pub(super) fn code(text: &str) -> String {
    let text = visible(text);
    let kept = &text[..text.floor_char_boundary(LONGEST_TEXT)];
    let longest_run = kept.split(|character| character != '`').map(str::len).max().unwrap_or_default();
    let fence = "`".repeat(longest_run + 1);
    let pad = if longest_run > 0 || kept.is_empty() { " " } else { "" };
    // Said outside the span, where no manifest can say it, and not with the `…` of unchanged text.
    let rest = match text[kept.len()..].chars().count() {
        0 => String::new(),
        left_out => format!(" **and {left_out} more characters**"),
    };
    format!("{fence}{pad}{kept}{pad}{fence}{rest}")
}
