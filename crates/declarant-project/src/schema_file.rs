//! `--schema FILE`: a format read from a published JSON Schema.

use std::path::Path;

use declarant::foreign::meta_schema;
use declarant::formats::SchemaFiles;
use declarant::lint::{Lint, LintOptions};
use declarant::text::quoted;
use declarant::{Document, Format, Severity, Shape, ShapeError, Syntax};
use declarant_fs::{LocalSchemas, ReadError};

use crate::{Failure, FileReport, KnownFormat, Notes, input};

/// How many notes on one schema are shown.
const MOST_NOTES: usize = 5;

/// What a schema is opened for, which decides what is worth a note.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Purpose {
    /// Only validity.
    Check,
    /// Powers too.
    #[default]
    Powers,
}

/// Gives a file's bytes, from the disk or from a git revision.
pub(crate) type ReadFile<'a> = &'a (dyn Fn(&Path) -> Result<Vec<u8>, ReadError> + Sync);

/// Reads a JSON Schema as a format, which is named by its path.
pub fn open_schema(path: &Path, purpose: Purpose, note: Notes<'_>) -> Result<KnownFormat<'static>, Failure> {
    load(path, &input::try_read, purpose, note)
}

/// The schema, and each file that it refers to, come from `read`.
pub(crate) fn load(
    path: &Path,
    read: ReadFile<'_>,
    purpose: Purpose,
    note: Notes<'_>,
) -> Result<KnownFormat<'static>, Failure> {
    let name = path.display().to_string();
    let bytes = read(path).map_err(|error| Failure::unreadable(path, &error))?;
    let syntax = Syntax::of_path(path).unwrap_or(Syntax::Json);
    let root =
        Document::read(bytes, syntax).map_err(|report| Failure::invalid(path, report).with_code("invalid-schema"))?;
    let files = gather_files(root, path, read);
    let shape = Shape::from_files(&files).map_err(|first| with_every_mistake(path, &files, &first))?;
    note_passed_over(&name, &shape, note);
    let format = Format::new(shape);
    note_skipped_rules(&name, &format, note);
    if purpose == Purpose::Powers {
        note_missing_scopes(&format, note);
    }
    Ok(KnownFormat::with_time_limit(name, format))
}

/// Every mistake in the schema at a path, and what a change to each field does.
pub fn lint_schema(path: &Path, options: LintOptions) -> Result<Lint, Failure> {
    let name = path.display().to_string();
    let bytes = input::try_read(path).map_err(|error| Failure::unreadable(path, &error))?;
    Ok(match Document::read(bytes, Syntax::of_path(path).unwrap_or(Syntax::Json)) {
        Ok(root) => Lint::of_files(&gather_files(root.named(name), path, input::try_read), options),
        Err(report) => Lint::of_unreadable(&name, report),
    })
}

fn with_every_mistake(path: &Path, files: &SchemaFiles, first: &ShapeError) -> Failure {
    let mut reports = Vec::new();
    for (name, mut report) in Lint::of_files(files, LintOptions::default()).files {
        report.retain(|diagnostic| diagnostic.severity == Severity::Error);
        reports.push(FileReport::new(if name.is_empty() { path } else { Path::new(&name) }, report));
    }
    let failure = match reports.iter().map(|file| file.report.diagnostics().len()).sum() {
        0 | 1 => Failure::at(path, first),
        mistakes => Failure::at(path, format!("the schema has {mistakes} mistakes")),
    };
    failure.with_code("invalid-schema").because_of(reports)
}

/// Gathers the files that the schema at `path` refers to: local ones by a relative path, those in its own folder
/// by their `$id`, and the standard meta-schemas. Each local file comes from `read`, and nothing is fetched.
pub fn gather_files(root: Document, path: &Path, read: impl Fn(&Path) -> Result<Vec<u8>, ReadError>) -> SchemaFiles {
    let local = LocalSchemas::beside(Some(path), Some(SchemaFiles::address_of(&root)));
    SchemaFiles::gather(root, |address| match meta_schema(address) {
        Some(standard) => Ok(standard),
        None => local.load(address, &read),
    })
}

/// A host would refuse files that pass here, so the user hears which of its rules did not run.
fn note_skipped_rules(name: &str, format: &Format, note: Notes<'_>) {
    let value_rules = format.unsupplied().into_iter().filter(|name| !is_scope(format, name));
    let skipped: Vec<String> =
        format.shape().code_rules().iter().map(String::as_str).chain(value_rules).map(quoted).collect();
    if !skipped.is_empty() {
        note(&format!(
            "{name}: these rules are code, which a schema cannot run, so they are skipped: {}",
            skipped.join(", ")
        ));
    }
}

fn is_scope(format: &Format, name: &str) -> bool {
    let mut narrowing = format.shape().parts().filter_map(|(_, part)| part.meanings.narrows.as_ref());
    format.shape().declarations().iter().any(|power| power.scope.as_deref() == Some(name))
        || narrowing.any(|scope| scope.name() == name)
}

fn note_missing_scopes(format: &Format, note: Notes<'_>) {
    for scope in format.unsupplied().into_iter().filter(|name| is_scope(format, name)) {
        note(&format!("the scope {} is not built in, so here it covers nothing", quoted(scope)));
    }
}

fn note_passed_over(name: &str, shape: &Shape, note: Notes<'_>) {
    for remark in shape.notes().iter().take(MOST_NOTES) {
        note(&format!("{name}: {remark}"));
    }
    if shape.notes().len() > MOST_NOTES {
        note(&format!("{name}: {} more places like these are not shown", shape.notes().len() - MOST_NOTES));
    }
}
