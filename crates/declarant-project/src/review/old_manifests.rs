//! Finding the manifests of a git revision. Only what may differ from today's is read.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use declarant::Powers;
use declarant_fs::{Beside, ReadError};

use crate::project::{Base, old_powers};
use crate::{Catalog, Failure, KnownFormat, SETTINGS_FILE};

/// A manifest that was valid at the base.
pub(super) struct OldManifest<'a> {
    /// As it would be named today.
    pub(super) path: PathBuf,
    pub(super) format: &'a KnownFormat<'a>,
    pub(super) powers: Powers,
}

/// Reads old versions by the paths that they would have today.
pub(super) struct OldManifests<'a> {
    pub(super) base: &'a Base,
    pub(super) catalog: &'a Catalog<'a>,
    /// The path that the user named, and the same counted from the repository's root.
    pub(super) place: &'a Path,
    pub(super) inside: &'a Path,
    /// The format of every file that may be a manifest, if today's search took them all.
    pub(super) takes_all: Option<&'a KnownFormat<'a>>,
}

impl<'a> OldManifests<'a> {
    /// Whether a file held exactly these bytes.
    pub(super) fn holds(&self, path: &Path, bytes: &[u8]) -> bool {
        self.base.revision.holds(&self.in_repository(path), bytes)
    }

    /// The file at a path, if it was a valid manifest. `format` is what its name tells.
    pub(super) fn file(
        &self,
        path: &Path,
        format: Option<&'a KnownFormat<'a>>,
    ) -> Result<Option<OldManifest<'a>>, Failure> {
        let contents = self.base.revision.read(&self.in_repository(path)).map_err(|error| Failure::at(path, error))?;
        let format = self.catalog.of_candidate(path, format, &contents);
        let (Some(format), Ok::<_, ReadError>(bytes)) = (format, contents) else { return Ok(None) };
        let inside = self.in_repository(path);
        let beside = Beside::AtRevision(&self.base.revision, inside.parent().unwrap_or(&inside));
        let powers = format.file_reader().powers(self.catalog.source(path, &bytes).among(beside)).ok();
        Ok(powers.map(|powers| OldManifest { path: path.to_owned(), format, powers }))
    }

    /// The folder or archive at a path, if it was a valid input of this format.
    pub(super) fn folder(&self, path: &Path, format: &'a KnownFormat<'a>) -> Result<Option<OldManifest<'a>>, Failure> {
        let powers = old_powers(self.base, path, format, self.catalog)?.and_then(Result::ok);
        Ok(powers.map(|powers| OldManifest { path: path.to_owned(), format, powers }))
    }

    /// The manifests among files that are gone. Those in a folder that is read whole today are part of that.
    pub(super) fn gone(
        &self,
        files: &[PathBuf],
        mut whole_folders: Vec<PathBuf>,
    ) -> Result<Vec<OldManifest<'a>>, Failure> {
        let is_in = |path: &Path, folders: &[PathBuf]| folders.iter().any(|folder| path.starts_with(folder));
        let mut manifests = Vec::new();
        for folder in files.iter().flat_map(|file| self.folders_with_lost_signs(file)).collect::<BTreeSet<_>>() {
            if is_in(folder, &whole_folders) {
                continue;
            }
            let copy =
                self.base.revision.copy(&self.in_repository(folder)).map_err(|error| Failure::at(folder, error))?;
            let Some(copy) = copy else { continue };
            let Some(format) = self.catalog.of_folder(copy.path()) else { continue };
            if let Some(Ok(powers)) = format.folder_reader().and_then(|reader| reader.powers(copy.path())) {
                whole_folders.push(folder.to_owned());
                manifests.push(OldManifest { path: folder.to_owned(), format, powers });
            }
        }
        for file in files.iter().filter(|file| !file.ends_with(SETTINGS_FILE)) {
            let by_name = self.catalog.of_file_name(file);
            let is_part_of_folder =
                is_in(file, &whole_folders) && by_name.is_none_or(|format| format.folder_reader().is_some());
            let is_candidate = by_name.is_some() || file == self.place || self.catalog.may_be_manifest(file);
            if is_candidate && !is_part_of_folder {
                manifests.extend(self.file(file, by_name.or(self.takes_all))?);
            }
        }
        Ok(manifests)
    }

    /// The folders above a file that had a sign of being one input, and have it no longer.
    fn folders_with_lost_signs<'file>(&self, file: &'file Path) -> impl Iterator<Item = &'file Path> {
        let readers = || self.catalog.formats().iter().filter_map(KnownFormat::folder_reader);
        let is_sign = move |path: &&Path| {
            readers().any(|reader| reader.signs().is_none_or(|signs| signs.iter().any(|sign| path.ends_with(sign))))
        };
        let lost = file.ancestors().filter(is_sign).filter(|sign| !sign.exists());
        lost.filter_map(Path::parent).filter(|folder| folder.starts_with(self.place))
    }

    fn in_repository(&self, path: &Path) -> PathBuf {
        let below = path.strip_prefix(self.place).unwrap_or(path);
        if below.as_os_str().is_empty() { self.inside.to_owned() } else { self.inside.join(below) }
    }
}
