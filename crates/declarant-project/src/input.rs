//! From a path that a user gave to its bytes, its format and its powers. `-` is standard input.

use std::path::{Path, PathBuf};

use declarant::{Document, Powers, Syntax};
use declarant_fs::{Archive, Beside, ReadError};

use crate::catalog::packed::{self, is_archive};
use crate::{Catalog, Failure, FileContents, FileReport, KnownFormat, SETTINGS_FILE};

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
    try_read(path).map_err(|error| Failure::unreadable(path, &error))
}

/// Names a syntax error too, since that may be why nothing could be told.
pub(crate) fn unknown_format(path: &Path, bytes: Option<&[u8]>, catalog: &Catalog<'_>) -> Failure {
    let names: Vec<&str> = catalog.formats().iter().map(KnownFormat::name).collect();
    let message =
        format!("its format cannot be told; give --schema FILE, or --format with one of: {}", names.join(", "));
    let failure = Failure::at(path, message).with_code("unknown-format");
    let syntax = catalog.syntax_of(path).or(is_stdin(path).then_some(Syntax::Json));
    match bytes.zip(syntax).map(|(bytes, syntax)| Document::read(bytes, syntax)) {
        Some(Err(report)) => failure.because_of(vec![FileReport::new(path, report)]),
        _ => failure,
    }
}

/// One manifest: a file, standard input, a folder or an archive.
pub(crate) struct Input {
    path: PathBuf,
    /// `None` for a folder that is read whole.
    bytes: Option<Vec<u8>>,
    /// The one that was asked for, or else that of the file's ending.
    syntax: Option<Syntax>,
    packed: Option<Packed>,
}

/// Where in an archive a manifest is.
pub(crate) struct Packed {
    pub(crate) archive: Archive,
    pub(crate) file: PathBuf,
    format: String,
}

impl Input {
    /// A folder stands for the manifest directly in it, unless its format reads it whole.
    pub(crate) fn open(path: &Path, catalog: &Catalog<'_>) -> Result<Self, Failure> {
        if is_archive(path) && path.exists() {
            return Self::open_archive(path, catalog);
        }
        if is_stdin(path) || !path.is_dir() {
            return Ok(Self::of_file(path.to_owned(), read(path)?, catalog));
        }
        let Some(file) = only_manifest_in(path, catalog)? else {
            return Ok(Self { path: path.to_owned(), bytes: None, syntax: None, packed: None });
        };
        let bytes = declarant_fs::read_regular(&file).map_err(|error| Failure::at(&file, error))?;
        Ok(Self::of_file(file, bytes, catalog))
    }

    pub(crate) fn of_file(path: PathBuf, bytes: Vec<u8>, catalog: &Catalog<'_>) -> Self {
        Self { syntax: catalog.syntax_of(&path), path, bytes: Some(bytes), packed: None }
    }

    /// The archive's own path stays the manifest's, since nothing else can open one inside it.
    fn open_archive(path: &Path, catalog: &Catalog<'_>) -> Result<Self, Failure> {
        let (archive, (file, format)) =
            catalog.only_in_archive(path).map_err(|report| Failure::invalid(path, report))?;
        let bytes = archive.read(&file).map_err(|error| Failure::at(&path.join(&file), error))?;
        let syntax = catalog.syntax_of(&file);
        let packed = Packed { archive, file, format: format.name().to_owned() };
        Ok(Self { path: path.to_owned(), bytes: Some(bytes), syntax, packed: Some(packed) })
    }

    pub(crate) fn packed(&self) -> Option<&Packed> {
        self.packed.as_ref()
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Of two versions, `--syntax` is for the one whose ending does not tell. Without it, that one is read as the other is.
    pub(crate) fn settle_syntaxes(&mut self, other: &mut Self) {
        let (told, untold, ending) = match (Syntax::of_path(&self.path), Syntax::of_path(&other.path)) {
            (Some(ending), None) => (self, other, ending),
            (None, Some(ending)) => (other, self, ending),
            _ => return,
        };
        if told.syntax.is_some_and(|asked| !(asked.is_json() && ending.is_json())) {
            told.syntax = Some(ending);
        }
        untold.syntax.get_or_insert(ending);
    }

    pub(crate) fn format<'a>(&self, catalog: &'a Catalog<'a>) -> Result<&'a KnownFormat<'a>, Failure> {
        let format = match (&self.packed, &self.bytes) {
            (Some(packed), _) => catalog.format_named(&packed.format),
            (None, Some(bytes)) => catalog.of_file(&self.path, bytes),
            (None, None) => catalog.of_folder(&self.path),
        };
        format.ok_or_else(|| unknown_format(&self.path, self.bytes.as_deref(), catalog))
    }

    pub(crate) fn powers(&self, format: &KnownFormat<'_>) -> Result<Powers, Failure> {
        self.powers_as(&self.path, format)
    }

    /// What a file would ask for if it were at `path`.
    pub(crate) fn powers_as(&self, path: &Path, format: &KnownFormat<'_>) -> Result<Powers, Failure> {
        self.powers_among(path, FileContents::new(&self.path, &[]).beside(), format)
    }

    /// The same, with other files beside it than those on disk. An archive brings its own.
    pub(crate) fn powers_among(
        &self,
        path: &Path,
        beside: Beside<'_>,
        format: &KnownFormat<'_>,
    ) -> Result<Powers, Failure> {
        if let Some(bytes) = &self.bytes {
            let read = |path: &Path, beside| {
                format.file_reader().powers(FileContents::new(path, bytes).in_syntax(self.syntax).among(beside))
            };
            let Some(Packed { archive, file, .. }) = &self.packed else {
                return read(path, beside).map_err(|report| Failure::invalid(&self.path, report));
            };
            let shown = self.path.join(file);
            return read(&shown, packed::beside(archive, file)).map_err(|report| Failure::invalid(&shown, report));
        }
        match folder_powers(format, &self.path) {
            Some(powers) => powers.map_err(|files| Failure::invalid_files(&self.path, files)),
            None => {
                let message = format!("`{}` does not support a whole folder; name the manifest's file", format.name());
                Err(Failure::at(&self.path, message))
            }
        }
    }
}

fn only_manifest_in(folder: &Path, catalog: &Catalog<'_>) -> Result<Option<PathBuf>, Failure> {
    let is_manifest = |file: &PathBuf| match catalog.of_file_name(file) {
        Some(format) => folder_powers(format, folder).is_none(),
        None => {
            let has_sign =
                || declarant_fs::read_regular(file).is_ok_and(|bytes| catalog.of_contents(file, &bytes).is_some());
            catalog.sharing_file_name(file).is_some() && (catalog.only().is_some() || has_sign())
        }
    };
    let entries = folder.read_dir().map_err(|error| Failure::at(folder, error))?;
    let files = entries.flatten().map(|entry| entry.path()).filter(|file| !file.ends_with(SETTINGS_FILE));
    let mut manifests: Vec<PathBuf> = files.filter(is_manifest).collect();
    Ok(if manifests.len() == 1 { manifests.pop() } else { None })
}

fn folder_powers(format: &KnownFormat<'_>, folder: &Path) -> Option<Result<Powers, Vec<FileReport>>> {
    format.folder_reader()?.powers(folder)
}
