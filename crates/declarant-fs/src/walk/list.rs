//! Listing one folder. The listing tells each entry's type, so only a link costs a further call.

use std::ffi::OsString;
use std::fs::{self, FileType};
use std::io;
use std::path::{Path, PathBuf};

use declarant_core::Report;

use super::ignores::Ignores;
use super::{Hides, Walk, WalkEntry, WalkProblem};

pub(super) struct Unlisted {
    path: PathBuf,
    /// How far it is below the root.
    depth: usize,
    ignores: Ignores,
}

pub(super) enum Child {
    Met(WalkEntry),
    /// With where it really is, if a link leads to it.
    Folder(Unlisted, Option<PathBuf>),
}

impl Unlisted {
    pub(super) fn root(path: &Path, walk: Walk) -> Self {
        let ignores = if walk.hides == Hides::Ignored { Ignores::above(path) } else { Ignores::default() };
        Self { path: path.to_owned(), depth: 0, ignores }
    }

    /// The folder itself, then its children.
    pub(super) fn list(mut self, walk: Walk) -> Vec<Child> {
        let entries = match sorted_entries(&self.path) {
            Ok(entries) => entries,
            Err(error) if error.kind() == io::ErrorKind::NotADirectory && self.path.exists() => {
                return vec![Child::Met(WalkEntry::Other(self.path))];
            }
            Err(error) => return vec![unreadable(self.path, &error)],
        };
        if walk.hides == Hides::Ignored {
            self.ignores.enter(&self.path, |wanted| entries.iter().any(|(name, _)| name == wanted));
        }
        let mut children = Vec::with_capacity(entries.len() + 1);
        let visible = entries.iter().filter(|(name, _)| name != ".git");
        children.extend(visible.filter_map(|(name, kind)| self.child(self.path.join(name), *kind, walk)));
        let names = entries.into_iter().map(|(name, _)| name).collect();
        children.insert(0, Child::Met(WalkEntry::Folder { path: self.path, names }));
        children
    }

    fn child(&self, path: PathBuf, kind: FileType, walk: Walk) -> Option<Child> {
        if walk.hides == Hides::Everything || self.ignores.hides(&path, kind.is_dir()) {
            return None;
        }
        let is_followed = kind.is_symlink() && !walk.skips_linked_folders;
        let kind = if is_followed { fs::metadata(&path).map(|target| target.file_type()) } else { Ok(kind) };

        let folder = |path| Self { path, depth: self.depth + 1, ignores: self.ignores.clone() };
        Some(match kind {
            Ok(kind) if kind.is_file() => Child::Met(WalkEntry::File(path)),
            Ok(kind) if !kind.is_dir() => Child::Met(WalkEntry::Other(path)),
            Ok(_) if !is_followed => Child::Folder(folder(path), None),
            Ok(_) => match path.canonicalize() {
                Ok(real) if self.is_inside(&real) => {
                    problem(path, false, Report::of_file("link-loop", "this link leads back to a folder around it"))
                }
                Ok(real) => Child::Folder(folder(path), Some(real)),
                Err(error) => unreadable(path, &error),
            },
            Err(error) => unreadable(path, &error),
        })
    }

    /// Whether the walk came here through that folder, or through one in it.
    fn is_inside(&self, real: &Path) -> bool {
        let mut way_here = self.path.ancestors().take(self.depth + 1);
        way_here.any(|folder| folder.canonicalize().is_ok_and(|folder| folder.starts_with(real)))
    }
}

fn sorted_entries(folder: &Path) -> io::Result<Vec<(OsString, FileType)>> {
    let entries =
        fs::read_dir(folder)?.map(|entry| entry.and_then(|entry| Ok((entry.file_name(), entry.file_type()?))));
    let mut entries = entries.collect::<io::Result<Vec<_>>>()?;
    entries.sort_unstable_by(|(a, _), (b, _)| a.cmp(b));
    Ok(entries)
}

fn unreadable(path: PathBuf, error: &io::Error) -> Child {
    let is_dangling = error.kind() == io::ErrorKind::NotFound && path.is_symlink();
    problem(path, is_dangling, Report::of_file("unreadable-file", format!("this cannot be read: {error}")))
}

fn problem(path: PathBuf, is_dangling: bool, report: Report) -> Child {
    Child::Met(WalkEntry::Problem(WalkProblem { path, is_dangling, report }))
}
