//! Finding files under a folder, in a stable order.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use declarant::Report;
use ignore::{DirEntry, WalkBuilder};

/// How to walk. By default `.gitignore` is respected and links to folders are followed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Walk {
    includes_ignored: bool,
    skips_linked_folders: bool,
}

/// An entry that could not be walked. The walk goes on past it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WalkProblem {
    /// The entry.
    pub path: PathBuf,
    /// Whether it is a link that leads to nothing, so that no file was missed.
    pub is_dangling: bool,
    /// What went wrong, as the entry's one diagnostic.
    pub report: Report,
}

impl Walk {
    /// Also finds what `.gitignore` hides: a host loads such files all the same.
    #[must_use]
    pub fn including_ignored(self) -> Self {
        Self { includes_ignored: true, ..self }
    }

    /// Does not enter a link to a folder.
    #[must_use]
    pub fn skipping_linked_folders(self) -> Self {
        Self { skips_linked_folders: true, ..self }
    }

    /// Everything but folders under `root`, sorted by name within each folder. `.git` is left out.
    pub fn files(self, root: &Path) -> impl Iterator<Item = Result<PathBuf, WalkProblem>> + use<> {
        let entered_links = Mutex::new(HashSet::new());
        // Links that fan out to the same folders would otherwise multiply the walk at each level.
        let is_new = move |entry: &DirEntry| {
            !(entry.path_is_symlink() && is_folder(entry))
                || entry
                    .path()
                    .canonicalize()
                    .is_ok_and(|real| entered_links.lock().is_ok_and(|mut entered| entered.insert(real)))
        };
        let walk = WalkBuilder::new(root)
            .standard_filters(false)
            .git_ignore(!self.includes_ignored)
            .parents(!self.includes_ignored)
            .require_git(
                root.canonicalize().is_ok_and(|real| real.ancestors().any(|folder| folder.join(".git").exists())),
            )
            .follow_links(!self.skips_linked_folders)
            .filter_entry(move |entry| entry.file_name() != ".git" && is_new(entry))
            .sort_by_file_path(|a, b| a.as_os_str().cmp(b.as_os_str()))
            .build();
        let root = root.to_owned();
        walk.filter_map(move |entry| match entry {
            Ok(entry) if is_folder(&entry) => None,
            Ok(entry) => Some(Ok(entry.into_path())),
            Err(error) => problem(&error, &root).map(Err),
        })
    }
}

fn is_folder(entry: &DirEntry) -> bool {
    entry.file_type().is_some_and(|kind| kind.is_dir())
}

/// `None` for a line of `.gitignore` that is no pattern, which git passes over too.
fn problem(error: &ignore::Error, path: &Path) -> Option<WalkProblem> {
    let (path, is_dangling, report) = match error {
        ignore::Error::WithPath { path, err } => return problem(err, path),
        ignore::Error::WithDepth { err, .. } => return problem(err, path),
        ignore::Error::Loop { child, .. } => {
            (child.as_path(), false, Report::of_file("link-loop", "this link leads back to a folder around it"))
        }
        ignore::Error::Io(cause) => {
            let is_dangling = cause.kind() == std::io::ErrorKind::NotFound && path.is_symlink();
            (path, is_dangling, Report::of_file("unreadable-file", format!("this cannot be read: {cause}")))
        }
        _ => return None,
    };
    Some(WalkProblem { path: path.to_owned(), is_dangling, report })
}
