//! The tools of a Model Context Protocol server, in revisions 2025-11-25 and 2026-07-28.

mod list;
mod tool;

pub use list::Listing;
