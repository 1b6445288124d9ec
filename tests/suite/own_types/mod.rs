//! Typed values, generated and a host's own.

pub mod addon;
pub mod combined;
pub mod crossed;
pub mod flattened;
pub mod flattened_serde;
pub mod reach;
pub mod readers;
mod received;
pub mod schemars_attributes;
pub mod serde_attributes;
pub mod untagged;

use declarant::{Format, Report, Shape};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;

/// The format of a host's own types, by way of the schema that would be committed.
fn own<Root: JsonSchema + DeserializeOwned>() -> Format<Root> {
    Format::for_serde(shape_of::<Root>())
}

fn shape_of<Root: JsonSchema>() -> Shape {
    let schema = crate::support::declaration::<Root>().schema().unwrap_or_else(|error| panic!("{error}"));
    Shape::from_schema(schema).unwrap()
}

/// Each diagnostic's code and pointer.
fn places(report: &Report) -> Vec<String> {
    report.diagnostics().iter().map(|found| format!("{} at {}", found.code, found.pointer)).collect()
}

#[track_caller]
fn check_mistake<Root: JsonSchema>(expected: &str) {
    let message = crate::support::declaration::<Root>().schema().unwrap_err().to_string();
    assert!(message.contains(expected), "{message}");
}
