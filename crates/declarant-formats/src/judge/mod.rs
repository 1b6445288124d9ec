//! A format as one trait, and the ways between that and a [`KnownFormat`].

mod formats;
mod known;

use std::path::Path;

use declarant::{Format, FromChecked, Mode, Powers, Report};
#[cfg(doc)]
use declarant_project::KnownFormat;
use declarant_project::{Clue, FileReport};
pub use formats::Formats;

/// All of a format's jobs in one trait. A [`KnownFormat`] keeps them apart, and is what reviews and a
/// host's own command take.
pub trait Judge: Sync {
    /// The name that `--format` takes.
    fn name(&self) -> &str;

    /// The authoring schema, if the format has one.
    fn schema(&self) -> Option<&str>;

    /// The URL by which a document's `$schema` names this format.
    fn schema_url(&self) -> Option<&str>;

    /// Whether an input is plainly of this format.
    fn claims(&self, clue: Clue<'_>) -> bool;

    /// Every problem in one file, whose bytes were read from `path`.
    fn check(&self, path: &Path, bytes: &[u8], mode: Mode) -> Report;

    /// What one file asks for, parsed leniently.
    fn powers(&self, path: &Path, bytes: &[u8]) -> Result<Powers, Report>;

    /// Whether a file's path is part of its powers' keys. Two versions are then compared under one path.
    fn keys_hold_the_path(&self) -> bool {
        false
    }

    /// Names of files and folders. Given these, a walk asks [`claims_folder`](Self::claims_folder) only
    /// of its root and of a folder that holds one, which spares it most calls to the system.
    fn folder_signs(&self) -> Option<&[&str]> {
        None
    }

    /// Whether a file under a folder that it claimed is this system's, even where it goes unchecked.
    /// A walk then guesses no format from the file's contents.
    fn owns_file(&self, _path: &Path) -> bool {
        false
    }

    /// Whether this folder is one input, to be judged whole and not file by file.
    fn claims_folder(&self, _folder: &Path) -> bool {
        false
    }

    /// Every problem in a folder; `None` if the format has no folder form, or this is none.
    /// With the format named, it is asked even of a folder that it did not claim.
    fn check_folder(&self, _folder: &Path, _mode: Mode) -> Option<Vec<FileReport>> {
        None
    }

    /// What a folder asks for; `None` as for [`check_folder`](Self::check_folder).
    fn powers_of_folder(&self, _folder: &Path) -> Option<Result<Powers, Vec<FileReport>>> {
        None
    }
}

/// The [`Judge`] of a format that is one JSON file.
pub struct JsonJudge<T: 'static> {
    name: &'static str,
    schema: &'static str,
    schema_url: &'static str,
    format: fn() -> &'static Format<T>,
    claims: fn(Clue<'_>) -> bool,
}

impl<T> JsonJudge<T> {
    /// `format` is called only once there is something to parse.
    pub const fn new(
        name: &'static str,
        schema: &'static str,
        schema_url: &'static str,
        format: fn() -> &'static Format<T>,
        claims: fn(Clue<'_>) -> bool,
    ) -> Self {
        Self { name, schema, schema_url, format, claims }
    }
}

impl<T: FromChecked> Judge for JsonJudge<T> {
    fn name(&self) -> &str {
        self.name
    }

    fn schema(&self) -> Option<&str> {
        Some(self.schema)
    }

    fn schema_url(&self) -> Option<&str> {
        Some(self.schema_url)
    }

    fn claims(&self, clue: Clue<'_>) -> bool {
        (self.claims)(clue)
    }

    fn folder_signs(&self) -> Option<&[&str]> {
        Some(&[])
    }

    fn check(&self, _: &Path, bytes: &[u8], mode: Mode) -> Report {
        (self.format)().check(bytes, mode)
    }

    fn powers(&self, _: &Path, bytes: &[u8]) -> Result<Powers, Report> {
        (self.format)().parse(bytes).map(|parsed| parsed.powers())
    }
}
