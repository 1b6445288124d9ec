//! What a Model Context Protocol server tells a model, in revisions 2025-11-25 and 2026-07-28.

mod list;
mod prompt;
mod tool;

pub use list::Listing;
