//! Every report, one module for each form. Text from a manifest or a path stays text in all of them.
//! Those for people hold colour codes, which a stream such as `anstream` strips where they are not wanted.

pub mod approvals;
mod details;
pub mod github;
pub mod human;
pub mod ignored;
pub(crate) mod items;
pub mod json;
pub mod lint;
pub mod log;
pub mod markdown;
pub mod powers;
pub mod replay;
pub mod review;
pub mod sarif;
pub mod style;
pub mod update;

use std::path::Path;

use declarant::text::visible;

use crate::input::is_stdin;

/// A path, safe to print.
pub fn path(path: &Path) -> String {
    visible(&path.to_string_lossy()).into_owned()
}

/// A path as a CI service wants it: with `/`, and counted from the repository's root, or else from the working folder.
fn repository_path(path: &Path) -> String {
    let in_repository = (!is_stdin(path)).then(|| declarant_fs::path_in_repository(path)).flatten();
    let working_folder = std::env::current_dir().unwrap_or_default();
    let as_given = || path.strip_prefix(&working_folder).or_else(|_| path.strip_prefix(".")).unwrap_or(path);
    in_repository.as_deref().unwrap_or_else(as_given).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// `1 file`, `2 files`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The end of a last line, where rules that are code were not run. Otherwise nothing.
fn skipped<'a>(rules: impl IntoIterator<Item = &'a String>) -> String {
    match rules.into_iter().collect::<std::collections::BTreeSet<_>>().len() {
        0 => String::new(),
        number => format!("; {} skipped", count(number, "rule")),
    }
}
