//! An update for a terminal.

use std::io::{self, Write};

use declarant::text::visible;

use super::items::{Item, Line, Section, items, sections, tally};
use super::style;
use crate::Update;

/// The update, with what holds it back first. What the format ignores is left to [`ignored`](super::ignored).
pub fn human(out: &mut impl Write, update: &Update) -> io::Result<()> {
    let items = items(update);
    for (section, items) in sections(&items).filter(|(section, _)| *section != Section::Ignored) {
        write_section(out, "", section, items)?;
        writeln!(out)?;
    }
    let verdict = if !update.denied.is_empty() {
        style::bad("Denied")
    } else if update.needs_approval() {
        style::bad("Approval needed")
    } else {
        style::good("No approval needed")
    };
    writeln!(out, "{verdict}: {}", tally(update))
}

pub(super) fn write_section(
    out: &mut impl Write,
    indent: &str,
    section: Section,
    items: &[Item<'_>],
) -> io::Result<()> {
    writeln!(out, "{indent}{}", style::strong(section.heading()))?;
    let shown = section.first_few(items);
    for item in shown {
        writeln!(
            out,
            "{indent}  {:<7}  {}  {}",
            item.word,
            style::strong(visible(&item.key)),
            visible(&item.sentence)
        )?;
        for line in &item.lines {
            let text = if matches!(line, Line::Remark(..)) { style::faint(line.to_text()) } else { line.to_text() };
            writeln!(out, "{indent}{:11}{text}", "")?;
        }
    }
    if shown.len() < items.len() {
        writeln!(out, "{indent}  and {} more, which `--output json` lists", items.len() - shown.len())?;
    }
    Ok(())
}
