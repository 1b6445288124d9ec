//! What the topics share: the runtime's own test helpers, and formats from `#[shape]` types.

#[path = "../../crates/declarant-core/tests/runtime/scopes/plain.rs"]
pub mod plain;
#[path = "../../crates/declarant-core/tests/runtime/support.rs"]
mod runtime;

use declarant::{Format, Shape};
use declarant_codegen::Declaration;
pub use runtime::*;
use schemars::JsonSchema;
use serde_json::Value;

/// The declaration of some `#[shape]` types, under a sample name.
pub fn declaration<Root: JsonSchema>() -> Declaration {
    Declaration::of::<Root>("sample", "https://example.com/sample.schema.json")
}

/// The format of some `#[shape]` types, by way of the schema that would be published.
pub fn declared<Root: JsonSchema>() -> Format<Value> {
    Format::new(Shape::from_schema(declaration::<Root>().schema().unwrap()).unwrap())
}
