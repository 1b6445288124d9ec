//! What a change to a format does to the manifests and approvals that exist.
//!
//! Both schemas are compared as Shapes, so spelling and wording make no difference. Nothing passes
//! unless it is proved harmless, and no example is shown unless both Shapes have checked it.

mod at;
mod blends;
mod branches;
mod conditions;
mod demands;
mod few;
mod files;
mod form;
mod gap;
mod inclusion;
mod judged;
mod keys;
mod limits;
mod lists;
mod meanings;
mod notes;
mod numbers;
mod objects;
mod overlap;
mod pairing;
mod rules;
mod sameness;
mod samples;
mod settings;
mod texts;
mod unasked;
mod validity;
mod watch;

use std::collections::HashSet;
use std::fmt;

use declarant::internal::PartId;
use declarant::text::{visible, visible_json};
use declarant::{Document, Mode, SchemaFiles, Shape};
use serde_json::{Value, json};

use inclusion::Inclusion;

/// The code of a change that may or may not break something.
const UNDECIDED: &str = "undecided";
const LONGEST_EXAMPLE_SHOWN: usize = 2000;

/// Every difference between two versions of a format that a manifest or an approval can tell.
///
/// ```
/// use declarant::Shape;
/// use declarant_compat::Compatibility;
///
/// let old = Shape::from_schema(r#"{ "enum": ["small", "large"] }"#)?;
/// let new = Shape::from_schema(r#"{ "enum": ["small"] }"#)?;
///
/// let compatibility = Compatibility::between(&old, &new);
/// assert!(compatibility.is_breaking());
/// assert_eq!(compatibility.changes()[0].example, Some("large".into()));
/// # Ok::<(), declarant::ShapeError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Compatibility {
    changes: Vec<Change>,
}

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

impl Compatibility {
    /// Compares two versions of a format.
    pub fn between(old: &Shape, new: &Shape) -> Self {
        let mut inclusion = Inclusion::default();
        let mut changes = validity::narrowings(&mut inclusion, old, new);
        changes.extend(meanings::changes(&mut inclusion, old, new));
        changes.extend(files::changes(old.files(), new.files()));
        changes.extend(validity::widenings(&mut inclusion, old, new));
        let mut seen = HashSet::new();
        changes.retain(|change| seen.insert((change.pointer.clone(), change.message.clone())));
        changes.sort_by_key(|change| !change.breaking);
        Self { changes }
    }

    /// Compares two JSON Schemas that refer to no other file. If one cannot be read, the change is undecided.
    pub fn between_schemas(old: &Document, new: &Document) -> Self {
        let [old, new] = [old, new].map(|schema| Shape::from_files(&SchemaFiles::new(schema.clone())));
        let (version, reason) = match (old, new) {
            (Ok(old), Ok(new)) => return Self::between(&old, &new),
            (_, Err(reason)) => ("new", reason),
            (Err(reason), _) => ("old", reason),
        };
        let question = format!("what changed, since the {version} schema cannot be read ({reason})");
        Self { changes: vec![Change::undecided("", &question)] }
    }

    /// The one change of a format that is no longer declared.
    pub fn of_removed_format() -> Self {
        Self { changes: vec![Change::breaking("format-removed", "", "the format is no longer declared")] }
    }

    /// The changes, the breaking ones first.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// Whether any change is breaking.
    pub fn is_breaking(&self) -> bool {
        self.changes.iter().any(|change| change.breaking)
    }

    /// As `declarant compat --output json` prints it.
    pub fn to_json(&self) -> Value {
        let changes = self.changes.iter().map(|change| {
            json!({
                "code": change.code,
                "pointer": change.pointer,
                "breaking": change.breaking,
                "message": change.message,
                "example": change.example,
                "mode": change.example.as_ref().map(|_| if change.mode == Mode::Strict { "strict" } else { "lenient" }),
            })
        });
        json!({ "breaking": self.is_breaking(), "changes": changes.collect::<Value>() })
    }
}

/// Whether some value may fit two members of a union. `false` is proved.
#[doc(hidden)]
pub fn members_may_overlap(shape: &Shape, union: PartId) -> bool {
    let members: Vec<_> = shape[union].members().map(|id| at::At { shape, id }).collect();
    members.iter().enumerate().any(|(position, member)| {
        let earlier = &members[..position];
        member.forms().iter().any(|form| earlier.iter().any(|&other| !overlap::is_apart_from(form, other)))
    })
}

impl Change {
    fn breaking(code: &'static str, pointer: &str, message: impl AsRef<str>) -> Self {
        Self { breaking: true, ..Self::harmless(code, pointer, message) }
    }

    fn harmless(code: &'static str, pointer: &str, message: impl AsRef<str>) -> Self {
        let message = visible(message.as_ref()).into_owned();
        Self { code, pointer: pointer.to_owned(), breaking: false, message, example: None, mode: Mode::Strict }
    }

    fn undecided(pointer: &str, question: &str) -> Self {
        Self::breaking(UNDECIDED, pointer, format!("it cannot be decided {question}, so this counts as breaking"))
    }
}

impl fmt::Display for Compatibility {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for change in &self.changes {
            writeln!(out, "{change}")?;
        }
        match (self.changes.iter().filter(|change| change.breaking).count(), self.changes.len()) {
            (_, 0) => writeln!(out, "no changes"),
            (0, 1) => writeln!(out, "1 change, not breaking"),
            (0, all) => writeln!(out, "{all} changes, none breaking"),
            (_, 1) => writeln!(out, "1 change, breaking"),
            (breaking, all) => writeln!(out, "{all} changes, {breaking} breaking"),
        }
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
