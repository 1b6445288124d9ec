//! An update for a terminal.

use std::io::{self, Write};

use declarant::meanings::Level;
use declarant::text::visible;

use super::items::{Item, Line, Section, items, sections, tally};
use super::style;
use crate::Update;

/// Of a longer run of like powers, the others are given by their keys alone.
const LONGEST_RUN: usize = 8;
/// How many of such a run are given whole.
const START_OF_RUN: usize = 3;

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
    write_items(out, indent, shown)?;
    if shown.len() < items.len() {
        writeln!(out, "{indent}  and {} more, which `--output json` lists", items.len() - shown.len())?;
    }
    Ok(())
}

pub(super) fn write_items(out: &mut impl Write, indent: &str, items: &[Item<'_>]) -> io::Result<()> {
    for run in items.chunk_by(Item::is_like) {
        let (whole, folded) = run.split_at(if run.len() > LONGEST_RUN { START_OF_RUN } else { run.len() });
        for item in whole {
            let (key, mark) = (style::strong(visible(&item.key)), mark_of(item.level));
            writeln!(out, "{indent}  {:<7}  {key}  {mark}{}", item.word, visible(&item.sentence))?;
            for line in &item.lines {
                let text = if matches!(line, Line::Remark(..)) { style::faint(line.to_text()) } else { line.to_text() };
                writeln!(out, "{indent}{:11}{text}", "")?;
            }
        }
        if !folded.is_empty() {
            let keys: Vec<_> = folded.iter().map(|item| visible(&item.key)).collect();
            writeln!(out, "{indent}{:11}and {} more like these: {}", "", folded.len(), keys.join(", "))?;
        }
    }
    Ok(())
}

pub(super) fn mark_of(level: Level) -> String {
    if level == Level::High { format!("{} ", style::bad("(high risk)")) } else { String::new() }
}
