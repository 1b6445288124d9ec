//! What each commit of a branch changed, read in one pass.

use std::io::{BufRead, BufReader, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::Arc;

use declarant_core::limits;

use super::GitError;
use super::command::{Git, not_started};
use super::listing::{FileMode, Listed, checked_path, unexpected, words};
use super::objects::Objects;
use crate::ReadError;

/// Every change to some files, from the first commit to `HEAD`. Only first parents are followed, so a merged branch
/// is one commit, as it was to those who follow this one.
#[derive(Debug)]
pub struct History {
    changes: Vec<CommittedChange>,
    is_shallow: bool,
    objects: Objects,
}

/// One file that one commit added, changed or deleted.
#[derive(Debug)]
#[non_exhaustive]
pub struct CommittedChange {
    /// The commit's id.
    pub commit: Arc<str>,
    /// The file, counted from the repository's root.
    pub path: PathBuf,
    /// The id of its contents then. `None` if it was deleted, or became a link or a submodule.
    pub blob: Option<String>,
}

impl History {
    pub(super) fn read(git: &Git, paths: &[PathBuf], progress: &dyn Fn(usize, usize)) -> Result<Self, GitError> {
        let head = git.commit("HEAD")?;
        let listed = git.output(&["rev-list", "--first-parent", "--reverse", &head, "--"])?;
        let commits: Vec<&str> = str::from_utf8(&listed).map_err(|_| unexpected())?.lines().collect();
        // Each is given its first parent alone. From a file, since a pipe each way could leave both sides waiting.
        let mut pairs = commits.first().map(|first| format!("{first}\n")).unwrap_or_default();
        pairs.extend(commits.windows(2).map(|pair| format!("{} {}\n", pair[1], pair[0])));
        let mut input = tempfile::tempfile()?;
        input.write_all(pairs.as_bytes())?;
        input.rewind()?;

        // Unlike `git log`, this reads none of the user's settings for showing a diff.
        let flags =
            ["diff-tree", "--stdin", "--always", "--root", "-r", "--raw", "-z", "--no-abbrev", "--no-renames", "--"];
        let mut command = git.command(&[&["--literal-pathspecs"], &flags[..]].concat());
        if paths.iter().all(|path| path != Path::new("")) {
            command.args(paths);
        }
        let mut process =
            command.stdin(input).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().map_err(not_started)?;
        let output = process.stdout.take().ok_or_else(unexpected);
        let changes =
            output.and_then(|output| changes_in(BufReader::new(output), &|done| progress(done, commits.len())));
        let ended = process.wait()?;
        let changes = changes?;
        if !ended.success() {
            return Err(GitError::Failed("part of the history is missing or damaged; run `git fsck`".to_owned()));
        }
        let is_shallow = git.output(&["rev-parse", "--is-shallow-repository"])?.starts_with(b"true");
        Ok(Self { changes, is_shallow, objects: Objects::new(git.clone()) })
    }

    /// Oldest first, with those of one commit together.
    pub fn changes(&self) -> &[CommittedChange] {
        &self.changes
    }

    /// Whether the clone lacks the oldest commits.
    pub fn is_shallow(&self) -> bool {
        self.is_shallow
    }

    /// Reads a [blob](CommittedChange::blob) up to the size limit. The inner error is about the file as it was then.
    pub fn contents(&self, blob: &str) -> Result<Result<Vec<u8>, ReadError>, GitError> {
        let mut contents = Vec::new();
        self.objects.write_blob(blob, limits::FILE_BYTES as u64 + 1, &mut contents)?;
        Ok(if contents.len() > limits::FILE_BYTES {
            Err(ReadError::TooLarge(limits::FILE_BYTES))
        } else {
            Ok(contents)
        })
    }
}

/// A commit's id comes first. Each of its changes is then `:MODE MODE ID ID STATUS` and a path.
fn changes_in(output: impl BufRead, progress: &dyn Fn(usize)) -> Result<Vec<CommittedChange>, GitError> {
    let (mut changes, mut commit, mut commit_count) = (Vec::new(), Arc::from(""), 0);
    let mut records = output.split(0);
    while let Some(record) = records.next().transpose()? {
        if !record.starts_with(b":") {
            let [id] = words(&record)?;
            commit = id.into();
            commit_count += 1;
            progress(commit_count);
            continue;
        }
        let [_, mode, _, id, status] = words(&record)?;
        let path = checked_path(&records.next().ok_or_else(unexpected)??)?;
        let Listed { mode, id } = Listed::new(mode, id);
        let blob = (status != "D" && mode == FileMode::Regular).then_some(id);
        changes.push(CommittedChange { commit: Arc::clone(&commit), path, blob });
    }
    Ok(changes)
}
