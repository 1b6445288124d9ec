//! Checking the inputs under a folder.

use std::path::Path;

use declarant::Mode;
use declarant_fs::{ReadError, Walk};
use rayon::prelude::*;

use super::Catalog;
use super::search::{Candidate, Found, listing};
use crate::{CheckedFile, FileContents, FileReport, KnownFormat};

impl Catalog<'_> {
    /// Checks every input that a walk finds under a folder, and reports them in path order.
    ///
    /// A file is an input if a format has files of its name, or if it is JSON and plainly of some
    /// format. With a named format and no input of that kind, every `.json` file is one.
    pub fn check_tree(&self, root: &Path, walk: Walk, mode: Mode) -> Vec<CheckedFile<'_>> {
        self.check_found(self.search(root, || listing(root, walk), mode).found, mode)
    }

    pub(crate) fn check_found<'a>(&'a self, found: Vec<Found<'a>>, mode: Mode) -> Vec<CheckedFile<'a>> {
        let check = |found| {
            let (one, many) = match found {
                Found::File(candidate) => (self.check_candidate(candidate, mode), Vec::new()),
                Found::Folder { format, files, .. } => {
                    (None, files.into_iter().map(|file| CheckedFile::new(file, Some(format.name()))).collect())
                }
                Found::Archive(path) => (None, self.check_archive(&path, mode)),
                Found::Problem(problem) => (Some(CheckedFile::new(problem, None)), Vec::new()),
            };
            one.into_iter().chain(many)
        };
        found.into_par_iter().flat_map_iter(check).collect()
    }

    pub(crate) fn check_source<'a>(
        &self,
        source: FileContents<'_>,
        format: &'a KnownFormat<'a>,
        mode: Mode,
    ) -> CheckedFile<'a> {
        let (reader, path) = (format.file_reader(), source.path);
        let (report, ignored) = match mode {
            Mode::Lenient => reader.check_leniently(source),
            _ => (reader.check(source, mode), Vec::new()),
        };
        CheckedFile { ignored, ..CheckedFile::new(FileReport::new(path, report), Some(format.name())) }
    }

    fn check_candidate<'a>(&'a self, candidate: Candidate<'a>, mode: Mode) -> Option<CheckedFile<'a>> {
        let Candidate { path, read, format } = candidate;
        let contents = read.at(&path);
        match (self.of_candidate(&path, format, &contents), contents) {
            (Some(format), Ok(bytes)) => Some(self.check_source(self.source(&path, &bytes), format, mode)),
            // A file over the limit that no format has by name is most likely data.
            (None, Ok(_) | Err(ReadError::Absent | ReadError::TooLarge(_))) => None,
            (format, Err(error)) => {
                Some(CheckedFile::new(FileReport::new(path, error.to_report()), format.map(KnownFormat::name)))
            }
        }
    }
}
