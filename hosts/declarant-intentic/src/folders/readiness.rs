//! Whether one extension's folder is ready to be listed. Nothing outside the folder is read.

use std::path::{Path, PathBuf};

use declarant::meanings::NamedPath;
use declarant::{Document, Report};
use declarant_fs::{Folder, ReadError};

use crate::bundle::{self, Problem};
use crate::{FILE_NAME, HostVersion, PUBLISHED_MODULES};

/// What the checks found in one extension's folder.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Readiness {
    /// The folder.
    pub folder: PathBuf,
    /// The manifest's problems, when read leniently.
    pub manifest: Report,
    /// `publisher.name`, if the manifest passed.
    pub id: Option<String>,
    /// The state of the `entry` bundle.
    pub bundle: BundleStatus,
    /// The promised paths that are not there.
    pub missing_paths: Vec<MissingPath>,
    /// The declared engine range, if the manifest passed.
    pub engines: Option<String>,
    /// Whether that range admits the host, if a host version was given.
    pub runs_on_host: Option<bool>,
    /// Another folder of the same [scan](super::scan()) with this id.
    pub same_id_as: Option<PathBuf>,
}

/// The state of an extension's browser bundle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum BundleStatus {
    /// The manifest failed, so there is no telling.
    Unchecked,
    /// The manifest has no `entry`.
    None,
    /// It imports only what the host publishes.
    Ok,
    /// It could not be read, for the one reason in the report.
    Unreadable(Report),
    /// The host could not load it.
    Refused(Problem),
}

/// A path that the manifest promises and the folder lacks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MissingPath {
    /// The JSON Pointer of the field.
    pub pointer: String,
    /// The path as written.
    pub path: String,
    /// Whether it leads outside the folder, rather than to nothing.
    pub is_outside: bool,
}

impl Readiness {
    /// Checks the extension in a folder.
    pub fn of(folder: &Path, host: Option<HostVersion>) -> Self {
        let mut readiness = Self {
            folder: folder.to_owned(),
            manifest: Report::default(),
            id: None,
            bundle: BundleStatus::Unchecked,
            missing_paths: Vec::new(),
            engines: None,
            runs_on_host: None,
            same_id_as: None,
        };
        if let Err(report) = readiness.check(host) {
            readiness.manifest = report;
        }
        readiness
    }

    /// Whether every check passed.
    pub fn is_ready(&self) -> bool {
        matches!(self.bundle, BundleStatus::None | BundleStatus::Ok)
            && self.missing_paths.is_empty()
            && self.runs_on_host != Some(false)
            && self.same_id_as.is_none()
    }

    fn check(&mut self, host: Option<HostVersion>) -> Result<(), Report> {
        let folder = Folder::open(&self.folder).map_err(|error| error.to_report())?;
        let parsed = crate::parse(folder.read(FILE_NAME).map_err(|error| error.to_report())?)?;
        let manifest = parsed.value();
        self.manifest = parsed.report().clone();
        self.id = Some(format!("{}.{}", manifest.publisher, manifest.name));
        self.bundle = manifest.entry.as_ref().map_or(BundleStatus::None, |entry| bundle_status(&folder, entry));
        self.missing_paths = missing_paths(&folder, parsed.paths());
        self.engines = Some(manifest.engines.intentic.clone());
        self.runs_on_host = host.map(|host| host.satisfies(&manifest.engines.intentic));
        Ok(())
    }
}

fn bundle_status(folder: &Folder, entry: &str) -> BundleStatus {
    let problem = folder
        .read(entry)
        .map_err(|error| error.to_report())
        .and_then(|bytes| Ok(bundle::scan(Document::decode(&bytes)?).problem(PUBLISHED_MODULES, None)));
    problem.map_or_else(BundleStatus::Unreadable, |problem| problem.map_or(BundleStatus::Ok, BundleStatus::Refused))
}

fn missing_paths(folder: &Folder, paths: Vec<NamedPath>) -> Vec<MissingPath> {
    let required = paths.into_iter().filter(|named| named.is_required);
    required
        .filter_map(|named| {
            let is_outside = named.leaves_folder() || matches!(folder.resolve(&named.path).err()?, ReadError::Outside);
            Some(MissingPath { pointer: named.pointer, path: named.path, is_outside })
        })
        .collect()
}
