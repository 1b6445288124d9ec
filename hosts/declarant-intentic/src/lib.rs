//! intentic's extensions: the rules of `intentic-extension.json`, the gates that enforce its routes, and the
//! scanner of its bundles. Only the Cargo feature `folders` does I/O, so the rest also builds as WebAssembly.
//!
//! ```
//! use declarant::{Policy, diff};
//! use declarant_intentic as intentic;
//!
//! let manifest = |route: &str| intentic::parse(format!(r#"{{
//!     "publisher": "acme", "name": "notes", "version": "1.0.0", "engines": {{ "intentic": "^2" }},
//!     "permissions": {{ "sandbox": ["{route}"] }}
//! }}"#));
//! let (old, new) = (manifest("GET /notes/*")?, manifest("GET /notes/today")?);
//!
//! assert_eq!(new.value().name, "notes");
//! assert!(!diff(Some(&old.powers()), &new.powers()).needs_approval(Policy::default()));
//! assert!(!intentic::Gates::of(new.value()).sandbox("GET", "/notes/old").is_allowed());
//! # Ok::<(), declarant::Report>(())
//! ```

pub mod bundle;
#[cfg(feature = "folders")]
mod folders;
#[cfg(feature = "manifest")]
mod manifest;
pub mod routes;

#[cfg(feature = "folders")]
pub use folders::*;
#[cfg(feature = "manifest")]
pub use manifest::*;

/// The name of an extension's manifest.
pub const FILE_NAME: &str = "intentic-extension.json";

/// The modules that the host publishes to a browser bundle.
pub const PUBLISHED_MODULES: &[&str] =
    &["vue", "@intentic/extension-api", "@intentic/extension-ui", "@tanstack/vue-query"];
