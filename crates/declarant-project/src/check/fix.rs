//! Mending files by the replacements that their problems offer.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use declarant::diagnostics::Diagnostic;
use declarant::text::quoted;
use declarant::{Mode, Report};

use super::{CheckOptions, Checks, check};
use crate::catalog::packed::is_archive;
use crate::report::count;
use crate::{Catalog, CheckedFile, Failure, KnownFormat, Notes, input};

/// A file that is checked with its folder is mended one step at a time.
const MOST_ROUNDS: usize = 20;

/// Mends each plain slip, notes each edit, and gives what [`check`] then finds.
///
/// A file stays as it is if a host would no longer load it. So does one that a search of a folder found, if it is
/// reached by a link or may be another program's.
pub fn fix<'a>(paths: &[PathBuf], catalog: &'a Catalog<'_>, options: &CheckOptions, note: Notes<'_>) -> Checks<'a> {
    if paths.iter().any(|path| input::is_stdin(path)) {
        let failure = Failure::new("--fix writes to files, so it cannot take standard input");
        return Checks { files: Vec::new(), failures: vec![failure] };
    }
    let mut checks = check(paths, catalog, options, note);
    let mut mended: BTreeMap<PathBuf, usize> = BTreeMap::new();
    let mut spared: BTreeMap<PathBuf, &str> = BTreeMap::new();
    let mut failures: BTreeMap<PathBuf, Failure> = BTreeMap::new();
    for _ in 0..MOST_ROUNDS {
        let mut has_changed = false;
        for file in &checks.files {
            match fix_file(file, paths, catalog, options.mode) {
                Ok(Outcome::Unchanged) => {}
                Ok(Outcome::Spared(reason)) => {
                    spared.insert(file.path.clone(), reason);
                }
                Ok(Outcome::Mended(edits)) => {
                    has_changed = true;
                    edits.iter().for_each(|edit| note(&describe(&file.path, edit)));
                    *mended.entry(file.path.clone()).or_default() += edits.len();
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
    for (path, reason) in spared {
        note(&format!("did not mend {}: {reason}", path.display()));
    }
    checks.failures.extend(failures.into_values());
    checks
}

enum Outcome {
    Unchanged,
    /// It has something to mend, and this is why that was not done.
    Spared(&'static str),
    Mended(Vec<Diagnostic>),
}

/// `named` are the files and folders that the user gave.
fn fix_file(file: &CheckedFile<'_>, named: &[PathBuf], catalog: &Catalog<'_>, mode: Mode) -> Result<Outcome, Failure> {
    let has_replacement = file.report.diagnostics().iter().any(|problem| problem.replacement.is_some());
    let format = file.format.filter(|_| has_replacement).and_then(|name| catalog.format_named(name));
    let Some(format) = format else { return Ok(Outcome::Unchanged) };
    if file.path.ancestors().skip(1).any(is_archive) {
        return Ok(Outcome::Spared("it is in an archive"));
    }
    let bytes = declarant_fs::read_regular(&file.path).map_err(|error| Failure::at(&file.path, error))?;
    let Ok(text) = String::from_utf8(bytes) else { return Ok(Outcome::Unchanged) };

    let check_alone = |text: &str, mode| format.file_reader().check(catalog.source(&file.path, text.as_bytes()), mode);
    let fixed = declarant::fix(&text, |present| match format.folder_reader() {
        None => check_alone(present, mode),
        // Its problems depend on the files beside it, so the next round finds those that are left.
        Some(_) if present == text => file.report.clone(),
        Some(_) => Report::default(),
    });
    if fixed.text == text {
        return Ok(Outcome::Unchanged);
    }
    if !named.contains(&file.path) {
        if !named.iter().any(|folder| is_directly_under(&file.path, folder)) {
            return Ok(Outcome::Spared("it is reached by a link; name the file to mend it"));
        }
        if !is_surely_of(format, &file.path, &fixed.text, catalog) {
            return Ok(Outcome::Spared("it may be another program's; name the file to mend it"));
        }
    }
    if check_alone(&text, Mode::Lenient).is_valid() && !check_alone(&fixed.text, Mode::Lenient).is_valid() {
        return Ok(Outcome::Spared("a host loads it now, and would not with the suggested words"));
    }
    declarant_fs::replace_file(&file.path, fixed.text.as_bytes())
        .map_err(|error| Failure::at(&file.path, format!("the mended text cannot be written: {error}")))?;
    Ok(Outcome::Mended(fixed.applied))
}

/// Whether a file is under a folder, with no link on the way down.
fn is_directly_under(file: &Path, folder: &Path) -> bool {
    let (Ok(way_down), Ok(real_folder)) = (file.strip_prefix(folder), folder.canonicalize()) else { return false };
    file.canonicalize().is_ok_and(|real| real == real_folder.join(way_down))
}

/// Under `--format` or `--schema`, a search also takes files for their ending, or for a name that others use too.
fn is_surely_of(format: &KnownFormat<'_>, path: &Path, text: &str, catalog: &Catalog<'_>) -> bool {
    let is_it = |found: Option<&KnownFormat<'_>>| found.is_some_and(|found| found.name() == format.name());
    let name_is_enough = catalog.is_assigned(path) || !format.files().has_signs();
    let claims_folder = |folder: &Path| format.folder_reader().is_some_and(|reader| reader.claims(folder));
    (name_is_enough && is_it(catalog.of_file_name(path)))
        || is_it(catalog.of_contents(path, text.as_bytes()))
        || path.ancestors().skip(1).any(claims_folder)
}

fn describe(path: &Path, edit: &Diagnostic) -> String {
    let written = quoted(&edit.excerpt.text[edit.excerpt.underline.clone()]);
    let change = match edit.replacement.as_deref().unwrap_or_default() {
        "" => format!("removed {written}"),
        replacement => format!("replaced {written} with {}", quoted(replacement)),
    };
    format!("{}:{}:{}: {change}", path.display(), edit.line, edit.column)
}
