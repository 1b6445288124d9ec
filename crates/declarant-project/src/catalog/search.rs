//! Finding the inputs under a folder.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use declarant::{Mode, Syntax};
use declarant_fs::{ReadError, Walk, WalkEntry, WalkProblem};

use super::Catalog;
use super::packed::is_archive;
use crate::{FileReport, KnownFormat};

/// What is under a folder. A folder comes before its contents.
#[derive(Clone)]
pub(crate) enum Listed {
    /// With the names of what is directly in it.
    Folder(PathBuf, Vec<OsString>),
    File(PathBuf, ReadFile),
    Problem(FileReport),
}

/// How to get at a listed file's bytes.
#[derive(Clone)]
pub(crate) enum ReadFile {
    /// The walk knows it to be regular, so it is opened without another look.
    Regular,
    /// It may be a named pipe.
    Unknown,
    /// A sparse checkout leaves it out, and git has it at this path.
    #[cfg(feature = "tools")]
    Staged(std::sync::Arc<declarant_fs::Revision>, PathBuf),
}

impl ReadFile {
    pub(crate) fn at(&self, path: &Path) -> Result<Vec<u8>, ReadError> {
        match self {
            Self::Regular => declarant_fs::read(path),
            Self::Unknown => declarant_fs::read_regular(path),
            #[cfg(feature = "tools")]
            Self::Staged(staged, inside) => {
                staged.read(inside).map_err(|error| ReadError::Io(std::io::Error::other(error)))?
            }
        }
    }
}

/// What a search found, in path order.
#[derive(Default)]
pub(crate) struct Search<'a> {
    pub(crate) found: Vec<Found<'a>>,
    /// The named format, if nothing had one of its names, so that it took every file of its syntax.
    pub(crate) takes_all: Option<&'a KnownFormat<'a>>,
    /// The files that were then left out for their syntax.
    pub(crate) passed_over: Vec<PathBuf>,
}

pub(crate) enum Found<'a> {
    File(Candidate<'a>),
    /// A folder that is one input, with the problems of each of its files.
    Folder {
        /// Only a review needs it.
        #[cfg(feature = "tools")]
        path: PathBuf,
        format: &'a KnownFormat<'a>,
        files: Vec<FileReport>,
    },
    /// An archive that holds a manifest, or may.
    Archive(PathBuf),
    /// A place that could not be searched.
    Problem(FileReport),
}

#[cfg(feature = "tools")]
impl Found<'_> {
    pub(crate) fn path(&self) -> &Path {
        let (Self::File(Candidate { path, .. })
        | Self::Folder { path, .. }
        | Self::Archive(path)
        | Self::Problem(FileReport { path, .. })) = self;
        path
    }
}

/// A file that may be a manifest.
pub(crate) struct Candidate<'a> {
    pub(crate) path: PathBuf,
    pub(crate) read: ReadFile,
    /// `None` if its contents must tell.
    pub(crate) format: Option<&'a KnownFormat<'a>>,
}

/// Everything that a walk meets.
pub(crate) fn listing(root: &Path, walk: Walk) -> impl Iterator<Item = Listed> {
    walk.entries(root).filter_map(|entry| match entry {
        WalkEntry::Folder { path, names, .. } => Some(Listed::Folder(path, names)),
        WalkEntry::File(path) => Some(Listed::File(path, ReadFile::Regular)),
        WalkEntry::Problem(WalkProblem { path, report, is_dangling: false, .. }) => {
            Some(Listed::Problem(FileReport::new(path, report)))
        }
        WalkEntry::Other(path) | WalkEntry::Problem(WalkProblem { path, .. }) => {
            Some(Listed::File(path, ReadFile::Unknown))
        }
        _ => None,
    })
}

impl Catalog<'_> {
    /// Sorts a listing into inputs. It is not asked for if the named format reads `root` whole.
    pub(crate) fn search<L: IntoIterator<Item = Listed>>(
        &self,
        root: &Path,
        list: impl FnOnce() -> L,
        mode: Mode,
    ) -> Search<'_> {
        let mut search = Search::default();
        if let Some(format) = self.only()
            && let Some(files) = format.folder_reader().and_then(|reader| reader.check(root, mode))
        {
            search.found.push(Found::Folder {
                #[cfg(feature = "tools")]
                path: root.to_owned(),
                format,
                files,
            });
            return search;
        }
        let mut folders = WholeFolders::default();
        for (position, listed) in list().into_iter().enumerate() {
            match listed {
                Listed::Problem(problem) => search.found.push(Found::Problem(problem)),
                Listed::Folder(path, names) => {
                    if let Some(format) = self.claimant(&path, &names, position == 0, &folders) {
                        let files = folders.check(&path, format, mode);
                        search.found.push(Found::Folder {
                            #[cfg(feature = "tools")]
                            path,
                            format,
                            files,
                        });
                    }
                }
                Listed::File(path, _) if folders.checked.contains_key(&path) => {}
                Listed::File(path, _) if is_archive(&path) => search.found.extend(self.found_archive(path)),
                Listed::File(path, read) => {
                    let format = self.of_file_name(&path);
                    if format.is_some() || (self.may_be_manifest(&path) && !folders.owns(&path)) {
                        search.found.push(Found::File(Candidate { path, read, format }));
                    } else if self.is_named && Syntax::of_path(&path).is_some() {
                        search.passed_over.push(path);
                    }
                }
            }
        }
        self.take_all_if_none_is_named(&mut search);
        search
    }

    /// Whether a file whose name does not decide is worth reading.
    pub(crate) fn may_be_manifest(&self, path: &Path) -> bool {
        let has_ending = match (Syntax::of_path(path), self.only().map(KnownFormat::files)) {
            (None, _) => false,
            (Some(ending), Some(files)) if !files.syntaxes().is_empty() => files.syntax_of(path, Some(ending)).is_ok(),
            (Some(ending), _) => match self.syntax {
                Some(asked) => ending == asked || (ending.is_json() && asked.is_json()),
                None => ending == Syntax::Json,
            },
        };
        has_ending || self.sharing_file_name(path).is_some()
    }

    /// The format of a candidate, now that it was read. `None` means that it is not a manifest.
    pub(crate) fn of_candidate<'a>(
        &'a self,
        path: &Path,
        known: Option<&'a KnownFormat<'a>>,
        contents: &Result<Vec<u8>, ReadError>,
    ) -> Option<&'a KnownFormat<'a>> {
        known.or_else(|| match contents {
            Ok(bytes) => self.of_contents(path, bytes),
            // A dangling link hides no file.
            Err(ReadError::Absent) => None,
            Err(_) => self.sharing_file_name(path),
        })
    }

    fn claimant<'a>(
        &'a self,
        folder: &Path,
        names: &[OsString],
        is_root: bool,
        folders: &WholeFolders<'_>,
    ) -> Option<&'a KnownFormat<'a>> {
        let is_there = |sign: &&str| names.iter().any(|name| name == sign);
        self.every_format().find(|&format| {
            let Some(reader) = format.folder_reader() else { return false };
            let is_worth_asking = is_root || reader.signs().is_none_or(|signs| signs.iter().any(is_there));
            is_worth_asking && !folders.has_checked_under(folder, format) && reader.claims(folder)
        })
    }

    fn take_all_if_none_is_named<'a>(&'a self, search: &mut Search<'a>) {
        let has_inputs = search.found.iter().any(|found| match found {
            Found::File(candidate) => candidate.format.is_some(),
            Found::Folder { files, .. } => !files.is_empty(),
            Found::Archive(_) | Found::Problem(_) => false,
        });
        search.takes_all = self
            .only()
            .filter(|format| !has_inputs && format.files().names().is_empty() && !format.files().has_signs());
        let Some(format) = search.takes_all else { return search.passed_over.clear() };
        for found in &mut search.found {
            if let Found::File(candidate) = found {
                candidate.format = Some(format);
            }
        }
        if !format.files().syntaxes().is_empty() {
            search.passed_over.clear();
        }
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
    fn check(&mut self, folder: &Path, format: &'a KnownFormat<'a>, mode: Mode) -> Vec<FileReport> {
        let mut files = format.folder_reader().and_then(|reader| reader.check(folder, mode)).unwrap_or_default();
        files.retain(|file| self.checked.get(&file.path) != Some(&format.name()));
        self.checked.extend(files.iter().map(|file| (file.path.clone(), format.name())));
        self.around.retain(|(outer, _)| folder.starts_with(outer));
        self.around.push((folder.to_owned(), format));
        files
    }

    fn has_checked_under(&self, folder: &Path, format: &KnownFormat<'_>) -> bool {
        let mut under = self.checked.range(folder.to_owned()..).take_while(|(file, _)| file.starts_with(folder));
        under.any(|(_, name)| *name == format.name())
    }

    fn owns(&self, file: &Path) -> bool {
        self.around.iter().any(|(folder, format)| {
            file.starts_with(folder) && format.folder_reader().is_some_and(|reader| reader.owns(file))
        })
    }
}
