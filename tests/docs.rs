//! Runs the Rust examples in the manual. Only then is it read, since `cargo package` leaves it behind.

#[cfg(doctest)]
#[doc = include_str!("../docs/guide/declaring.md")]
pub mod declaring {}

#[cfg(doctest)]
#[doc = include_str!("../docs/powers.md")]
pub mod powers {}

#[cfg(doctest)]
#[doc = include_str!("../docs/scopes.md")]
pub mod scopes {}
