//! Giving a file new contents, and keeping all else about it.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::Path;

use tempfile::TempPath;

/// Gives an existing file new contents, and keeps its owner, its mode and the links to it. A failure loses no data.
pub fn replace_file(path: &Path, contents: &[u8]) -> io::Result<()> {
    let real = path.canonicalize()?;
    // A rename would also replace a file that this user may not write.
    File::options().write(true).open(&real)?;
    replace(&real, contents)
}

/// Writes a draft beside the file and renames it into place. The caller keeps other writers out.
pub(crate) fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    // With a fixed name, the next writer clears away the draft of one that was killed.
    let draft_path = TempPath::try_from_path(path.with_added_extension("declarant-draft"))?;
    if draft_path.symlink_metadata().is_ok() {
        fs::remove_file(&draft_path)?;
    }
    let draft = Draft::create(&draft_path)?;
    let mut can_rename = true;
    if let Ok(present) = fs::metadata(path) {
        can_rename = take_the_place_of(&draft.file, &present);
        draft.file.set_permissions(present.permissions())?;
    }
    draft.complete(contents, &draft_path)?;

    if can_rename { Ok(draft_path.persist(path)?) } else { overwrite(path, contents, draft_path) }
}

/// A rename would cut a hard link or change the owner. The draft stays if the write breaks off.
fn overwrite(path: &Path, contents: &[u8], draft: TempPath) -> io::Result<()> {
    let mut file = File::create(path)?;
    let Err(error) = file.write_all(contents).and_then(|()| file.sync_all()) else { return Ok(()) };
    let kept = draft.keep()?;
    Err(io::Error::new(error.kind(), format!("{error}; it is now incomplete, so restore it from {}", kept.display())))
}

/// Gives the draft the file's owner and group. False if that is not allowed, or the file has a second name.
#[cfg(unix)]
fn take_the_place_of(draft: &File, present: &Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};

    let owner = (present.uid(), present.gid());
    let has_owner = draft.metadata().is_ok_and(|draft| (draft.uid(), draft.gid()) == owner)
        || fchown(draft, Some(owner.0), Some(owner.1)).is_ok();
    has_owner && present.nlink() <= 1
}

#[cfg(not(unix))]
fn take_the_place_of(_draft: &File, _present: &Metadata) -> bool {
    true
}

/// Where the system allows it, a draft has no name until it is whole, so a killed writer leaves none.
struct Draft {
    file: File,
    has_name: bool,
}

impl Draft {
    fn create(path: &Path) -> io::Result<Self> {
        Ok(match unnamed::create_beside(path) {
            Some(file) => Self { file, has_name: false },
            None => Self { file: File::create_new(path)?, has_name: true },
        })
    }

    fn complete(mut self, contents: &[u8], path: &Path) -> io::Result<()> {
        self.file.write_all(contents)?;
        self.file.sync_all()?;
        if self.has_name { Ok(()) } else { unnamed::give_name(&self.file, path) }
    }
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::{Path, PathBuf};

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    pub(super) fn create_beside(path: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(rustix::fs::open(path.parent()?, flags, Mode::from_raw_mode(0o666)).ok()?);
        path_of(&file).exists().then_some(file)
    }

    pub(super) fn give_name(file: &File, path: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, path_of(file), CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn path_of(file: &File) -> PathBuf {
        PathBuf::from(format!("/proc/self/fd/{}", file.as_raw_fd()))
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use std::fs::File;
    use std::io;
    use std::path::Path;

    pub(super) fn create_beside(_path: &Path) -> Option<File> {
        None
    }

    pub(super) fn give_name(_file: &File, _path: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
