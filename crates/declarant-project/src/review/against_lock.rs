//! Judging every manifest against its entry in a lock.

use std::path::{Path, PathBuf};

use declarant::text::quoted;
use declarant::{Lock, Powers};
use rayon::prelude::*;

use super::entries::Entries;
use super::manifests::{Manifest, nothing_found};
use super::{Extension, Review, no_powers};
use crate::place::tidy;
use crate::project::{Locations, require_whole};
use crate::report::count;
use crate::{Failure, Project, Update};

/// An entry's name, and the location to store for it.
type Moved = (String, String);

impl Project<'_> {
    /// Judges every manifest under some paths against the lock. An entry is deleted if its manifest was there and
    /// is shown to be gone.
    pub fn review_against_lock(&self, paths: &[PathBuf]) -> Result<Review, Failure> {
        let (lock, seen) = rayon::join(|| self.read_lock(), || self.seen_under(paths));
        let (lock, locations) = (lock?, Locations::new(self.lock_path()?));
        let Entries { present, gone, unplaced } = self.entries(&lock, seen?)?;
        self.note_unplaced(&unplaced, "not judged");

        let judge = |(name, manifest): (String, _)| self.judge_against(&lock, &locations, &name, manifest);
        let mut extensions: Vec<Extension> = present.into_par_iter().map(judge).collect::<Result<_, _>>()?;
        for (name, path) in gone {
            let mut deleted = Extension::deleted(Some(name.clone()), Some(tidy(&path)), lock.approved(&name));
            deleted.update.diff.lifted = lock.verify(&name, no_powers()).lifted;
            extensions.push(deleted);
        }
        self.finish_review(extensions, paths)
    }

    /// Every manifest under some paths, with its entry's name. It fails if there is none, or one is invalid.
    pub(crate) fn valid_manifests(&self, paths: &[PathBuf]) -> Result<Vec<(String, PathBuf, Powers)>, Failure> {
        let (locations, seen) = (Locations::new(self.lock_path()?), self.seen_under(paths)?);
        for place in &seen.places {
            place.note_absent_submodules(self.note);
        }
        require_valid(&seen.manifests, "nothing was approved")?;
        for manifest in &seen.manifests {
            self.policy_for(&manifest.path)?;
        }
        let files: Vec<&Path> = seen.manifests.iter().map(|manifest| manifest.path.as_path()).collect();
        self.require_binding_settings(
            &files,
            seen.manifests.iter().filter_map(|manifest| Some(manifest.format?.name())),
        )?;
        if seen.manifests.is_empty() {
            return Err(nothing_found(paths));
        }
        let named = |manifest: Manifest<'_>| {
            Some((manifest.usual_name(&locations), tidy(&manifest.path), manifest.contents.ok()?))
        };
        Ok(seen.manifests.into_iter().filter_map(named).collect())
    }

    /// The entries whose manifests are gone from some paths, and those that are not where the lock has them.
    pub(crate) fn gone_and_moved(&self, paths: &[PathBuf], lock: &Lock) -> Result<(Vec<String>, Vec<Moved>), Failure> {
        let Entries { present, gone, unplaced } = self.entries(lock, self.seen_under(paths)?)?;
        // An invalid manifest has no identity to tell which entry is its own.
        require_valid(present.iter().map(|(_, manifest)| manifest), "nothing was dropped")?;
        let files = present.iter().map(|(_, manifest)| &manifest.path).chain(gone.iter().map(|(_, path)| path));
        let files: Vec<&Path> = files.map(PathBuf::as_path).collect();
        self.require_binding_settings(&files, [])?;
        if files.is_empty() {
            return Err(nothing_found(paths));
        }
        self.note_unplaced(&unplaced, "kept");

        let locations = Locations::new(self.lock_path()?);
        let mut moved = Vec::new();
        for (name, manifest) in present.into_iter().filter(|(name, _)| lock.has(name)) {
            // Of two with one identity, the one that is where it was approved is the entry's.
            if lock.location(&name).is_none_or(|location| !locations.to_path(location).exists()) {
                moved.push((name.clone(), locations.to_store(&name, &manifest.path, manifest.identity())));
            }
        }
        Ok((gone.into_iter().map(|(name, _)| name).collect(), moved))
    }

    fn note_unplaced(&self, names: &[String], outcome: &str) {
        if let Some(first) = names.first() {
            let (all, first) = (count(names.len(), "approval"), quoted(first));
            (self.note)(&format!("{outcome}: {all} with no manifest here and no place in the lock, such as {first}"));
        }
    }

    fn judge_against(
        &self,
        lock: &Lock,
        locations: &Locations,
        name: &str,
        manifest: Manifest<'_>,
    ) -> Result<Extension, Failure> {
        let is_named_by_path = manifest.identity().is_none() && manifest.usual_name(locations) == name;
        let Manifest { path, format, contents } = manifest;
        let mut extension = match contents {
            Err(problems) => Extension::invalid(None, Some(tidy(&path)), problems),
            Ok(mut powers) => {
                let policy = self.policy_for(&path)?;
                if policy.pin_files || lock.pins_files(name) {
                    self.pin_files(&path, &mut powers)?;
                }
                let update = require_whole(&path, Update::against_lock(lock, name, &powers, &policy))?;
                Extension::judged((!is_named_by_path).then(|| name.to_owned()), Some(tidy(&path)), update)
            }
        };
        extension.format = format.map(|format| format.name().to_owned());
        Ok(extension)
    }
}

fn require_valid<'a>(manifests: impl IntoIterator<Item = &'a Manifest<'a>>, consequence: &str) -> Result<(), Failure> {
    let problems: Vec<_> =
        manifests.into_iter().filter_map(|manifest| manifest.contents.as_ref().err()).flatten().cloned().collect();
    if problems.is_empty() {
        return Ok(());
    }
    Err(Failure::new(format!("not every manifest is valid, so {consequence}")).because_of(problems))
}
