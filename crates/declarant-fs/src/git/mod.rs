//! What git has committed. Only stored objects are read, and git is never asked about the work
//! tree: there, an update's own `.gitattributes` would decide what git says.

mod command;
mod history;
mod listing;
mod objects;
mod old_version;
mod repository;
mod revision;

use std::io;
use std::path::{Path, PathBuf};

use declarant_core::text::{quoted, visible};

pub use history::{CommittedChange, History};
pub use old_version::OldVersion;
pub use repository::{Repository, Tracked, path_in_repository};
pub use revision::Revision;

/// Why an old version could not be had.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GitError {
    /// The repository has no such revision.
    #[error("git knows no revision {}; in a shallow clone, fetch it first", quoted(.0))]
    UnknownRevision(String),
    /// The two sides of `A...B` share no commit that is at hand.
    #[error("git finds no merge base for {}; in a shallow clone, fetch the history first", quoted(.0))]
    NoMergeBase(String),
    /// The path is not in a git work tree.
    #[error("this is not in a git work tree")]
    NoRepository,
    /// The submodule at this path is not checked out, or lacks the commit that is needed.
    #[error(
        "the submodule {} is not checked out, or lacks the old commit; run `git submodule update --init --recursive`, and fetch its history",
        quoted_path(.0)
    )]
    AbsentSubmodule(PathBuf),
    /// This path was a link to something that the revision does not hold.
    #[error("at that revision {} was a link that leads outside the repository or in a loop, so its old version is not known", quoted_path(.0))]
    BrokenLink(PathBuf),
    /// Git failed, in these words.
    #[error("git failed: {}", visible(.0))]
    Failed(String),
    /// Git could not be run, or the path could not be found.
    #[error("the old version cannot be read from git: {0}")]
    Io(#[from] io::Error),
}

fn quoted_path(path: &Path) -> String {
    quoted(&path.to_string_lossy()).to_string()
}
