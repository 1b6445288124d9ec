//! Reads, walks, lock files and git, in temporary folders. Every case is model-written.

mod git;
mod lock_file;
mod read;
mod walk;

use std::fs;
use std::path::Path;

use tempfile::TempDir;

/// A temporary folder with these files and their texts.
fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(path, text)| write(folder.path(), path, text));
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
