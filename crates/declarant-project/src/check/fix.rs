//! Mending files by the replacements that their problems offer.

use std::collections::BTreeMap;
use std::path::PathBuf;

use declarant::{Mode, Report};

use super::{CheckOptions, Checks, check};
use crate::report::count;
use crate::{Catalog, CheckedFile, Failure, Notes, input};

/// A file that is checked with its folder is mended one step at a time.
const MOST_ROUNDS: usize = 20;

/// Applies each replacement that is the only candidate, and gives what [`check`] then finds.
pub fn fix<'a>(paths: &[PathBuf], catalog: &'a Catalog<'_>, options: &CheckOptions, note: Notes<'_>) -> Checks<'a> {
    if paths.iter().any(|path| input::is_stdin(path)) {
        let failure = Failure::new("--fix writes to files, so it cannot take standard input");
        return Checks { files: Vec::new(), failures: vec![failure] };
    }
    let mut checks = check(paths, catalog, options, note);
    let mut mended: BTreeMap<PathBuf, usize> = BTreeMap::new();
    let mut failures: BTreeMap<PathBuf, Failure> = BTreeMap::new();
    for _ in 0..MOST_ROUNDS {
        let mut has_changed = false;
        for file in &checks.files {
            match fix_file(file, catalog, options.mode) {
                Ok(0) => {}
                Ok(problems) => {
                    has_changed = true;
                    *mended.entry(file.path.clone()).or_default() += problems;
                }
                Err(failure) => {
                    failures.insert(file.path.clone(), failure);
                }
            }
        }
        if !has_changed {
            break;
        }
        checks = check(paths, catalog, options, &|_| ());
    }
    for (path, problems) in mended {
        note(&format!("fixed {} in {}", count(problems, "problem"), path.display()));
    }
    checks.failures.extend(failures.into_values());
    checks
}

/// Gives the number of problems that were mended.
fn fix_file(file: &CheckedFile<'_>, catalog: &Catalog<'_>, mode: Mode) -> Result<usize, Failure> {
    let has_replacement = file.report.diagnostics().iter().any(|problem| problem.replacement.is_some());
    let format = file.format.filter(|_| has_replacement).and_then(|name| catalog.format_named(name));
    let Some(format) = format else { return Ok(0) };
    let bytes = declarant_fs::read_regular(&file.path).map_err(|error| Failure::at(&file.path, error))?;
    let Ok(text) = String::from_utf8(bytes) else { return Ok(0) };

    let fixed = declarant::fix(&text, |present| match format.folder_reader() {
        None => format.file_reader().check(catalog.source(&file.path, present.as_bytes()), mode),
        // Its problems depend on the files beside it, so the next round finds those that are left.
        Some(_) if present == text => file.report.clone(),
        Some(_) => Report::default(),
    });
    if fixed.text == text {
        return Ok(0);
    }
    declarant_fs::replace_file(&file.path, fixed.text.as_bytes())
        .map_err(|error| Failure::at(&file.path, format!("the mended text cannot be written: {error}")))?;
    Ok(fixed.applied.len())
}
