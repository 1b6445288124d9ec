//! From a path that a user gave to its bytes, its format and its powers. `-` is standard input.

use std::path::{Path, PathBuf};

use declarant::{Document, Powers};
use declarant_fs::ReadError;

use crate::{Catalog, Failure, FileReport, KnownFormat, Source};

/// Whether a path stands for standard input.
pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// Reads a file, or standard input for `-`, up to the size limit.
pub fn try_read(path: &Path) -> Result<Vec<u8>, ReadError> {
    if is_stdin(path) { declarant_fs::read_stream(std::io::stdin().lock()) } else { declarant_fs::read(path) }
}

/// As [`try_read`], for a verb that cannot go on without the file.
pub fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    try_read(path).map_err(|error| Failure::at(path, error))
}

/// What the manifest at a path asks for.
pub fn powers_at(path: &Path, catalog: &Catalog<'_>) -> Result<Powers, Failure> {
    let input = Input::open(path, catalog)?;
    input.powers(input.format(catalog)?)
}

/// Names a syntax error too, since that may be why nothing could be told.
pub(crate) fn unknown_format(path: &Path, bytes: Option<&[u8]>, catalog: &Catalog<'_>) -> Failure {
    let names: Vec<&str> = catalog.formats().iter().map(KnownFormat::name).collect();
    let message =
        format!("its format cannot be told; give --schema FILE, or --format with one of: {}", names.join(", "));
    let is_json = is_stdin(path) || path.extension().is_some_and(|ending| ending == "json");
    let syntax = bytes.filter(|_| is_json).and_then(|bytes| Document::from_json(bytes).err());
    Failure::at(path, message).because_of(syntax.map(|report| FileReport::new(path, report)).into_iter().collect())
}

/// One manifest: a file, standard input, or a folder.
pub(crate) struct Input {
    path: PathBuf,
    /// `None` for a folder that is read whole.
    bytes: Option<Vec<u8>>,
}

impl Input {
    /// A folder stands for the manifest directly in it, unless its format reads it whole.
    pub(crate) fn open(path: &Path, catalog: &Catalog<'_>) -> Result<Self, Failure> {
        if is_stdin(path) || !path.is_dir() {
            return Ok(Self { path: path.to_owned(), bytes: Some(read(path)?) });
        }
        let entries = path.read_dir().map_err(|error| Failure::at(path, error))?;
        let mut manifests = entries
            .flatten()
            .map(|entry| entry.path())
            .filter(|file| catalog.of_file_name(file).is_some_and(|format| folder_powers(format, path).is_none()));
        let (Some(file), None) = (manifests.next(), manifests.next()) else {
            return Ok(Self { path: path.to_owned(), bytes: None });
        };
        let bytes = declarant_fs::read_regular(&file).map_err(|error| Failure::at(&file, error))?;
        Ok(Self { path: file, bytes: Some(bytes) })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn format<'a>(&self, catalog: &'a Catalog<'a>) -> Result<&'a KnownFormat<'a>, Failure> {
        let format = match &self.bytes {
            Some(bytes) => catalog.of_file(&self.path, bytes),
            None => catalog.of_folder(&self.path),
        };
        format.ok_or_else(|| unknown_format(&self.path, self.bytes.as_deref(), catalog))
    }

    pub(crate) fn powers(&self, format: &KnownFormat<'_>) -> Result<Powers, Failure> {
        self.powers_as(&self.path, format)
    }

    /// What a file would ask for if it were at `path`.
    pub(crate) fn powers_as(&self, path: &Path, format: &KnownFormat<'_>) -> Result<Powers, Failure> {
        let Some(bytes) = &self.bytes else {
            let absent = || {
                Failure::at(
                    &self.path,
                    format!("`{}` cannot read this folder as a whole; name the manifest's file", format.name()),
                )
            };
            let invalid = |files| Failure::invalid_files(&self.path, files);
            return folder_powers(format, &self.path).ok_or_else(absent)?.map_err(invalid);
        };
        format.files().powers(Source::new(path, bytes)).map_err(|report| Failure::invalid(&self.path, report))
    }
}

fn folder_powers(format: &KnownFormat<'_>, folder: &Path) -> Option<Result<Powers, Vec<FileReport>>> {
    format.folders()?.powers(folder)
}
