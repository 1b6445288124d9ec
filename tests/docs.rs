//! Runs the Rust examples in the manual.

#[doc = include_str!("../docs/declaring.md")]
pub mod declaring {}

#[doc = include_str!("../docs/powers.md")]
pub mod powers {}
