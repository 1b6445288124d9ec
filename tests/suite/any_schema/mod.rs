//! Schemas that other people wrote: any dialect, any keyword, in one file or several.

mod agreement;
mod files;
mod foreign;
mod meanings;
mod messages;
mod random;
mod rules;
mod standard_formats;

use declarant::{Mode, Shape};
use serde_json::Value;

/// Each diagnostic of a strict check, as `code pointer: message`.
fn problems(schema: &Value, document: &Value) -> Vec<String> {
    problems_in(Mode::Strict, schema, document)
}

fn problems_in(mode: Mode, schema: &Value, document: &Value) -> Vec<String> {
    let report = crate::support::from_schema(schema).check(document.to_string(), mode);
    report.diagnostics().iter().map(|found| format!("{} {}: {}", found.code, found.pointer, found.message)).collect()
}

#[track_caller]
fn mistake(schema: &Value) -> String {
    Shape::from_schema(schema.to_string()).map(drop).unwrap_err().to_string()
}

/// The seeds that a test tries. `DECLARANT_SEEDS=0..100000` asks for a longer run.
fn seeds(quick: u64) -> std::ops::Range<u64> {
    let Ok(range) = std::env::var("DECLARANT_SEEDS") else { return 0..quick };
    let (first, end) = range.split_once("..").unwrap();
    first.parse().unwrap()..end.parse().unwrap()
}
