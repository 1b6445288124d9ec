//! Diagnostics as JSON. Borrowed records keep a large tree's report small.

use std::borrow::Cow;
use std::io::{self, Write};

use declarant::diagnostics::Diagnostic;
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
    diagnostics: &'a [Diagnostic],
    ignored: Vec<&'a str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    skipped_rules: &'a [String],
}

/// Every file, with its problems.
pub fn files(out: &mut impl Write, files: &[CheckedFile<'_>]) -> io::Result<()> {
    let files = files.iter().map(|file| File {
        path: file.path.to_string_lossy(),
        format: file.format,
        valid: file.report.is_valid(),
        diagnostics: file.report.diagnostics(),
        ignored: file.ignored.iter().map(|ignored| ignored.pointer.as_str()).collect(),
        skipped_rules: file.report.skipped_rules(),
    });
    write(out, &Files { files: files.collect() })
}

/// Any value, indented and safe to show in a terminal.
pub fn write(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    writeln!(out, "{}", visible_json(&serde_json::to_string_pretty(value)?))
}
