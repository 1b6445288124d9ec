//! A stranger's patterns: their limits, and those that a Python or Go server writes in its own language.

use super::{ProblemKind, SchemaProblem, limits};
use crate::document::Node;
use crate::pattern::Pattern;
use crate::text::quoted;

/// A pattern of `schema` as the reader can take it. One that JavaScript accepts stays as it is.
pub(super) fn usable(pattern: &str, schema: Node<'_>) -> Result<String, SchemaProblem> {
    if pattern.len() > limits::PATTERN_BYTES || written_out_length(pattern) > limits::PATTERN_WRITTEN_OUT {
        let message = format!(
            "the pattern {} is over the limit of {} kB, or of {} characters once its repeated groups are written out",
            quoted(pattern),
            limits::PATTERN_BYTES >> 10,
            limits::PATTERN_WRITTEN_OUT
        );
        return Err(SchemaProblem::too_costly(&schema.pointer(), &message));
    }
    let is_readable = |source: &String| Pattern::new(source).is_ok() || Pattern::without_unicode_flag(source).is_ok();
    [pattern.to_owned(), in_javascript(pattern)].into_iter().find(is_readable).ok_or_else(|| {
        let message = format!("the pattern {} is malformed", quoted(pattern));
        SchemaProblem::new(ProblemKind::Invalid, &schema.pointer(), &message)
    })
}

/// A value rule for a pattern in either of JavaScript's syntaxes.
pub(super) fn is_javascript(pattern: Node<'_>) -> Result<(), String> {
    let is_accepted = ["u", ""].into_iter().any(|flags| regress::Regex::with_flags(pattern.text(), flags).is_ok());
    if is_accepted { Ok(()) } else { Err(format!("JavaScript refuses the pattern {}", quoted(pattern.text()))) }
}

/// Respells named groups and flags such as `(?i)`. Atomic groups and possessive repetitions become ordinary ones.
fn in_javascript(pattern: &str) -> String {
    let mut spelling = String::new();
    // Each flag that is on, with how many groups were open around it. It lasts to the end of the innermost.
    let mut flags: Vec<(usize, String)> = Vec::new();
    let (mut depth, mut previous) = (0_usize, "");
    for piece in pieces(pattern) {
        let first_in_group = flags.partition_point(|(around, _)| *around < depth);
        let closing = ")".repeat(flags.len() - first_in_group);
        match piece {
            "(?P<" => spelling += "(?<",
            "(?>" => spelling += "(?:",
            "+" if is_repetition(previous) => {}
            ")" => {
                spelling += &(closing + ")");
                flags.truncate(first_in_group);
            }
            "|" => {
                spelling += &(closing + "|");
                spelling.extend(flags[first_in_group..].iter().map(|(_, opening)| opening.as_str()));
            }
            _ if piece.starts_with("(?P=") => spelling += &format!(r"\k<{}>", &piece[4..piece.len() - 1]),
            _ if piece.starts_with("(?") && piece.ends_with(')') => {
                let opening = piece.replace(')', ":");
                spelling += &opening;
                flags.push((depth, opening));
            }
            _ => spelling += piece,
        }
        depth = (depth + usize::from(opens_group(piece))).saturating_sub(usize::from(piece == ")"));
        previous = piece;
    }
    spelling + &")".repeat(flags.len())
}

/// How long the pattern would be with `ababab` for each `(ab){3}`. A match may need memory in proportion.
fn written_out_length(pattern: &str) -> usize {
    let mut outer_groups: Vec<usize> = Vec::new();
    let (mut length, mut of_last_group) = (0_usize, 0_usize);
    for piece in pieces(pattern) {
        if opens_group(piece) {
            outer_groups.push(length);
            (length, of_last_group) = (0, 0);
        } else if piece == ")" {
            of_last_group = length.max(1);
            length = outer_groups.pop().unwrap_or_default().saturating_add(of_last_group);
        } else if let Some(times) = count_of(piece) {
            length = length.saturating_add(of_last_group.saturating_mul(times.saturating_sub(1)));
        } else {
            (length, of_last_group) = (length.saturating_add(1), 0);
        }
    }
    length
}

fn pieces(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (piece, after) = rest.split_at(length_of_first_piece(rest)?);
        rest = after;
        Some(piece)
    })
}

/// An escape, a class, a counted repetition, a group's opening, a setting of flags, or else one character.
fn length_of_first_piece(text: &str) -> Option<usize> {
    let through = |last: char| text.find(last).map(|at| at + 1);
    let mut characters = text.chars();
    let first = characters.next()?;
    let longer = match first {
        '\\' if [r"\u{", r"\p{", r"\P{"].iter().any(|start| text.starts_with(start)) => through('}'),
        '\\' => characters.next().map(|escaped| 1 + escaped.len_utf8()),
        '[' => length_of_class(text),
        '{' => through('}').filter(|&length| count_of(&text[..length]).is_some()),
        '(' if text.starts_with("(?P=") => through(')'),
        '(' if text.starts_with("(?P<") => Some("(?P<".len()),
        '(' if text.starts_with("(?>") => Some("(?>".len()),
        '(' if text.starts_with("(?") => {
            through(')').filter(|&length| length > 3 && text[2..length - 1].chars().all(|flag| "ims-".contains(flag)))
        }
        _ => None,
    };
    Some(longer.unwrap_or(first.len_utf8()))
}

fn length_of_class(text: &str) -> Option<usize> {
    let mut is_escaped = false;
    for (at, character) in text.char_indices() {
        if character == ']' && !is_escaped {
            return Some(at + 1);
        }
        is_escaped = character == '\\' && !is_escaped;
    }
    None
}

fn opens_group(piece: &str) -> bool {
    matches!(piece, "(" | "(?P<" | "(?>")
}

fn is_repetition(piece: &str) -> bool {
    matches!(piece, "*" | "+" | "?") || count_of(piece).is_some()
}

/// The larger number of `{2}`, `{2,}` or `{2,5}`.
fn count_of(piece: &str) -> Option<usize> {
    let inside = piece.strip_prefix('{')?.strip_suffix('}')?;
    let (least, most) = inside.split_once(',').unwrap_or((inside, ""));
    let is_count = !least.is_empty() && least.bytes().chain(most.bytes()).all(|byte| byte.is_ascii_digit());
    is_count.then(|| if most.is_empty() { least } else { most }.parse().unwrap_or(usize::MAX))
}
