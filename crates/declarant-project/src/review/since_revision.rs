//! Judging every manifest against its version at a git revision.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use declarant::approvals::LazyFingerprint;
use declarant::{Mode, Powers};
use rayon::prelude::*;

use super::manifests::{Manifest, nothing_found, outermost};
use super::old_manifests::{OldManifest, OldManifests};
use super::{Extension, Review, Status, no_powers};
use crate::catalog::search::{Candidate, Found};
use crate::place::{Place, tidy};
use crate::project::{Base, require_whole};
use crate::{Catalog, Failure, KnownFormat, Project, Update};

/// A place, with what the base had there.
#[derive(Clone)]
struct PlaceSince {
    place: Place,
    /// Its path from the repository's root.
    inside: PathBuf,
    /// The files that were there and are not today.
    gone: Vec<PathBuf>,
}

/// What is at one path today, and what was there at the base if that differs.
#[derive(Default)]
struct Versions<'a> {
    /// The verdict on a manifest that is as it was.
    same: Option<Extension>,
    new: Option<Manifest<'a>>,
    old: Option<OldManifest<'a>>,
}

/// A manifest with its old version.
type Pair<'a> = (Manifest<'a>, Option<OldManifest<'a>>);

/// What an extension's two versions are matched by: their format, and their identity or else their path.
#[derive(PartialEq, Eq, Hash)]
enum Match {
    Identity(String, String),
    Path(String, PathBuf),
}

impl Project<'_> {
    /// Judges every manifest under some paths against a git revision. The settings and schemas of that
    /// revision judge them too.
    pub fn review_since(&self, revision: &str, paths: &[PathBuf]) -> Result<Review, Failure> {
        let first = paths.first().ok_or_else(|| nothing_found(paths))?;
        let (walk, named) = (self.check_options(Mode::Lenient).walk, outermost(paths)?);
        let walk_all = || named.iter().map(|path| Place::walk(path, walk)).collect::<Vec<_>>();
        let (base, places) = rayon::join(|| self.base(revision, first), walk_all);
        let base = base?;
        let places: Vec<PlaceSince> =
            places.into_iter().map(|place| self.since_base(&base, place)).collect::<Result<_, _>>()?;
        let passed_over = places.iter().filter(|since| !since.place.absent_submodules.is_empty());
        let passed_over: Vec<_> = passed_over.map(|since| (since.place.path.clone(), since.inside.clone())).collect();

        let by_old_rules = base.catalog.as_ref().map(|catalog| self.judge_places(&base, places.clone(), catalog));
        let mut extensions = self.judge_places(&base, places, &self.catalog)?;
        if let Some(others) = by_old_rules.transpose()? {
            add_findings(&mut extensions, Review::of(others).extensions);
        }
        // Once a manifest is found where the settings have none, any submodule may hold another.
        let is_unlisted =
            |extension: &Extension| extension.path.as_ref().is_some_and(|path| !self.catalog.is_assigned(path));
        if !passed_over.is_empty() && extensions.iter().any(is_unlisted) {
            for (path, inside) in &passed_over {
                base.revision.files_under(inside).map_err(|error| Failure::at(path, error))?;
            }
        }
        self.finish_review(extensions, paths)
    }

    /// Adds all that git tracks at a place, or tracked at the base.
    fn since_base(&self, base: &Base, mut place: Place) -> Result<PlaceSince, Failure> {
        place.add_tracked(&base.repository)?;
        place.note_absent_submodules(self.note);
        let failure = |error| Failure::at(&place.path, error);
        let inside = base.repository.relative(&place.path).map_err(failure)?;

        let patterns = self.check_options(Mode::Lenient).patterns;
        let holds_no_manifest = |submodule: &&PathBuf| {
            !patterns.is_empty()
                && !patterns.iter().chain(&base.patterns).any(|pattern| pattern.reaches_into(submodule))
        };
        let left_out = place.absent_submodules.iter().filter(holds_no_manifest);
        let left_out: Vec<PathBuf> = left_out.filter_map(|submodule| base.inside(submodule)).collect();
        let files = base.revision.files_beside(&inside, &left_out).map_err(failure)?;
        if files.is_empty() && place.listed.is_empty() && !place.path.exists() {
            return Err(Failure::at(
                &place.path,
                format!("there is no such file or folder, today or at {}", base.name),
            ));
        }

        let (hidden, gone) = place.unmet(&files, &inside).into_iter().partition(|file| file.is_file());
        place.add_files(hidden);
        Ok(PlaceSince { place, inside, gone })
    }

    fn judge_places(
        &self,
        base: &Base,
        places: Vec<PlaceSince>,
        catalog: &Catalog<'_>,
    ) -> Result<Vec<Extension>, Failure> {
        let paths: Vec<_> = places.iter().map(|since| (since.place.path.clone(), since.inside.clone())).collect();
        let (mut extensions, mut changed, mut old_ones) = (Vec::new(), Vec::new(), Vec::new());
        for (PlaceSince { place, gone, .. }, (named, inside)) in places.into_iter().zip(&paths) {
            let search = self.search(place, catalog)?;
            let old = OldManifests { base, catalog, place: named, inside, takes_all: search.takes_all };
            let whole_folders = search.found.iter().filter_map(|found| match found {
                Found::Folder { path, .. } => Some(path.clone()),
                _ => None,
            });
            old_ones.extend(old.gone(&gone, whole_folders.collect())?);

            let versions: Vec<Result<Versions<'_>, Failure>> =
                search.found.into_par_iter().map(|found| versions(self, found, &old)).collect();
            for versions in versions {
                let Versions { same, new, old } = versions?;
                extensions.extend(same);
                changed.extend(new);
                old_ones.extend(old);
            }
        }

        let (pairs, deleted) = pair_up(changed, old_ones);
        let judged: Result<Vec<_>, _> =
            pairs.into_par_iter().map(|(new, old)| self.judge_pair(base, new, old)).collect();
        extensions.extend(judged?);
        extensions.extend(deleted.iter().map(deleted_extension));
        Ok(extensions)
    }

    fn judge_pair(
        &self,
        base: &Base,
        new: Manifest<'_>,
        mut old: Option<OldManifest<'_>>,
    ) -> Result<Extension, Failure> {
        let path = Some(tidy(&new.path));
        let mut extension = match new.contents {
            Err(problems) => Extension::invalid(old.as_ref().and_then(|old| identity(&old.powers)), path, problems),
            Ok(mut powers) => {
                let mut policy = self.policy_since(base, &new.path)?;
                // A move does not take it out from under a policy.
                if let Some(old) = old.as_ref().filter(|old| old.path != new.path) {
                    policy = policy.joined_with(&self.policy_since(base, &old.path)?);
                }
                if policy.pin_files {
                    self.pin_files(&new.path, &mut powers)?;
                    if let Some(old) = &mut old {
                        self.pin_old_files(base, &old.path, &mut old.powers)?;
                    }
                }
                let update = Update::between(old.as_ref().map(|old| &old.powers), &powers, &policy);
                let update = require_whole(&new.path, update)?;
                let mut extension = Extension::judged(identity(&powers), path, update);
                // A newer host may know a key that this format ignores.
                if extension.status == Status::Unchanged
                    && old.as_ref().is_some_and(|old| ignores_more(&old.powers, &powers))
                {
                    extension.status = Status::Updated;
                }
                extension
            }
        };
        extension.format = new.format.map(|format| format.name().to_owned());
        extension.moved_from = old.filter(|old| old.path != new.path).map(|old| tidy(&old.path));
        Ok(extension)
    }
}

fn versions<'a>(project: &Project<'_>, found: Found<'a>, old: &OldManifests<'a>) -> Result<Versions<'a>, Failure> {
    match found {
        Found::File(candidate) => file_versions(project, candidate, old),
        Found::Folder { ref path, format, .. } => {
            Ok(Versions { same: None, old: old.folder(path, format)?, new: Manifest::read(found, old.catalog) })
        }
        Found::Archive(_) => {
            let new = Manifest::read(found, old.catalog);
            let known = new.as_ref().and_then(|new| Some((&new.path, new.format?)));
            let old = known.map(|(path, format)| old.folder(path, format)).transpose()?.flatten();
            Ok(Versions { same: None, old, new })
        }
        Found::Problem(_) => Ok(Versions { new: Manifest::read(found, old.catalog), ..Versions::default() }),
    }
}

fn file_versions<'a>(
    project: &Project<'_>,
    candidate: Candidate<'a>,
    old: &OldManifests<'a>,
) -> Result<Versions<'a>, Failure> {
    let Candidate { path, read, format: by_name } = candidate;
    let catalog = old.catalog;
    let contents = read.at(&path);
    let format = catalog.of_candidate(&path, by_name, &contents);
    let reads_beside =
        |bytes| format.is_some_and(|format| format.file_reader().reads_beside(catalog.source(&path, bytes)));
    let is_same = contents.as_ref().is_ok_and(|bytes| old.holds(&path, bytes) && !reads_beside(bytes));
    if is_same && format.is_none() {
        return Ok(Versions::default());
    }

    let policy_if_same = is_same.then(|| project.policy_since(old.base, &path)).transpose()?;
    if let Some(policy) = policy_if_same.filter(|policy| !policy.pin_files) {
        // Most of a registry is like this, so its powers are not even listed unless some may be denied.
        let manifest = Manifest::of_file(path, format, contents, |format, path, bytes| {
            let (reader, source) = (format.file_reader(), catalog.source(path, bytes));
            if policy.deny.is_empty() && !project.wants_fingerprint() {
                return Ok((reader.identity(source)?, Update::default()));
            }
            let powers = reader.powers(source)?;
            let mut update = Update::unchanged(&powers, &policy);
            // Until it is worked out, a fingerprint holds every power.
            update.fingerprint =
                update.fingerprint.filter(|_| project.wants_fingerprint()).inspect(LazyFingerprint::work_out);
            Ok((identity(&powers), update))
        });
        let same = manifest.map(|Manifest { path, format, contents }| {
            let mut extension = match contents {
                Ok((identity, update)) => Extension::judged(identity, Some(tidy(&path)), update),
                Err(problems) => Extension::invalid(None, Some(tidy(&path)), problems),
            };
            extension.format = format.map(|format| format.name().to_owned());
            extension
        });
        return Ok(Versions { same, ..Versions::default() });
    }
    let old = old.file(&path, by_name)?;
    // A manifest does not leave its review by dropping the signs of its format, or by taking on another's.
    let format = old.as_ref().map(|old| old.format).or(format);
    let new = Manifest::of_file(path, format, contents, |format, path, bytes| {
        format.file_reader().powers(catalog.source(path, bytes))
    });
    Ok(Versions { same: None, new, old })
}

/// Gives each manifest its old version, and then the old versions that are left.
fn pair_up<'a>(manifests: Vec<Manifest<'a>>, old_ones: Vec<OldManifest<'a>>) -> (Vec<Pair<'a>>, Vec<OldManifest<'a>>) {
    let mut by_match: HashMap<Match, Vec<OldManifest<'a>>> = HashMap::new();
    for old in old_ones {
        by_match.entry(Match::of(old.format, &old.path, &old.powers)).or_default().push(old);
    }
    let mut pairs: Vec<Pair<'a>> = manifests.into_iter().map(|manifest| (manifest, None)).collect();
    // Of two manifests with one identity, the one that stayed in its place is the update.
    for must_have_stayed in [true, false] {
        for (manifest, paired) in pairs.iter_mut().filter(|(_, paired)| paired.is_none()) {
            let (Some(format), Ok(powers)) = (manifest.format, &manifest.contents) else { continue };
            let Some(matching) = by_match.get_mut(&Match::of(format, &manifest.path, powers)) else { continue };
            let position = matching.iter().position(|old| !must_have_stayed || old.path == manifest.path);
            *paired = position.map(|position| matching.remove(position));
        }
    }

    let mut by_path: HashMap<PathBuf, OldManifest<'a>> =
        by_match.into_values().flatten().map(|old| (old.path.clone(), old)).collect();
    for (manifest, paired) in pairs.iter_mut().filter(|(manifest, _)| manifest.contents.is_err()) {
        *paired = by_path.remove(&manifest.path);
    }
    let mut left: Vec<OldManifest<'a>> = by_path.into_values().collect();
    left.sort_by(|one, other| one.path.cmp(&other.path));
    (pairs, left)
}

impl Match {
    fn of(format: &KnownFormat<'_>, path: &Path, powers: &Powers) -> Self {
        let format = format.name().to_owned();
        match identity(powers) {
            Some(identity) => Self::Identity(format, identity),
            None => Self::Path(format, path.to_owned()),
        }
    }
}

/// Takes in what holds the same manifests back under the base's rules, and those that only it knows.
fn add_findings(extensions: &mut Vec<Extension>, others: Vec<Extension>) {
    let present = extensions.iter().enumerate().filter(|(_, extension)| extension.status != Status::Deleted);
    let positions: HashMap<_, _> = present.map(|(position, extension)| (extension.path.clone(), position)).collect();
    for other in others.into_iter().filter(|other| other.status != Status::Deleted) {
        match positions.get(&other.path) {
            None => extensions.push(other),
            Some(&position) if !other.passes() => {
                let own = &mut extensions[position];
                own.status = own.status.min(other.status);
                own.same_identity_as = own.same_identity_as.take().or(other.same_identity_as);
                own.update.add_findings_of(other.update);
                if own.problems.is_empty() {
                    own.problems = other.problems;
                }
            }
            Some(_) => {}
        }
    }
}

fn deleted_extension(old: &OldManifest<'_>) -> Extension {
    let powers: Vec<_> = old.powers.iter().cloned().map(Into::into).collect();
    let mut extension = Extension::deleted(identity(&old.powers), Some(tidy(&old.path)), &powers);
    extension.update.diff.lifted = declarant::diff(Some(&old.powers), no_powers()).lifted;
    extension.format = Some(old.format.name().to_owned());
    extension
}

fn ignores_more(old: &Powers, new: &Powers) -> bool {
    let before: HashSet<_> = old.ignored().iter().map(|one| (&one.pointer, &one.text)).collect();
    new.ignored().iter().any(|one| !before.contains(&(&one.pointer, &one.text)))
}

fn identity(powers: &Powers) -> Option<String> {
    powers.identity().map(str::to_owned)
}
