//! Checking a call's arguments against the tool's own schema.

use declarant::foreign::{ForeignSchema, SchemaProblem};
use declarant::text::{did_you_mean, quoted};
use declarant::{Document, Mode, Node, Report};

use super::envelope::list_of_tools;
use super::{Listing, Tool, schemas, tools};

/// Checks the arguments of calls to one tool. Build it once and keep it.
#[derive(Clone, Debug)]
pub struct CallChecker(ForeignSchema);

impl CallChecker {
    /// Compiles the tool's `inputSchema`. No reference is ever fetched.
    pub fn new(tool: &Tool) -> Result<Self, SchemaProblem> {
        ForeignSchema::compile(&schemas::input_of(tool)).map(Self)
    }

    /// Every problem in the JSON of a call's `arguments`.
    pub fn check(&self, arguments: impl AsRef<[u8]>) -> Report {
        Document::from_json(arguments).map_or_else(|report| report, |document| self.0.check(&document, Mode::Strict))
    }
}

/// Why no one tool could be chosen.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ChoiceError {
    /// No name was given, and there are this many tools.
    #[error("there are {0} tools to choose from")]
    Unnamed(usize),
    /// There is no such tool; the text says which.
    #[error("{0}")]
    Absent(String),
    /// Several tools have this name.
    #[error("several tools are named {}, so a call may reach any of them", quoted(.0))]
    Ambiguous(String),
}

/// The tool that a call reaches: the one with this name, or with no name, the only one.
pub fn choose_tool<'a>(listing: &'a Listing, name: Option<&str>) -> Result<&'a Tool, ChoiceError> {
    let all = tools(listing);
    let mut fitting = all.iter().filter(|tool| name.is_none_or(|name| tool.name == name));
    match (fitting.next(), fitting.next(), name) {
        (Some(tool), None, _) => Ok(tool),
        (Some(_), Some(_), None) => Err(ChoiceError::Unnamed(all.len())),
        (Some(_), Some(_), Some(name)) => Err(ChoiceError::Ambiguous(name.to_owned())),
        (None, _, None) => Err(ChoiceError::Absent("there is no tool in this list".to_owned())),
        (None, _, Some(name)) => Err(absent(name, all.iter().map(|tool| tool.name.as_str()))),
    }
}

/// A list's text with every tool of another name blanked out, so that a mistake in one of those does
/// not stop a call. What is left keeps its lines and columns.
pub fn without_other_tools(document: &Document, name: &str) -> Result<String, ChoiceError> {
    let source = document.source();
    let Some(list) = list_of_tools(document.root()) else { return Ok(source.to_owned()) };
    let named: Vec<Node<'_>> = list.items().filter(|tool| name_of(*tool) == Some(name)).collect();
    let kept = match named[..] {
        [] => return Err(absent(name, list.items().filter_map(name_of))),
        [tool] => tool.span(),
        _ => return Err(ChoiceError::Ambiguous(name.to_owned())),
    };
    let blank = |text: &str| text.replace(|character: char| !character.is_ascii_whitespace(), " ");
    let (first, end) = (list.span().start + "[".len(), list.span().end - "]".len());
    let (before, after) = (blank(&source[first..kept.start]), blank(&source[kept.end..end]));
    Ok([&source[..first], &before, &source[kept], &after, &source[end..]].concat())
}

fn name_of(tool: Node<'_>) -> Option<&str> {
    tool.get("name")?.as_str()
}

fn absent<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> ChoiceError {
    ChoiceError::Absent(format!("no tool is named {}{}", quoted(name), did_you_mean(name, known)))
}
