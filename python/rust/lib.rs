//! The engine, as the Python package calls it. Texts arrive as UTF-8, and results leave as JSON.

mod format;
mod host_code;
mod lock;
mod manifest;
mod refusal;
mod review;
mod source;

use std::ffi::OsString;
use std::process::ExitCode;

use declarant::lint::{Lint, LintOptions};
use pyo3::prelude::*;

#[pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use super::{
        format::Format, lint, lock::Gate, lock::Lock, manifest::Manifest, review::Policy, review::Update, run_command,
        source::Source,
    };
}

/// What `declarant lint` says of a schema.
#[pyfunction]
fn lint(py: Python<'_>, schema: &[u8], deny_unwatched: bool) -> String {
    let mut options = LintOptions::default();
    options.denies_unwatched = deny_unwatched;
    py.detach(|| Lint::of_schema(schema, options).to_json().to_string())
}

/// Runs the command, and gives its exit status.
#[pyfunction]
fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    let status = py.detach(|| declarant_cli::run_with(arguments));
    // An `ExitCode` can be compared, and not read.
    (0..=u8::MAX).find(|number| ExitCode::from(*number) == status).unwrap_or(2)
}
