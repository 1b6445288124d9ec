//! A review as diagnostics on the lines that ask, for annotations and SARIF.

use std::path::Path;

use declarant::{Code, Document, Findings, Mode, Report};

use super::{Extension, Review};
use crate::report::items::{Section, items};
use crate::{Catalog, CheckedFile, FileReport};

/// The codes under which a review marks a manifest's lines.
pub static REVIEW_CODES: &[Code<'static>] = &[
    Code::error(
        "needs-approval",
        "The update asks for more than was approved.",
        "The operator approves it, or the author asks for less.",
    ),
    Code::error(
        "denied-power",
        "The operator's policy denies this power, one that it implies, or one that its scope reaches.",
        "Remove the power or narrow it. It cannot be approved.",
    ),
    Code::error(
        "duplicate-identity",
        "Two manifests have one identity, so one would get the other's approvals.",
        "Rename one of them, or remove it.",
    ),
];

/// What holds a review back, at a JSON Pointer.
struct Mark {
    code: &'static str,
    pointer: String,
    message: String,
}

impl Review {
    /// Everything that holds it back, as problems of files. Each manifest that has one is read again for its lines.
    pub fn to_files<'a>(&'a self, catalog: &Catalog<'_>) -> Vec<CheckedFile<'a>> {
        let mut files = Vec::new();
        for extension in self.extensions.iter().filter(|extension| !extension.passes()) {
            let format = extension.format.as_deref();
            files.extend(extension.problems.iter().map(|problem| CheckedFile::new(problem.clone(), format)));
            if let Some(path) = &extension.path {
                let report = place(marks(extension), document(path, format, catalog));
                files.push(CheckedFile::new(FileReport::new(path, report), format));
            }
        }
        files
    }
}

fn marks(extension: &Extension) -> Vec<Mark> {
    let mut marks = Vec::new();
    if let Some(twin) = &extension.same_identity_as {
        let message =
            format!("{} has the same identity, so one would get the other's approvals", crate::report::path(twin));
        marks.push(Mark { code: "duplicate-identity", pointer: String::new(), message });
    }
    for item in items(&extension.update) {
        let code = match item.section {
            Section::Denied => "denied-power",
            Section::Asks => "needs-approval",
            _ => continue,
        };
        let message = format!("{}: {}", item.section.heading(), item.to_line());
        marks.push(Mark { code, pointer: item.pointer.to_owned(), message });
    }
    marks
}

fn document(path: &Path, format: Option<&str>, catalog: &Catalog<'_>) -> Option<Document> {
    let bytes = declarant_fs::read_regular(path).ok()?;
    catalog.format_named(format?)?.file_reader().document(catalog.source(path, &bytes))
}

/// Without a document, each mark is on the file as a whole.
fn place(marks: Vec<Mark>, document: Option<Document>) -> Report {
    let Some(document) = document.or_else(|| Document::from_json("null").ok()) else { return Report::default() };
    let mut findings = Findings::new(&document, Mode::Strict);
    for Mark { code, pointer, message } in marks {
        findings.error(code, &pointer, message);
    }
    findings.finish()
}
