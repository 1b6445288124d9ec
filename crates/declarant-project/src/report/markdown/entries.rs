//! An update's entries as Markdown lists, within a limit.

use declarant::meanings::Level;

use super::text::{code, prose};
use crate::report::items::{Item, Line, Section, sections};

/// In bytes. Longer values are easier to compare one above the other.
const LONGEST_CHANGE_ON_ONE_LINE: usize = 120;

/// How much of an update is shown.
#[derive(Clone, Copy)]
pub(super) struct Brevity {
    /// Whether entries that hold nothing back are listed, or only counted.
    lists_all: bool,
    /// How many lines stand under one entry.
    most_lines: usize,
}

/// From the fullest to the briefest.
pub(super) const BREVITIES: [Brevity; 5] = [
    Brevity { lists_all: true, most_lines: 60 },
    Brevity { lists_all: true, most_lines: 20 },
    Brevity { lists_all: false, most_lines: 20 },
    Brevity { lists_all: false, most_lines: 4 },
    Brevity { lists_all: false, most_lines: 0 },
];

impl Brevity {
    pub(super) fn is_briefest(self) -> bool {
        self.most_lines == 0
    }
}

/// Lists entries while the text stays within `limit` bytes, and says whether all had room. `verb` lists the rest.
pub(super) fn write_sections(
    text: &mut String,
    items: &[Item<'_>],
    brevity: Brevity,
    limit: usize,
    verb: &str,
) -> bool {
    let mut is_whole = true;
    for (section, items) in sections(items) {
        *text += &format!("\n#### {}\n\n", section.heading());
        let wanted = if section.holds_back() || brevity.lists_all { section.first_few(items) } else { &[] };
        let verb = if section == Section::Unwatched { &format!("{verb} --output json") } else { verb };
        let mut shown = 0;
        for bullet in wanted.iter().map(|item| bullet(item, brevity)) {
            if text.len() + bullet.len() > limit {
                is_whole = false;
                break;
            }
            *text += &bullet;
            shown += 1;
        }
        match (shown, items.len() - shown) {
            (_, 0) => {}
            (0, left) => *text += &format!("- **{left} not shown**, which `declarant {verb}` lists\n"),
            (_, left) => *text += &format!("- **and {left} more**, which `declarant {verb}` lists\n"),
        }
    }
    is_whole
}

fn bullet(item: &Item<'_>, brevity: Brevity) -> String {
    let sentence = match item.section {
        Section::Ignored | Section::Unwatched => code(&item.sentence),
        _ => prose(&item.sentence),
    };
    let mark = if item.level == Level::High { "**(high risk)** " } else { "" };
    let mut bullet = format!("- **{}** {}: {mark}{sentence}\n", item.word, code(&item.key));
    for under in item.lines.iter().take(brevity.most_lines) {
        bullet += &format!("  - {}\n", line(under));
    }
    if item.lines.len() > brevity.most_lines {
        bullet += &format!("  - {}\n", line(&Line::More(item.lines.len() - brevity.most_lines, "line")));
    }
    bullet
}

fn line(line: &Line) -> String {
    match line {
        Line::Remark(words, texts) => Line::Remark(words, texts.iter().map(|text| code(text)).collect()).to_text(),
        Line::Detail { name, value, is_cut } => {
            Line::Detail { name: code(name), value: code(value), is_cut: *is_cut }.to_text()
        }
        Line::Change { name, old, new } if old.len() + new.len() > LONGEST_CHANGE_ON_ONE_LINE => {
            format!("{}\n    - was {}\n    - now {}", code(name), code(old), code(new))
        }
        Line::Change { name, old, new } => Line::Change { name: code(name), old: code(old), new: code(new) }.to_text(),
        Line::More(..) => format!("**{}**", line.to_text()),
    }
}
