//! Every report, one module for each form. Text from a manifest or a path stays text in all of them.
//! Those for people hold colour codes, which a stream such as `anstream` strips where they are not wanted.

pub mod github;
pub mod human;
pub mod json;
pub mod markdown;
pub mod powers;
pub mod sarif;
pub mod style;
pub mod update;
mod values;

use std::path::Path;

use declarant::text::visible;

/// A path, safe to print.
pub fn path(path: &Path) -> String {
    visible(&path.to_string_lossy()).into_owned()
}

/// A path as a CI service wants it: with `/`, no leading `./`, and relative to the working folder if it is inside.
fn repository_path(path: &Path) -> String {
    let inside = path.is_absolute().then(|| path.strip_prefix(std::env::current_dir().ok()?).ok()).flatten();
    let path = inside.unwrap_or(path);
    path.strip_prefix(".").unwrap_or(path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// `1 file`, `2 files`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
