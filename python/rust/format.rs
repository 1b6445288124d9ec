//! A format: one that a schema declares, or a built-in one.

use std::path::{Path, PathBuf};

use declarant::formats::Files;
use declarant::fs::Beside;
use declarant::text::{did_you_mean, quoted};
use declarant::{Document, Findings, Mode, Powers, Report, Shape, Syntax};
use declarant_project::{FileContents, KnownFormat};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::host_code::{self, Functions, run};
use crate::manifest::Manifest;
use crate::refusal::{Refusal, diagnostics};
use crate::source::Source;

#[pyclass(frozen)]
pub struct Format(Kind);

enum Kind {
    Declared(declarant::Format),
    /// Read as the command reads it, which may take more than a schema.
    BuiltIn(KnownFormat<'static>),
}

/// `Input` in `_input.py`.
#[derive(FromPyObject)]
struct Input<'py>(Bound<'py, PyBytes>, Option<String>, Option<PathBuf>);

impl Input<'_> {
    fn contents(&self) -> Result<FileContents<'_>, Refusal> {
        let Self(bytes, syntax, path) = self;
        let syntax = syntax.as_deref().map(str::parse::<Syntax>).transpose().map_err(Refusal::of_argument)?;
        let file = match path {
            Some(path) => FileContents::new(path, bytes.as_bytes()),
            None => FileContents::new(Path::new("-"), bytes.as_bytes()).among(Beside::Nothing),
        };
        Ok(file.in_syntax(syntax))
    }
}

#[pymethods]
impl Format {
    #[staticmethod]
    fn from_schema(py: Python<'_>, schema: &[u8], rules: Functions, scopes: Functions) -> PyResult<Self> {
        let shape = run(py, || Ok(Shape::from_schema(schema)?))?;
        if let Some(doubt) = shape.doubts().first() {
            return Err(Refusal::of_schema(doubt).into());
        }
        Ok(Self(Kind::Declared(host_code::add_to(declarant::Format::new(shape), rules, scopes))))
    }

    #[staticmethod]
    fn builtin(name: &str) -> Result<Self, Refusal> {
        let formats = declarant_formats::known_formats();
        if let Some(format) = formats.iter().find(|format| format.name() == name) {
            return Ok(Self(Kind::BuiltIn(format.clone())));
        }
        let hint = did_you_mean(name, formats.iter().map(KnownFormat::name));
        Err(Refusal::of_argument(format!("there is no built-in format {}{hint}", quoted(name))))
    }

    #[staticmethod]
    fn builtin_names() -> Vec<String> {
        declarant_formats::known_formats().iter().map(|format| format.name().to_owned()).collect()
    }

    /// A file's bytes, up to the size limit.
    #[staticmethod]
    fn read_file(py: Python<'_>, path: PathBuf) -> PyResult<Vec<u8>> {
        run(py, || {
            declarant::fs::read_regular(&path)
                .map_err(|error| Report::of_file("unreadable-file", error.to_string()).into())
        })
    }

    fn builtin_schema(&self) -> Option<&'static str> {
        match &self.0 {
            Kind::Declared(_) => None,
            Kind::BuiltIn(format) => format.schema(),
        }
    }

    fn unsupplied(&self) -> Vec<&str> {
        match &self.0 {
            Kind::Declared(format) => format.unsupplied(),
            Kind::BuiltIn(_) => Vec::new(),
        }
    }

    /// The diagnostics of a text, if it has any.
    fn check(&self, py: Python<'_>, input: Input<'_>, strict: bool) -> PyResult<Option<String>> {
        let file = input.contents()?;
        run(py, || {
            let report = match &self.0 {
                Kind::Declared(format) => match read(self.files(), file) {
                    Ok(document) => format.check_document(document, mode(strict)),
                    Err(report) => report,
                },
                Kind::BuiltIn(format) => format.file_reader().check(file, mode(strict)),
            };
            Ok((!report.diagnostics().is_empty()).then(|| diagnostics(&report)))
        })
    }

    fn parse(&self, py: Python<'_>, input: Input<'_>, strict: bool) -> PyResult<Manifest> {
        let file = input.contents()?;
        run(py, || match &self.0 {
            Kind::Declared(format) => Ok(Manifest::of(format.parse_document(read(self.files(), file)?, mode(strict))?)),
            Kind::BuiltIn(format) => {
                let reader = format.file_reader();
                if strict {
                    require_valid(reader.check(file, Mode::Strict))?;
                }
                Ok(Manifest::read_by_code(reader.powers(file)?, reader.document(file)))
            }
        })
    }

    /// Reads a text in one of the format's syntaxes, and checks only that no key is repeated.
    fn read(&self, py: Python<'_>, input: Input<'_>) -> PyResult<Source> {
        let file = input.contents()?;
        run(py, || {
            let document = read(self.files(), file)?;
            let mut findings = Findings::new(&document, Mode::Lenient);
            findings.report_repeated_keys();
            require_valid(findings.finish())?;
            Ok(Source(document))
        })
    }
}

impl Format {
    pub fn no_powers(&self) -> Option<Powers> {
        match &self.0 {
            Kind::Declared(format) => Some(format.no_powers()),
            Kind::BuiltIn(format) => format.file_reader().no_powers(),
        }
    }

    fn files(&self) -> &Files {
        match &self.0 {
            Kind::Declared(format) => format.shape().files(),
            Kind::BuiltIn(format) => format.files(),
        }
    }
}

fn read(files: &Files, file: FileContents<'_>) -> Result<Document, Report> {
    let name = file.path.file_stem().unwrap_or_default().to_string_lossy();
    Ok(Document::read(file.bytes, files.syntax_of(file.path, file.syntax)?)?.named(name))
}

fn require_valid(report: Report) -> Result<(), Report> {
    if report.is_valid() { Ok(()) } else { Err(report) }
}

fn mode(strict: bool) -> Mode {
    if strict { Mode::Strict } else { Mode::Lenient }
}
