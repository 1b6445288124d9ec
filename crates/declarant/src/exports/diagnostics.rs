//! The public names for diagnostics.

pub use crate::diagnostic::{CODES, Code, Diagnostic, Excerpt, Fixed, Message, Report, Severity, fix};
pub use crate::findings::Findings;
