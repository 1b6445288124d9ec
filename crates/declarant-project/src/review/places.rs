//! Finding today's manifests for a review. Unlike `check`, it lets no `.gitignore` hide what git tracks.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use declarant::{Mode, Powers};
use declarant_fs::{ReadError, Repository, Walk};

use crate::catalog::search::{Candidate, Found, Listed, Search, listing};
use crate::check::settle_search;
use crate::input::{self, is_stdin};
use crate::{Catalog, Failure, FileReport, KnownFormat, Project, SETTINGS_FILE};

/// A file or folder that the user named, with everything under it.
#[derive(Clone)]
pub(super) struct Place {
    pub(super) path: PathBuf,
    pub(super) listed: Vec<Listed>,
}

/// A manifest, or a place that could not be searched for them.
pub(super) struct Manifest<'a, T = Powers> {
    pub(super) path: PathBuf,
    pub(super) format: Option<&'a KnownFormat<'a>>,
    pub(super) contents: Result<T, Vec<FileReport>>,
}

impl Place {
    /// Walks each path that is not under another. One that does not exist has nothing under it.
    pub(super) fn walk_all(paths: &[PathBuf], walk: impl Fn(&Path) -> Walk) -> Result<Vec<Self>, Failure> {
        if paths.iter().any(|path| is_stdin(path)) {
            return Err(Failure::new("many manifests cannot come from standard input; give their folder"));
        }
        let real: Vec<PathBuf> =
            paths.iter().map(|path| path.canonicalize().unwrap_or_else(|_| path.clone())).collect();
        let mut places = Vec::new();
        for (position, path) in paths.iter().enumerate() {
            let own = &real[position];
            let is_under_another = real.iter().any(|other| other != own && own.starts_with(other));
            if is_under_another || real[..position].contains(own) {
                continue;
            }
            let listed = if path.is_dir() { listing(path, walk(path)).collect() } else { Vec::new() };
            places.push(Self { path: path.clone(), listed });
        }
        Ok(places)
    }

    /// The paths of the files that were listed, counted from here.
    pub(super) fn files(&self) -> HashSet<&Path> {
        let files = self.listed.iter().filter_map(|listed| match listed {
            Listed::File(path, _) => Some(self.below(path)),
            _ => None,
        });
        files.collect()
    }

    /// A listed path, counted from here.
    pub(super) fn below<'path>(&self, path: &'path Path) -> &'path Path {
        path.strip_prefix(&self.path).unwrap_or(path)
    }

    /// Lists what git tracks here and the walk did not meet. Gives the submodules that are not checked out.
    pub(super) fn add_tracked(&mut self, repository: &Repository) -> Result<Vec<PathBuf>, Failure> {
        if !self.path.is_dir() {
            return Ok(Vec::new());
        }
        let inside = repository.relative(&self.path).map_err(|error| Failure::at(&self.path, error))?;
        let tracked = repository.tracked_under(&inside).map_err(|error| Failure::at(&self.path, error))?;
        let met = self.files();
        let hidden = tracked.files.iter().filter_map(|file| file.strip_prefix(&inside).ok());
        let hidden: Vec<PathBuf> = hidden.filter(|file| !met.contains(file)).map(|file| self.path.join(file)).collect();
        if !hidden.is_empty() {
            self.add_hidden(hidden);
        }
        Ok(tracked.absent_submodules)
    }

    fn add_hidden(&mut self, files: Vec<PathBuf>) {
        let folders = self.listed.iter().filter_map(|listed| match listed {
            Listed::Folder(path, _) => Some(path.clone()),
            _ => None,
        });
        let mut met_folders: HashSet<PathBuf> = folders.collect();
        for file in files.into_iter().filter(|file| file.exists()) {
            let above = file.ancestors().skip(1).take_while(|folder| folder.starts_with(&self.path));
            let unmet: Vec<&Path> = above.filter(|&folder| met_folders.insert(folder.to_owned())).collect();
            for folder in unmet.into_iter().rev() {
                let names = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
                self.listed.push(Listed::Folder(folder.to_owned(), names.collect()));
            }
            if !file.is_dir() {
                self.listed.push(Listed::File(file, declarant_fs::read_regular));
            } else if !met_folders.contains(&file) {
                // A tracked link to a folder, which a host would follow.
                self.listed.extend(listing(&file, Walk::default().including_ignored()));
            }
        }
    }
}

impl Project<'_> {
    /// Sorts what is at a place into inputs. The project's own settings and schemas are none.
    pub(super) fn search<'a>(
        &self,
        path: &Path,
        listed: Vec<Listed>,
        catalog: &'a Catalog<'a>,
    ) -> Result<Search<'a>, Failure> {
        let is_todays = std::ptr::eq(catalog, &self.catalog);
        if path.is_dir() {
            let mut search = catalog.search(path, || listed, Mode::Lenient);
            settle_search(&mut search, path, &self.check_options(Mode::Lenient).own_files, self.note);
            if is_todays {
                self.note_idle_patterns(path, &search.found);
            }
            return Ok(search);
        }
        let mut search = Search::default();
        match declarant_fs::read_regular(path) {
            Err(ReadError::Absent) => {}
            contents => {
                let bytes = contents.unwrap_or_default();
                let format = catalog.of_file(path, &bytes);
                // Today's formats must know a file that was named. Those of the base need not.
                if format.is_none() && is_todays {
                    return Err(input::unknown_format(path, Some(&bytes), catalog));
                }
                let candidate = Candidate { path: path.to_owned(), read: declarant_fs::read_regular, format };
                search.found.push(Found::File(candidate));
            }
        }
        Ok(search)
    }
}

impl<'a> Manifest<'a> {
    /// `None` for something that turns out to be no manifest.
    pub(super) fn read(found: Found<'a>, catalog: &'a Catalog<'a>) -> Option<Self> {
        match found {
            Found::File(Candidate { path, read, format }) => {
                let contents = read(&path);
                let format = catalog.of_candidate(&path, format, &contents);
                Self::of_file(path, format, contents, |format, path, bytes| {
                    format.file_reader().powers(catalog.source(path, bytes))
                })
            }
            Found::Folder { path, format, .. } => {
                let contents = format.folder_reader()?.powers(&path)?;
                Some(Self { path, format: Some(format), contents })
            }
            Found::Problem(problem) => {
                Some(Self { path: problem.path.clone(), format: None, contents: Err(vec![problem]) })
            }
        }
    }
}

impl<'a, T> Manifest<'a, T> {
    /// `None` for a file of no format, unless it could not be read to tell.
    pub(super) fn of_file(
        path: PathBuf,
        format: Option<&'a KnownFormat<'a>>,
        bytes: Result<Vec<u8>, ReadError>,
        parse: impl FnOnce(&KnownFormat<'_>, &Path, &[u8]) -> Result<T, declarant::Report>,
    ) -> Option<Self> {
        let contents = match (format, bytes) {
            (Some(format), Ok(bytes)) => parse(format, &path, &bytes),
            (None, Ok(_) | Err(ReadError::Absent | ReadError::TooLarge(_))) => return None,
            (_, Err(error)) => Err(error.to_report()),
        };
        let contents = contents.map_err(|report| vec![FileReport::new(tidy(&path), report)]);
        Some(Self { path, format, contents })
    }
}

/// A path without the `./` that a search of the working folder puts before it.
pub(super) fn tidy(path: &Path) -> PathBuf {
    path.strip_prefix(".").ok().filter(|rest| !rest.as_os_str().is_empty()).unwrap_or(path).to_owned()
}

pub(super) fn nothing_found(paths: &[PathBuf]) -> Failure {
    let paths: Vec<_> = paths.iter().map(|path| path.to_string_lossy()).collect();
    Failure::new(format!(
        "{}: no manifest was found; for a format of your own, give --schema FILE or list it in {SETTINGS_FILE}",
        paths.join(", ")
    ))
}
