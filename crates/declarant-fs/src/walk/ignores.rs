//! The `.gitignore` files that apply in a folder.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::pattern::IgnoreLine;

const FILE: &str = ".gitignore";

/// Outermost first.
#[derive(Clone, Default)]
pub(super) struct Ignores(Vec<Arc<IgnoreFile>>);

struct IgnoreFile {
    patterns: Vec<IgnoreLine>,
    /// The outermost walked folder that the file applies to, as the walk spells it.
    walked: PathBuf,
    /// The way from the file's own folder down to that one.
    way_down: PathBuf,
}

impl Ignores {
    /// The rules from the top of the repository down to the root's parent; none outside a repository.
    pub(super) fn above(root: &Path) -> Self {
        let real = root.canonicalize().unwrap_or_default();
        let folders: Vec<&Path> = real.ancestors().collect();
        let top = folders.iter().position(|folder| folder.join(".git").exists()).unwrap_or_default();
        let read = |folder: &&Path| IgnoreFile::read(folder, root, real.strip_prefix(folder).ok()?);
        Self(folders[1..=top].iter().rev().filter_map(read).collect())
    }

    /// Takes in a folder's own rules. A repository inside another starts afresh.
    pub(super) fn enter(&mut self, folder: &Path, holds: impl Fn(&str) -> bool) {
        if holds(".git") {
            self.0.clear();
        }
        if holds(FILE) {
            self.0.extend(IgnoreFile::read(folder, folder, Path::new("")));
        }
    }

    /// The last pattern that matches decides, and a nearer file comes later.
    pub(super) fn hides(&self, path: &Path, is_folder: bool) -> bool {
        let decisive = self.0.iter().rev().find_map(|file| file.last_match(path, is_folder));
        decisive.is_some_and(|pattern| pattern.hides)
    }
}

impl IgnoreFile {
    /// As git does, this passes over a link, and over a line that is not a pattern.
    fn read(folder: &Path, walked: &Path, way_down: &Path) -> Option<Arc<Self>> {
        let file = folder.join(FILE);
        if !file.symlink_metadata().ok()?.is_file() {
            return None;
        }
        let bytes = crate::read(&file).ok()?;
        let lines = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).split(|&byte| byte == b'\n');
        let patterns = lines.filter_map(|line| IgnoreLine::parse(line.strip_suffix(b"\r").unwrap_or(line))).collect();
        Some(Arc::new(Self { patterns, walked: walked.to_owned(), way_down: way_down.to_owned() }))
    }

    fn last_match(&self, path: &Path, is_folder: bool) -> Option<&IgnoreLine> {
        let below = path.strip_prefix(&self.walked).ok()?;
        let names: Vec<&[u8]> = self.way_down.iter().chain(below).map(OsStr::as_encoded_bytes).collect();
        self.patterns.iter().rev().find(|pattern| pattern.matches(&names, is_folder))
    }
}
