//! Checking a call's arguments against the tool's own schema.

use declarant::text::{did_you_mean, quoted};
use declarant::{Document, Mode, Report};
use declarant_jsonschema::{ForeignSchema, SchemaProblem};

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
        (None, _, Some(name)) => {
            let hint = did_you_mean(name, all.iter().map(|tool| tool.name.as_str()));
            Err(ChoiceError::Absent(format!("no tool is named {}{hint}", quoted(name))))
        }
    }
}
