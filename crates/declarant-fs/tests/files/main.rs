//! Reads, walks, lock files and git, in temporary folders. Every case is model-written.

mod fingerprints;
mod git;
mod lock_file;
mod read;
mod revisions;
mod submodules;
mod walk;

use std::fs;
use std::path::Path;
use std::process::Command;

use declarant_fs::{GitError, OldVersion, Repository};
use tempfile::TempDir;

/// A temporary folder with these files and their texts.
fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in files {
        write(folder.path(), path, text);
    }
    folder
}

fn write(folder: &Path, path: &str, text: &str) {
    let path = folder.join(path);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

#[cfg(unix)]
fn link(folder: &Path, path: &str, target: &str) {
    std::os::unix::fs::symlink(target, folder.join(path)).unwrap();
}

fn git(folder: &Path, arguments: &[&str]) -> String {
    let settings = [
        "user.name=test",
        "user.email=test@example.com",
        "commit.gpgsign=false",
        "protocol.file.allow=always",
        "core.excludesFile=",
    ];
    let mut git = Command::new("git");
    git.args(settings.into_iter().flat_map(|setting| ["-c", setting])).args(arguments).current_dir(folder);
    let output = git.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn commit(folder: &Path) {
    git(folder, &["add", "--all"]);
    git(folder, &["commit", "--quiet", "--message", "Change"]);
}

fn repository(files: &[(&str, &str)]) -> TempDir {
    let folder = folder_with(files);
    git(folder.path(), &["init", "--quiet"]);
    commit(folder.path());
    folder
}

fn old_copy(revision: &str, path: &Path) -> Result<Option<OldVersion>, GitError> {
    let repository = Repository::around(path)?;
    repository.at(revision)?.copy(&repository.relative(path)?)
}
