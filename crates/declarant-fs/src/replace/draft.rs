//! The new contents, in a file of their own until they are whole.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

/// Where the system allows it, a draft has no name until it is whole, so a killed writer leaves none.
pub(super) struct Draft {
    pub(super) file: File,
    has_name: bool,
}

impl Draft {
    pub(super) fn create(path: &Path) -> io::Result<Self> {
        Ok(match unnamed::create_beside(path) {
            Some(file) => Self { file, has_name: false },
            None => Self { file: File::create_new(path)?, has_name: true },
        })
    }

    pub(super) fn complete(mut self, contents: &[u8], path: &Path) -> io::Result<()> {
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
