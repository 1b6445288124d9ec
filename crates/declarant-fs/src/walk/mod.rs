//! Finding files under a folder, in parallel and in a stable order.

mod ignores;
mod list;
mod pattern;

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use declarant_core::Report;
use rayon::prelude::*;

use list::{Child, Unlisted};

/// How to walk. By default `.gitignore` is respected and links to folders are followed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Walk {
    hides: Hides,
    skips_linked_folders: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Hides {
    Nothing,
    #[default]
    Ignored,
    Everything,
}

/// What a walk meets.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum WalkEntry {
    /// A folder. What is under it comes next.
    #[non_exhaustive]
    Folder {
        /// The folder.
        path: PathBuf,
        /// The name of everything directly in it, ignored or not.
        names: Vec<OsString>,
    },
    /// A regular file, or a link that was followed to one.
    File(PathBuf),
    /// A named pipe, a device, or a link that was not followed. Opening it may wait for ever.
    Other(PathBuf),
    /// Something that could not be walked.
    Problem(WalkProblem),
}

/// An entry that could not be walked. The walk goes on past it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WalkProblem {
    /// The entry.
    pub path: PathBuf,
    /// Whether it is a link that leads to nothing, so that no file was missed.
    pub is_dangling: bool,
    /// What went wrong, as the entry's one diagnostic.
    pub report: Report,
}

impl Walk {
    /// Also finds what `.gitignore` hides: a host loads such files all the same.
    #[must_use]
    pub fn including_ignored(self) -> Self {
        Self { hides: Hides::Nothing, ..self }
    }

    /// Takes everything for ignored. A search that adds what git tracks then finds only that.
    #[must_use]
    pub fn ignoring_everything(self) -> Self {
        Self { hides: Hides::Everything, ..self }
    }

    /// Does not enter a link to a folder.
    #[must_use]
    pub fn skipping_linked_folders(self) -> Self {
        Self { skips_linked_folders: true, ..self }
    }

    /// Everything but folders under `root`, in the order of [`entries`](Self::entries).
    pub fn files(self, root: &Path) -> impl Iterator<Item = Result<PathBuf, WalkProblem>> + use<> {
        self.entries(root).filter_map(|entry| match entry {
            WalkEntry::Folder { .. } => None,
            WalkEntry::File(path) | WalkEntry::Other(path) => Some(Ok(path)),
            WalkEntry::Problem(problem) => Some(Err(problem)),
        })
    }

    /// `root` and everything under it, sorted by name within each folder. `.git` is left out, and
    /// of several links to one folder only the first is entered.
    pub fn entries(self, root: &Path) -> impl Iterator<Item = WalkEntry> + use<> {
        let mut listings = self.list_by_level(root);
        let mut open = vec![std::mem::take(&mut listings[0]).into_iter()];
        std::iter::from_fn(move || {
            loop {
                match open.last_mut()?.next() {
                    Some(Pending::Meet(entry)) => return Some(entry),
                    Some(Pending::Enter(listing)) => open.push(std::mem::take(&mut listings[listing]).into_iter()),
                    None => {
                        open.pop();
                    }
                }
            }
        })
    }

    /// Going level by level needs no recursion, and of several links to one folder it always enters the same one.
    fn list_by_level(self, root: &Path) -> Vec<Vec<Pending>> {
        let (mut listings, mut level) = (Vec::new(), vec![Unlisted::root(root, self)]);
        // Links that fan out to the same folders would otherwise multiply the walk at each level.
        let mut link_targets = HashSet::new();
        while !level.is_empty() {
            let listed: Vec<Vec<Child>> = level.par_drain(..).map(|folder| folder.list(self)).collect();
            let next_level_start = listings.len() + listed.len();
            for children in listed {
                let mut visits = Vec::with_capacity(children.len());
                for child in children {
                    match child {
                        Child::Met(entry) => visits.push(Pending::Meet(entry)),
                        Child::Folder(folder, link_target) => {
                            let is_first_way_in = link_target.is_none_or(|real| link_targets.insert(real));
                            if is_first_way_in {
                                visits.push(Pending::Enter(next_level_start + level.len()));
                                level.push(folder);
                            }
                        }
                    }
                }
                listings.push(visits);
            }
        }
        listings
    }
}

enum Pending {
    Meet(WalkEntry),
    /// The position of a folder's own listing.
    Enter(usize),
}
