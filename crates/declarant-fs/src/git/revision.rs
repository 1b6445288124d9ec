//! The files of one commit, through its links and submodules.

use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use declarant_core::limits;

use super::command::{Git, path_of};
use super::listing::{FileMode, Listed, Listing};
use super::objects::{Objects, is_id_of};
use super::{GitError, Repository};
use crate::fingerprint::{Fingerprints, fingerprints};
use crate::read::ReadError;
use crate::tree::{Destination, Kind, Tree, follow};

/// The longest target of a link that any system takes, in bytes.
const LINK_BYTES: u64 = 32 * 1024;

/// The files that were committed at a revision. Paths count from the repository's root.
#[derive(Debug)]
pub struct Revision {
    repository: Repository,
    files: Listing,
    /// What the repository tracks now.
    index: Arc<Listing>,
    objects: Objects,
    /// Each is opened when it is first needed; `None` if its commit is not at hand.
    submodules: Mutex<HashMap<PathBuf, Option<Arc<Revision>>>>,
}

impl Revision {
    pub(super) fn new(git: Git, files: Listing, index: Arc<Listing>) -> Self {
        let objects = Objects::new(git.clone());
        Self { repository: Repository::new(git), files, index, objects, submodules: Mutex::default() }
    }

    /// The files and links at a path or under it, in order, with those of submodules.
    ///
    /// A submodule that was added or moved since then must be at hand in both versions. One that
    /// is gone, or is unchanged and not checked out, asks for nothing and is passed over.
    pub fn files_under(&self, path: &Path) -> Result<Vec<PathBuf>, GitError> {
        self.files_beside(path, &[])
    }

    /// Like [`files_under`](Self::files_under), but the submodules in `left_out` need not be checked out.
    pub fn files_beside(&self, path: &Path, left_out: &[PathBuf]) -> Result<Vec<PathBuf>, GitError> {
        self.require_changed_submodules(path, left_out)?;
        let (top, inside) = self.files.submodule_around(path).unwrap_or((path, Path::new("")));
        let mut files = Vec::new();
        for (file, listed) in self.files.under(top) {
            if listed.mode != FileMode::Submodule {
                files.push(file.clone());
                continue;
            }
            let in_work_tree = self.root().join(file).read_dir().is_ok_and(|mut entries| entries.next().is_some());
            let is_gone = self.index.under(file).next().is_none();
            if in_work_tree || (is_gone && self.submodule(file)?.is_some()) {
                let left_inside = left_out.iter().filter_map(|other| other.strip_prefix(file).ok());
                let left_inside: Vec<PathBuf> = left_inside.map(Path::to_owned).collect();
                let inner = self.in_submodule(file, |submodule| submodule.files_beside(inside, &left_inside))?;
                files.extend(inner.iter().map(|inner| file.join(inner)));
            }
        }
        Ok(files)
    }

    /// Whether the file held exactly these bytes. It hashes them and reads nothing, so it is the
    /// cheap way to find the few manifests that changed. A link gives `false`.
    pub fn holds(&self, path: &Path, contents: &[u8]) -> bool {
        if let Some(Listed { mode: FileMode::Regular, id }) = self.files.get(path) {
            return is_id_of(id, contents);
        }
        let Some((top, inside)) = self.files.submodule_around(path) else { return false };
        matches!(self.submodule(top), Ok(Some(submodule)) if submodule.holds(inside, contents))
    }

    /// Reads a file up to the size limit, following the links that the revision had. The inner
    /// error is about the file as it was then; the outer one means that this is not known.
    pub fn read(&self, path: &Path) -> Result<Result<Vec<u8>, ReadError>, GitError> {
        if self.files.plainly_lacks(path) {
            return Ok(Err(ReadError::Absent));
        }
        let file = match follow(self, Path::new(""), path)? {
            Destination::File(file) => file,
            Destination::Absent => return Ok(Err(ReadError::Absent)),
            Destination::Folder(_) | Destination::NotRegular => return Ok(Err(ReadError::NotRegular)),
            Destination::Outside(_) => return Ok(Err(ReadError::Outside)),
        };
        let mut contents = Vec::new();
        self.write_blob(&file, limits::FILE_BYTES as u64 + 1, &mut contents)?;
        Ok(if contents.len() > limits::FILE_BYTES {
            Err(ReadError::TooLarge(limits::FILE_BYTES))
        } else {
            Ok(contents)
        })
    }

    /// What [`Folder::fingerprints`](crate::Folder::fingerprints) would have given for a folder then.
    pub fn fingerprints(
        &self,
        folder: &Path,
        named: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Fingerprints, GitError> {
        match follow(self, Path::new(""), folder)? {
            Destination::Folder(real) => fingerprints(self, &real, named),
            Destination::Absent | Destination::File(_) => fingerprints(self, folder, named),
            Destination::NotRegular | Destination::Outside(_) => Err(GitError::BrokenLink(folder.to_owned())),
        }
    }

    pub(super) fn root(&self) -> &Path {
        self.repository.root()
    }

    /// An update could otherwise hide a manifest in a submodule that CI does not check out.
    fn require_changed_submodules(&self, path: &Path, left_out: &[PathBuf]) -> Result<(), GitError> {
        let top = self.index.submodule_around(path).map_or(path, |(top, _)| top);
        for (file, listed) in self.index.under(top) {
            let is_changed_submodule = listed.mode == FileMode::Submodule && self.files.get(file) != Some(listed);
            if is_changed_submodule
                && !left_out.contains(file)
                && self.repository.checked_out_submodule(file)?.is_none()
            {
                return Err(GitError::AbsentSubmodule(file.clone()));
            }
        }
        Ok(())
    }

    /// Writes out a file's contents, or a link's target.
    pub(super) fn write_blob(&self, path: &Path, limit: u64, out: &mut dyn Write) -> Result<(), GitError> {
        if let Some((top, inside)) = self.files.submodule_around(path) {
            return self.in_submodule(top, |submodule| submodule.write_blob(inside, limit, out));
        }
        let listed = self.files.get(path).ok_or_else(|| GitError::Failed(format!("it has no {}", path.display())))?;
        self.objects.write_blob(&listed.id, limit, out)
    }

    fn in_submodule<T>(&self, path: &Path, work: impl FnOnce(&Self) -> Result<T, GitError>) -> Result<T, GitError> {
        let submodule = self.submodule(path)?.ok_or_else(|| GitError::AbsentSubmodule(path.to_owned()))?;
        match work(&submodule) {
            Err(GitError::AbsentSubmodule(inner)) => Err(GitError::AbsentSubmodule(path.join(inner))),
            outcome => outcome,
        }
    }

    fn submodule(&self, path: &Path) -> Result<Option<Arc<Self>>, GitError> {
        let mut opened = self.submodules.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(submodule) = opened.get(path) {
            return Ok(submodule.clone());
        }
        let submodule = self.open_submodule(path)?.map(Arc::new);
        opened.insert(path.to_owned(), submodule.clone());
        Ok(submodule)
    }

    fn open_submodule(&self, path: &Path) -> Result<Option<Self>, GitError> {
        let Some(listed) = self.files.get(path) else { return Ok(None) };
        for find in [Repository::checked_out_submodule, Repository::stored_submodule] {
            match find(&self.repository, path)?.map(|repository| repository.at(&listed.id)) {
                None | Some(Err(GitError::UnknownRevision(_))) => {}
                Some(outcome) => return outcome.map(Some),
            }
        }
        Ok(None)
    }
}

impl Tree for Revision {
    type Error = GitError;

    fn kind(&self, path: &Path) -> Result<Kind, GitError> {
        match self.files.get(path).map(|listed| listed.mode) {
            Some(FileMode::Regular) => Ok(Kind::File),
            Some(FileMode::Submodule) => Ok(Kind::Folder),
            Some(FileMode::Link) => {
                let mut target = Vec::new();
                self.write_blob(path, LINK_BYTES, &mut target)?;
                Ok(Kind::Link(path_of(&target)))
            }
            None if self.files.under(path).next().is_some() => Ok(Kind::Folder),
            None => match self.files.submodule_around(path) {
                Some((top, inside)) => self.in_submodule(top, |submodule| submodule.kind(inside)),
                None => Ok(Kind::Absent),
            },
        }
    }

    fn leaves(&self, folder: &Path) -> Result<Vec<PathBuf>, GitError> {
        self.files_under(folder)
    }

    fn write_contents(&self, file: &Path, out: &mut dyn Write) -> Result<(), GitError> {
        self.write_blob(file, u64::MAX, out)
    }
}
