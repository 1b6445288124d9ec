//! Diagnostics as JSON. Borrowed records keep a large tree's report small.

use std::borrow::Cow;
use std::io;

use declarant::Report;
use declarant_formats::CheckedFile;
use serde::Serialize;

use crate::out::Out;

#[derive(Serialize)]
struct Files<'a> {
    files: Vec<File<'a>>,
}

#[derive(Serialize)]
struct File<'a> {
    path: Cow<'a, str>,
    format: Option<&'a str>,
    valid: bool,
    diagnostics: Vec<Diagnostic<'a>>,
}

#[derive(Serialize)]
pub struct Diagnostic<'a> {
    code: &'a str,
    severity: &'a str,
    message: &'a str,
    pointer: &'a str,
    line: usize,
    column: usize,
}

pub fn files(out: &mut Out, files: &[CheckedFile<'_>]) -> io::Result<()> {
    let files = files.iter().map(|file| File {
        path: file.path.to_string_lossy(),
        format: file.format,
        valid: file.report.is_valid(),
        diagnostics: diagnostics(&file.report),
    });
    out.json(&Files { files: files.collect() })
}

pub fn diagnostics(report: &Report) -> Vec<Diagnostic<'_>> {
    let records = report.diagnostics().iter().map(|diagnostic| Diagnostic {
        code: &diagnostic.code,
        severity: diagnostic.severity.as_str(),
        message: &diagnostic.message,
        pointer: &diagnostic.pointer,
        line: diagnostic.line,
        column: diagnostic.column,
    });
    records.collect()
}
