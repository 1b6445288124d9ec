//! A file or folder as it was at a git revision.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use declarant::text::{quoted, visible};
use tempfile::TempDir;

/// A temporary copy of an old version, removed when this is dropped.
#[derive(Debug)]
pub struct OldVersion {
    path: PathBuf,
    _scratch: TempDir,
}

/// Why an old version could not be had.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GitError {
    /// The repository has no such revision.
    #[error("git knows no revision {}; in a shallow clone, fetch it first", quoted(.0))]
    UnknownRevision(String),
    /// Git failed, in these words.
    #[error("git failed: {}", visible(.0))]
    Failed(String),
    /// Git could not be run, or the path could not be found.
    #[error("the old version cannot be read from git: {0}")]
    Io(#[from] io::Error),
}

impl OldVersion {
    /// Copies what `path` was at a revision; `None` if it did not exist then.
    pub fn at(revision: &str, path: &Path) -> Result<Option<Self>, GitError> {
        let (named, path) = (std::path::absolute(path)?, path.canonicalize()?);
        let folder = if path.is_dir() { &path } else { path.parent().unwrap_or(&path) };
        let top = line(&run(git(folder).args(["rev-parse", "--show-toplevel"]))?);
        let top = Path::new(&top).canonicalize()?;
        let inside =
            path.strip_prefix(&top).map_err(|_| GitError::Failed("the path is outside the work tree".to_owned()))?;
        let commit = run(git(&top).args([
            "rev-parse",
            "--verify",
            "--quiet",
            "--end-of-options",
            &format!("{revision}^{{commit}}"),
        ]));
        let commit = line(&commit.map_err(|_| GitError::UnknownRevision(revision.to_owned()))?);
        let scratch = tempfile::tempdir()?;
        // A link that was made or moved since then must not choose what the path is compared with.
        let inside = match as_named(&named, &top).filter(|&named| named != inside) {
            Some(named) if !were_same(&top, &commit, [named, inside], scratch.path())? => named,
            _ => inside,
        };
        let names = run(git(&top)
            .args(["ls-tree", "-r", "-z", "--name-only", &commit, "--"])
            .arg(Path::new(".").join(inside)))?;
        if names.is_empty() {
            return Ok(None);
        }

        // An index of our own leaves the user's alone. The copy keeps the folder's name, which may
        // be an id, and a link becomes a plain file, since it could lead to today's version.
        let (index, list) = (scratch.path().join("index"), scratch.path().join("names"));
        let copy = scratch.path().join("tree").join(top.file_name().unwrap_or_default());
        fs::write(&list, names)?;
        run(git(&top).env("GIT_INDEX_FILE", &index).args(["read-tree", &commit]))?;
        let prefix = OsString::from_iter(["--prefix=".as_ref(), copy.as_os_str(), "/".as_ref()]);
        let checkout = ["-c", "core.symlinks=false", "checkout-index", "-z"];
        run(git(&top)
            .env("GIT_INDEX_FILE", &index)
            .args(checkout)
            .arg(prefix)
            .arg("--stdin")
            .stdin(File::open(list)?))?;
        Ok(Some(Self { path: copy.join(inside), _scratch: scratch }))
    }

    /// Where the copy is.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

/// The part of a path below the top of the work tree, with no link in it followed.
fn as_named<'a>(path: &'a Path, top: &Path) -> Option<&'a Path> {
    let tops = path.ancestors().filter(|folder| folder.canonicalize().is_ok_and(|real| real == top));
    // The outermost, since a link inside may lead back to the top; but git cannot start with `..`.
    tops.filter_map(|top| path.strip_prefix(top).ok()).filter(|inside| !inside.starts_with("..")).last()
}

/// Whether two paths led to the same content at a commit, through its own links.
fn were_same(top: &Path, commit: &str, paths: [&Path; 2], scratch: &Path) -> Result<bool, GitError> {
    let questions = scratch.join("questions");
    let question = |path: &Path| {
        let steps: Vec<&[u8]> = path.iter().map(OsStr::as_encoded_bytes).collect();
        [commit.as_bytes(), b":./", &steps.join(&b'/'), b"\n"].concat()
    };
    fs::write(&questions, paths.map(question).concat())?;
    let ask = ["cat-file", "--batch-check=%(objectname)", "--follow-symlinks"];
    let answers = line(&run(git(top).args(ask).stdin(File::open(questions)?))?);
    Ok(answers.split_once('\n').is_some_and(|(one, other)| one == other))
}

fn git(folder: &Path) -> Command {
    let mut git = Command::new("git");
    git.arg("--literal-pathspecs").current_dir(folder);
    git
}

fn run(command: &mut Command) -> Result<Vec<u8>, GitError> {
    let output = command.output()?;
    if output.status.success() { Ok(output.stdout) } else { Err(GitError::Failed(line(&output.stderr))) }
}

fn line(output: &[u8]) -> String {
    String::from_utf8_lossy(output).trim_end_matches(['\r', '\n']).to_owned()
}
