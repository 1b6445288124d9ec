//! Finding and checking the manifests in an archive.

use std::path::{Path, PathBuf};

use declarant::{Mode, Report};
use declarant_fs::{Archive, ArchiveError, Beside};

use super::Catalog;
use super::search::Found;
use crate::{CheckedFile, FileReport, KnownFormat, SETTINGS_FILE};

/// A manifest's path in its archive, and its format.
type Packed<'a> = (PathBuf, &'a KnownFormat<'a>);

/// Whether a path names an archive. A folder with such an ending is none.
pub(crate) fn is_archive(path: &Path) -> bool {
    Archive::has_ending(path) && !path.is_dir()
}

/// The files around one in an archive.
pub(crate) fn beside<'a>(archive: &'a Archive, file: &'a Path) -> Beside<'a> {
    Beside::InArchive(archive, file.parent().unwrap_or(file))
}

impl Catalog<'_> {
    /// What a search makes of an archive. Other programs have `.zip` files too, so one with no manifest is passed over.
    pub(crate) fn found_archive<'a>(&self, path: PathBuf) -> Option<Found<'a>> {
        let is_zip = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"));
        let is_input = match Archive::open(&path) {
            _ if self.is_assigned(&path) => true,
            Ok(archive) => !self.named_in(&path, &archive).is_empty(),
            Err(ArchiveError::File(_) | ArchiveError::NotZip) => !is_zip,
            Err(_) => true,
        };
        is_input.then_some(Found::Archive(path))
    }

    /// Checks every manifest in an archive. Each is reported under the archive's path, as if that were a folder.
    pub(crate) fn check_archive<'a>(&'a self, path: &Path, mode: Mode) -> Vec<CheckedFile<'a>> {
        let (archive, manifests) = match self.open_archive(path) {
            Ok(opened) => opened,
            Err(report) => return vec![CheckedFile::new(FileReport::new(path, report), None)],
        };
        let check = |(file, format): Packed<'a>| {
            let shown = path.join(&file);
            match archive.read(&file) {
                Ok(bytes) => {
                    self.check_source(self.source(&shown, &bytes).among(beside(&archive, &file)), format, mode)
                }
                Err(error) => CheckedFile::new(FileReport::new(shown, error.to_report()), Some(format.name())),
            }
        };
        manifests.into_iter().map(check).collect()
    }

    /// The manifest that an archive stands for: the one at its top, or else its only one.
    #[cfg(feature = "tools")]
    pub(crate) fn only_in_archive<'a>(&'a self, path: &Path) -> Result<(Archive, Packed<'a>), Report> {
        let (archive, mut manifests) = self.open_archive(path)?;
        if manifests.iter().any(|(file, _)| is_at_top(file)) {
            manifests.retain(|(file, _)| is_at_top(file));
        }
        if let [(first, _), (second, _), ..] = &manifests[..] {
            let (first, second) = (first.display(), second.display());
            let message = format!("the archive holds several manifests, such as {first} and {second}");
            return Err(Report::of_file("unreadable-file", message));
        }
        Ok((archive, manifests.remove(0)))
    }

    /// It has at least one manifest.
    fn open_archive<'a>(&'a self, path: &Path) -> Result<(Archive, Vec<Packed<'a>>), Report> {
        let archive = Archive::open(path).map_err(|error| error.to_report())?;
        let mut manifests = self.named_in(path, &archive);
        if manifests.is_empty() {
            manifests = self.unnamed_at_top(path, &archive);
        }
        // Judging only the one file would pass over the rest of such a manifest.
        if let Some((_, format)) = manifests.iter().find(|(_, format)| format.folder_reader().is_some()) {
            let message = format!("`{}` reads a manifest with its folder, and only from the disk", format.name());
            return Err(Report::of_file("unreadable-file", message));
        }
        if manifests.is_empty() {
            return Err(Report::of_file("file-not-found", "no manifest was found in this archive"));
        }
        Ok((archive, manifests))
    }

    /// The files that have a format's name for a manifest, and its signs if it needs them.
    fn named_in<'a>(&'a self, path: &Path, archive: &Archive) -> Vec<Packed<'a>> {
        let format_of = |file: &Path| {
            let shown = path.join(file);
            match self.of_archive(path) {
                Some(given) => given.files().has_name(&shown).then_some(given),
                None => self.of_file_name(&shown).or_else(|| {
                    self.sharing_file_name(&shown)?;
                    self.of_candidate(&shown, None, &archive.read(file))
                }),
            }
        };
        archive.files().filter_map(|file| Some((file.to_owned(), format_of(file)?))).collect()
    }

    /// The files at the top that are plainly of a format, or may be of the one that was given.
    fn unnamed_at_top<'a>(&'a self, path: &Path, archive: &Archive) -> Vec<Packed<'a>> {
        let format_of = |file: &Path| match self.of_archive(path).or(self.only()) {
            Some(given) => given.files().is_searched(file).then_some(given),
            None if self.may_be_manifest(file) => self.of_candidate(&path.join(file), None, &archive.read(file)),
            None => None,
        };
        let at_top = archive.files().filter(|file| is_at_top(file) && !file.ends_with(SETTINGS_FILE));
        at_top.filter_map(|file| Some((file.to_owned(), format_of(file)?))).collect()
    }

    /// The format that the settings give an archive.
    fn of_archive<'a>(&'a self, path: &Path) -> Option<&'a KnownFormat<'a>> {
        self.of_file_name(path).filter(|_| self.is_assigned(path))
    }
}

fn is_at_top(file: &Path) -> bool {
    file.iter().count() == 1
}
