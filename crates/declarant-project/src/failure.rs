//! Why a job could not be done, and what else a user should hear.

use std::fmt::{self, Display};
use std::io;
use std::path::Path;

use declarant::Report;
use declarant_fs::{LockFileError, ReadError};
use serde_json::{Value, json};

use crate::FileReport;

/// Takes what a user should hear beside a result. A note may hold any text: print it through
/// [`visible`](declarant::text::visible).
pub type Notes<'a> = &'a (dyn Fn(&str) + Sync);

/// A job that could not be done, as opposed to one that found a problem.
#[derive(Debug)]
pub struct Failure {
    code: String,
    files: Vec<FileReport>,
    message: String,
}

impl Failure {
    /// A failure in these words.
    pub fn new(message: impl Display) -> Self {
        Self { code: "failed".to_owned(), files: Vec::new(), message: message.to_string() }
    }

    /// A failure about one file.
    pub fn at(path: &Path, message: impl Display) -> Self {
        Self::new(format!("{}: {message}", path.display()))
    }

    /// A file that could not be read.
    pub fn unreadable(path: &Path, error: &ReadError) -> Self {
        let code =
            error.to_report().diagnostics().iter().map(|diagnostic| diagnostic.code.as_str()).collect::<String>();
        Self::at(path, error).with_code(&code)
    }

    /// A lock that could not be read or changed.
    pub fn of_lock(path: &Path, error: &LockFileError) -> Self {
        let code = if let LockFileError::Lock(error) = error { error.code() } else { "unreadable-lock" };
        Self::at(path, error).with_code(code)
    }

    /// A file that had to be valid and is not.
    pub fn invalid(path: &Path, report: Report) -> Self {
        Self::invalid_files(path, vec![FileReport::new(path, report)])
    }

    /// The same for an input of several files.
    pub fn invalid_files(path: &Path, files: Vec<FileReport>) -> Self {
        let mut diagnostics = files.iter().flat_map(|file| file.report.diagnostics());
        let is_schemas_fault = diagnostics.any(|diagnostic| diagnostic.code == "unsound-schema");
        let (code, cause) = if is_schemas_fault {
            ("unsound-schema", "its schema must be mended")
        } else {
            ("invalid-manifest", "this is not valid")
        };
        Self::at(path, format!("{cause}, so it cannot be judged")).with_code(code).because_of(files)
    }

    /// Gives it a stable name, in place of `failed`.
    #[must_use]
    pub fn with_code(self, code: &str) -> Self {
        Self { code: code.to_owned(), ..self }
    }

    /// As the JSON that the command prints with exit status 2. Each diagnostic also has its file's `path`.
    pub fn to_json(&self) -> Value {
        let mut diagnostics = Vec::new();
        for FileReport { path, report, .. } in &self.files {
            for diagnostic in report.diagnostics() {
                let mut record = json!(diagnostic);
                record["path"] = path.to_string_lossy().into();
                diagnostics.push(record);
            }
        }
        json!({ "error": { "code": self.code, "message": self.message, "diagnostics": diagnostics } })
    }

    /// Gives the diagnostics behind it.
    #[must_use]
    pub fn because_of(self, files: Vec<FileReport>) -> Self {
        Self { files, ..self }
    }

    /// Shows a temporary copy under the name that the user knows it by.
    #[must_use]
    pub fn renaming(mut self, copy: &Path, known_as: &Path) -> Self {
        let rename = |text: &str| text.replace(&*copy.to_string_lossy(), &known_as.to_string_lossy());
        self.message = rename(&self.message);
        for file in &mut self.files {
            file.path = rename(&file.path.to_string_lossy()).into();
        }
        self
    }

    /// Says that it is about the files of a git revision, not today's.
    #[must_use]
    pub fn at_revision(mut self, revision: &str) -> Self {
        self.message = format!("at {revision}, {}", self.message);
        for file in &mut self.files {
            file.path = format!("{revision}:{}", file.path.display()).into();
        }
        self
    }

    /// The diagnostics behind it, if any.
    pub fn files(&self) -> &[FileReport] {
        &self.files
    }
}

impl Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for Failure {}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::new(error)
    }
}
