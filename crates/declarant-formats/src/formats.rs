//! Choosing the format of an input, and finding the inputs under a folder.

use std::path::{Path, PathBuf};

use declarant::{Document, Mode, Node, Report};
use declarant_fs::{ReadError, Walk, WalkEntry, WalkProblem};
use rayon::prelude::*;

use crate::{Clue, FileReport, Judge};

/// The formats that an input may be of.
#[derive(Clone)]
pub struct Formats<'a> {
    judges: Vec<&'a dyn Judge>,
    is_named: bool,
}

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
    Folder(PathBuf, &'a dyn Judge),
    /// A `.json` file whose name tells nothing.
    Json(PathBuf, Read),
    Problem(FileReport),
}

/// A file that the walk knows to be regular is opened without another look.
type Read = fn(&Path) -> Result<Vec<u8>, ReadError>;

impl<'a> Formats<'a> {
    /// Any of these formats, told apart by each input's name, `$schema` or shape.
    pub fn any_of(judges: Vec<&'a dyn Judge>) -> Self {
        Self { judges, is_named: false }
    }

    /// This format, whatever an input looks like.
    pub fn named(judge: &'a dyn Judge) -> Self {
        Self { judges: vec![judge], is_named: true }
    }

    /// The format of a file, if anything about it tells.
    pub fn of_file(&self, path: &Path, bytes: &[u8]) -> Option<&'a dyn Judge> {
        self.only().or_else(|| self.claiming(Clue::FileName(path))).or_else(|| match Document::from_json(bytes) {
            Ok(document) => self.of_json(document.root()),
            Err(_) => self.claiming(Clue::Text(Document::decode(bytes).ok()?)),
        })
    }

    /// The format that reads this folder as one input.
    pub fn of_folder(&self, folder: &Path) -> Option<&'a dyn Judge> {
        self.only().or_else(|| self.judges.iter().copied().find(|judge| judge.claims_folder(folder)))
    }

    /// The format that has files of this name.
    pub fn of_file_name(&self, path: &Path) -> Option<&'a dyn Judge> {
        self.claiming(Clue::FileName(path))
    }

    /// Checks every input under a folder, in parallel, and reports them in path order.
    ///
    /// A file is an input if a format has files of its name, or if it is JSON and plainly of some
    /// format. With a named format and no input of that kind, every `.json` file is one.
    pub fn check_tree(&self, root: &Path, mode: Mode) -> Vec<CheckedFile<'a>> {
        if let Some((judge, files)) = self.only().and_then(|judge| Some((judge, judge.check_folder(root, mode)?))) {
            return files.into_iter().map(|file| CheckedFile::new(file, Some(judge.name()))).collect();
        }
        let found = self.find(root);
        let is_claimed = |found: &Found<'_>| matches!(found, Found::File(..) | Found::Folder(..));
        let takes_all_json = self.only().filter(|_| !found.iter().any(is_claimed));
        found.into_par_iter().flat_map_iter(|found| self.check_found(found, takes_all_json, mode)).collect()
    }

    fn check_found(&self, found: Found<'a>, takes_all_json: Option<&'a dyn Judge>, mode: Mode) -> Vec<CheckedFile<'a>> {
        let check = |path: PathBuf, judge: &'a dyn Judge, bytes: Result<Vec<u8>, ReadError>| {
            let report = bytes.map_or_else(|error| error.to_report(), |bytes| judge.check(&path, &bytes, mode));
            vec![CheckedFile { path, format: Some(judge.name()), report }]
        };
        match (found, takes_all_json) {
            (Found::File(path, read, judge), _) | (Found::Json(path, read), Some(judge)) => {
                let bytes = read(&path);
                check(path, judge, bytes)
            }
            (Found::Json(path, read), None) => {
                let Ok(bytes) = read(&path) else { return Vec::new() };
                let judge = Document::from_json(&bytes).ok().and_then(|document| self.of_json(document.root()));
                judge.map(|judge| check(path, judge, Ok(bytes))).unwrap_or_default()
            }
            (Found::Folder(path, judge), _) => {
                let files = judge.check_folder(&path, mode).into_iter().flatten();
                files.map(|file| CheckedFile::new(file, Some(judge.name()))).collect()
            }
            (Found::Problem(file), _) => vec![CheckedFile::new(file, None)],
        }
    }

    fn find(&self, root: &Path) -> Vec<Found<'a>> {
        let mut found = Vec::new();
        // The claimed folders around the walk's present place; a format has seen all inside its own.
        let mut around: Vec<(PathBuf, &'a dyn Judge)> = Vec::new();
        let is_free = |around: &mut Vec<(PathBuf, &dyn Judge)>, path: &Path, judge: Option<&dyn Judge>| {
            around.retain(|(folder, _)| path.starts_with(folder));
            around.iter().all(|(_, own)| judge.is_some_and(|judge| own.name() != judge.name()))
        };
        for (position, entry) in Walk::default().entries(root).enumerate() {
            let (path, read): (_, Read) = match entry {
                WalkEntry::Folder { path, names, .. } => {
                    let has_sign = |judge: &dyn Judge| {
                        position == 0 || judge.folder_signs().iter().any(|sign| names.iter().any(|name| name == sign))
                    };
                    let claimant = self.judges.iter().copied().find(|&judge| {
                        has_sign(judge) && is_free(&mut around, &path, Some(judge)) && judge.claims_folder(&path)
                    });
                    around.extend(claimant.map(|judge| (path.clone(), judge)));
                    found.extend(claimant.map(|judge| Found::Folder(path, judge)));
                    continue;
                }
                WalkEntry::Problem(problem) if !problem.is_dangling => {
                    found.push(Found::Problem(FileReport::new(problem.path, problem.report)));
                    continue;
                }
                WalkEntry::File(path) => (path, declarant_fs::read),
                WalkEntry::Other(path) | WalkEntry::Problem(WalkProblem { path, .. }) => {
                    (path, declarant_fs::read_regular)
                }
                _ => continue,
            };
            match self.of_file_name(&path) {
                judge if !is_free(&mut around, &path, judge) => {}
                Some(judge) => found.push(Found::File(path, read, judge)),
                None if path.extension().is_some_and(|ending| ending == "json") => found.push(Found::Json(path, read)),
                None => {}
            }
        }
        found
    }

    fn only(&self) -> Option<&'a dyn Judge> {
        self.judges.first().copied().filter(|_| self.is_named)
    }

    /// A `$schema` may be a local copy, so its last part is enough.
    fn of_json(&self, root: Node<'_>) -> Option<&'a dyn Judge> {
        let file_of = |url: &str| url.rsplit(['/', '\\']).next().map(str::to_owned);
        let named = root.get("$schema").and_then(Node::as_str).and_then(file_of);
        let by_schema =
            self.judges.iter().find(|judge| named.is_some() && judge.schema_url().and_then(file_of) == named);
        by_schema.copied().or_else(|| self.claiming(Clue::Json(root)))
    }

    fn claiming(&self, clue: Clue<'_>) -> Option<&'a dyn Judge> {
        self.judges.iter().copied().find(|judge| judge.claims(clue))
    }
}
