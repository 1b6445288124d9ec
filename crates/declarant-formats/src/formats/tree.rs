//! Finding and checking the inputs under a folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use declarant::{Document, Mode, Report};
use declarant_fs::{ReadError, Walk, WalkEntry, WalkProblem};
use rayon::prelude::*;

use super::Formats;
use crate::{FileReport, Judge};

/// A file's problems, with the format that it was read as.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CheckedFile<'a> {
    /// The file, under the path that was given.
    pub path: PathBuf,
    /// The format's name; `None` for a place that could not be searched.
    pub format: Option<&'a str>,
    /// Its problems.
    pub report: Report,
}

impl<'a> CheckedFile<'a> {
    /// Says what format a file's problems are about.
    pub fn new(file: FileReport, format: Option<&'a str>) -> Self {
        Self { path: file.path, format, report: file.report }
    }
}

/// Something that a walk found.
enum Found<'a> {
    File(PathBuf, Read, &'a dyn Judge),
    /// A `.json` file whose name tells nothing.
    Json(PathBuf, Read),
    /// A file of a folder that was checked whole, or a place that could not be searched.
    Checked(CheckedFile<'a>),
}

/// A file that the walk knows to be regular is opened without another look.
type Read = fn(&Path) -> Result<Vec<u8>, ReadError>;

impl<'a> Formats<'a> {
    /// Checks every input that a walk finds under a folder, and reports them in path order.
    ///
    /// A file is an input if a format has files of its name, or if it is JSON and plainly of some
    /// format. With a named format and no input of that kind, every `.json` file is one.
    pub fn check_tree(&self, root: &Path, walk: Walk, mode: Mode) -> Vec<CheckedFile<'a>> {
        if let Some((judge, files)) = self.only().and_then(|judge| Some((judge, judge.check_folder(root, mode)?))) {
            return files.into_iter().map(|file| CheckedFile::new(file, Some(judge.name()))).collect();
        }
        let mut folders = WholeFolders::default();
        let found = self.find(root, walk, mode, &mut folders);
        let has_inputs = !folders.checked.is_empty() || found.iter().any(|found| matches!(found, Found::File(..)));
        let takes_all_json = self.only().filter(|_| !has_inputs);
        found.into_par_iter().filter_map(|found| self.check_found(found, takes_all_json, mode)).collect()
    }

    fn check_found(
        &self,
        found: Found<'a>,
        takes_all_json: Option<&'a dyn Judge>,
        mode: Mode,
    ) -> Option<CheckedFile<'a>> {
        let (judge, bytes, path) = match (found, takes_all_json) {
            (Found::Checked(file), _) => return Some(file),
            (Found::File(path, read, judge), _) | (Found::Json(path, read), Some(judge)) => (judge, read(&path), path),
            (Found::Json(path, read), None) => match read(&path) {
                Ok(bytes) => (self.of_contents(&bytes)?, Ok(bytes), path),
                // A dangling link hides no file, and a file over the limit is most likely data.
                Err(ReadError::Absent | ReadError::TooLarge(_)) => return None,
                Err(error) => return Some(CheckedFile { path, format: None, report: error.to_report() }),
            },
        };
        let report = bytes.map_or_else(|error| error.to_report(), |bytes| judge.check(&path, &bytes, mode));
        Some(CheckedFile { path, format: Some(judge.name()), report })
    }

    fn of_contents(&self, json: &[u8]) -> Option<&'a dyn Judge> {
        Document::from_json(json).map_or_else(|_| self.of_broken_json(json), |document| self.of_json(document.root()))
    }

    fn find(&self, root: &Path, walk: Walk, mode: Mode, folders: &mut WholeFolders<'a>) -> Vec<Found<'a>> {
        let mut found = Vec::new();
        for (position, entry) in walk.entries(root).enumerate() {
            let (path, read): (_, Read) = match entry {
                WalkEntry::Folder { path, names, .. } => {
                    let is_sign = |sign: &&str| names.iter().any(|name| name == sign);
                    let claimant = self.judges.iter().copied().find(|&judge| {
                        (position == 0 || judge.folder_signs().is_none_or(|signs| signs.iter().any(is_sign)))
                            && !folders.has_checked_under(&path, judge)
                            && judge.claims_folder(&path)
                    });
                    if let Some(judge) = claimant {
                        found.extend(folders.check(path, judge, mode).into_iter().map(Found::Checked));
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
                Some(judge) => found.push(Found::File(path, read, judge)),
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
    around: Vec<(PathBuf, &'a dyn Judge)>,
    /// With the format of each.
    checked: BTreeMap<PathBuf, &'a str>,
}

impl<'a> WholeFolders<'a> {
    fn check(&mut self, folder: PathBuf, judge: &'a dyn Judge, mode: Mode) -> Vec<CheckedFile<'a>> {
        let mut files = judge.check_folder(&folder, mode).unwrap_or_default();
        files.retain(|file| self.checked.get(&file.path) != Some(&judge.name()));
        self.checked.extend(files.iter().map(|file| (file.path.clone(), judge.name())));
        self.around.retain(|(outer, _)| folder.starts_with(outer));
        self.around.push((folder, judge));

        files.into_iter().map(|file| CheckedFile::new(file, Some(judge.name()))).collect()
    }

    fn has_checked_under(&self, folder: &Path, judge: &dyn Judge) -> bool {
        let mut under = self.checked.range(folder.to_owned()..).take_while(|(file, _)| file.starts_with(folder));
        under.any(|(_, format)| *format == judge.name())
    }

    fn owns(&self, file: &Path) -> bool {
        self.around.iter().any(|(folder, judge)| file.starts_with(folder) && judge.owns_file(file))
    }
}
