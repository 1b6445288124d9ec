//! A [`KnownFormat`] as a [`Judge`], and the reverse.

use std::path::Path;

use declarant::{Mode, Powers, Report};
use declarant_project::{Clue, FileReader, FileReport, FolderReader, KnownFormat, Source};

use super::Judge;

impl Judge for KnownFormat<'_> {
    fn name(&self) -> &str {
        KnownFormat::name(self)
    }

    fn schema(&self) -> Option<&str> {
        KnownFormat::schema(self)
    }

    fn schema_url(&self) -> Option<&str> {
        KnownFormat::schema_url(self)
    }

    fn claims(&self, clue: Clue<'_>) -> bool {
        KnownFormat::claims(self, clue)
    }

    fn check(&self, path: &Path, bytes: &[u8], mode: Mode) -> Report {
        self.file_reader().check(Source::new(path, bytes), mode)
    }

    fn powers(&self, path: &Path, bytes: &[u8]) -> Result<Powers, Report> {
        self.file_reader().powers(Source::new(path, bytes))
    }

    fn keys_hold_the_path(&self) -> bool {
        self.file_reader().keys_hold_the_path()
    }

    fn folder_signs(&self) -> Option<&[&str]> {
        self.folder_reader().map_or(Some(&[]), FolderReader::signs)
    }

    fn owns_file(&self, path: &Path) -> bool {
        self.folder_reader().is_some_and(|reader| reader.owns(path))
    }

    fn claims_folder(&self, folder: &Path) -> bool {
        self.folder_reader().is_some_and(|reader| reader.claims(folder))
    }

    fn check_folder(&self, folder: &Path, mode: Mode) -> Option<Vec<FileReport>> {
        self.folder_reader()?.check(folder, mode)
    }

    fn powers_of_folder(&self, folder: &Path) -> Option<Result<Powers, Vec<FileReport>>> {
        self.folder_reader()?.powers(folder)
    }
}

impl<'a> From<&'a dyn Judge> for KnownFormat<'a> {
    fn from(judge: &'a dyn Judge) -> Self {
        let format = Self::read_by(judge.name(), JudgeReader(judge))
            .claiming(|clue| judge.claims(clue))
            .with_folders(JudgeReader(judge));
        match judge.schema_url() {
            Some(url) => format.with_schema(judge.schema().unwrap_or("true"), url),
            None => format,
        }
    }
}

struct JudgeReader<'a>(&'a dyn Judge);

impl FileReader for JudgeReader<'_> {
    fn check(&self, file: Source<'_>, mode: Mode) -> Report {
        self.0.check(file.path, file.bytes, mode)
    }

    fn powers(&self, file: Source<'_>) -> Result<Powers, Report> {
        self.0.powers(file.path, file.bytes)
    }

    fn keys_hold_the_path(&self) -> bool {
        self.0.keys_hold_the_path()
    }
}

impl FolderReader for JudgeReader<'_> {
    fn claims(&self, folder: &Path) -> bool {
        self.0.claims_folder(folder)
    }

    fn check(&self, folder: &Path, mode: Mode) -> Option<Vec<FileReport>> {
        self.0.check_folder(folder, mode)
    }

    fn powers(&self, folder: &Path) -> Option<Result<Powers, Vec<FileReport>>> {
        self.0.powers_of_folder(folder)
    }

    fn signs(&self) -> Option<&[&str]> {
        self.0.folder_signs()
    }

    fn owns(&self, file: &Path) -> bool {
        self.0.owns_file(file)
    }
}
