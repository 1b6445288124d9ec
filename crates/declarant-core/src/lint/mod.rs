//! A host's check of its own schema: every mistake at its line, and what a change to each field does.
//!
//! ```
//! use declarant_core::lint::{Change, Lint, LintOptions};
//!
//! let schema = r#"{ "type": "object", "additionalProperties": false, "properties": {
//!     "admin": { "type": "boolean", "x-power": { "key": "admin", "sentence": "administers" } },
//!     "role": { "type": "string" }
//! } }"#;
//! let lint = Lint::of_schema(schema, LintOptions::default());
//! assert!(lint.passes());
//! assert_eq!((lint.fields[1].pointer.as_str(), lint.fields[1].change), ("/role", Change::Unwatched));
//! ```

mod changes;
mod fields;
mod places;
mod warnings;

use serde_json::{Value, json};

use crate::diagnostic::{Code, Mode, Report, Severity};
use crate::document::Document;
use crate::findings::Findings;
use crate::load::{self, Lossy};
use crate::shape::sources::SchemaFiles;
use crate::shape::validate::Spot;
use crate::shape::{Shape, ShapeError};
use crate::text::quoted;
pub use fields::{Change, Field};
use places::Places;

const MISTAKE: Code<'_> = Code::error(
    "schema-mistake",
    "The schema cannot be read as it is written, so no manifest can be checked against it.",
    "Mend the keyword that is marked.",
);
const NOTE: Code<'_> = Code::warning(
    "schema-note",
    "The schema has something that is passed over, such as a keyword that its dialect ignores.",
    "Remove it, or write it as the message says.",
);
const SUSPECT: Code<'_> = Code::warning(
    "suspect-meaning",
    "A meaning is valid, and probably does not do what its author meant.",
    "Mend it as the message says.",
);
const UNWATCHED: Code<'_> = Code::error(
    "unwatched-field",
    "No meaning covers a field, so a change to it asks nothing.",
    "Make it a power, put it in a power's `watch`, or mark it `x-cosmetic`.",
);

/// The codes that only a [`Lint`] gives. A [doubt](Shape::doubts) has the general code `unsound-schema`.
pub const CODES: &[Code<'_>] = &[MISTAKE, NOTE, SUSPECT, UNWATCHED];

/// What a [`Lint`] demands.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct LintOptions {
    /// Whether each [unwatched](Change::Unwatched) field is an error.
    pub denies_unwatched: bool,
}

/// All that there is to say about a schema.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Lint {
    /// The [name](Document::name) of each of its files, with the problems there. The root's comes first.
    pub files: Vec<(String, Report)>,
    /// What a change to each field does, in the schema's order. Empty if the schema cannot be read.
    pub fields: Vec<Field>,
}

impl Lint {
    /// For a schema in JSON that refers to no other file.
    pub fn of_schema(schema: impl AsRef<[u8]>, options: LintOptions) -> Self {
        match Document::from_json(schema) {
            Ok(document) => Self::of_files(&SchemaFiles::new(document), options),
            Err(report) => Self::of_unreadable("", report),
        }
    }

    /// For a file that is not even a document.
    pub fn of_unreadable(name: &str, report: Report) -> Self {
        Self { files: vec![(name.to_owned(), report)], fields: Vec::new() }
    }

    /// For a schema in any syntax, or in several files.
    pub fn of_files(files: &SchemaFiles, options: LintOptions) -> Self {
        let Examined { shape, mistakes, mut warnings, fields, is_table_whole } = Examined::of(files);
        let mut problems: Vec<(Severity, &str, ShapeError)> = Vec::new();
        let mut add = |severity, code, remarks: Vec<ShapeError>| {
            problems.extend(remarks.into_iter().map(|remark| (severity, code, remark)));
        };
        if mistakes.is_empty() {
            warnings.extend(load::placed(&shape, files, warnings::without_code(&shape)));
        }
        add(Severity::Error, MISTAKE.name, mistakes);
        add(Severity::Error, "unsound-schema", shape.doubts().to_vec());
        // The notes begin with the doubts.
        add(Severity::Warning, NOTE.name, shape.notes()[shape.doubts().len()..].to_vec());
        add(Severity::Warning, SUSPECT.name, warnings);
        if !is_table_whole {
            let message = "the schema has too many places to list, so some fields are missing from the table";
            let remark = ShapeError::at(files.documents()[0].root(), message);
            let code = if options.denies_unwatched { UNWATCHED } else { NOTE };
            add(code.severity, code.name, vec![remark]);
        }
        if options.denies_unwatched {
            add(Severity::Error, UNWATCHED.name, load::placed(&shape, files, unwatched(&fields)));
        }
        let report = |document: &Document| (document.name().to_owned(), report_on(document, &problems));
        Self { files: files.documents().iter().map(report).collect(), fields }
    }

    /// Whether there is no error. Warnings are allowed.
    pub fn passes(&self) -> bool {
        self.files.iter().all(|(_, report)| report.is_valid())
    }

    /// As the JSON of `declarant lint`. Each diagnostic also has its file's name, as `path`.
    pub fn to_json(&self) -> Value {
        let mut diagnostics = Vec::new();
        for (name, report) in &self.files {
            for diagnostic in report.diagnostics() {
                let mut record = json!(diagnostic);
                record["path"] = name.as_str().into();
                diagnostics.push(record);
            }
        }
        let fields: Value = self.fields.iter().map(Field::to_json).collect();
        json!({ "valid": self.passes(), "diagnostics": diagnostics, "fields": fields })
    }
}

/// What a lint and the generator both report, before either says it in its own way.
#[doc(hidden)]
#[derive(Debug)]
pub struct Examined {
    /// What could be read, with its notes and doubts.
    pub shape: Shape,
    /// With any, the Shape is good for nothing else.
    pub mistakes: Vec<ShapeError>,
    /// Meanings that are valid and suspect.
    pub warnings: Vec<ShapeError>,
    /// What a change to each field does.
    pub fields: Vec<Field>,
    is_table_whole: bool,
}

impl Examined {
    /// Reads a schema as [`Shape::from_files`] does, and goes on after a mistake.
    pub fn of(files: &SchemaFiles) -> Self {
        let Lossy { shape, unread, mistakes } = load::strictly(files);
        let mistakes = [unread, mistakes].concat();
        let places = Places::of(&shape);
        let warnings = load::placed(&shape, files, warnings::all(&places));
        // A meaning that was not read would show as an unwatched field.
        let fields = if mistakes.is_empty() { fields::table(&places) } else { Vec::new() };
        let is_table_whole = places.is_whole;
        Self { shape, mistakes, warnings, fields, is_table_whole }
    }
}

fn unwatched(fields: &[Field]) -> Vec<(Spot, String)> {
    let remark = |field: &Field| {
        let (place, cases) = (quoted(field.label()), field.cases_in_words());
        (field.declared_by.into(), format!("a change to {place}{cases} asks nothing; {}", field.advice))
    };
    fields.iter().filter(|field| field.change == Change::Unwatched).map(remark).collect()
}

fn report_on(document: &Document, problems: &[(Severity, &str, ShapeError)]) -> Report {
    let mut findings = Findings::new(document, Mode::Strict);
    for (severity, code, problem) in problems.iter().filter(|(.., problem)| problem.file == document.name()) {
        let marked = document.root().at(&problem.pointer).unwrap_or(document.root());
        findings.report(*severity, code, marked, || problem.message.clone());
    }
    findings.finish()
}
