//! Colours. The output stream strips them where they are not wanted.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

/// Bold.
pub fn strong(text: impl Display) -> String {
    paint(Style::new().bold(), text)
}

/// Dimmed.
pub fn faint(text: impl Display) -> String {
    paint(Style::new().dimmed(), text)
}

/// Green.
pub fn good(text: impl Display) -> String {
    paint(AnsiColor::Green.on_default().bold(), text)
}

/// Red.
pub fn bad(text: impl Display) -> String {
    paint(AnsiColor::Red.on_default().bold(), text)
}

fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}
