//! A project as it was at a git revision, so that an update cannot loosen its own review.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use declarant_fs::{ReadError, Repository, Revision};

use super::settings::Settings;
use super::{FilePattern, Policies, Project, catalog_of, file_patterns};
use crate::input::is_stdin;
use crate::{Catalog, Failure, KnownFormat, OperatorPolicy, schema_file};

/// A revision, with the rules that held there.
pub(crate) struct Base {
    /// As the user gave it.
    pub(crate) name: String,
    pub(crate) repository: Repository,
    pub(crate) revision: Revision,
    policies: Policies,
    /// Where its settings had manifests.
    pub(crate) patterns: Vec<FilePattern>,
    /// The formats as they were, if they differ from today's. Both then judge the update.
    pub(crate) catalog: Option<Catalog<'static>>,
}

impl Project<'_> {
    /// Opens a revision of the repository that a path is in.
    pub(crate) fn base(&self, name: &str, path: &Path) -> Result<Base, Failure> {
        let repository = Repository::around(path).map_err(|error| Failure::at(path, error))?;
        let revision = repository.at(name).map_err(|error| Failure::at(path, error))?;
        let mut base = Base {
            name: name.to_owned(),
            repository,
            revision,
            policies: Policies::default(),
            patterns: Vec::new(),
            catalog: None,
        };

        let read = |path: &Path| base.read(path);
        let settings = if self.options.ignores_settings {
            Settings::default()
        } else {
            Settings::find(&read, self.known).map_err(|failure| failure.at_revision(name))?
        };
        let lock = self.options.lock.as_deref().or(settings.lock.as_deref());
        base.policies = Policies::new(&self.options, lock, &read).map_err(|failure| failure.at_revision(name))?;
        base.patterns = file_patterns(&self.options, &settings);
        let has_changed =
            AtomicBool::new(self.options.format.is_none() && settings.manifests != self.settings.manifests);
        let catalog =
            catalog_of(self.known, &self.options, &settings, &|path| self.old_schema(&base, path, &has_changed))?;
        if has_changed.into_inner() {
            (self.note)(&format!(
                "the settings or schemas differ from those at {name}, so both versions judge this update"
            ));
            base.catalog = Some(catalog);
        }
        Ok(base)
    }

    /// All that either version of the settings asks of a manifest.
    pub(crate) fn policy_since(&self, base: &Base, manifest: &Path) -> Result<OperatorPolicy, Failure> {
        let then = base.policies.at(manifest, &|path| base.read(path));
        Ok(self.policy_for(manifest)?.joined_with(&then.map_err(|failure| failure.at_revision(&base.name))?))
    }

    /// Today's schema stands in for one that the revision did not hold, or held broken: that judged nothing.
    fn old_schema(&self, base: &Base, path: &Path, has_changed: &AtomicBool) -> Result<KnownFormat<'static>, Failure> {
        let present = self.catalog.format_named(&path.display().to_string());
        if let Some(present) = present
            && (is_stdin(path) || base.inside(path).is_none())
        {
            return Ok(present.clone());
        }
        let is_unknown = AtomicBool::new(false);
        let read = |file: &Path| {
            let now = declarant_fs::read_regular(file);
            match base.committed(file) {
                None | Some(Err(ReadError::Absent)) => now,
                Some(then) => {
                    has_changed.fetch_or(then.as_ref().ok() != now.as_ref().ok(), Ordering::Relaxed);
                    is_unknown.fetch_or(matches!(then, Err(ReadError::Io(_))), Ordering::Relaxed);
                    then
                }
            }
        };
        match (schema_file::load(path, &read, self.options.purpose, &|_| ()), present) {
            (Err(failure), Some(present)) if !is_unknown.load(Ordering::Relaxed) => {
                (self.note)(&format!("{}; today's schema stands in for it", failure.at_revision(&base.name)));
                Ok(present.clone())
            }
            (loaded, _) => loaded.map_err(|failure| failure.at_revision(&base.name)),
        }
    }
}

impl Base {
    /// A path that counts from the working folder, counted from the repository's root.
    pub(crate) fn inside(&self, path: &Path) -> Option<PathBuf> {
        // This is asked of each folder of a registry, and the spelling mostly tells.
        match path.strip_prefix(self.repository.root()) {
            Ok(inside) if inside.iter().all(|step| step != "..") => Some(inside.to_owned()),
            _ => self.repository.relative(path).ok(),
        }
    }

    /// A file as it was, or as it is if it is outside the repository.
    fn read(&self, path: &Path) -> Result<Vec<u8>, ReadError> {
        self.committed(path).unwrap_or_else(|| declarant_fs::read_regular(path))
    }

    /// What a file held at the revision. `None` if it is outside the repository, where no update can change it.
    fn committed(&self, path: &Path) -> Option<Result<Vec<u8>, ReadError>> {
        match self.revision.read(&self.inside(path)?) {
            Ok(Err(ReadError::Outside)) => None,
            Ok(contents) => Some(contents),
            Err(error) => Some(Err(ReadError::Io(io::Error::other(error)))),
        }
    }
}
