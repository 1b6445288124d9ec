//! Finding today's manifests for a review.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use declarant::{Mode, Powers, Report};
use declarant_fs::ReadError;

use super::{Extension, Review};
use crate::catalog::packed::is_archive;
use crate::catalog::search::{Candidate, Found, ReadFile, Search};
use crate::check::settle_search;
use crate::input::{self, Input, is_stdin};
use crate::place::{Place, tidy};
use crate::project::{Locations, require_matches};
use crate::{Catalog, Failure, FileReport, KnownFormat, Project, SETTINGS_FILE};

/// A manifest, or a place that could not be searched for them.
#[derive(Clone)]
pub(super) struct Manifest<'a, T = Powers> {
    pub(super) path: PathBuf,
    pub(super) format: Option<&'a KnownFormat<'a>>,
    pub(super) contents: Result<T, Vec<FileReport>>,
}

/// Each path that is not under another.
pub(super) fn outermost(paths: &[PathBuf]) -> Result<Vec<&Path>, Failure> {
    if paths.iter().any(|path| is_stdin(path)) {
        return Err(Failure::new("many manifests cannot come from standard input; give their folder"));
    }
    let real: Vec<PathBuf> = paths.iter().map(|path| path.canonicalize().unwrap_or_else(|_| path.clone())).collect();
    let is_outermost = |&(position, _): &(usize, _)| {
        let own = &real[position];
        !real.iter().any(|other| other != own && own.starts_with(other)) && !real[..position].contains(own)
    };
    Ok(paths.iter().enumerate().filter(is_outermost).map(|(_, path)| path.as_path()).collect())
}

impl Project<'_> {
    /// A review is one only if it found something, and no pattern of its settings or flags was idle.
    pub(super) fn finish_review(&self, extensions: Vec<Extension>, paths: &[PathBuf]) -> Result<Review, Failure> {
        let files: Vec<&Path> = extensions.iter().filter_map(|extension| extension.path.as_deref()).collect();
        self.require_binding_settings(&files, extensions.iter().filter_map(|extension| extension.format.as_deref()))?;
        if extensions.is_empty() {
            return Err(nothing_found(paths));
        }
        // Under the names that approving them all would give.
        let locations = Locations::new(self.lock_path().unwrap_or(Path::new("lock")));
        let name_of = |Extension { update, path, .. }: &Extension| {
            update.identity.clone().or_else(|| Some(locations.of_path(path.as_ref()?))).unwrap_or_default()
        };
        Ok(Review::named_by(extensions, name_of))
    }

    /// Fails on a pattern for files or for keys that can match nothing, given the files and formats that were met.
    pub(super) fn require_binding_settings<'name>(
        &self,
        files: &[&Path],
        formats: impl IntoIterator<Item = &'name str>,
    ) -> Result<(), Failure> {
        let options = self.check_options(Mode::Lenient);
        require_matches(&options.patterns, files, options.walk, &self.repositories)?;
        let names: BTreeSet<&str> = formats.into_iter().collect();
        self.require_useful_patterns(
            &names.iter().filter_map(|name| self.catalog.format_named(name)).collect::<Vec<_>>(),
        )
    }

    /// Sorts what is at a place into inputs. The project's own settings and schemas are none.
    pub(super) fn search<'a>(&self, place: Place, catalog: &'a Catalog<'a>) -> Result<Search<'a>, Failure> {
        let path = &place.path.clone();
        if !place.listed.is_empty() {
            let by_name =
                |file: &Path| self.catalog.of_file_name(file).or_else(|| self.catalog.sharing_file_name(file));
            self.require_listed_formats(path, &place.files().collect::<Vec<_>>(), by_name)?;
            let mut search = place.search(catalog, Mode::Lenient);
            settle_search(&mut search, path, &self.check_options(Mode::Lenient).own_files, self.note);
            return Ok(search);
        }
        let is_todays = std::ptr::eq(catalog, &self.catalog);
        let mut search = Search::default();
        if is_archive(path) && path.exists() {
            search.found.push(Found::Archive(path.to_owned()));
            return Ok(search);
        }
        match declarant_fs::read_regular(path) {
            Err(ReadError::Absent) => {}
            contents => {
                let bytes = contents.unwrap_or_default();
                let format = catalog.of_file(path, &bytes);
                // Today's formats must know a file that was named. Those of the base need not.
                if format.is_none() && is_todays {
                    return Err(input::unknown_format(path, Some(&bytes), catalog));
                }
                let candidate = Candidate { path: path.to_owned(), read: ReadFile::Unknown, format };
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
                let contents = read.at(&path);
                let format = catalog.of_candidate(&path, format, &contents);
                Self::of_file(path, format, contents, |format, path, bytes| {
                    format.file_reader().powers(catalog.source(path, bytes))
                })
            }
            Found::Folder { path, format, .. } => {
                let contents = format.folder_reader()?.powers(&path)?;
                Some(Self { path, format: Some(format), contents })
            }
            Found::Archive(path) => Some(Self::of_archive(path, catalog)),
            Found::Problem(problem) => {
                Some(Self { path: problem.path.clone(), format: None, contents: Err(vec![problem]) })
            }
        }
    }

    fn of_archive(path: PathBuf, catalog: &'a Catalog<'a>) -> Self {
        let problems = |failure: Failure| match failure.files() {
            [] => vec![FileReport::new(tidy(&path), Report::of_file("unreadable-file", failure.to_string()))],
            files => files.to_vec(),
        };
        let opened = Input::open(&path, catalog).and_then(|input| Ok((input.format(catalog)?, input)));
        let format = opened.as_ref().ok().map(|(format, _)| *format);
        let contents = opened.and_then(|(format, input)| input.powers(format)).map_err(problems);
        Self { path, format, contents }
    }
}

impl<'a, T> Manifest<'a, T> {
    /// `None` for a file of no format, unless it could not be read to tell.
    pub(super) fn of_file(
        path: PathBuf,
        format: Option<&'a KnownFormat<'a>>,
        bytes: Result<Vec<u8>, ReadError>,
        parse: impl FnOnce(&KnownFormat<'_>, &Path, &[u8]) -> Result<T, Report>,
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

pub(super) fn nothing_found(paths: &[PathBuf]) -> Failure {
    let paths: Vec<_> = paths.iter().map(|path| path.to_string_lossy()).collect();
    Failure::new(format!(
        "{}: no manifest was found; for a format of your own, give --schema FILE or list it in {SETTINGS_FILE}",
        paths.join(", ")
    ))
}
