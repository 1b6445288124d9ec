//! The runtime of Declarant: check a plugin manifest against its declared shape, list the powers
//! it asks for, and judge an update against what the owner approved.
//!
//! A host usually gets its [`Format`] from the code that `cargo xtask schema` writes. A published
//! schema serves as well, without typed values:
//!
//! ```
//! use declarant::{Format, Policy, Shape, diff};
//!
//! let format: Format = Format::new(Shape::from_schema(r#"{
//!     "type": "object",
//!     "properties": { "hosts": { "type": "array", "items": {
//!         "type": "string",
//!         "x-power": { "key": "net:{$value}", "sentence": "talks to {$value}", "scope": "host" }
//!     } } }
//! }"#)?);
//! let old = format.parse(r#"{ "hosts": ["*.example.com"] }"#)?.powers();
//! let new = format.parse(r#"{ "hosts": ["api.example.com", "example.org"] }"#)?.powers();
//!
//! let update = diff(Some(&old), &new);
//! assert!(update.needs_approval(Policy::Added));
//! assert_eq!(update.added[0].covered_by.as_deref(), Some("net:*.example.com"));
//! assert_eq!(update.added[1].power.sentence(), "talks to example.org");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use declarant_core::*;
#[cfg(feature = "fs")]
pub use declarant_fs as fs;
#[cfg(feature = "derive")]
pub use declarant_macros::shape;
