//! A [`Catalog`] that takes and gives [`Judge`]s.

use std::path::Path;

use declarant::Mode;
use declarant_fs::Walk;
use declarant_project::{Catalog, CheckedFile, KnownFormat};

use super::Judge;

/// The formats that an input may be of.
#[derive(Clone)]
pub struct Formats<'a> {
    /// In the catalogue's order.
    judges: Vec<&'a dyn Judge>,
    catalog: Catalog<'a>,
}

impl<'a> Formats<'a> {
    /// Any of these formats, told apart by each input's name, `$schema` or shape.
    pub fn any_of(judges: Vec<&'a dyn Judge>) -> Self {
        Self { catalog: Catalog::any_of(judges.iter().map(|&judge| judge.into()).collect()), judges }
    }

    /// This format, whatever an input looks like.
    pub fn named(judge: &'a dyn Judge) -> Self {
        Self { catalog: Catalog::named(judge.into()), judges: vec![judge] }
    }

    /// The format of a file, if anything about it tells.
    pub fn of_file(&self, path: &Path, bytes: &[u8]) -> Option<&'a dyn Judge> {
        self.judge_of(self.catalog.of_file(path, bytes)?)
    }

    /// The format that reads this folder as one input.
    pub fn of_folder(&self, folder: &Path) -> Option<&'a dyn Judge> {
        self.judge_of(self.catalog.of_folder(folder)?)
    }

    /// The format that has files of this name.
    pub fn of_file_name(&self, path: &Path) -> Option<&'a dyn Judge> {
        self.judge_of(self.catalog.of_file_name(path)?)
    }

    /// Checks every input under a folder, as [`Catalog::check_tree`] does.
    pub fn check_tree(&self, root: &Path, walk: Walk, mode: Mode) -> Vec<CheckedFile<'a>> {
        let with_judges_name = |file: CheckedFile<'_>| {
            let name = self.judges.iter().map(|&judge| judge.name()).find(|&name| Some(name) == file.format);
            file.with_format(name)
        };
        self.catalog.check_tree(root, walk, mode).into_iter().map(with_judges_name).collect()
    }

    fn judge_of(&self, format: &KnownFormat<'a>) -> Option<&'a dyn Judge> {
        let position = self.catalog.formats().iter().position(|known| std::ptr::eq(known, format))?;
        Some(self.judges[position])
    }
}
