//! The public names for formats and typed values.

pub use crate::check::FromChecked;
pub use crate::format::{Format, Parsed};
