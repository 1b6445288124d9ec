//! Running git on one repository, whatever the caller's environment says.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::GitError;

/// What git sets for a hook. Inherited, these would point git at another repository, or make it
/// take its working folder for the top of the work tree.
const HOOK_VARIABLES: [&str; 10] = [
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_CEILING_DIRECTORIES",
    "GIT_COMMON_DIR",
    "GIT_DIR",
    "GIT_IMPLICIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_PREFIX",
    "GIT_QUARANTINE_PATH",
    "GIT_WORK_TREE",
];

/// The way to one repository.
#[derive(Clone, Debug)]
pub(super) struct Git {
    /// Where git runs: the top of the work tree, if there is one.
    pub(super) folder: PathBuf,
    /// The repository's own files, if no `.git` in that folder leads to them.
    pub(super) git_dir: Option<PathBuf>,
    /// Whether a partial clone may fetch an object that it lacks.
    pub(super) may_fetch: bool,
}

impl Git {
    pub(super) fn in_work_tree(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), git_dir: None, may_fetch: true }
    }

    /// The repository that `GIT_DIR` and `GIT_WORK_TREE` name, for a work tree with no `.git`.
    pub(super) fn of_environment() -> Option<Self> {
        std::env::var_os("GIT_DIR")?;
        let ask = |question| {
            let answer = output_of(Command::new("git").args(["rev-parse", question])).ok()?;
            path_of(answer.strip_suffix(b"\n")?).canonicalize().ok()
        };
        Some(Self { folder: ask("--show-toplevel")?, git_dir: Some(ask("--absolute-git-dir")?), may_fetch: true })
    }

    pub(super) fn command(&self, arguments: &[&str]) -> Command {
        let mut git = Command::new("git");
        for variable in HOOK_VARIABLES {
            git.env_remove(variable);
        }
        if let Some(git_dir) = &self.git_dir {
            git.env("GIT_DIR", git_dir).env("GIT_WORK_TREE", &self.folder);
        }
        if !self.may_fetch {
            // An empty list of protocols overrules the repository's own settings.
            git.env("GIT_ALLOW_PROTOCOL", "");
        }
        git.current_dir(&self.folder).args(["--no-replace-objects", "-c", "core.fsmonitor=false"]).args(arguments);
        git
    }

    pub(super) fn output(&self, arguments: &[&str]) -> Result<Vec<u8>, GitError> {
        output_of(&mut self.command(arguments))
    }

    /// A path that `rev-parse` prints; `None` if it prints nothing.
    pub(super) fn path(&self, question: &str) -> Result<Option<PathBuf>, GitError> {
        let answer = self.output(&["rev-parse", question])?;
        let path = answer.strip_suffix(b"\n").map(path_of);
        Ok(path.map(|path| self.folder.join(path).canonicalize()).transpose()?)
    }

    /// The id of the commit that a revision names. `A...B` is the merge base, and a side that is left out is `HEAD`.
    pub(super) fn commit(&self, revision: &str) -> Result<String, GitError> {
        let known = |name: &str| self.one_commit(name)?.ok_or_else(|| GitError::UnknownRevision(name.to_owned()));
        let Some((one, other)) = revision.split_once("...") else { return known(revision) };
        let [one, other] = [one, other].map(|side| known(if side.is_empty() { "HEAD" } else { side }));
        match self.output(&["merge-base", &one?, &other?]) {
            Err(GitError::Failed(_)) => Err(GitError::NoMergeBase(revision.to_owned())),
            id => Ok(line(&id?)),
        }
    }

    fn one_commit(&self, revision: &str) -> Result<Option<String>, GitError> {
        let commit = format!("{revision}^{{commit}}");
        match self.output(&["rev-parse", "--verify", "--quiet", "--end-of-options", &commit]) {
            Ok(id) => Ok(Some(line(&id)).filter(|id| id.bytes().all(|byte| byte.is_ascii_hexdigit()))),
            Err(GitError::Failed(_)) => Ok(None),
            Err(error) => Err(error),
        }
    }
}

fn output_of(command: &mut Command) -> Result<Vec<u8>, GitError> {
    let output = command.stdin(Stdio::null()).output().map_err(not_started)?;
    if output.status.success() { Ok(output.stdout) } else { Err(GitError::Failed(line(&output.stderr))) }
}

pub(super) fn not_started(error: io::Error) -> GitError {
    GitError::Io(io::Error::new(error.kind(), format!("`git` cannot be started: {error}")))
}

fn line(output: &[u8]) -> String {
    String::from_utf8_lossy(output).trim_end().to_owned()
}

/// A path as git prints it: the system's own bytes on Unix, and UTF-8 elsewhere.
pub(super) fn path_of(bytes: &[u8]) -> PathBuf {
    #[cfg(unix)]
    let path = <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes);
    #[cfg(not(unix))]
    let path = String::from_utf8_lossy(bytes).into_owned();
    PathBuf::from(path)
}
