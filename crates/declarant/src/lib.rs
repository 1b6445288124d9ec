//! Check a plugin's manifest, list the powers that it asks for, and judge an update against what the owner approved.
//!
//! ```sh
//! cargo add declarant --features derive,fs
//! cargo add serde --features derive
//! ```
//!
//! This is a whole host. It declares its manifest, approves a plugin, and holds back an update that asks for more.
//!
//! ```
//! use declarant::fs::LockFile;
//! use declarant::{Format, Policy, Shape, shape};
//!
//! /// A plugin's manifest.
//! #[shape]
//! #[derive(serde::Deserialize)]
//! #[meaning(identity = "{name}")]
//! struct Manifest {
//!     /// Names the plugin.
//!     name: String,
//!     /// The hosts that it calls.
//!     #[meaning(items(power(key = "net:{$value}", sentence = "talks to {$value}", scope = "host")))]
//!     hosts: Vec<String>,
//! }
//!
//! fn main() -> Result<(), Box<dyn std::error::Error>> {
//! #   let declared = declarant_codegen::Declaration::of::<Manifest>("plugin", "https://example.com/plugin.json");
//! #   declared.assert_schema_is_current("plugin.schema.json");
//! #   let folder = tempfile::tempdir()?;
//! #   std::env::set_current_dir(&folder)?;
//!     let format = Format::<Manifest>::for_serde(Shape::from_schema(include_str!("../plugin.schema.json"))?);
//!     let approvals = LockFile::new("approvals.lock");
//!
//!     // Nothing is approved yet, so the owner is asked.
//!     let plugin = format.parse(r#"{ "name": "weather", "hosts": ["*.example.com"] }"#)?;
//!     let (name, powers) = (&plugin.value().name, plugin.powers());
//!     let reasons = approvals.read()?.verify(name, &powers).reasons(Policy::default());
//!     assert_eq!(reasons[0].sentence, "It talks to *.example.com.");
//!
//!     // The fingerprint goes to the dialog and comes back with the yes, so only what was shown is approved.
//!     let shown = powers.fingerprint();
//!     approvals.update(|lock| lock.approve_expecting(name, &powers, &shown))?;
//!
//!     // An update asks only for what the approval does not cover.
//!     let update = format.parse(r#"{ "name": "weather", "hosts": ["api.example.com", "example.org"] }"#)?;
//!     let reasons = approvals.read()?.verify(name, &update.powers()).reasons(Policy::default());
//!     assert_eq!(reasons.len(), 1);
//!     assert_eq!(reasons[0].sentence, "It talks to example.org.");
//!     Ok(())
//! }
//! ```
//!
//! `plugin.schema.json` is the schema that you commit, and publish for authors' editors. Start with an empty file. One test
//! writes it from the declaration, and fails whenever it is stale. The generator is for that test only, so the host does not
//! link it: `cargo add declarant-codegen --dev`.
//!
//! ```no_run
//! # use serde_json::Value as Manifest;
//! declarant_codegen::Declaration::of::<Manifest>("plugin", "https://example.com/plugin.json").assert_schema_is_current("plugin.schema.json");
//! ```
//!
//! | Feature | Gives |
//! |---|---|
//! | `derive` | The attribute `#[shape]` |
//! | `fs` | `declarant::fs`: the lock on disk, bounded reads and git revisions |
//! | `toml`, `yaml`, `jsonc` | Manifests in that syntax, beside JSON |
//! | `foreign` | Checks of the schemas inside a manifest |

#[cfg(feature = "foreign")]
pub use declarant_core::foreign;
#[doc(hidden)]
pub use declarant_core::internal;
pub use declarant_core::{
    Code, Diff, Document, Findings, Format, FromChecked, Lock, LockError, Mode, Node, Parsed, Policy, Power, Powers,
    Report, Scope, Severity, Shape, ShapeError, Syntax, Tree, diff, fix, limits, lint, routes, text,
};
#[cfg(feature = "fs")]
pub use declarant_fs as fs;
#[cfg(feature = "derive")]
pub use declarant_macros::shape;

/// What the owner granted, an operator's policy over it, and the gates that enforce it.
pub mod approvals {
    pub use declarant_core::{
        Approval, Gate, GateError, Grant, LazyFingerprint, OperatorPolicy, Update, file_hash, joint_fingerprint,
    };
}

/// The parts of a [`Diff`].
pub mod changes {
    pub use declarant_core::{
        Added, Changed, FieldChange, FileChange, FileChangeKind, Lifted, NewEffect, Reason, ReasonKind, Unwatched,
        old_and_new,
    };
}

/// The parts of a [`Report`].
pub mod diagnostics {
    pub use declarant_core::{CODES, Diagnostic, Excerpt, Fixed, Message, pointer_to};
}

/// For a tool that takes many formats, or finds their files.
pub mod formats {
    pub use declarant_core::{AnyFormat, Files, SchemaFiles, UnknownSyntax};
}

/// What [`Powers`] holds beside the powers.
pub mod meanings {
    pub use declarant_core::{Effect, Ignored, Level, NamedPath, PathKind, Restriction, RestrictionListing, Server};
}
