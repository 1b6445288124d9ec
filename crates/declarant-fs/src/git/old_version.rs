//! A temporary copy of a file or folder as it was at a revision, for code that reads from disk.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::{GitError, Revision};
use crate::tree::{Destination, Tree, follow};

/// A temporary copy of an old version, removed when this is dropped.
#[derive(Debug)]
pub struct OldVersion {
    path: PathBuf,
    _scratch: TempDir,
}

impl OldVersion {
    /// Where the copy is.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Revision {
    /// Copies a file or a folder; `None` if it did not exist.
    ///
    /// The copy has no links, since one could lead to today's version. A link to a file of the
    /// revision becomes that file, and any other becomes a file that holds the link's target.
    pub fn copy(&self, path: &Path) -> Result<Option<OldVersion>, GitError> {
        let (real, files) = match follow(self, Path::new(""), path)? {
            Destination::File(file) => (file.clone(), vec![file]),
            Destination::Folder(folder) => {
                let files = self.leaves(&folder)?;
                (folder, files)
            }
            Destination::Absent => return Ok(None),
            Destination::NotRegular | Destination::Outside(_) => return Err(GitError::BrokenLink(path.to_owned())),
        };
        if files.is_empty() {
            return Ok(None);
        }

        // The copy keeps the name of every folder, since one may be the extension's id.
        let scratch = tempfile::tempdir()?;
        let top = scratch.path().join(self.root().file_name().unwrap_or_default());
        for file in files {
            let copy = top.join(&file);
            fs::create_dir_all(copy.parent().unwrap_or(&top))?;
            let source = match follow(self, Path::new(""), &file)? {
                Destination::File(target) => target,
                _ => file,
            };
            self.write_contents(&source, &mut File::create(copy)?)?;
        }
        Ok(Some(OldVersion { path: top.join(real), _scratch: scratch }))
    }
}
