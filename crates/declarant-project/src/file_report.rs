//! A file with its problems.

use std::path::PathBuf;

use declarant::Report;
use declarant::meanings::Ignored;

/// The problems of one file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FileReport {
    /// The file, under the path that was given.
    pub path: PathBuf,
    /// Its problems.
    pub report: Report,
}

impl FileReport {
    /// Pairs a file with its problems.
    pub fn new(path: impl Into<PathBuf>, report: Report) -> Self {
        Self { path: path.into(), report }
    }
}

/// A file's problems, with the format that it was read as.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CheckedFile<'a> {
    /// The file, under the path that was given.
    pub path: PathBuf,
    /// The format's name; `None` for a place that could not be searched.
    pub format: Option<&'a str>,
    /// Its problems.
    pub report: Report,
    /// The unknown keys and skipped entries of a file that passed a lenient check.
    pub ignored: Vec<Ignored>,
}

impl<'a> CheckedFile<'a> {
    /// Says what format a file's problems are about.
    pub fn new(file: FileReport, format: Option<&'a str>) -> Self {
        Self { path: file.path, format, report: file.report, ignored: Vec::new() }
    }
}
