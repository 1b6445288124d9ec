//! Tests of the runtime that need neither the generator nor a format. Every case here is model-written.

mod any_format;
mod layers;
mod reach;
mod schema_mistakes;
mod scopes;
pub mod support;
