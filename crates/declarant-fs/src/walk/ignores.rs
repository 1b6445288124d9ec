//! The `.gitignore` files that apply in a folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::gitignore::Gitignore;

const FILE: &str = ".gitignore";

/// Outermost first.
#[derive(Clone, Default)]
pub(super) struct Ignores(Vec<Arc<Rules>>);

struct Rules {
    patterns: Gitignore,
    /// A folder as the walk spells it, and the same folder as the patterns know it.
    base: (PathBuf, PathBuf),
}

impl Ignores {
    /// The rules from the top of the repository down to the root's parent; none outside a repository.
    pub(super) fn above(root: &Path) -> Self {
        let real = root.canonicalize().unwrap_or_default();
        let folders: Vec<&Path> = real.ancestors().collect();
        let top = folders.iter().position(|folder| folder.join(".git").exists()).unwrap_or_default();
        Self(folders[1..=top].iter().rev().filter_map(|folder| Rules::of(folder, root, &real)).collect())
    }

    /// Takes in a folder's own rules. A repository inside another starts afresh.
    pub(super) fn enter(&mut self, folder: &Path, holds: impl Fn(&str) -> bool) {
        if holds(".git") {
            self.0.clear();
        }
        if let Some(real) = holds(FILE).then(|| folder.canonicalize().ok()).flatten() {
            self.0.extend(Rules::of(&real, folder, &real));
        }
    }

    pub(super) fn hides(&self, path: &Path, is_folder: bool) -> bool {
        let mut verdicts = self.0.iter().rev().filter_map(|rules| {
            let (walked, real) = &rules.base;
            Some(rules.patterns.matched(real.join(path.strip_prefix(walked).ok()?), is_folder))
        });
        verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore())
    }
}

impl Rules {
    /// As git does, this passes over a link, and over a line that is no pattern.
    fn of(folder: &Path, walked: &Path, real: &Path) -> Option<Arc<Self>> {
        let file = folder.join(FILE);
        let is_regular = file.symlink_metadata().is_ok_and(|file| file.is_file());
        is_regular.then(|| Arc::new(Self { patterns: Gitignore::new(file).0, base: (walked.into(), real.into()) }))
    }
}
