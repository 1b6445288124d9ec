//! Why a host cannot load a module, in words and with a position.

use std::collections::BinaryHeap;
use std::fmt;

use crate::bundle::imports::{HostExports, Imports, Module};
use crate::bundle::lexical::{BYTE_ORDER_MARK, is_line_break};

/// A message lists this many offenders and counts the rest.
const MOST_LISTED: usize = 8;
/// A message quotes this many characters of a specifier or a name.
const MOST_QUOTED: usize = 120;

/// Why a host cannot load a module.
///
/// It displays as one line that names the offenders and leaves the position to the caller. Control,
/// bidirectional and invisible characters from the source are escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// Which rule the module breaks.
    pub kind: ProblemKind,
    /// The line of the first offending specifier or name, from 1. LF, CR, CRLF, U+2028 and U+2029
    /// each end a line.
    pub line: usize,
    /// Its column in characters, from 1. A byte order mark does not count.
    pub column: usize,
    message: String,
}

/// The rules that a module can break, in the order they are checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ProblemKind {
    /// A specifier starts with `.` or `/`, so the module is not self-contained.
    Relative,
    /// A specifier is not one that the host publishes.
    Unpublished,
    /// An imported name is not one that the host exports.
    Missing,
}

impl ProblemKind {
    /// The kind's stable name: `relative`, `unpublished` or `missing`.
    #[must_use]
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Relative => "relative",
            Self::Unpublished => "unpublished",
            Self::Missing => "missing",
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Problem {}

pub(super) fn find(imports: &Imports, published: &[&str], exports: Option<&HostExports>) -> Option<Problem> {
    let (kind, offset, message) = relative(imports.modules())
        .or_else(|| unpublished(imports.modules(), published))
        .or_else(|| missing(imports.modules(), exports?))?;
    let (line, column) = position_after(&imports.source[..offset]);
    Some(Problem { kind, line, column, message })
}

/// A kind, the offset of its first offender, and the message.
type Finding = (ProblemKind, usize, String);

fn relative(modules: &[Module]) -> Option<Finding> {
    let (offset, paths) = specifiers(modules, |specifier| specifier.starts_with(['.', '/']))?;
    let message = format!("the bundle must be a single file, but it imports {paths}");
    Some((ProblemKind::Relative, offset, message))
}

fn unpublished(modules: &[Module], published: &[&str]) -> Option<Finding> {
    let (offset, unknown) = specifiers(modules, |specifier| !published.contains(&specifier))?;
    let offered = list(published, |specifier| quote(specifier));
    let message = format!("the bundle imports {unknown}, but the host publishes {offered}");
    Some((ProblemKind::Unpublished, offset, message))
}

fn missing(modules: &[Module], exports: &HostExports) -> Option<Finding> {
    // A heap orders them in much less code than a sort, which counts in WebAssembly.
    let mut by_offset = BinaryHeap::new();
    for module in modules {
        for (name, at) in module.missing(exports) {
            by_offset.push((at, name, module.specifier()));
        }
    }
    let offenders = by_offset.into_sorted_vec();
    let &(offset, ..) = offenders.first()?;
    let names = list(&offenders, |(_, name, from)| format!("{} from {}", quote(name), quote(from)));
    Some((ProblemKind::Missing, offset, format!("the host does not export {names}")))
}

/// The offset of the first offending specifier, and all of them in words.
fn specifiers(modules: &[Module], offends: impl Fn(&str) -> bool) -> Option<(usize, String)> {
    let offenders: Vec<_> = modules.iter().filter(|module| offends(module.specifier())).collect();
    Some((offenders.first()?.offset, list(&offenders, |module| quote(module.specifier()))))
}

fn list<T>(items: &[T], describe: impl Fn(&T) -> String) -> String {
    let mut parts: Vec<_> = items.iter().take(MOST_LISTED).map(describe).collect();
    if items.len() > MOST_LISTED {
        parts.push(format!("{} more", items.len() - MOST_LISTED));
    }
    match parts.pop() {
        None => "nothing".to_owned(),
        Some(only) if parts.is_empty() => only,
        Some(last) => format!("{} and {last}", parts.join(", ")),
    }
}

/// `Debug` escapes every character that is not printable, the bidirectional ones among them.
fn quote(text: &str) -> String {
    match text.char_indices().nth(MOST_QUOTED) {
        Some((cut, _)) => format!("{:?}...", &text[..cut]),
        None => format!("{text:?}"),
    }
}

fn position_after(before: &str) -> (usize, usize) {
    let before = before.strip_prefix(BYTE_ORDER_MARK).unwrap_or(before);
    let breaks = before.matches(is_line_break).count() - before.matches("\r\n").count();
    let column = before.chars().rev().take_while(|&character| !is_line_break(character)).count();
    (breaks + 1, column + 1)
}
