//! A format's three jobs on disk: telling its files from others, reading a file, and reading a folder.

use std::path::Path;

use declarant::meanings::Ignored;
use declarant::{Code, Document, Mode, Node, Powers, Report, Syntax};
use declarant_fs::Beside;

use crate::FileReport;

/// Something known about an input whose format was not named.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Clue<'a> {
    /// A file's name. A walk takes the files that a format claims by this alone.
    FileName(&'a Path),
    /// A JSON document, to claim only if its shape is plainly this format's.
    Json(Node<'a>),
    /// A text that is not JSON, from a file that the user named or from standard input.
    Text(&'a str),
}

/// One file's contents.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FileContents<'a> {
    /// Where they were read from.
    pub path: &'a Path,
    /// The contents.
    pub bytes: &'a [u8],
    /// Their syntax, if the path's ending is not to decide.
    pub syntax: Option<Syntax>,
    beside: Option<Beside<'a>>,
}

impl<'a> FileContents<'a> {
    /// The bytes that were read from a path.
    pub fn new(path: &'a Path, bytes: &'a [u8]) -> Self {
        Self { path, bytes, syntax: None, beside: None }
    }

    /// The same, in a given syntax.
    #[must_use]
    pub fn in_syntax(self, syntax: Option<Syntax>) -> Self {
        Self { syntax, ..self }
    }

    /// The same, for contents that are not today's at that path on disk.
    #[must_use]
    pub fn among(self, beside: Beside<'a>) -> Self {
        Self { beside: Some(beside), ..self }
    }

    /// The files beside it. A reader that looks at them says so in [`FileReader::reads_beside`].
    pub fn beside(&self) -> Beside<'a> {
        match (self.beside, self.path.parent()) {
            (Some(beside), _) => beside,
            _ if self.path == Path::new("-") => Beside::Nothing,
            (None, Some(folder)) if folder != Path::new("") => Beside::OnDisk(folder),
            (None, _) => Beside::OnDisk(Path::new(".")),
        }
    }
}

/// Reads a format's files, one at a time.
pub trait FileReader: Send + Sync {
    /// Every problem in a file.
    fn check(&self, file: FileContents<'_>, mode: Mode) -> Report;

    /// What a file asks for, parsed leniently.
    fn powers(&self, file: FileContents<'_>) -> Result<Powers, Report>;

    /// A lenient [`check`](Self::check), with what it ignored if the file passed.
    fn check_leniently(&self, file: FileContents<'_>) -> (Report, Vec<Ignored>) {
        let ignored = self.powers(file).map(|powers| powers.ignored().to_vec());
        (self.check(file, Mode::Lenient), ignored.unwrap_or_default())
    }

    /// The identity of a file's [`powers`](Self::powers). A reader may have a cheaper way to it.
    fn identity(&self, file: FileContents<'_>) -> Result<Option<String>, Report> {
        Ok(self.powers(file)?.identity().map(str::to_owned))
    }

    /// The document that its powers' pointers lead into, so that a report can mark their lines.
    fn document(&self, _file: FileContents<'_>) -> Option<Document> {
        None
    }

    /// The codes of the rules that its schema declares.
    fn codes(&self) -> Vec<Code<'_>> {
        Vec::new()
    }

    /// No powers of its format, which still know what the format declares.
    fn no_powers(&self) -> Option<Powers> {
        None
    }

    /// Whether a file's powers depend on the files [beside](FileContents::beside) it, so that they can change while it does not.
    fn reads_beside(&self, _file: FileContents<'_>) -> bool {
        false
    }

    /// Whether a file's path is part of its powers' keys. Two versions are then compared under one path.
    fn keys_hold_the_path(&self) -> bool {
        false
    }
}

/// Reads a folder as one input, for a format whose manifest is more than a file.
pub trait FolderReader: Send + Sync {
    /// Whether this folder is one input, to be judged whole and not file by file.
    fn claims(&self, folder: &Path) -> bool;

    /// Every problem in a folder; `None` if it is none of this format's. With the format named,
    /// this is asked even of a folder that was not claimed.
    fn check(&self, folder: &Path, mode: Mode) -> Option<Vec<FileReport>>;

    /// What a folder asks for; `None` as for [`check`](Self::check).
    fn powers(&self, folder: &Path) -> Option<Result<Powers, Vec<FileReport>>>;

    /// Names of files and folders. Given these, a walk asks [`claims`](Self::claims) only of its
    /// root and of a folder that holds one, which spares it most calls to the system.
    fn signs(&self) -> Option<&[&str]> {
        None
    }

    /// Whether a file under a claimed folder is this format's, even where it goes unchecked.
    /// A walk then guesses no format from the file's contents.
    fn owns(&self, _file: &Path) -> bool {
        false
    }
}
