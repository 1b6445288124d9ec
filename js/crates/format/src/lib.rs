//! A format and a lock, as the package's TypeScript calls them. Texts arrive as UTF-8, and results leave as JSON.

mod files;
mod format;
mod lock;
mod manifest;
pub mod numbers;
mod policy;
mod records;
mod refusal;

use wasm_allocator as _;
use wasm_bindgen::prelude::*;

pub use format::Format;
pub use manifest::Manifest;
pub use policy::Review;
pub use refusal::Refusal;

/// The largest document, in bytes.
#[wasm_bindgen]
pub fn file_limit() -> usize {
    declarant::limits::FILE_BYTES
}

/// The largest lock, in bytes.
#[wasm_bindgen]
pub fn lock_limit() -> usize {
    declarant::limits::LOCK_BYTES
}

/// How deep a document may nest.
#[wasm_bindgen]
pub fn nesting_limit() -> usize {
    declarant::limits::NESTING
}
