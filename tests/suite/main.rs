//! Tests across crates. Every case and fixture here is model-written.

mod any_schema;
pub mod awkward;
pub mod browser;
pub mod declaring;
mod documents;
mod every_power;
mod forged_labels;
pub mod generator;
mod hosts;
mod keywords_schema;
pub mod lint;
mod locks;
mod manual;
mod oracle;
pub mod own_types;
mod properties;
mod ready_shapes;
mod samples;
pub mod shell;
pub mod support;
mod syntaxes;
