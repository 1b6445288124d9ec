//! Reading files that somebody else wrote.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use declarant_core::{Report, limits};

const USUAL_BYTES: usize = 8 * 1024;

/// Why a file was not read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// There is no such file.
    #[error("there is no such file")]
    Absent,
    /// It is larger than this many bytes.
    #[error("the file is over the limit of {} MB", .0 >> 20)]
    TooLarge(usize),
    /// It is a folder, a named pipe or a device, which could be read for ever.
    #[error("this is not a regular file (it may be a folder, a named pipe or a device)")]
    NotRegular,
    /// The path leaves its folder, through `..`, an absolute path or a link.
    #[error("the path leads outside the folder")]
    Outside,
    /// The system refused.
    #[error("the file cannot be read: {0}")]
    Io(io::Error),
}

impl ReadError {
    /// The failure as a file's one diagnostic.
    pub fn to_report(&self) -> Report {
        let code = match self {
            Self::Absent => "file-not-found",
            Self::TooLarge(_) => "file-too-large",
            Self::NotRegular => "not-a-file",
            Self::Outside => "path-escape",
            Self::Io(_) => "unreadable-file",
        };
        Report::of_file(code, self.to_string())
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => Self::Absent,
            _ => Self::Io(error),
        }
    }
}

/// Reads a file that the user named, which may be a pipe, up to the size limit.
pub fn read(path: &Path) -> Result<Vec<u8>, ReadError> {
    read_up_to(path, limits::FILE_BYTES)
}

/// Reads a file that was found, up to the size limit. Opening a named pipe would wait for ever.
pub fn read_regular(path: &Path) -> Result<Vec<u8>, ReadError> {
    if fs::metadata(path)?.is_file() { read(path) } else { Err(ReadError::NotRegular) }
}

/// Reads a stream up to the size limit.
pub fn read_stream(stream: impl Read) -> Result<Vec<u8>, ReadError> {
    take(stream, 0, limits::FILE_BYTES)
}

pub(crate) fn read_up_to(path: &Path, limit: usize) -> Result<Vec<u8>, ReadError> {
    let mut file = File::open(path)?;
    // Most manifests end within the first read, which spares asking the system for their size.
    let mut bytes = Vec::with_capacity(USUAL_BYTES);
    file.by_ref().take(USUAL_BYTES as u64).read_to_end(&mut bytes)?;
    if bytes.len() < USUAL_BYTES.min(limit) {
        bytes.shrink_to_fit();
        return Ok(bytes);
    }
    match usize::try_from(file.metadata()?.len()) {
        Ok(size) if size <= limit => take(bytes.as_slice().chain(file), size, limit),
        _ => Err(ReadError::TooLarge(limit)),
    }
}

fn take(stream: impl Read, expected: usize, limit: usize) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::with_capacity(expected + 1);
    stream.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit { Err(ReadError::TooLarge(limit)) } else { Ok(bytes) }
}

/// A folder that paths from a manifest may not leave.
#[derive(Clone, Debug)]
pub struct Folder(pub(crate) PathBuf);

impl Folder {
    /// The folder must exist.
    pub fn open(path: &Path) -> Result<Self, ReadError> {
        Ok(Self(path.canonicalize()?))
    }

    /// Where a relative path leads once links are followed, if that exists and is inside.
    pub fn resolve(&self, relative: impl AsRef<Path>) -> Result<PathBuf, ReadError> {
        // Judged by its spelling first, so that the answer does not tell what exists outside.
        let depth = relative.as_ref().components().try_fold(0_usize, |depth, component| match component {
            Component::Normal(_) => Some(depth + 1),
            Component::CurDir => Some(depth),
            Component::ParentDir => depth.checked_sub(1),
            Component::RootDir | Component::Prefix(_) => None,
        });
        if depth.is_none() {
            return Err(ReadError::Outside);
        }
        let real = self.0.join(relative).canonicalize()?;
        if real.starts_with(&self.0) { Ok(real) } else { Err(ReadError::Outside) }
    }

    /// Reads a regular file inside, up to the size limit.
    pub fn read(&self, relative: impl AsRef<Path>) -> Result<Vec<u8>, ReadError> {
        read_regular(&self.resolve(relative)?)
    }
}
