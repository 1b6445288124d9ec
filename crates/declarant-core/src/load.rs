//! Making a Shape: reading its schema, finding mistakes across its parts, and checking its defaults.

use std::collections::HashSet;

use crate::check::{self, Mode};
use crate::diagnostic::{Report, Severity};
use crate::document::{Document, Node, Tree};
use crate::shape::marks::CheckedDocument;
use crate::shape::model::PartId;
use crate::shape::read::{self, Untyped};
use crate::shape::sources::SchemaFiles;
use crate::shape::validate::{self, Remarks, Spot};
use crate::shape::{Shape, ShapeError, aliases, ready};

/// A Shape, with all that is wrong in its schema.
#[derive(Debug)]
pub struct Lossy {
    /// What could be read.
    pub shape: Shape,
    /// The keywords that could not.
    pub unread: Vec<ShapeError>,
    /// Meanings and rules that do not fit the rest of the schema.
    pub mistakes: Vec<ShapeError>,
}

impl Shape {
    /// Reads a JSON Schema, from draft 4 to 2020-12, that refers to no other file.
    /// What cannot be honoured is an error, and what the schema's dialect ignores is a [note](Self::notes).
    pub fn from_schema(schema: impl AsRef<[u8]>) -> Result<Self, ShapeError> {
        let document = Document::from_json(schema).map_err(|report| ShapeError::new("", report.to_string()))?;
        Self::from_files(&SchemaFiles::new(document))
    }

    /// Does the same for a schema in any syntax, or in several files.
    pub fn from_files(files: &SchemaFiles) -> Result<Self, ShapeError> {
        let Lossy { shape, unread, mistakes } = strictly(files);
        match unread.into_iter().chain(mistakes).next() {
            Some(error) => Err(error),
            None => Ok(shape),
        }
    }

    /// Reads as much as it can of a schema in the first file, and keeps each part's sources.
    #[doc(hidden)]
    pub fn from_files_lossy(files: &SchemaFiles, root: Node<'_>) -> Lossy {
        load(files, root, Untyped::Inferred)
    }

    /// The form that the generator stores. `None` if the Shape has [notes](Self::notes).
    #[doc(hidden)]
    pub fn to_ready(&self) -> Option<Vec<u8>> {
        ready::store(self)
    }

    /// For generated code: the Shape that [`to_ready`](Self::to_ready) stored.
    #[doc(hidden)]
    pub fn from_ready(bytes: &[u8]) -> Option<Self> {
        let mut shape = ready::restore(bytes)?;
        shape.defaults = shape.parts().map(|(id, _)| Some(check_default(&shape, id)?.0)).collect();
        Some(shape)
    }
}

/// Reads as much as it can of a schema, by the rules of [`Shape::from_files`].
pub(crate) fn strictly(files: &SchemaFiles) -> Lossy {
    load(files, files.documents()[0].root(), Untyped::AnyType)
}

/// Gives each remark its place. A type that is used twice gets each remark once.
pub(crate) fn placed(shape: &Shape, files: &SchemaFiles, remarks: Vec<(Spot, String)>) -> Vec<ShapeError> {
    without_repeats(remarks.into_iter().map(|(spot, message)| spot.remark(shape, files, message)))
}

fn without_repeats(remarks: impl IntoIterator<Item = ShapeError>) -> Vec<ShapeError> {
    let mut seen = HashSet::new();
    remarks.into_iter().filter(|remark| seen.insert(remark.to_string())).collect()
}

fn load(files: &SchemaFiles, root: Node<'_>, untyped: Untyped) -> Lossy {
    let (mut shape, unread) = read::read(files, root, untyped);
    let mut remarks = validate::complete(&mut shape);
    check_defaults(&mut shape, &mut remarks);
    let [cut, mistakes, notes, doubts] =
        [remarks.cut, remarks.mistakes, remarks.notes, remarks.doubts].map(|remarks| placed(&shape, files, remarks));
    shape.doubts = without_repeats(shape.doubts.drain(..).chain(doubts));
    shape.notes = without_repeats(shape.doubts.iter().cloned().chain(shape.notes.drain(..)).chain(notes));
    let unread = without_repeats(unread.into_iter().chain(cut));
    Lossy { shape, unread, mistakes }
}

/// Checks each default once, so that it reads like any written value. One that fails is dropped.
fn check_defaults(shape: &mut Shape, remarks: &mut Remarks) {
    let mut defaults = Vec::with_capacity(shape.parts.len());
    for (id, _) in shape.parts() {
        let Some((checked, report)) = check_default(shape, id) else {
            defaults.push(None);
            continue;
        };
        if !aliases::renamings(shape, &checked.document, &checked.marks).is_empty() {
            remarks.mistakes.push((id.into(), "a default must use current names, and no alias".to_owned()));
        }
        let error = report.diagnostics().iter().find(|problem| problem.severity == Severity::Error);
        if let Some(error) = error {
            remarks.on_default(shape, id, format!("the default is not valid here: {}", error.message));
        }
        defaults.push(error.is_none().then_some(checked));
    }
    for (part, checked) in shape.parts.iter_mut().zip(&defaults) {
        if checked.is_none() {
            part.default = None;
        }
    }
    shape.defaults = defaults;
}

fn check_default(shape: &Shape, id: PartId) -> Option<(Box<CheckedDocument>, Report)> {
    let document = Tree::value(shape[id].default.clone()?, 0..0).into_document("").ok()?;
    let (marks, findings) = check::run(shape, id, &[], &document, Mode::Strict);
    let report = findings.finish();
    Some((Box::new(CheckedDocument { marks: marks.by_token, overlaps: marks.overlaps, document }), report))
}
