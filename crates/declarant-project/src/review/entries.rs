//! Matching a lock's entries with the manifests under some paths. An entry is gone only if that is shown.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use declarant::{Lock, Mode, Powers, Report};
use declarant_fs::GitError;
use rayon::prelude::*;

use super::manifests::{Manifest, outermost};
use crate::input::Input;
use crate::place::{Place, tidy};
use crate::project::{Location, Locations, with_real_folder};
use crate::{Failure, FileReport, Project};

/// What is under some paths, by the names of the lock.
#[derive(Default)]
pub(super) struct Entries<'a> {
    /// Each manifest with its entry's name. One that has several entries is here once for each.
    pub(super) present: Vec<(String, Manifest<'a>)>,
    /// With where each was.
    pub(super) gone: Vec<(String, PathBuf)>,
    /// Those with no manifest here that do not say where theirs is, as a server's does not.
    pub(super) unplaced: Vec<String>,
}

/// The manifests that a search finds, and what it could not see.
#[derive(Default)]
pub(super) struct Seen<'a> {
    pub(super) manifests: Vec<Manifest<'a>>,
    /// What was searched, with no listing.
    pub(super) places: Vec<Place>,
    /// Every file that was met, manifest or not.
    files: Vec<PathBuf>,
}

impl Manifest<'_> {
    /// The name of its entry, unless another was chosen.
    pub(super) fn usual_name(&self, locations: &Locations) -> String {
        self.identity().map_or_else(|| locations.of_path(&self.path), str::to_owned)
    }

    pub(super) fn identity(&self) -> Option<&str> {
        self.contents.as_ref().ok()?.identity()
    }
}

impl Project<'_> {
    pub(super) fn seen_under(&self, paths: &[PathBuf]) -> Result<Seen<'_>, Failure> {
        if let Some(absent) = paths.iter().find(|path| !path.exists()) {
            return Err(Failure::at(absent, "there is no such file or folder"));
        }
        let walk = self.check_options(Mode::Lenient).walk;
        let mut seen = Seen::default();
        for path in outermost(paths)? {
            // Where no git says what is tracked, a `.gitignore` is only a file that an author sent in.
            let walk = if self.repositories.around(path).is_some() { walk } else { walk.including_ignored() };
            let place = Place::open(path, walk, &self.repositories)?;
            seen.files.extend(place.files().map(Path::to_owned));
            let absent_submodules = place.absent_submodules.clone();
            seen.places.push(Place { path: path.to_owned(), listed: Vec::new(), absent_submodules });
            let found = self.search(place, &self.catalog)?.found;
            seen.manifests.par_extend(found.into_par_iter().filter_map(|found| {
                let mut manifest = Manifest::read(found, &self.catalog)?;
                manifest.contents.iter_mut().for_each(Powers::drop_documents);
                Some(manifest)
            }));
        }
        Ok(seen)
    }

    pub(super) fn entries<'a>(&'a self, lock: &Lock, mut seen: Seen<'a>) -> Result<Entries<'a>, Failure> {
        let locations = Locations::new(self.lock_path()?);
        let manifests = std::mem::take(&mut seen.manifests).into_par_iter();
        let present = manifests.map(|manifest| (manifest.usual_name(&locations), manifest)).collect();
        let mut entries = Entries { present, ..Entries::default() };

        let in_use: HashSet<&str> = entries.present.iter().map(|(name, _)| name.as_str()).collect();
        let mut missing: Vec<&str> = lock.names().filter(|name| !in_use.contains(name)).collect();
        if !missing.is_empty() {
            missing = self.look_where_they_were(missing, lock, &seen, &mut entries)?;
        }
        if !missing.is_empty() {
            self.look_among_ignored_files(&mut missing, &seen, &mut entries)?;
        }
        for name in missing {
            match Location::of_entry(lock, name) {
                Some(location) => {
                    let path = seen.path_under_a_place(&locations.to_path(location.path));
                    entries.gone.extend(path.map(|path| (name.to_owned(), path)));
                }
                None => entries.unplaced.push(name.to_owned()),
            }
        }
        self.require_submodules(&seen, &entries)?;
        Ok(entries)
    }

    /// Finds the manifests that are ignored, no longer recognisable, or kept under a chosen name. Gives the entries
    /// that are still missing, less those whose manifest is outside the places.
    fn look_where_they_were<'a, 'lock>(
        &'a self,
        missing: Vec<&'lock str>,
        lock: &Lock,
        seen: &Seen<'_>,
        entries: &mut Entries<'a>,
    ) -> Result<Vec<&'lock str>, Failure> {
        let locations = Locations::new(self.lock_path()?);
        let present = &mut entries.present;
        let located =
            |(position, (_, manifest)): (usize, &(_, Manifest<'_>))| (locations.of_path(&manifest.path), position);
        let mut by_location: HashMap<String, usize> = present.par_iter().enumerate().map(located).collect();
        let met = seen.files_by_location(&locations, missing.iter().map(|&name| lock.location(name).unwrap_or(name)));
        let (mut still_missing, mut matched, mut taken) = (Vec::new(), Vec::new(), HashSet::new());
        for name in missing {
            let recorded = Location::of_entry(lock, name);
            // An older lock has no location, but the name of a manifest with no identity is its path.
            let location = recorded.as_ref().map_or(name, |recorded| recorded.path);
            let real = locations.to_path(location);
            let is_there = if recorded.is_some() { real.symlink_metadata().is_ok() } else { real.is_file() };
            if !by_location.contains_key(location) {
                match met.get(location).cloned().or_else(|| seen.path_under_a_place(&real).filter(|_| is_there)) {
                    Some(path) => {
                        let manifest = self.approved_manifest(path);
                        by_location.insert(location.to_owned(), present.len());
                        present.push((manifest.usual_name(&locations), manifest));
                    }
                    None if is_there => continue,
                    None => {}
                }
            }

            let Some(&position) = by_location.get(location).filter(|_| recorded.is_some() || is_there) else {
                still_missing.push(name);
                continue;
            };
            let (usual_name, manifest) = &present[position];
            if usual_name == name || manifest.contents.is_err() {
                continue;
            }
            if manifest.identity().is_some() && !recorded.is_some_and(|recorded| recorded.has_chosen_name) {
                still_missing.push(name);
                continue;
            }
            matched.push((name.to_owned(), manifest.clone()));
            taken.extend((!lock.has(usual_name)).then_some(position));
        }
        let untaken = std::mem::take(present).into_iter().enumerate().filter(|(position, _)| !taken.contains(position));
        present.extend(untaken.map(|(_, entry)| entry).chain(matched));

        let in_use: HashSet<&str> = present.iter().map(|(name, _)| name.as_str()).collect();
        still_missing.retain(|name| !in_use.contains(name));
        Ok(still_missing)
    }

    /// What is where an approved manifest was. A host may still load it, so it is invalid unless it can be judged.
    fn approved_manifest(&self, path: PathBuf) -> Manifest<'_> {
        let read = || {
            if !path.is_file() && !path.is_dir() {
                return Err(Failure::new("it is not a file that can be read"));
            }
            let input = Input::open(&path, &self.catalog)?;
            let format = input.format(&self.catalog)?;
            Ok((format, input.powers(format)?))
        };
        match read() {
            Ok((format, powers)) => Manifest { path, format: Some(format), contents: Ok(powers) },
            Err(failure) => {
                let message = format!("an approved manifest was here, and this cannot be judged: {failure}");
                let mut problems = vec![FileReport::new(tidy(&path), Report::of_file("unreadable-file", message))];
                problems.extend_from_slice(failure.files());
                Manifest { path, format: None, contents: Err(problems) }
            }
        }
    }

    /// An approved manifest may have moved to where git ignores it.
    fn look_among_ignored_files<'a>(
        &'a self,
        missing: &mut Vec<&str>,
        seen: &Seen<'_>,
        entries: &mut Entries<'a>,
    ) -> Result<(), Failure> {
        let locations = Locations::new(self.lock_path()?);
        let walk = self.check_options(Mode::Lenient).walk.including_ignored();
        let known: HashSet<PathBuf> = entries.present.iter().map(|(_, manifest)| manifest.path.clone()).collect();
        let wanted: HashSet<&str> = missing.iter().copied().collect();
        for Place { path, .. } in &seen.places {
            if !path.is_dir() || self.repositories.around(path).is_none() {
                continue;
            }
            let found = Place::open(path, walk, &self.repositories)?.search(&self.catalog, Mode::Lenient).found;
            let hidden = found.into_par_iter().filter(|found| !known.contains(found.path()));
            let manifests = hidden.filter_map(|found| Manifest::read(found, &self.catalog));
            let named = manifests.map(|manifest| (manifest.usual_name(&locations), manifest));
            entries.present.par_extend(named.filter(|(name, _)| wanted.contains(name.as_str())));
        }
        let in_use: HashSet<&str> = entries.present.iter().map(|(name, _)| name.as_str()).collect();
        missing.retain(|name| !in_use.contains(name));
        Ok(())
    }

    fn require_submodules(&self, seen: &Seen<'_>, entries: &Entries<'_>) -> Result<(), Failure> {
        let patterns = self.check_options(Mode::Lenient).patterns;
        for place in &seen.places {
            for submodule in &place.absent_submodules {
                let may_hold_a_manifest = patterns.is_empty()
                    || patterns.iter().any(|pattern| pattern.reaches_into(submodule))
                    || entries.present.iter().any(|(_, manifest)| !self.catalog.is_assigned(&manifest.path))
                    || entries.gone.iter().any(|(_, path)| path.starts_with(submodule));
                if may_hold_a_manifest {
                    return Err(Failure::at(&place.path, GitError::AbsentSubmodule(tidy(submodule))));
                }
            }
            place.note_absent_submodules(self.note);
        }
        Ok(())
    }
}

impl Seen<'_> {
    /// The files that may be at some locations. A link to a folder can lead to one that is outside the places.
    fn files_by_location<'a>(
        &self,
        locations: &Locations,
        wanted: impl Iterator<Item = &'a str>,
    ) -> HashMap<String, PathBuf> {
        let names: HashSet<_> = wanted.map(|location| Path::new(location).file_name()).collect();
        let named_so = self.files.par_iter().filter(|file| names.contains(&file.file_name()));
        named_so.map(|file| (locations.of_path(file), file.clone())).collect()
    }

    /// An absolute path as a search would spell it. `None` if it is outside the places.
    fn path_under_a_place(&self, real: &Path) -> Option<PathBuf> {
        self.places.iter().find_map(|place| {
            let start =
                if place.path.is_dir() { place.path.canonicalize().ok()? } else { with_real_folder(&place.path) };
            Some(place.joined(real.strip_prefix(start).ok()?))
        })
    }
}
