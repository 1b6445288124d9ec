//! Runs the Rust examples in the manual. Only then is it read, since `cargo package` leaves it behind.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
pub mod readme {}

#[cfg(doctest)]
#[doc = include_str!("../docs/guide/declaring.md")]
pub mod declaring {}

#[cfg(doctest)]
#[doc = include_str!("../docs/guide/recipes.md")]
pub mod recipes {}

#[cfg(doctest)]
#[doc = include_str!("../docs/reference/keywords.md")]
pub mod keywords {}
