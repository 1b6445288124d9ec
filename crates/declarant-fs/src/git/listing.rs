//! The files of one repository's index or commit, without those of its submodules.

use std::collections::{BTreeMap, HashSet};
use std::ops::Bound;
use std::path::{Component, Path, PathBuf};

use super::GitError;
use super::command::{Git, path_of};

#[derive(Clone, Debug, Default)]
pub(super) struct Listing {
    files: BTreeMap<PathBuf, Listed>,
    /// Those of an index that a sparse checkout leaves out of the work tree.
    skipped: HashSet<PathBuf>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Listed {
    pub(super) mode: FileMode,
    /// The blob's id, or a submodule's commit.
    pub(super) id: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FileMode {
    Regular,
    Link,
    Submodule,
}

impl Listing {
    pub(super) fn of_index(git: &Git) -> Result<Self, GitError> {
        let output = git.output(&["ls-files", "--stage", "-t", "-z"])?;
        let mut skipped = HashSet::new();
        let entries = records(&output).map(|record| {
            // TAG MODE ID STAGE, a tab, and the path.
            let tab = record.iter().position(|&byte| byte == b'\t').ok_or_else(unexpected)?;
            let [tag, mode, id, _] = words(&record[..tab])?;
            let path = checked_path(&record[tab + 1..])?;
            if tag == "S" {
                skipped.insert(path.clone());
            }
            Ok((path, Listed::new(mode, id)))
        });
        let files = entries.collect::<Result<_, GitError>>()?;
        Ok(Self { files, skipped })
    }

    pub(super) fn skips(&self, path: &Path) -> bool {
        self.skipped.contains(path)
    }

    /// Undoes what the index has changed since the commit. Git skips each folder that is the same in
    /// both, where `ls-tree` would read one object for every folder of a registry.
    pub(super) fn of_commit(git: &Git, index: &Self, commit: &str) -> Result<Self, GitError> {
        // Without the last flag, the update's own `.gitmodules` could hide that a submodule moved.
        let flags =
            ["diff-index", "--cached", "--raw", "-z", "--no-abbrev", "--no-renames", "--ignore-submodules=none"];
        let output = git.output(&[&flags[..], &[commit, "--"]].concat())?;
        let mut listing = index.clone();
        let mut records = records(&output);
        while let Some(change) = records.next() {
            let [old_mode, _, old_id, _, _] = words(change)?;
            let path = checked_path(records.next().ok_or_else(unexpected)?)?;
            match old_mode.trim_start_matches(':') {
                "000000" => listing.files.remove(&path),
                mode => listing.files.insert(path, Listed::new(mode, old_id)),
            };
        }
        Ok(listing)
    }

    pub(super) fn get(&self, path: &Path) -> Option<&Listed> {
        self.files.get(path)
    }

    /// What is at the path or under it, in order.
    pub(super) fn under<'a>(&'a self, path: &'a Path) -> impl Iterator<Item = (&'a PathBuf, &'a Listed)> {
        self.files.range(path.to_owned()..).take_while(move |(file, _)| file.starts_with(path))
    }

    /// Whether nothing is at a path whose folder is listed, and so lies behind no link and in no submodule. A review
    /// asks for a settings file in each folder of a registry, and this spares it following each step.
    pub(super) fn plainly_lacks(&self, path: &Path) -> bool {
        let (Some(folder), Some(_)) = (path.parent().filter(|_| path.is_relative()), path.file_name()) else {
            return false;
        };
        let next = self.files.range::<Path, _>((Bound::Included(path), Bound::Unbounded)).next();
        let previous = || self.files.range::<Path, _>((Bound::Unbounded, Bound::Excluded(path))).next_back();
        let is_in_folder = |(file, _): (&PathBuf, &Listed)| file.starts_with(folder) && file != folder;
        let has_path = next.is_some_and(|(file, _)| file.starts_with(path));
        !has_path && (next.is_some_and(is_in_folder) || previous().is_some_and(is_in_folder))
    }

    /// The submodule that a path is in or names, and the rest of the path.
    pub(super) fn submodule_around<'a>(&self, path: &'a Path) -> Option<(&'a Path, &'a Path)> {
        let (entry, listed) = path.ancestors().find_map(|entry| Some((entry, self.get(entry)?)))?;
        if listed.mode == FileMode::Submodule { Some((entry, path.strip_prefix(entry).ok()?)) } else { None }
    }
}

impl Listed {
    pub(super) fn new(mode: &str, id: &str) -> Self {
        let mode = match mode {
            "120000" => FileMode::Link,
            "160000" => FileMode::Submodule,
            _ => FileMode::Regular,
        };
        Self { mode, id: id.to_owned() }
    }
}

fn records(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.split(|&byte| byte == 0).filter(|record| !record.is_empty())
}

pub(super) fn words<const COUNT: usize>(record: &[u8]) -> Result<[&str; COUNT], GitError> {
    let words: Vec<&str> = str::from_utf8(record).map_err(|_| unexpected())?.split(' ').collect();
    words.try_into().map_err(|_| unexpected())
}

/// A forged commit can hold `..`, which would lead a copy out of its temporary folder.
pub(super) fn checked_path(bytes: &[u8]) -> Result<PathBuf, GitError> {
    let path = path_of(bytes);
    if path.components().all(|component| matches!(component, Component::Normal(_))) {
        Ok(path)
    } else {
        Err(GitError::Failed(format!("it lists the path {}, which leaves the repository", path.display())))
    }
}

pub(super) fn unexpected() -> GitError {
    GitError::Failed("its list of files cannot be understood".to_owned())
}
