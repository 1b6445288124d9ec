//! Checking the files and folders that a user named.

mod fix;

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use declarant::{Mode, Syntax};
use declarant_fs::{ReadError, Walk};
use rayon::prelude::*;

use crate::catalog::packed::is_archive;
use crate::catalog::search::{Found, Search};
use crate::place::{Place, Repositories};
use crate::project::{FilePattern, require_matches};
use crate::report::count;
use crate::{Catalog, CheckedFile, Failure, FileReport, KnownFormat, Notes, SETTINGS_FILE, input};
pub use fix::fix;

/// How to [`check`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CheckOptions {
    /// For the author, or as a host reads.
    pub mode: Mode,
    /// How folders are searched.
    pub walk: Walk,
    /// Schemas and locks, which a search must not take for manifests.
    pub own_files: Vec<PathBuf>,
    /// The settings' patterns for manifests, each of which must find one.
    pub(crate) patterns: Vec<FilePattern>,
}

impl Default for CheckOptions {
    fn default() -> Self {
        Self { mode: Mode::Strict, walk: Walk::default(), own_files: Vec::new(), patterns: Vec::new() }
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
pub fn check<'a>(paths: &[PathBuf], catalog: &'a Catalog<'_>, options: &CheckOptions, note: Notes<'_>) -> Checks<'a> {
    let repositories = Repositories::default();
    let is_folder = |path: &PathBuf| !input::is_stdin(path) && path.is_dir();
    let check = |path: &PathBuf| {
        if is_folder(path) {
            check_folder(Place::open(path, options.walk, &repositories)?, catalog, options, note)
        } else if is_archive(path) && path.exists() {
            Ok(catalog.check_archive(path, options.mode))
        } else {
            check_file(path, catalog, options).map(|file| vec![file])
        }
    };
    // One file is not worth starting threads for.
    let results: Vec<_> = if let [path] = paths { vec![check(path)] } else { paths.par_iter().map(check).collect() };

    let mut checks = Checks::default();
    for result in results {
        match result {
            Ok(files) if checks.files.is_empty() => checks.files = files,
            Ok(files) => checks.files.extend(files),
            Err(failure) => checks.failures.push(failure),
        }
    }
    if paths.len() > 1 {
        let mut seen = HashSet::new();
        checks.files.retain(|file| seen.insert((file.path.clone(), file.format)));
    }
    if !options.patterns.is_empty() && paths.iter().any(is_folder) {
        let seen: Vec<&Path> = checks.files.iter().map(|file| file.path.as_path()).collect();
        checks.failures.extend(require_matches(&options.patterns, &seen, options.walk, &repositories).err());
    }
    checks
}

fn check_folder<'a>(
    place: Place,
    catalog: &'a Catalog<'_>,
    options: &CheckOptions,
    note: Notes<'_>,
) -> Result<Vec<CheckedFile<'a>>, Failure> {
    place.note_absent_submodules(note);
    let folder = &place.path.clone();
    let mut search = place.search(catalog, options.mode);
    settle_search(&mut search, folder, &options.own_files, note);

    let files = catalog.check_found(search.found, options.mode);
    if files.iter().all(|file| file.format.is_none()) {
        let problems = files.into_iter().map(|file| FileReport::new(file.path, file.report)).collect();
        let message = "no manifest was found in this folder; --format or --schema takes every .json file, \
                       and --no-ignore those that .gitignore hides";
        return Err(Failure::at(folder, message).because_of(problems));
    }
    Ok(files)
}

fn check_file<'a>(path: &Path, catalog: &'a Catalog<'_>, options: &CheckOptions) -> Result<CheckedFile<'a>, Failure> {
    match input::try_read(path) {
        Ok(bytes) => {
            let unknown = || input::unknown_format(path, Some(&bytes), catalog);
            let format = catalog.of_file(path, &bytes).ok_or_else(unknown)?;
            Ok(catalog.check_source(catalog.source(path, &bytes), format, options.mode))
        }
        Err(error @ ReadError::TooLarge(_)) => {
            let format = catalog.of_file(path, &[]).map(KnownFormat::name);
            Ok(CheckedFile::new(FileReport::new(path, error.to_report()), format))
        }
        Err(error) => Err(Failure::at(path, error)),
    }
}

/// Drops the project's own files, which are not manifests, and tells of what was passed over.
pub(crate) fn settle_search(search: &mut Search<'_>, folder: &Path, own_files: &[PathBuf], note: Notes<'_>) {
    let is_ours = |path: &Path| path.ends_with(SETTINGS_FILE) || is_one_of(path, own_files);
    search.found.retain(|found| !matches!(found, Found::File(file) if is_ours(&file.path)));
    search.passed_over.retain(|path| !is_ours(path));
    note_passed_over(folder, &search.passed_over, note);
}

/// Whether a path leads to one of these files. Only a file of the same name is looked at.
pub(crate) fn is_one_of(path: &Path, files: &[PathBuf]) -> bool {
    let is_same =
        |file: &PathBuf| file.canonicalize().is_ok_and(|real| path.canonicalize().is_ok_and(|own| own == real));
    files.iter().filter(|file| file.file_name() == path.file_name()).any(is_same)
}

/// Tells of the files that a search left out because the format does not say which syntaxes it has.
fn note_passed_over(folder: &Path, files: &[PathBuf], note: Notes<'_>) {
    let mut by_syntax: BTreeMap<&str, Vec<&PathBuf>> = BTreeMap::new();
    for file in files {
        by_syntax.entry(Syntax::of_path(file).map_or("", Syntax::name)).or_default().push(file);
    }
    for (syntax, files) in by_syntax {
        note(&format!(
            "the search of {} passed over {}, such as {}; give --syntax {syntax}, or name the syntax in the schema's `x-files`",
            folder.display(),
            count(files.len(), &format!("{syntax} file")),
            files[0].display(),
        ));
    }
}
