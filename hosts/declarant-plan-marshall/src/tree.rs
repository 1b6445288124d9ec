//! Finding the Markdown documents of a tree.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use declarant::Report;
use declarant_fs::Walk;

use super::place::{BUNDLES, PROJECT};

/// A `*.md` file, or a place that could not be searched for one.
pub(super) struct MarkdownFile {
    /// Under the root as it was given.
    pub(super) path: PathBuf,
    /// From the root, with `/`.
    pub(super) name: String,
    problem: Option<Report>,
}

impl MarkdownFile {
    pub(super) fn new(root: &Path, path: PathBuf) -> Self {
        let parts = path.strip_prefix(root).unwrap_or(&path).iter().map(|part| part.to_string_lossy());
        Self { name: parts.collect::<Vec<_>>().join("/"), path, problem: None }
    }

    pub(super) fn read(&self) -> Result<Vec<u8>, Report> {
        match &self.problem {
            Some(problem) => Err(problem.clone()),
            None => declarant_fs::read_regular(&self.path).map_err(|error| error.to_report()),
        }
    }
}

/// Every document, in path order.
///
/// The host loads a file whatever `.gitignore` says. So that is respected only in a whole project,
/// and there only outside the two folders that the host reads.
pub(super) fn documents(root: &Path) -> Vec<MarkdownFile> {
    let loaded: Vec<PathBuf> =
        [BUNDLES, PROJECT].iter().map(|folder| root.join(folder)).filter(|path| path.is_dir()).collect();
    let everything = Walk::default().including_ignored();
    let around = if loaded.is_empty() { everything } else { Walk::default() };
    let mut found = BTreeMap::new();
    for entry in around.files(root).chain(loaded.iter().flat_map(|folder| everything.files(folder))) {
        match entry {
            Ok(path) if is_markdown(&path) => drop(found.insert(path, None)),
            Err(problem) if !problem.is_dangling || is_markdown(&problem.path) => {
                found.insert(problem.path, Some(problem.report));
            }
            _ => {}
        }
    }
    found.into_iter().map(|(path, problem)| MarkdownFile { problem, ..MarkdownFile::new(root, path) }).collect()
}

/// What is directly in a folder, in name order. A folder that is not there holds nothing.
pub(super) fn children(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

pub(super) fn is_markdown(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "md")
}
