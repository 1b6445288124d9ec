//! An update as a comment for a pull request.

use std::fmt::Write;

use declarant::FieldChange;
use declarant::text::visible;

use super::update::{Item, sections, tally};
use super::values::old_and_new;
use crate::Update;

/// GitHub refuses a comment of more than 65,536 characters.
const LONGEST_COMMENT: usize = 60_000;
const LONGEST_TEXT: usize = 1000;
const MOST_FIELDS: usize = 20;

/// One update.
pub fn update(update: &Update) -> String {
    let verdict = if update.needs_approval() { "needs approval" } else { "needs no approval" };
    let mut comment = format!("### This update {verdict}\n\n{}.\n", tally(&update.diff));
    if let Some((old, new)) = &update.identity_change {
        let (old, new) = (code(old), code(new));
        let _ = writeln!(comment, "\n**The identity changes** from {old} to {new}, so approvals do not carry over.");
    }
    for (heading, items) in sections(&update.diff, update.fail_on) {
        let _ = write!(comment, "\n#### {heading}\n\n");
        for (shown, item) in items.iter().enumerate() {
            let bullet = bullet(item);
            if comment.len() + bullet.len() > LONGEST_COMMENT {
                let _ = writeln!(comment, "- **and {} more**, which `declarant diff` lists", items.len() - shown);
                break;
            }
            comment += &bullet;
        }
    }
    comment
}

fn bullet(item: &Item<'_>) -> String {
    let mut lines = vec![format!("- **{}** {}: {}", item.kind.word(), code(item.key), prose(item.sentence))];
    lines.extend(item.remarks.iter().map(|(words, text)| match text.as_str() {
        "" => format!("  - {words}"),
        text => format!("  - {words} {}", code(text)),
    }));
    lines.extend(item.fields.iter().take(MOST_FIELDS).map(field));
    if item.fields.len() > MOST_FIELDS {
        lines.push(format!("  - **and {} more fields**", item.fields.len() - MOST_FIELDS));
    }
    lines.join("\n") + "\n"
}

fn field(change: &FieldChange) -> String {
    let [old, new] = old_and_new(change);
    format!("  - {}: {} → {}", code(&change.name), code(&old), code(&new))
}

/// Escaping is not enough: a forge links `@names`, `#1` and addresses anywhere outside code.
fn prose(text: &str) -> String {
    let is_plain = |character: char| character.is_alphanumeric() || " ,;'\"()/-".contains(character);
    if text.len() <= LONGEST_TEXT && text.chars().all(is_plain) { text.to_owned() } else { code(text) }
}

fn code(text: &str) -> String {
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
