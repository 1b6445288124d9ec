//! The module behind `declarant`: a format from any published schema, in every syntax.

mod host_code;
mod references;

use wasm_bindgen::prelude::*;
use wasm_format::{Format, Refusal};

use host_code::HostCode;
use references::References;

/// Reads a schema, and adds the host's rules and scopes.
#[wasm_bindgen]
pub fn from_schema(schema: &[u8], references: &References, code: &HostCode) -> Result<Format, Refusal> {
    let shape = references.shape_of(schema)?;
    if code.refines() {
        let format = code.add_refine_to(declarant::Format::for_serde(shape));
        return Ok(Format::new(code.add_to(format)));
    }
    // Without `refine`, no value has to be built for a verdict.
    let format = declarant::Format::<()>::new(shape);
    Ok(Format::new(code.add_to(format)))
}
