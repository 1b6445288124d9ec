//! Which policies hold: that of the flags, and that of every `declarant.toml` above the working folder, the lock and
//! the manifest. Each only adds to the others, so an extension's own file loosens nothing.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use declarant::Policy;
use declarant_fs::ReadError;

use super::settings::Settings;
use super::{ProjectOptions, SETTINGS_FILE};
use crate::input::is_stdin;
use crate::schema_file::ReadFile;
use crate::{Failure, OperatorPolicy, Purpose};

/// The policies of one run, on the disk or at a revision.
#[derive(Default)]
pub(super) struct Policies {
    /// What holds for every manifest.
    pub(super) everywhere: OperatorPolicy,
    reads_settings: bool,
    /// The settings at or above each path that was asked about, outermost first.
    above: Mutex<HashMap<PathBuf, Vec<Arc<Settings>>>>,
}

impl Policies {
    pub(super) fn new(options: &ProjectOptions, lock: Option<&Path>, read: ReadFile<'_>) -> Result<Self, Failure> {
        let reads_settings = !options.ignores_settings && options.purpose != Purpose::Check;
        let mut policies = Self { everywhere: options.policy.clone(), reads_settings, above: Mutex::default() };
        let above_here = policies.above(Path::new("."), read)?;
        let above_lock = lock.map(|lock| policies.above(lock, read)).transpose()?;

        // Only the operator may ask for less than the default, and an inner file may be an author's.
        let operators = above_lock.as_ref().unwrap_or(&above_here).first();
        let is_left_open = !options.is_fail_on_given && options.policy.fail_on == Policy::default();
        if let Some(settings) = operators.filter(|settings| is_left_open && settings.sets_fail_on) {
            policies.everywhere.fail_on = settings.policy.fail_on;
        }
        policies.everywhere = joined(&joined(&policies.everywhere, &above_here), &above_lock.unwrap_or_default());
        Ok(policies)
    }

    /// What holds for the manifest at a path.
    pub(super) fn at(&self, path: &Path, read: ReadFile<'_>) -> Result<OperatorPolicy, Failure> {
        Ok(joined(&self.everywhere, &self.above(path, read)?))
    }

    /// Each settings file that has been read, in the order of their paths.
    pub(super) fn files(&self) -> Vec<Arc<Settings>> {
        let mut files: Vec<Arc<Settings>> = self.known().values().filter_map(|above| above.last().cloned()).collect();
        files.sort_by(|one, other| one.path.cmp(&other.path));
        files.dedup_by(|one, other| one.path == other.path);
        files
    }

    pub(super) fn above(&self, path: &Path, read: ReadFile<'_>) -> Result<Vec<Arc<Settings>>, Failure> {
        if !self.reads_settings || is_stdin(path) {
            return Ok(Vec::new());
        }
        // With the working folder gone, there is nothing above it.
        let Ok(absolute) = std::path::absolute(path) else { return Ok(Vec::new()) };
        let mut plain = PathBuf::new();
        for step in absolute.components() {
            plain.push(step);
            if step == Component::ParentDir {
                plain = plain.canonicalize().unwrap_or(plain);
            }
        }
        self.above_absolute(&plain, read)
    }

    /// A link lies under the folders around it, and under those around its target.
    fn above_absolute(&self, path: &Path, read: ReadFile<'_>) -> Result<Vec<Arc<Settings>>, Failure> {
        if let Some(above) = self.known().get(path) {
            return Ok(above.clone());
        }
        let mut above = path.parent().map_or(Ok(Vec::new()), |parent| self.above_absolute(parent, read))?;
        match path.symlink_metadata() {
            Ok(found) if found.is_file() => return Ok(above),
            Ok(found) if found.is_symlink() => {
                if let Ok(real) = path.canonicalize() {
                    above.extend(self.above_absolute(&real, read)?);
                }
            }
            _ => {}
        }
        let file = path.join(SETTINGS_FILE);
        match read(&file) {
            Ok(bytes) => above.push(Arc::new(Settings::read(&file, path, &bytes, None)?)),
            Err(ReadError::Absent) => {}
            Err(error) => return Err(Failure::at(&file, error)),
        }
        self.known().insert(path.to_owned(), above.clone());
        Ok(above)
    }

    fn known(&self) -> MutexGuard<'_, HashMap<PathBuf, Vec<Arc<Settings>>>> {
        self.above.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn joined(policy: &OperatorPolicy, files: &[Arc<Settings>]) -> OperatorPolicy {
    files.iter().fold(policy.clone(), |policy, settings| policy.joined_with(&settings.policy))
}
