//! One writer at a time.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

/// The right to write a lock, until this is dropped.
pub(super) struct Turn {
    // Declared first, so that the folders are removed while other writers still wait.
    new_folders: NewFolders,
    guard: File,
}

/// The folders that were made for the lock, innermost first. They go again unless it is written.
struct NewFolders(Vec<PathBuf>);

impl Turn {
    pub(super) fn take(lock: &Path, before_waiting: impl FnOnce()) -> io::Result<Self> {
        let folder = lock.parent().unwrap_or(lock);
        let mut before_waiting = Some(before_waiting);
        loop {
            let absent = folder.ancestors().take_while(|folder| !folder.exists());
            let new_folders = NewFolders(absent.map(Path::to_owned).collect());
            fs::create_dir_all(folder)?;
            // Writers cannot wait on the lock itself, which each of them replaces.
            let guard =
                if cfg!(unix) { File::open(folder)? } else { File::create(lock.with_added_extension("guard"))? };
            match guard.try_lock() {
                Ok(()) => {}
                Err(TryLockError::Error(error)) => return Err(error),
                Err(TryLockError::WouldBlock) => {
                    if let Some(announce) = before_waiting.take() {
                        announce();
                    }
                    guard.lock()?;
                }
            }
            // The writer before may have made the folder, failed, and removed it.
            if is_still_at(&guard, folder)? {
                return Ok(Self { new_folders, guard });
            }
        }
    }

    /// Ends the turn once the lock is written.
    pub(super) fn finish(mut self) -> io::Result<()> {
        self.new_folders.0.clear();
        if cfg!(unix) {
            // The guard is the folder, and a rename lasts only once that is on disk.
            self.guard.sync_all()?;
        }
        Ok(())
    }
}

impl Drop for NewFolders {
    fn drop(&mut self) {
        for folder in &self.0 {
            // One that somebody else has put a file in stays.
            let _ = fs::remove_dir(folder);
        }
    }
}

#[cfg(unix)]
fn is_still_at(guard: &File, folder: &Path) -> io::Result<bool> {
    use std::os::unix::fs::MetadataExt;

    let held = guard.metadata()?;
    Ok(folder.metadata().is_ok_and(|found| (found.dev(), found.ino()) == (held.dev(), held.ino())))
}

/// The guard is a file in the folder, so that cannot have been removed.
#[cfg(not(unix))]
fn is_still_at(_guard: &File, _folder: &Path) -> io::Result<bool> {
    Ok(true)
}
