//! The module behind `declarant`: a format from any published schema, in every syntax.

mod host_code;
mod references;

use declarant::lint::{Lint, LintOptions};
use declarant::{Document, Shape};
use wasm_bindgen::prelude::*;
use wasm_format::{Format, Refusal};

use host_code::HostCode;
use references::References;

/// Reads a schema, and adds the host's rules and scopes.
#[wasm_bindgen]
pub fn from_schema(schema: &[u8], references: &References, code: &HostCode) -> Result<Format, Refusal> {
    let root = Document::from_json(schema).map_err(|report| Refusal::new("invalid-schema", report))?;
    let shape = Shape::from_files(&references.files_of(root))?;
    if code.refines() {
        let format = code.add_refine_to(declarant::Format::for_serde(shape));
        return Ok(Format::new(code.add_to(format)));
    }
    // Without `refine`, no value has to be built for a verdict.
    let format = declarant::Format::<()>::new(shape);
    Ok(Format::new(code.add_to(format)))
}

/// The JSON of `declarant lint`.
#[wasm_bindgen]
pub fn lint(schema: &[u8], references: &References, denies_unwatched: bool) -> String {
    let mut options = LintOptions::default();
    options.denies_unwatched = denies_unwatched;
    let lint = match Document::from_json(schema) {
        Ok(root) => Lint::of_files(&references.files_of(root), options),
        Err(report) => Lint::of_unreadable("", report),
    };
    lint.to_json().to_string()
}
