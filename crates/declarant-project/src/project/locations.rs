//! Paths from the lock's folder, whatever the working folder. They say where an entry's manifest is, and name the
//! entry of one that has no identity.

use std::path::{Path, PathBuf};

use declarant::Lock;

/// Begins the stored location of an entry whose name was chosen. Another identity in its place is then still its
/// manifest, and not a new extension.
const CHOSEN_NAME: &str = "./";

pub(crate) struct Locations {
    lock_folder: PathBuf,
}

/// Where an entry's manifest was when it was approved.
pub(crate) struct Location<'a> {
    pub(crate) path: &'a str,
    pub(crate) has_chosen_name: bool,
}

impl<'a> Location<'a> {
    pub(crate) fn of_entry(lock: &'a Lock, name: &str) -> Option<Self> {
        let stored = lock.location(name)?;
        let path = stored.strip_prefix(CHOSEN_NAME);
        Some(Self { path: path.unwrap_or(stored), has_chosen_name: path.is_some() })
    }
}

impl Locations {
    pub(crate) fn new(lock: &Path) -> Self {
        let mut lock_folder = with_real_folder(lock);
        lock_folder.pop();
        Self { lock_folder }
    }

    pub(crate) fn of_path(&self, path: &Path) -> String {
        let path = with_real_folder(path);
        let shared = self.lock_folder.iter().zip(&path).take_while(|(one, other)| one == other).count();
        let up = self.lock_folder.iter().skip(shared).map(|_| "..".into());
        let steps: Vec<_> = up.chain(path.iter().skip(shared).map(|step| step.to_string_lossy())).collect();
        if steps.is_empty() { ".".to_owned() } else { steps.join("/") }
    }

    /// What the lock keeps for the entry of a manifest.
    pub(crate) fn to_store(&self, name: &str, path: &Path, identity: Option<&str>) -> String {
        let location = self.of_path(path);
        if name == identity.unwrap_or(&location) { location } else { format!("{CHOSEN_NAME}{location}") }
    }

    /// The absolute path that a location stands for.
    pub(crate) fn to_path(&self, location: &str) -> PathBuf {
        let mut path = self.lock_folder.clone();
        for step in location.split('/').filter(|step| *step != ".") {
            if step == ".." {
                path.pop();
            } else {
                path.push(step);
            }
        }
        path
    }
}

/// An absolute path in which only the last part may be a link, so that two spellings give one name.
pub(crate) fn with_real_folder(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let resolve = |folder: &Path| Some(folder.canonicalize().ok()?.join(absolute.strip_prefix(folder).ok()?));
    // A last `..` is no name that could be a link.
    let kept = usize::from(absolute.file_name().is_some());
    absolute.ancestors().skip(kept).find_map(resolve).unwrap_or_else(|| absolute.clone())
}
