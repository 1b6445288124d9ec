//! Finding and checking the inputs under a folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use declarant::{Document, Mode};
use declarant_fs::{ReadError, Walk, WalkEntry, WalkProblem};
use rayon::prelude::*;

use super::Catalog;
use crate::{CheckedFile, KnownFormat, Source};

/// Something that a walk found.
enum Found<'a> {
    File(PathBuf, Read, &'a KnownFormat<'a>),
    /// A `.json` file whose name tells nothing.
    Json(PathBuf, Read),
    /// A file of a folder that was checked whole, or a place that could not be searched.
    Checked(CheckedFile<'a>),
}

/// A file that the walk knows to be regular is opened without another look.
type Read = fn(&Path) -> Result<Vec<u8>, ReadError>;

impl Catalog<'_> {
    /// Checks every input that a walk finds under a folder, and reports them in path order.
    ///
    /// A file is an input if a format has files of its name, or if it is JSON and plainly of some
    /// format. With a named format and no input of that kind, every `.json` file is one.
    pub fn check_tree(&self, root: &Path, walk: Walk, mode: Mode) -> Vec<CheckedFile<'_>> {
        if let Some(format) = self.only()
            && let Some(files) = format.folders().and_then(|reader| reader.check(root, mode))
        {
            return files.into_iter().map(|file| CheckedFile::new(file, Some(format.name()))).collect();
        }
        let mut folders = WholeFolders::default();
        let found = self.find(root, walk, mode, &mut folders);
        let has_inputs = !folders.checked.is_empty() || found.iter().any(|found| matches!(found, Found::File(..)));
        let takes_all_json = self.only().filter(|_| !has_inputs);
        found.into_par_iter().filter_map(|found| self.check_found(found, takes_all_json, mode)).collect()
    }

    fn check_found<'a>(
        &'a self,
        found: Found<'a>,
        takes_all_json: Option<&'a KnownFormat<'a>>,
        mode: Mode,
    ) -> Option<CheckedFile<'a>> {
        let (format, bytes, path) = match (found, takes_all_json) {
            (Found::Checked(file), _) => return Some(file),
            (Found::File(path, read, format), _) | (Found::Json(path, read), Some(format)) => {
                (format, read(&path), path)
            }
            (Found::Json(path, read), None) => match read(&path) {
                Ok(bytes) => (self.of_contents(&bytes)?, Ok(bytes), path),
                // A dangling link hides no file, and a file over the limit is most likely data.
                Err(ReadError::Absent | ReadError::TooLarge(_)) => return None,
                Err(error) => return Some(CheckedFile { path, format: None, report: error.to_report() }),
            },
        };
        let report = bytes
            .map_or_else(|error| error.to_report(), |bytes| format.files().check(Source::new(&path, &bytes), mode));
        Some(CheckedFile { path, format: Some(format.name()), report })
    }

    fn of_contents(&self, json: &[u8]) -> Option<&KnownFormat<'_>> {
        Document::from_json(json).map_or_else(|_| self.of_broken_json(json), |document| self.of_json(document.root()))
    }

    fn find<'a>(&'a self, root: &Path, walk: Walk, mode: Mode, folders: &mut WholeFolders<'a>) -> Vec<Found<'a>> {
        let mut found = Vec::new();
        for (position, entry) in walk.entries(root).enumerate() {
            let (path, read): (_, Read) = match entry {
                WalkEntry::Folder { path, names, .. } => {
                    let is_sign = |sign: &&str| names.iter().any(|name| name == sign);
                    let claimant = self.formats.iter().find(|&format| {
                        let Some(reader) = format.folders() else { return false };
                        (position == 0 || reader.signs().is_none_or(|signs| signs.iter().any(is_sign)))
                            && !folders.has_checked_under(&path, format)
                            && reader.claims(&path)
                    });
                    if let Some(format) = claimant {
                        found.extend(folders.check(path, format, mode).into_iter().map(Found::Checked));
                    }
                    continue;
                }
                WalkEntry::Problem(WalkProblem { path, report, is_dangling: false, .. }) => {
                    found.push(Found::Checked(CheckedFile { path, format: None, report }));
                    continue;
                }
                WalkEntry::File(path) => (path, declarant_fs::read),
                WalkEntry::Other(path) | WalkEntry::Problem(WalkProblem { path, .. }) => {
                    (path, declarant_fs::read_regular)
                }
                _ => continue,
            };
            match self.of_file_name(&path) {
                _ if folders.checked.contains_key(&path) => {}
                Some(format) => found.push(Found::File(path, read, format)),
                None if path.extension().is_some_and(|ending| ending == "json") && !folders.owns(&path) => {
                    found.push(Found::Json(path, read));
                }
                None => {}
            }
        }
        found
    }
}

/// What the folders that were checked whole have covered. The rest of each is still searched.
#[derive(Default)]
struct WholeFolders<'a> {
    /// The claimed folders around the walk's present place.
    around: Vec<(PathBuf, &'a KnownFormat<'a>)>,
    /// With the format of each.
    checked: BTreeMap<PathBuf, &'a str>,
}

impl<'a> WholeFolders<'a> {
    fn check(&mut self, folder: PathBuf, format: &'a KnownFormat<'a>, mode: Mode) -> Vec<CheckedFile<'a>> {
        let mut files = format.folders().and_then(|reader| reader.check(&folder, mode)).unwrap_or_default();
        files.retain(|file| self.checked.get(&file.path) != Some(&format.name()));
        self.checked.extend(files.iter().map(|file| (file.path.clone(), format.name())));
        self.around.retain(|(outer, _)| folder.starts_with(outer));
        self.around.push((folder, format));

        files.into_iter().map(|file| CheckedFile::new(file, Some(format.name()))).collect()
    }

    fn has_checked_under(&self, folder: &Path, format: &KnownFormat<'_>) -> bool {
        let mut under = self.checked.range(folder.to_owned()..).take_while(|(file, _)| file.starts_with(folder));
        under.any(|(_, name)| *name == format.name())
    }

    fn owns(&self, file: &Path) -> bool {
        self.around.iter().any(|(folder, format)| {
            file.starts_with(folder) && format.folders().is_some_and(|reader| reader.owns(file))
        })
    }
}
