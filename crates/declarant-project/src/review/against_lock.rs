//! Judging every manifest against its entry in a lock.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use declarant::{Lock, Mode, Powers};
use declarant_fs::Repository;
use rayon::prelude::*;

use super::places::{Manifest, Place, nothing_found, tidy};
use super::{Extension, Review};
use crate::project::LockNames;
use crate::{Failure, Project, Update};

impl Project<'_> {
    /// Judges every manifest under some paths against the lock. An entry with no manifest there is deleted.
    pub fn review_against_lock(&self, paths: &[PathBuf]) -> Result<Review, Failure> {
        let (lock, manifests) = rayon::join(|| self.read_lock(), || self.manifests(paths));
        let (lock, names) = (lock?, LockNames::new(self.lock_path()?));
        let judged = manifests?.into_par_iter().map(|manifest| self.judge_against(&lock, &names, manifest));
        let (in_use, mut extensions): (HashSet<String>, Vec<Extension>) = judged.collect::<Result<_, _>>()?;

        let unused = lock.names().filter(|name| !in_use.contains(*name));
        extensions.extend(unused.map(|name| Extension::deleted(Some(name.to_owned()), None, lock.approved(name))));
        if extensions.is_empty() {
            return Err(nothing_found(paths));
        }
        Ok(Review::of(extensions))
    }

    /// Every manifest under some paths, with its entry's name. If there is none, or one is invalid, the failure
    /// ends with `consequence`.
    pub(crate) fn valid_manifests(
        &self,
        paths: &[PathBuf],
        consequence: &str,
    ) -> Result<Vec<(String, PathBuf, Powers)>, Failure> {
        let names = LockNames::new(self.lock_path()?);
        let (mut valid, mut problems) = (Vec::new(), Vec::new());
        for Manifest { path, contents, .. } in self.manifests(paths)? {
            match contents {
                Ok(powers) => valid.push((entry_name(&names, &path, &powers), tidy(&path), powers)),
                Err(files) => problems.extend(files),
            }
        }
        if !problems.is_empty() {
            return Err(Failure::new(format!("not every manifest is valid, so {consequence}")).because_of(problems));
        }
        if valid.is_empty() {
            return Err(nothing_found(paths));
        }
        Ok(valid)
    }

    fn manifests(&self, paths: &[PathBuf]) -> Result<Vec<Manifest<'_>>, Failure> {
        if let Some(absent) = paths.iter().find(|path| !path.exists()) {
            return Err(Failure::at(absent, "there is no such file or folder"));
        }
        let repository = |path: &Path| Repository::around(path).ok();
        // Where no git says what is tracked, a `.gitignore` is only a file that an author sent in.
        let walk = self.check_options(Mode::Lenient).walk;
        let walk_of = |path: &Path| if repository(path).is_some() { walk } else { walk.including_ignored() };

        let mut manifests = Vec::new();
        for mut place in Place::walk_all(paths, walk_of)? {
            if let Some(repository) = repository(&place.path) {
                self.note_absent_submodules(&place.add_tracked(&repository)?);
            }
            let found = self.search(&place.path, place.listed, &self.catalog)?.found;
            manifests.par_extend(found.into_par_iter().filter_map(|found| Manifest::read(found, &self.catalog)));
        }
        Ok(manifests)
    }

    pub(super) fn note_absent_submodules(&self, submodules: &[PathBuf]) {
        for submodule in submodules {
            (self.note)(&format!("the submodule {} is not checked out, so it was not searched", submodule.display()));
        }
    }

    fn judge_against(
        &self,
        lock: &Lock,
        names: &LockNames,
        manifest: Manifest<'_>,
    ) -> Result<(String, Extension), Failure> {
        let Manifest { path, format, contents } = manifest;
        let (name, mut extension) = match contents {
            Err(problems) => (names.of_path(&path), Extension::invalid(None, Some(tidy(&path)), problems)),
            Ok(mut powers) => {
                self.note_misspelt_patterns(&powers);
                let name = entry_name(names, &path, &powers);
                if self.policy.pin_files || lock.pins_files(&name) {
                    self.pin_files(&path, &mut powers)?;
                }
                let update = Update::against_lock(lock, &name, &powers, &self.policy);
                (name, Extension::judged(powers.identity().map(str::to_owned), Some(tidy(&path)), update))
            }
        };
        extension.format = format.map(|format| format.name().to_owned());
        Ok((name, extension))
    }
}

fn entry_name(names: &LockNames, path: &Path, powers: &Powers) -> String {
    powers.identity().map_or_else(|| names.of_path(path), str::to_owned)
}
