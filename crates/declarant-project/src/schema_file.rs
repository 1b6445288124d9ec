//! `--schema FILE`: a format read from a published JSON Schema.

use std::path::Path;

use declarant::text::quoted;
use declarant::{Document, Format, Mode, Powers, Report, Shape};
use declarant_fs::ReadError;
use declarant_jsonschema::{ForeignSchema, format_rule};

use crate::{Failure, FileReader, KnownFormat, Notes, Source, input};

/// What a schema is opened for, which decides what is worth a note.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Purpose {
    /// Only validity.
    Check,
    /// Powers too.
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
    let bytes = read(path).map_err(|error| Failure::at(path, error))?;
    let format = match Shape::from_schema(&bytes) {
        Ok(shape) => with_standard_formats(shape),
        Err(reason) => {
            let reason = format!("powers cannot be read by this schema: {reason}");
            let schema = foreign(path, &bytes)?;
            return match purpose {
                Purpose::Check => Ok(KnownFormat::read_by(name, ForeignReader { schema, reason })),
                Purpose::Powers => Err(Failure::at(path, reason)),
            };
        }
    };
    if purpose == Purpose::Powers {
        note_missing_meanings(&name, &format, note);
    }
    Ok(KnownFormat::with_time_limit(name, format))
}

/// Supplies the standard `format` names. The rest are a host's own code, which is not here.
fn with_standard_formats(shape: Shape) -> Format {
    let format = Format::new(shape);
    let names: Vec<String> = format.unsupplied().into_iter().map(str::to_owned).collect();
    names.iter().fold(format, |format, name| match format_rule(name) {
        Some(rule) => format.with_value_rule(name, rule),
        None => format,
    })
}

fn note_missing_meanings(name: &str, format: &Format, note: Notes<'_>) {
    if !format.shape().declares_powers() {
        note(&format!("{name} has no `x-power`, so nothing under it asks for anything"));
    }
    let is_scope = |name: &&str| format.shape().declarations().iter().any(|power| power.scope.as_deref() == Some(name));
    for scope in format.unsupplied().into_iter().filter(is_scope) {
        note(&format!("the scope {} is not built in, so here it covers nothing", quoted(scope)));
    }
}

fn foreign(path: &Path, bytes: &[u8]) -> Result<ForeignSchema, Failure> {
    let document = Document::from_json(bytes).map_err(|report| Failure::invalid(path, report))?;
    // A pipe cannot be read twice, and has no files beside it to refer to.
    let schema = if path.is_file() {
        ForeignSchema::from_file(path)
    } else {
        ForeignSchema::compile(&document.root().to_value())
    };
    schema.map_err(|problem| Failure::at(path, problem))
}

/// Checks by a schema that gives no powers, for the reason given.
struct ForeignReader {
    schema: ForeignSchema,
    reason: String,
}

impl FileReader for ForeignReader {
    fn check(&self, file: Source<'_>, mode: Mode) -> Report {
        Document::from_json(file.bytes).map_or_else(|report| report, |document| self.schema.check(&document, mode))
    }

    fn powers(&self, _: Source<'_>) -> Result<Powers, Report> {
        Err(Report::of_file("not-a-shape", self.reason.clone()))
    }
}
