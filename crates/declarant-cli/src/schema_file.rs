//! `--schema FILE`: a format read from a published JSON Schema.

use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use declarant::text::quoted;
use declarant::{Document, Format, Mode, Powers, Report, Shape, ShapeError};
use declarant_formats::{Clue, Judge};
use declarant_jsonschema::{ForeignSchema, format_rule};

use crate::failure::{Failure, note};
use crate::input;

/// How long one file may take under a schema whose patterns can backtrack.
const PATTERN_TIME: Duration = Duration::from_secs(5);

pub struct SchemaFile {
    path: PathBuf,
    name: String,
    checker: Checker,
}

enum Checker {
    Shape {
        format: Arc<Format>,
        can_backtrack: bool,
    },
    /// Beyond a Shape, for this reason.
    Foreign(ForeignSchema, ShapeError),
}

impl SchemaFile {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let bytes = input::read(path)?;
        let checker = match Shape::from_schema(&bytes) {
            Ok(shape) => Checker::Shape { can_backtrack: shape.can_backtrack(), format: Arc::new(with_formats(shape)) },
            Err(reason) => {
                let document = Document::from_json(&bytes).map_err(|report| Failure::invalid(path, report))?;
                // A pipe cannot be read twice, and has no files beside it to refer to.
                let schema = if path.is_file() {
                    ForeignSchema::from_file(path)
                } else {
                    ForeignSchema::compile(&document.root().to_value())
                };
                Checker::Foreign(schema.map_err(|problem| Failure::at(path, problem))?, reason)
            }
        };
        Ok(Self { path: path.to_owned(), name: path.display().to_string(), checker })
    }

    /// Refuses a schema that powers cannot be read by.
    pub fn with_powers(self) -> Result<Self, Failure> {
        match &self.checker {
            Checker::Foreign(_, reason) => Err(Failure::at(&self.path, no_shape(reason))),
            Checker::Shape { format, .. } => {
                if !format.shape().declares_powers() {
                    note(format!("{} has no `x-power`, so nothing under it asks for anything", self.name));
                }
                let is_scope = |name: &&str| {
                    format.shape().declarations().iter().any(|power| power.scope.as_deref() == Some(name))
                };
                for scope in format.unsupplied().into_iter().filter(is_scope) {
                    note(format!("the scope {} is not built in, so here it covers nothing", quoted(scope)));
                }
                Ok(self)
            }
        }
    }
}

impl Judge for SchemaFile {
    fn name(&self) -> &str {
        &self.name
    }

    fn schema(&self) -> Option<&str> {
        None
    }

    fn schema_url(&self) -> Option<&str> {
        None
    }

    fn claims(&self, _: Clue<'_>) -> bool {
        false
    }

    fn check(&self, _: &Path, bytes: &[u8], mode: Mode) -> Report {
        let report = Document::from_json(bytes).and_then(|document| match &self.checker {
            Checker::Foreign(schema, _) => Ok(schema.check(&document, mode)),
            Checker::Shape { format, can_backtrack } => {
                in_time(format, *can_backtrack, move |format| Ok(format.check_document(document, mode)))
            }
        });
        report.unwrap_or_else(|report| report)
    }

    fn powers(&self, _: &Path, bytes: &[u8]) -> Result<Powers, Report> {
        let document = Document::from_json(bytes)?;
        match &self.checker {
            Checker::Foreign(_, reason) => Err(Report::of_file("not-a-shape", no_shape(reason))),
            Checker::Shape { format, can_backtrack } => {
                in_time(format, *can_backtrack, |format| Ok(format.parse_document(document, Mode::Lenient)?.powers()))
            }
        }
    }
}

fn no_shape(reason: &ShapeError) -> String {
    format!("powers cannot be read by this schema, which is beyond a Shape: {reason}")
}

/// Supplies the standard `format` names. The rest are a host's own code, which is not here.
fn with_formats(shape: Shape) -> Format {
    let format = Format::new(shape);
    let names: Vec<String> = format.unsupplied().into_iter().map(str::to_owned).collect();
    names.iter().fold(format, |format, name| match format_rule(name) {
        Some(rule) => format.with_value_rule(name, rule),
        None => format,
    })
}

/// A backtracking match cannot be interrupted, so its thread is left to end with the process.
fn in_time<T: Send + 'static>(
    format: &Arc<Format>,
    can_backtrack: bool,
    work: impl FnOnce(&Format) -> Result<T, Report> + Send + 'static,
) -> Result<T, Report> {
    if !can_backtrack {
        return work(format);
    }
    let (format, (sender, receiver)) = (Arc::clone(format), mpsc::channel());
    std::thread::spawn(move || drop(sender.send(work(&format))));
    receiver.recv_timeout(PATTERN_TIME).unwrap_or_else(|_| {
        let message =
            format!("the schema's patterns ran over the limit of {} seconds on this file", PATTERN_TIME.as_secs());
        Err(Report::of_file("schema-too-costly", message))
    })
}
