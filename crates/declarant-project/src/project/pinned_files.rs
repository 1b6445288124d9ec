//! Hashing the files that a manifest names, so that they are approved with it.

use std::path::Path;

use declarant::Powers;
use declarant::text::quoted;
use declarant_fs::{Fingerprint, Fingerprints, Folder};

use super::{Base, Project};
use crate::Failure;
use crate::catalog::packed::is_archive;
use crate::input::{Input, Packed, is_stdin};

impl Project<'_> {
    /// Pins what the manifest at a path names, as it is on disk, and gives the number of files.
    pub(crate) fn pin_files(&self, manifest: &Path, powers: &mut Powers) -> Result<usize, Failure> {
        if is_stdin(manifest) {
            return Err(Failure::new(
                "the files that a manifest names cannot be found from standard input; give its path",
            ));
        }
        if is_archive(manifest) {
            return self.pin_packed_files(manifest, powers);
        }
        let mut fingerprints = Fingerprints::new();
        if !powers.paths().is_empty() {
            self.require_checked_out(manifest, powers)?;
            let folder = Folder::open(folder_of(manifest)).map_err(|error| Failure::at(manifest, error))?;
            let named = powers.paths().iter().map(|named| &named.path);
            fingerprints = folder.fingerprints(named).map_err(|error| Failure::at(manifest, error))?;
        }
        for (name, fingerprint) in &fingerprints {
            let reason = match fingerprint {
                Fingerprint::Outside(_) => "leads outside the extension's folder",
                Fingerprint::NotRegular => "is not an ordinary file",
                _ => continue,
            };
            (self.note)(&format!("{}: {} {reason}, so its contents are not pinned", manifest.display(), quoted(name)));
        }
        Ok(self.store(fingerprints, manifest, powers))
    }

    /// Pins what the manifest at a path named, as it was at the base.
    pub(crate) fn pin_old_files(&self, base: &Base, manifest: &Path, powers: &mut Powers) -> Result<(), Failure> {
        if is_archive(manifest) {
            let copy = base.repository.relative(manifest).and_then(|inside| base.revision.copy(&inside));
            let copy = copy.map_err(|error| Failure::at(manifest, error))?;
            return copy.map_or(Ok(()), |copy| self.pin_packed_files(copy.path(), powers).map(drop));
        }
        let folder = base.repository.relative(folder_of(manifest)).map_err(|error| Failure::at(manifest, error))?;
        let fingerprints = base.revision.fingerprints(&folder, powers.paths().iter().map(|named| &named.path));
        self.store(fingerprints.map_err(|error| Failure::at(manifest, error))?, manifest, powers);
        Ok(())
    }

    fn pin_packed_files(&self, path: &Path, powers: &mut Powers) -> Result<usize, Failure> {
        let input = Input::open(path, &self.catalog)?;
        let Packed { archive, file, .. } = input.packed().ok_or_else(|| Failure::at(path, "this is no archive"))?;
        let named = powers.paths().iter().map(|named| &named.path);
        let fingerprints = archive.fingerprints(file.parent().unwrap_or(file), named);
        Ok(self.store(fingerprints.map_err(|error| Failure::at(path, error))?, &path.join(file), powers))
    }

    /// A file that a sparse checkout leaves out would be pinned as if it did not exist.
    fn require_checked_out(&self, manifest: &Path, powers: &Powers) -> Result<(), Failure> {
        let Some(repository) = self.repositories.around(manifest) else { return Ok(()) };
        let failure = |error| Failure::at(manifest, error);
        let folder = repository.relative(folder_of(manifest)).map_err(failure)?;
        let is_named = |file: &Path| powers.paths().iter().any(|named| file.starts_with(folder.join(&named.path)));
        let skipped = repository.tracked_under(&folder).map_err(failure)?.skipped;
        match skipped.iter().find(|file| is_named(file) && !repository.root().join(file).exists()) {
            Some(file) => Err(Failure::at(
                manifest,
                format!("the sparse checkout leaves out {}, which is pinned", file.display()),
            )),
            None => Ok(()),
        }
    }

    /// A manifest may name its whole folder, and the lock changes with each approval.
    fn store(&self, mut fingerprints: Fingerprints, manifest: &Path, powers: &mut Powers) -> usize {
        if let Ok(lock) = self.lock_path() {
            let (folder, lock) = (folder_of(manifest), [lock.to_owned()]);
            fingerprints.retain(|name, _| !crate::check::is_one_of(&folder.join(name), &lock));
        }
        declarant_fs::pin_files(powers, manifest, fingerprints)
    }
}

fn folder_of(manifest: &Path) -> &Path {
    if manifest.is_dir() {
        return manifest;
    }
    manifest.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
