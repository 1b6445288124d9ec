//! The public names for diagnostics.

pub use crate::diagnostic::{Diagnostic, Excerpt, Findings, Report, Severity};
