//! A lock on disk: replaced atomically, and by one writer at a time.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use declarant::{Lock, LockError, limits};

use crate::read::{ReadError, read_up_to};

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
        match read_up_to(&self.0, limits::LOCK_BYTES) {
            Err(ReadError::Absent) => Ok(Lock::default()),
            bytes => Ok(Lock::from_json(bytes?)?),
        }
    }

    /// Reads, changes and replaces the lock, while other updates wait.
    pub fn update<T>(&self, change: impl FnOnce(&mut Lock) -> Result<T, LockError>) -> Result<T, LockFileError> {
        // Through a link, the file is replaced and the link stays.
        let path = self.0.canonicalize().or_else(|_| std::path::absolute(&self.0))?;
        let folder = path.parent().unwrap_or(&path);
        fs::create_dir_all(folder)?;
        let guard = guard(&path, folder)?;
        guard.lock()?;

        let mut lock = self.read()?;
        let outcome = change(&mut lock)?;
        let json = lock.to_json();
        if json.len() > limits::LOCK_BYTES {
            return Err(ReadError::TooLarge(limits::LOCK_BYTES).into());
        }
        let mut draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
        if let Ok(present) = fs::metadata(&path) {
            draft.as_file().set_permissions(present.permissions())?;
        }
        draft.write_all(json.as_bytes())?;
        draft.as_file().sync_all()?;
        draft.persist(&path).map_err(|failure| failure.error)?;
        if cfg!(unix) {
            // The guard is the folder, and the rename lasts only once that is on disk.
            guard.sync_all()?;
        }
        Ok(outcome)
    }
}

/// What writers wait on. It cannot be the lock itself, which each of them replaces.
fn guard(lock: &Path, folder: &Path) -> io::Result<File> {
    if cfg!(unix) { File::open(folder) } else { File::create(lock.with_added_extension("guard")) }
}
