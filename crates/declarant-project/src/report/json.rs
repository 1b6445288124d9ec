//! Diagnostics as JSON. Borrowed records keep a large tree's report small.

use std::borrow::Cow;
use std::io::{self, Write};

use declarant::Report;
use declarant::text::visible_json;
use serde::Serialize;

use crate::CheckedFile;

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
    ignored: Vec<&'a str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    skipped_rules: &'a [String],
}

#[derive(Serialize)]
struct Diagnostic<'a> {
    code: &'a str,
    severity: &'a str,
    message: &'a str,
    pointer: &'a str,
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
    suggestion: Option<&'a str>,
    replacement: Option<&'a str>,
}

/// Every file, with its problems.
pub fn files(out: &mut impl Write, files: &[CheckedFile<'_>]) -> io::Result<()> {
    let files = files.iter().map(|file| File {
        path: file.path.to_string_lossy(),
        format: file.format,
        valid: file.report.is_valid(),
        diagnostics: records(&file.report),
        ignored: file.ignored.iter().map(|ignored| ignored.pointer.as_str()).collect(),
        skipped_rules: file.report.skipped_rules(),
    });
    write(out, &Files { files: files.collect() })
}

/// Any value, indented and safe to show in a terminal.
pub fn write(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    writeln!(out, "{}", visible_json(&serde_json::to_string_pretty(value)?))
}

/// One file's problems, as a list.
pub fn diagnostics(report: &Report) -> impl Serialize {
    records(report)
}

fn records(report: &Report) -> Vec<Diagnostic<'_>> {
    let records = report.diagnostics().iter().map(|diagnostic| Diagnostic {
        code: &diagnostic.code,
        severity: diagnostic.severity.as_str(),
        message: &diagnostic.message,
        pointer: &diagnostic.pointer,
        line: diagnostic.line,
        column: diagnostic.column,
        end_line: diagnostic.end_line,
        end_column: diagnostic.end_column,
        suggestion: diagnostic.suggestion.as_deref(),
        replacement: diagnostic.replacement.as_deref(),
    });
    records.collect()
}
