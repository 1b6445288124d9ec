//! Checking every extension under some folders, as a registry does.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use declarant_fs::{Walk, WalkEntry};
use declarant_project::FileReport;
use rayon::prelude::*;

use super::Readiness;
use crate::{FILE_NAME, HostVersion};

/// What a [`scan`] found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Scan {
    /// The extensions, in the order of the given folders and then by path.
    pub extensions: Vec<Readiness>,
    /// The places that could not be searched.
    pub problems: Vec<FileReport>,
}

/// Finds and checks the extensions under some folders, in parallel. A given folder with none
/// counts as one whose manifest is absent. Links to folders are not followed, since one could lead
/// out of an extension. `on_checked` is called after each extension, with their total number.
pub fn scan(
    folders: &[impl AsRef<Path>],
    walk: Walk,
    host: Option<HostVersion>,
    on_checked: impl Fn(usize) + Sync,
) -> Scan {
    let mut problems = Vec::new();
    let mut found: Vec<PathBuf> = folders.iter().flat_map(|root| find(root.as_ref(), walk, &mut problems)).collect();
    // Folders that overlap must not make an extension its own twin.
    let mut seen = HashSet::new();
    found.retain(|folder| seen.insert(folder.canonicalize().unwrap_or_else(|_| folder.clone())));

    let checked = found.par_iter().map(|folder| Readiness::of(folder, host)).inspect(|_| on_checked(found.len()));
    let mut extensions: Vec<Readiness> = checked.collect();
    mark_repeated_ids(&mut extensions);
    Scan { extensions, problems }
}

fn find(root: &Path, walk: Walk, problems: &mut Vec<FileReport>) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in walk.skipping_linked_folders().entries(root) {
        match entry {
            // By the listing, so that an extension's own `.gitignore` cannot hide it.
            WalkEntry::Folder { path, names, .. } if names.iter().any(|name| name == FILE_NAME) => found.push(path),
            WalkEntry::Problem(problem) => problems.push(FileReport::new(problem.path, problem.report)),
            _ => {}
        }
    }
    if found.is_empty() { vec![root.to_owned()] } else { found }
}

/// Marks every holder of an id: path order says nothing about which one is the impostor.
fn mark_repeated_ids(extensions: &mut [Readiness]) {
    let mut first_holders = HashMap::new();
    for position in 0..extensions.len() {
        let Some(id) = extensions[position].id.clone() else { continue };
        let first = *first_holders.entry(id).or_insert(position);
        if let Ok([first, later]) = extensions.get_disjoint_mut([first, position]) {
            first.same_id_as.get_or_insert_with(|| later.folder.clone());
            later.same_id_as = Some(first.folder.clone());
        }
    }
}
