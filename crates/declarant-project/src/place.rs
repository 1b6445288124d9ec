//! What is under a folder, by the disk and by git: neither `.gitignore` nor a sparse checkout hides a tracked file.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use declarant::{Mode, Report};
use declarant_fs::{GitError, Repository, Walk};

use crate::catalog::search::{Found, Listed, ReadFile, Search, listing};
use crate::{Catalog, Failure, FileReport, KnownFormat, Notes};

/// A file or folder that the user named, with everything under it. Each path here starts with that one.
#[derive(Clone)]
pub(crate) struct Place {
    pub(crate) path: PathBuf,
    pub(crate) listed: Vec<Listed>,
    /// Those that are not checked out.
    pub(crate) absent_submodules: Vec<PathBuf>,
}

/// The repositories of a run, so that git lists each only once. They fetch nothing.
#[derive(Default)]
pub(crate) struct Repositories(Mutex<HashMap<PathBuf, Option<Arc<Repository>>>>);

impl Repositories {
    /// `None` outside a repository, and where git cannot read it.
    pub(crate) fn around(&self, path: &Path) -> Option<Arc<Repository>> {
        let open = || Some(Arc::new(Repository::around(path).ok()?.without_fetching()));
        let Some(top) = Repository::nearest_top(path) else { return open() };
        self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(top).or_insert_with(open).clone()
    }
}

impl Place {
    /// What a walk meets, and what git tracks there.
    pub(crate) fn open(path: &Path, walk: Walk, repositories: &Repositories) -> Result<Self, Failure> {
        let Some(repository) = repositories.around(path) else {
            // In a repository that git cannot read, any ignored file may be tracked.
            let is_in_work_tree = Repository::nearest_top(path).is_some();
            return Ok(Self::walk(path, if is_in_work_tree { walk.including_ignored() } else { walk }));
        };
        let mut place = Self::walk(path, walk);
        place.add_tracked(&repository)?;
        Ok(place)
    }

    /// A path that is no folder has nothing under it.
    pub(crate) fn walk(path: &Path, walk: Walk) -> Self {
        let listed = if path.is_dir() { listing(path, walk).collect() } else { Vec::new() };
        Self { path: path.to_owned(), listed, absent_submodules: Vec::new() }
    }

    /// Lists what git tracks here and the walk did not meet, and drops the repository's other work trees.
    pub(crate) fn add_tracked(&mut self, repository: &Repository) -> Result<(), Failure> {
        if self.path.is_file() {
            return Ok(());
        }
        self.try_add_tracked(repository).map_err(|error| Failure::at(&self.path, error))
    }

    /// The paths of the files that were listed.
    pub(crate) fn files(&self) -> impl Iterator<Item = &Path> {
        self.listed.iter().filter_map(|listed| match listed {
            Listed::File(path, _) => Some(path.as_path()),
            _ => None,
        })
    }

    /// Those of a repository's files that were not listed, by their paths here. `inside` is this place there.
    pub(crate) fn unmet(&self, files: &[PathBuf], inside: &Path) -> Vec<PathBuf> {
        let met: HashSet<&Path> = self.files().filter_map(|file| file.strip_prefix(&self.path).ok()).collect();
        let below = files.iter().filter_map(|file| file.strip_prefix(inside).ok());
        below.filter(|file| !met.contains(file)).map(|file| self.joined(file)).collect()
    }

    /// Lists those of some files that exist, with the folders on the way to them.
    pub(crate) fn add_files(&mut self, mut files: Vec<PathBuf>) {
        files.retain(|file| *file != self.path && file.exists());
        if files.is_empty() {
            return;
        }
        let mut met_folders: HashSet<PathBuf> = self.folders().map(|(folder, _)| folder.to_owned()).collect();
        for file in files {
            let above = file.ancestors().skip(1).take_while(|folder| folder.starts_with(&self.path));
            let unmet: Vec<&Path> = above.filter(|&folder| met_folders.insert(folder.to_owned())).collect();
            for folder in unmet.into_iter().rev() {
                let names = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
                self.listed.push(Listed::Folder(folder.to_owned(), names.collect()));
            }
            if !file.is_dir() {
                self.listed.push(Listed::File(file, ReadFile::Unknown));
            } else if !met_folders.contains(&file) {
                // A tracked link to a folder, which a host would follow.
                self.listed.extend(listing(&file, Walk::default().including_ignored()));
            }
        }
    }

    /// The files that a sparse checkout leaves out.
    fn staged_files(&self) -> impl Iterator<Item = &Path> {
        self.listed.iter().filter_map(|listed| match listed {
            Listed::File(path, ReadFile::Staged(..)) => Some(path.as_path()),
            _ => None,
        })
    }

    /// Sorts it into inputs. A folder that is one input is read from the disk, so it must be there whole.
    pub(crate) fn search<'a>(self, catalog: &'a Catalog<'_>, mode: Mode) -> Search<'a> {
        let staged: Vec<PathBuf> = self.staged_files().map(Path::to_owned).collect();
        let mut search = catalog.search(&self.path, || self.listed, mode);

        let readers = catalog.every_format().filter_map(KnownFormat::folder_reader);
        let signs: Vec<&str> = readers.flat_map(|reader| reader.signs().unwrap_or_default()).copied().collect();
        let is_input = |folder: &&Path| {
            search.found.iter().any(|found| matches!(found, Found::Folder { path, .. } if path == folder))
        };
        let mut incomplete = BTreeSet::new();
        for file in &staged {
            let way_here = || file.ancestors().take_while(|step| step.starts_with(&self.path));
            let sign = || way_here().find(|step| signs.iter().any(|sign| step.ends_with(sign)));
            incomplete.extend(way_here().find(is_input).or_else(|| sign()?.parent()));
        }
        for folder in incomplete {
            let message = "this folder is judged whole, and the sparse checkout leaves some of it out";
            search.found.push(Found::Problem(FileReport::new(folder, Report::of_file("unreadable-file", message))));
        }
        search
    }

    pub(crate) fn note_absent_submodules(&self, note: Notes<'_>) {
        for submodule in &self.absent_submodules {
            note(&format!("the submodule {} is not checked out, so it was not searched", tidy(submodule).display()));
        }
    }

    fn try_add_tracked(&mut self, repository: &Repository) -> Result<(), GitError> {
        self.drop_other_work_trees(repository)?;
        let inside = repository.relative(&self.path)?;
        let tracked = repository.tracked_under(&inside)?;
        let here = |file: &Path| self.joined(file.strip_prefix(&inside).unwrap_or(Path::new("")));
        let absent_submodules = tracked.absent_submodules.iter().map(|submodule| here(submodule)).collect();
        let skipped = tracked.skipped.into_iter().map(|file| (here(&file), file));
        let skipped: Vec<_> = skipped.filter(|(path, _)| !path.exists()).collect();

        self.absent_submodules = absent_submodules;
        self.add_files(self.unmet(&tracked.files, &inside));
        if !skipped.is_empty() {
            let staged = Arc::new(repository.staged()?);
            let listed = |(path, file)| Listed::File(path, ReadFile::Staged(Arc::clone(&staged), file));
            self.listed.extend(skipped.into_iter().map(listed));
        }
        Ok(())
    }

    /// Git says which they are, since anybody can send in a file that is named `.git`.
    fn drop_other_work_trees(&mut self, repository: &Repository) -> Result<(), GitError> {
        let nested = self.folders().filter(|&(folder, has_git)| has_git && folder != self.path);
        let mut others: Vec<PathBuf> = nested.map(|(folder, _)| folder.to_owned()).collect();
        if others.is_empty() {
            return Ok(());
        }
        let tops = repository.work_trees()?;
        others
            .retain(|folder| folder.canonicalize().is_ok_and(|real| real != repository.root() && tops.contains(&real)));
        self.listed.retain(|listed| {
            let (Listed::Folder(path, _) | Listed::File(path, _) | Listed::Problem(FileReport { path, .. })) = listed;
            !others.iter().any(|other| path.starts_with(other))
        });
        Ok(())
    }

    /// Each with whether it holds a `.git`.
    fn folders(&self) -> impl Iterator<Item = (&Path, bool)> {
        self.listed.iter().filter_map(|listed| match listed {
            Listed::Folder(path, names) => Some((path.as_path(), names.iter().any(|name| name == ".git"))),
            _ => None,
        })
    }

    /// Unlike `join`, this adds no `/` for an empty path.
    pub(crate) fn joined(&self, below: &Path) -> PathBuf {
        self.path.iter().chain(below).collect()
    }
}

/// A path without the `./` that a search of the working folder puts before it.
pub(crate) fn tidy(path: &Path) -> PathBuf {
    path.strip_prefix(".").ok().filter(|rest| !rest.as_os_str().is_empty()).unwrap_or(path).to_owned()
}
