//! A lock on disk: replaced atomically, and by one writer at a time.

mod turn;

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use declarant_core::{Lock, LockError, limits};

use crate::read::{ReadError, read_up_to};
use crate::replace::replace;
use turn::Turn;

/// The path of a lock, which need not exist yet.
#[derive(Clone, Debug)]
pub struct LockFile(PathBuf);

/// Why a lock file was not read or changed. It is then as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LockFileError {
    /// Its content or the change was refused.
    #[error(transparent)]
    Lock(#[from] LockError),
    /// It could not be read.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// It could not be written.
    #[error("the lock cannot be written: {0}")]
    Write(#[from] io::Error),
}

impl LockFile {
    /// Names the file.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// Reads the lock. With no file yet, nothing is approved.
    pub fn read(&self) -> Result<Lock, LockFileError> {
        // A shell's `<(...)` is a pipe that has a writer. Any other could be waited on for ever.
        let is_from_shell = ["/dev/fd", "/dev/stdin", "/proc/self/fd"].iter().any(|start| self.0.starts_with(start));
        if !is_from_shell {
            self.require_regular()?;
        }
        match read_up_to(&self.0, limits::LOCK_BYTES) {
            Err(ReadError::Absent) => Ok(Lock::default()),
            bytes => Ok(Lock::from_vec(bytes?)?),
        }
    }

    /// Reads, changes and replaces the lock, while other updates wait. The file keeps its owner, its mode, its
    /// extended attributes and every link to it. A read-only one is refused. A failure leaves no new file or folder.
    pub fn update<T>(&self, change: impl FnOnce(&mut Lock) -> Result<T, LockError>) -> Result<T, LockFileError> {
        self.update_announcing(|| (), change)
    }

    /// As [`update`](Self::update), and calls `before_waiting` if another writer holds the lock.
    pub fn update_announcing<T>(
        &self,
        before_waiting: impl FnOnce(),
        change: impl FnOnce(&mut Lock) -> Result<T, LockError>,
    ) -> Result<T, LockFileError> {
        self.require_regular()?;
        let path = end_of_links(&self.0)?;
        let turn = Turn::take(&path, before_waiting)?;

        let mut lock = self.read()?;
        let outcome = change(&mut lock)?;
        let json = lock.to_json();
        if json.len() > limits::LOCK_BYTES {
            return Err(ReadError::TooLarge(limits::LOCK_BYTES).into());
        }
        replace(&path, json.as_bytes())?;
        turn.finish()?;
        Ok(outcome)
    }

    fn require_regular(&self) -> Result<(), ReadError> {
        match fs::metadata(&self.0).map_err(ReadError::from) {
            Ok(found) if !found.is_file() => Err(ReadError::NotRegular),
            Ok(_) | Err(ReadError::Absent) => Ok(()),
            Err(error) => Err(error),
        }
    }
}

/// The file that a path names, also through a link whose target does not exist yet. A loop of links
/// was refused before.
fn end_of_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    while let Ok(target) = path.read_link() {
        path.pop();
        path.push(target);
    }
    Ok(path)
}
