//! Finding and reading the committed versions of manifests.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use declarant::{Mode, Powers, Report};
use declarant_fs::{Beside, CommittedChange, GitError, History, ReadError, Repository};
use rayon::prelude::*;

use crate::catalog::packed::is_archive;
use crate::place::tidy;
use crate::{Failure, KnownFormat, Project, SETTINGS_FILE};

/// A change to a file that may be a manifest.
pub(super) struct Candidate<'a> {
    change: &'a CommittedChange,
    /// As the user would name it.
    path: PathBuf,
    /// Whether the user did name it.
    is_named: bool,
    /// `None` if its contents must tell.
    format: Option<&'a KnownFormat<'a>>,
}

/// A manifest as one commit left it.
pub(super) struct Version<'a> {
    pub(super) change: &'a CommittedChange,
    pub(super) path: PathBuf,
    pub(super) format: &'a str,
    /// `None` if it was deleted.
    pub(super) contents: Option<Result<Powers, Report>>,
}

pub(super) struct Versions<'a> {
    project: &'a Project<'a>,
    repository: &'a Repository,
    history: &'a History,
    /// The paths that the user named, and the same counted from the repository's root.
    named: &'a [PathBuf],
    insides: &'a [PathBuf],
    /// A manifest stays one when it loses the signs of its format.
    formats: HashMap<&'a Path, &'a KnownFormat<'a>>,
    met: BTreeSet<&'a str>,
}

type Contents = Result<Vec<u8>, ReadError>;

impl Candidate<'_> {
    pub(super) fn commit(&self) -> &str {
        &self.change.commit
    }
}

impl<'a> Versions<'a> {
    pub(super) fn new(
        project: &'a Project<'a>,
        repository: &'a Repository,
        history: &'a History,
        named: &'a [PathBuf],
        insides: &'a [PathBuf],
    ) -> Self {
        Self { project, repository, history, named, insides, formats: HashMap::new(), met: BTreeSet::new() }
    }

    /// The changes that are worth reading, as a search of a folder would choose them.
    pub(super) fn candidates(&self) -> Vec<Candidate<'a>> {
        let catalog = &self.project.catalog;
        let own_files = self.project.check_options(Mode::Lenient).own_files;
        let own_files: Vec<PathBuf> = own_files.iter().filter_map(|path| self.repository.relative(path).ok()).collect();
        let mut candidates = Vec::new();
        let mut has_archives = false;
        for change in self.history.changes() {
            let mut places = self.named.iter().zip(self.insides);
            let Some((named, below)) =
                places.find_map(|(named, inside)| Some((named, change.path.strip_prefix(inside).ok()?)))
            else {
                continue;
            };
            let is_named = below == Path::new("");
            let path = if is_named { named.clone() } else { named.join(below) };
            has_archives |= is_archive(&path);
            if is_archive(&path) || path.ends_with(SETTINGS_FILE) || own_files.contains(&change.path) {
                continue;
            }
            let format = catalog.of_file_name(&path);
            if format.is_some() || is_named || catalog.may_be_manifest(&path) {
                candidates.push(Candidate { change, path, is_named, format });
            }
        }
        if has_archives {
            (self.project.note)("archives are not replayed");
        }
        // A named format that says nothing of its files takes all of its syntax, unless it knows some by name.
        let takes_all =
            catalog.only().filter(|format| format.files().names().is_empty() && !format.files().has_signs());
        if candidates.iter().all(|candidate| candidate.format.is_none()) {
            candidates.iter_mut().for_each(|candidate| candidate.format = takes_all);
        }
        candidates
    }

    /// Those of the candidates that are manifests, in order.
    pub(super) fn read(&mut self, candidates: &[Candidate<'a>]) -> Result<Vec<Version<'a>>, Failure> {
        let mut found = Vec::new();
        for candidate in candidates {
            let blob = candidate.change.blob.as_deref();
            let contents = blob.map(|blob| self.history.contents(blob)).transpose();
            let contents = contents.map_err(|error| Failure::at(&candidate.path, error))?;
            if let Some(format) = self.format_of(candidate, contents.as_ref()) {
                self.met.insert(format.name());
                found.push((candidate, format, contents));
            }
        }
        let version = |(candidate, format, contents): (&Candidate<'a>, &'a KnownFormat<'a>, Option<Contents>)| {
            let contents = contents.map(|contents| self.powers(candidate, format, contents)).transpose();
            let contents = contents.map_err(|error| Failure::at(&candidate.path, error))?;
            Ok(Version { change: candidate.change, path: tidy(&candidate.path), format: format.name(), contents })
        };
        found.into_par_iter().map(version).collect()
    }

    /// A replay is one only if it found a manifest. The user hears what it could not see.
    pub(super) fn finish(self) -> Result<(), Failure> {
        if self.met.is_empty() {
            let advice = "if they are of your own format, give --schema FILE";
            return Err(Failure::at(&self.named[0], format!("no manifest was ever committed here; {advice}")));
        }
        let formats: Vec<_> = self.met.iter().filter_map(|name| self.project.catalog.format_named(name)).collect();
        for format in formats.iter().filter(|format| format.folder_reader().is_some()) {
            let name = format.name();
            (self.project.note)(&format!(
                "manifests of {name} are replayed one by one, without the rest of their folders"
            ));
        }
        if self.project.policy().pin_files {
            (self.project.note)("pinned files are not replayed, so owners would have been asked more often");
        }
        self.project.require_useful_patterns(&formats)
    }

    fn format_of(&mut self, candidate: &Candidate<'a>, contents: Option<&Contents>) -> Option<&'a KnownFormat<'a>> {
        let (catalog, inside) = (&self.project.catalog, candidate.change.path.as_path());
        let Some(contents) = contents else { return self.formats.remove(inside) };
        let known = self.formats.get(inside).copied().or(candidate.format);
        let format = match contents {
            Ok(bytes) if candidate.is_named => known.or_else(|| catalog.of_file(&candidate.path, bytes)),
            _ => catalog.of_candidate(&candidate.path, known, contents),
        }?;
        self.formats.insert(inside, format);
        Some(format)
    }

    fn powers(
        &self,
        candidate: &Candidate<'_>,
        format: &KnownFormat<'_>,
        contents: Contents,
    ) -> Result<Result<Powers, Report>, GitError> {
        let bytes = match contents {
            Ok(bytes) => bytes,
            Err(error) => return Ok(Err(error.to_report())),
        };
        let (reader, source) = (format.file_reader(), self.project.catalog.source(&candidate.path, &bytes));
        if !reader.reads_beside(source) {
            return Ok(reader.powers(source.among(Beside::Nothing)));
        }
        let revision = self.repository.at(candidate.commit())?;
        let folder = candidate.change.path.parent().unwrap_or(Path::new(""));
        Ok(reader.powers(source.among(Beside::AtRevision(&revision, folder))))
    }
}
