//! The files beside a manifest, wherever that version of it is kept.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use crate::{Archive, Folder, GitError, ReadError, Revision};

/// A manifest's folder. Paths count from it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Beside<'a> {
    /// One on disk, which no path may leave.
    OnDisk(&'a Path),
    /// One in an archive.
    InArchive(&'a Archive, &'a Path),
    /// One that was committed.
    AtRevision(&'a Revision, &'a Path),
    /// A manifest from a stream has none.
    Nothing,
}

impl Beside<'_> {
    /// Reads a file up to the size limit.
    pub fn read(&self, file: &Path) -> Result<Vec<u8>, ReadError> {
        match *self {
            Self::OnDisk(folder) => Folder::open(folder)?.read(file),
            Self::InArchive(archive, folder) => archive.read(&folder.join(file)),
            Self::AtRevision(revision, folder) => revision.read(&folder.join(file)).map_err(unknown)?,
            Self::Nothing => Err(ReadError::Absent),
        }
    }

    /// Whether there is surely no such file.
    pub fn lacks(&self, file: &Path) -> bool {
        match *self {
            Self::OnDisk(folder) => {
                matches!(Folder::open(folder).and_then(|folder| folder.resolve(file)), Err(ReadError::Absent))
            }
            Self::InArchive(archive, folder) => !archive.has(&folder.join(file)),
            Self::AtRevision(..) | Self::Nothing => matches!(self.read(file), Err(ReadError::Absent)),
        }
    }

    /// The names of what is directly in a folder. One that is not there has none.
    pub fn names_in(&self, inner: &Path) -> Result<BTreeSet<OsString>, ReadError> {
        match *self {
            Self::OnDisk(folder) => match Folder::open(folder)?.resolve(inner) {
                Err(ReadError::Absent) => Ok(BTreeSet::new()),
                real => real?.read_dir()?.map(|entry| Ok(entry?.file_name())).collect(),
            },
            Self::InArchive(archive, folder) => Ok(first_names(archive.files(), &folder.join(inner))),
            Self::AtRevision(revision, folder) => {
                let files = revision.files_under(&folder.join(inner)).map_err(unknown)?;
                Ok(first_names(files.iter().map(PathBuf::as_path), &folder.join(inner)))
            }
            Self::Nothing => Ok(BTreeSet::new()),
        }
    }
}

fn first_names<'a>(files: impl Iterator<Item = &'a Path>, folder: &Path) -> BTreeSet<OsString> {
    files.filter_map(|file| Some(file.strip_prefix(folder).ok()?.iter().next()?.to_owned())).collect()
}

fn unknown(error: GitError) -> ReadError {
    ReadError::Io(io::Error::other(error))
}
