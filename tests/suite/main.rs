//! Tests across crates. Every case and fixture here is model-written.

pub mod browser;
pub mod declaring;
mod documents;
mod forged_labels;
pub mod generator;
mod locks;
mod reach;
pub mod shell;
mod support;
