//! Tests across crates. Every case and fixture here is model-written.

pub mod awkward;
pub mod browser;
pub mod declaring;
mod documents;
mod every_power;
mod forged_labels;
pub mod generator;
mod locks;
mod manual;
mod oracle;
mod properties;
mod reach;
mod samples;
mod schema_mistakes;
pub mod shell;
mod support;
