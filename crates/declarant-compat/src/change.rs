//! One difference between two versions, and how it is shown.

use std::fmt;

use declarant::Mode;
use declarant::text::{visible, visible_json};
use serde_json::Value;

/// The code of a change that may or may not break something.
const UNDECIDED: &str = "undecided";
const LONGEST_EXAMPLE_SHOWN: usize = 2000;

/// One difference.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Change {
    /// A stable kebab-case name for the kind of change.
    pub code: &'static str,
    /// Its place in a manifest, as a JSON Pointer in which `*` is any item or any free key.
    pub pointer: String,
    /// Whether it breaks something, or could not be proved not to.
    pub breaking: bool,
    /// What changed, on one line.
    pub message: String,
    /// A manifest that only one version accepts: the old if the change is breaking, else the new.
    pub example: Option<Value>,
    /// The mode in which the versions disagree about the example.
    pub mode: Mode,
}

impl Change {
    pub(crate) fn breaking(code: &'static str, pointer: &str, message: impl AsRef<str>) -> Self {
        Self { breaking: true, ..Self::harmless(code, pointer, message) }
    }

    pub(crate) fn harmless(code: &'static str, pointer: &str, message: impl AsRef<str>) -> Self {
        let message = visible(message.as_ref()).into_owned();
        Self { code, pointer: pointer.to_owned(), breaking: false, message, example: None, mode: Mode::Strict }
    }

    pub(crate) fn undecided(pointer: &str, question: &str) -> Self {
        Self::breaking(UNDECIDED, pointer, format!("it cannot be decided {question}, so this counts as breaking"))
    }
}

impl fmt::Display for Change {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = if self.breaking { "breaking" } else { "note" };
        let place = if self.pointer.is_empty() { "the document".into() } else { visible(&self.pointer) };
        write!(out, "{level}[{}] {place}: {}", self.code, self.message)?;
        match self.example.as_ref().map(Value::to_string) {
            Some(long) if long.len() > LONGEST_EXAMPLE_SHOWN => {
                write!(out, "\n    example: {} bytes long; `declarant compat --output json` prints it", long.len())
            }
            Some(example) => write!(out, "\n    example: {}", visible_json(&example)),
            None => Ok(()),
        }
    }
}
