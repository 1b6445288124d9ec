//! The errors that a call ends in on purpose.

use declarant::fs::LockFileError;
use declarant::{LockError, Report, ShapeError};
use pyo3::prelude::*;
use serde_json::json;

/// Becomes one of the exceptions in `_errors.py`.
pub struct Refusal {
    class: &'static str,
    code: &'static str,
    message: String,
}

impl Refusal {
    pub fn of_argument(message: impl ToString) -> Self {
        Self { class: "InvalidArgument", code: "invalid-argument", message: message.to_string() }
    }

    pub fn of_schema(message: impl ToString) -> Self {
        Self { class: "InvalidSchema", code: "invalid-schema", message: message.to_string() }
    }

    pub fn of_lock(code: &'static str, message: impl ToString) -> Self {
        Self { class: "LockError", code, message: message.to_string() }
    }
}

impl From<Report> for Refusal {
    fn from(report: Report) -> Self {
        Self { class: "InvalidManifest", code: "invalid-manifest", message: diagnostics(&report) }
    }
}

impl From<ShapeError> for Refusal {
    fn from(error: ShapeError) -> Self {
        Self::of_schema(error)
    }
}

impl From<LockError> for Refusal {
    fn from(error: LockError) -> Self {
        Self::of_lock(error.code(), error)
    }
}

impl From<LockFileError> for Refusal {
    fn from(error: LockFileError) -> Self {
        match error {
            LockFileError::Lock(error) => error.into(),
            other => Self::of_lock("lock-file", other),
        }
    }
}

impl From<Refusal> for PyErr {
    fn from(Refusal { class, code, message }: Refusal) -> Self {
        Python::attach(|py| {
            let errors = py.import("declarant._errors");
            let exception = errors.and_then(|errors| errors.call_method1("from_refusal", (class, code, message)));
            exception.map_or_else(|error| error, Self::from_value)
        })
    }
}

/// A report's diagnostics, as the command's JSON has them.
pub fn diagnostics(report: &Report) -> String {
    json!(report.diagnostics()).to_string()
}
