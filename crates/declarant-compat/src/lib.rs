//! What a change to a format does to the manifests and approvals that exist.
//!
//! Both schemas are compared as Shapes, so spelling and wording make no difference. Nothing passes
//! unless it is proved harmless, and no example is shown unless both Shapes have checked it.
//!
//! The modules import one way. `model` describes the values of one part, `inclusion` proves that those of one version
//! are among the other's, and `validity`, `meanings` and `files` turn that into changes.

mod change;
mod files;
mod inclusion;
mod meanings;
mod model;
mod validity;

use std::collections::HashSet;
use std::fmt;

use declarant::formats::SchemaFiles;
use declarant::internal::PartId;
use declarant::{Document, Mode, Shape};
use serde_json::{Value, json};

pub use change::Change;
use inclusion::Inclusion;
use model::{at, overlap};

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
