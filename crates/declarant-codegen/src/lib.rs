//! The generator behind `cargo xtask schema`. From a host's declared types it writes the authoring
//! schema, the runtime types, a staleness test, a reference page and TypeScript types.
//!
//! ```
//! use declarant_codegen::{Declaration, Generator};
//! use declarant::shape;
//!
//! /// A plugin's manifest.
//! #[shape]
//! pub struct Manifest {
//!     /// Set this to reach the network.
//!     #[meaning(power(key = "network", sentence = "uses the network"))]
//!     pub network: Option<bool>,
//! }
//!
//! # let workspace = tempfile::tempdir()?;
//! let generator = Generator::in_folder(workspace.path()).format(
//!     Declaration::of::<Manifest>("plugin", "https://example.com/plugin.schema.json")
//!         .schema_at("plugin.schema.json"),
//! );
//! assert!(generator.check().is_err());
//! generator.write()?;
//! generator.check()?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod aliases;
mod declaration;
mod declared;
mod generator;
mod import;
mod outputs;
mod prose;
mod publish;
mod reach;
mod reference;
mod restate;
mod runtime;
mod serde_forms;
mod snippets;
mod types;
mod typescript;

pub use declaration::Declaration;
pub use generator::{Error, Generator, SchemaOptions};
pub use import::{Import, ImportError, ImportOptions, Loss};
