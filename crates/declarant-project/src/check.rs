//! Checking the files and folders that a user named.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use declarant::Mode;
use declarant_fs::{ReadError, Walk};
use rayon::prelude::*;

use crate::{Catalog, CheckedFile, Failure, FileReport, KnownFormat, Source, input};

/// How to [`check`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CheckOptions {
    /// For the author, or as a host reads.
    pub mode: Mode,
    /// How folders are searched.
    pub walk: Walk,
    /// A schema's own file, which a search must not take for a manifest.
    pub schema: Option<PathBuf>,
}

impl Default for CheckOptions {
    fn default() -> Self {
        Self { mode: Mode::Strict, walk: Walk::default(), schema: None }
    }
}

/// What [`check`] found.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Checks<'a> {
    /// Each file once, in the order of the paths.
    pub files: Vec<CheckedFile<'a>>,
    /// The paths that could not be checked.
    pub failures: Vec<Failure>,
}

/// Checks files, standard input, and every manifest under folders.
pub fn check<'a>(paths: &[PathBuf], catalog: &'a Catalog<'_>, options: &CheckOptions) -> Checks<'a> {
    let check = |path: &PathBuf| {
        if !input::is_stdin(path) && path.is_dir() {
            check_folder(path, catalog, options)
        } else {
            check_file(path, catalog, options).map(|file| vec![file])
        }
    };
    // One file is not worth starting threads for.
    let results: Vec<_> = if let [path] = paths { vec![check(path)] } else { paths.par_iter().map(check).collect() };

    let mut checks = Checks::default();
    for result in results {
        match result {
            Ok(files) => checks.files.extend(files),
            Err(failure) => checks.failures.push(failure),
        }
    }
    if paths.len() > 1 {
        let mut seen = HashSet::new();
        checks.files.retain(|file| seen.insert((file.path.clone(), file.format)));
    }
    checks
}

fn check_folder<'a>(
    folder: &Path,
    catalog: &'a Catalog<'_>,
    options: &CheckOptions,
) -> Result<Vec<CheckedFile<'a>>, Failure> {
    let mut files = catalog.check_tree(folder, options.walk, options.mode);
    if let Some(schema) = options.schema.as_ref().and_then(|schema| schema.canonicalize().ok()) {
        let name = schema.file_name();
        files.retain(|file| file.path.file_name() != name || file.path.canonicalize().is_ok_and(|real| real != schema));
    }
    if files.iter().all(|file| file.format.is_none()) {
        let problems = files.into_iter().map(|file| FileReport::new(file.path, file.report)).collect();
        let message = "no manifest was found in this folder; --format or --schema takes every .json file, \
                       and --no-ignore those that .gitignore hides";
        return Err(Failure::at(folder, message).because_of(problems));
    }
    Ok(files)
}

fn check_file<'a>(path: &Path, catalog: &'a Catalog<'_>, options: &CheckOptions) -> Result<CheckedFile<'a>, Failure> {
    let (format, report) = match input::try_read(path) {
        Ok(bytes) => {
            let unknown = || input::unknown_format(path, Some(&bytes), catalog);
            let format = catalog.of_file(path, &bytes).ok_or_else(unknown)?;
            (Some(format), format.files().check(Source::new(path, &bytes), options.mode))
        }
        Err(error @ ReadError::TooLarge(_)) => (catalog.of_file(path, &[]), error.to_report()),
        Err(error) => return Err(Failure::at(path, error)),
    };
    Ok(CheckedFile::new(FileReport::new(path, report), format.map(KnownFormat::name)))
}
