//! Finding a path's repository, and what that tracks now.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::command::{Git, path_of};
use super::listing::{FileMode, Listing};
use super::{GitError, History, Revision};

/// A git work tree. Paths count from its [root](Self::root), unless a method says otherwise.
#[derive(Debug)]
pub struct Repository {
    git: Git,
    index: OnceLock<Arc<Listing>>,
}

/// What git tracks in a folder.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Tracked {
    /// Files and links, ignored or not, with those of submodules. Some may be gone from the work tree.
    pub files: Vec<PathBuf>,
    /// Those of the files that a sparse checkout leaves out. [`Repository::staged`] can read them.
    pub skipped: Vec<PathBuf>,
    /// The submodules that are not checked out, and whose files are therefore not listed.
    pub absent_submodules: Vec<PathBuf>,
}

impl Repository {
    /// The repository that a path is in. The path need not exist.
    ///
    /// For a path in a submodule this is the superproject, since `main` there says which commit of
    /// the submodule was accepted. It is the submodule only if the working folder is in it too.
    pub fn around(path: &Path) -> Result<Self, GitError> {
        let real = real_start_of(path)?;
        // Git's own search would also stop at a folder that an update made to look like a repository.
        let Some(nearest) = work_tree_around(&real) else {
            let named = Git::of_environment().filter(|git| real.starts_with(&git.folder));
            return named.map(Self::new).ok_or(GitError::NoRepository);
        };
        let mut root = Git::in_work_tree(nearest).path("--show-toplevel")?.ok_or(GitError::NoRepository)?;
        let working_folder = Path::new(".").canonicalize().unwrap_or_default();
        while !working_folder.starts_with(&root) && root.parent().and_then(work_tree_around).is_some() {
            match Git::in_work_tree(&root).path("--show-superproject-working-tree")? {
                Some(superproject) => root = superproject,
                None => break,
            }
        }
        Ok(Self::new(Git::in_work_tree(&root)))
    }

    pub(super) fn new(git: Git) -> Self {
        Self { git, index: OnceLock::new() }
    }

    /// The top of the work tree, as an absolute path with no link in it.
    pub fn root(&self) -> &Path {
        &self.git.folder
    }

    /// A path as the user gave it, counted from the root. Links below the root are not followed, so
    /// that a link which an update made cannot choose what the path is compared with.
    pub fn relative(&self, path: &Path) -> Result<PathBuf, GitError> {
        let outside =
            || GitError::Failed(format!("{} is outside the work tree {}", path.display(), self.root().display()));
        counted_from(self.root(), path)?.ok_or_else(outside)
    }

    /// What git tracks at a path or under it, in order.
    pub fn tracked_under(&self, path: &Path) -> Result<Tracked, GitError> {
        let index = self.index()?;
        let (top, inside) = index.submodule_around(path).unwrap_or((path, Path::new("")));
        let mut tracked = Tracked::default();
        for (file, listed) in index.under(top) {
            if listed.mode != FileMode::Submodule {
                tracked.files.push(file.clone());
                tracked.skipped.extend(index.skips(file).then(|| file.clone()));
            } else if let Some(submodule) = self.checked_out_submodule(file)? {
                let inner = submodule.tracked_under(inside)?;
                tracked.files.extend(inner.files.iter().map(|inner| file.join(inner)));
                tracked.skipped.extend(inner.skipped.iter().map(|inner| file.join(inner)));
                tracked.absent_submodules.extend(inner.absent_submodules.iter().map(|inner| file.join(inner)));
            } else {
                tracked.absent_submodules.push(file.clone());
            }
        }
        Ok(tracked)
    }

    /// The files that were committed at a revision, such as `main`, `HEAD~1` or the merge base `main...`.
    pub fn at(&self, revision: &str) -> Result<Revision, GitError> {
        let commit = self.git.commit(revision)?;
        let index = Arc::clone(self.index()?);
        let files = Listing::of_commit(&self.git, &index, &commit)?;
        Ok(Revision::new(self.git.clone(), files, index))
    }

    /// Every committed change at or under some paths. `progress` hears how many commits are read, and of how many.
    pub fn history(&self, paths: &[PathBuf], progress: &dyn Fn(usize, usize)) -> Result<History, GitError> {
        History::read(&self.git, paths, progress)
    }

    /// The files as git tracks them now, whether or not they are checked out.
    pub fn staged(&self) -> Result<Revision, GitError> {
        let index = self.index()?;
        Ok(Revision::new(self.git.clone(), Listing::clone(index), Arc::clone(index)))
    }

    /// The tops of all its work trees, which `git worktree add` may have put inside this one.
    pub fn work_trees(&self) -> Result<Vec<PathBuf>, GitError> {
        let output = self.git.output(&["worktree", "list", "--porcelain"])?;
        let tops = output.split(|&byte| byte == b'\n').filter_map(|line| line.strip_prefix(b"worktree "));
        Ok(tops.filter_map(|top| path_of(top).canonicalize().ok()).collect())
    }

    /// Keeps a partial clone from fetching. In a `.git` that somebody sent in, a fetch can run any program.
    #[must_use]
    pub fn without_fetching(mut self) -> Self {
        self.git.may_fetch = false;
        self
    }

    /// The top of the nearest work tree at or above a path. This does not run git.
    pub fn nearest_top(path: &Path) -> Option<PathBuf> {
        work_tree_around(&real_start_of(path).ok()?).map(Path::to_owned)
    }

    fn index(&self) -> Result<&Arc<Listing>, GitError> {
        if let Some(index) = self.index.get() {
            return Ok(index);
        }
        let index = Listing::of_index(&self.git)?;
        Ok(self.index.get_or_init(|| Arc::new(index)))
    }

    pub(super) fn checked_out_submodule(&self, path: &Path) -> Result<Option<Self>, GitError> {
        let folder = self.root().join(path);
        if !folder.join(".git").exists() {
            return Ok(None);
        }
        let git = Git { may_fetch: self.git.may_fetch, ..Git::in_work_tree(&folder) };
        // With a `.git` that is not valid, git would answer for the superproject.
        let is_its_own_top = git.path("--show-toplevel")? == Some(folder);
        Ok(is_its_own_top.then(|| Self::new(git)))
    }

    /// Where git keeps the history of a submodule that was removed or is not checked out.
    pub(super) fn stored_submodule(&self, path: &Path) -> Result<Option<Self>, GitError> {
        let git_dir = self.git.path("--git-dir")?.map(|own| own.join("modules").join(path));
        let git = git_dir.filter(|git_dir| git_dir.join("HEAD").is_file());
        Ok(git.map(|git_dir| Self::new(Git { folder: git_dir.clone(), git_dir: Some(git_dir), ..self.git })))
    }
}

/// A path counted from the root of the working folder's repository, or else of its own, as CI
/// annotations need it. `None` outside a repository. This does not run git.
pub fn path_in_repository(path: &Path) -> Option<PathBuf> {
    [Path::new("."), path].into_iter().find_map(|start| {
        let real = real_start_of(start).ok()?;
        counted_from(work_tree_around(&real)?, path).ok()?
    })
}

fn work_tree_around(real: &Path) -> Option<&Path> {
    real.ancestors().find(|folder| folder.join(".git").exists())
}

/// The real location of the path's nearest existing ancestor, or of the path itself.
fn real_start_of(path: &Path) -> io::Result<PathBuf> {
    let absolute = std::path::absolute(path)?;
    absolute.ancestors().find_map(|start| start.canonicalize().ok()).ok_or_else(|| io::ErrorKind::NotFound.into())
}

/// Follows links only until the path is under the root and has no `..` left.
fn counted_from(root: &Path, path: &Path) -> io::Result<Option<PathBuf>> {
    let absolute = std::path::absolute(path)?;
    let mut reached = PathBuf::new();
    let mut components = absolute.components();
    while let Some(component) = components.next() {
        reached.push(component);
        let rest = components.as_path();
        if !reached.has_root() || rest.iter().any(|name| name == "..") {
            continue;
        }
        if let Ok(inside) = reached.canonicalize()?.strip_prefix(root) {
            return Ok(Some(inside.components().chain(rest.components()).collect()));
        }
    }
    Ok(None)
}
