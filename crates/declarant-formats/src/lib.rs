//! The built-in formats: each one's hand-written rules over its generated types. Each is a Cargo
//! feature, so a host links only its own.
//!
//! A host calls its format's module. A tool that meets files of any format puts the [`known_formats`] in a
//! catalogue:
//!
//! ```
//! use std::path::Path;
//! use declarant_project::Catalog;
//!
//! let formats = Catalog::any_of(declarant_formats::known_formats());
//! # #[cfg(feature = "intentic")]
//! assert_eq!(formats.of_file(Path::new("intentic-extension.json"), b"{}").unwrap().name(), "intentic");
//! assert!(formats.of_file(Path::new("package.json"), b"{}").is_none());
//! ```

mod declared;
#[cfg(feature = "intentic")]
pub mod intentic;
mod judge;
#[cfg(feature = "mcp")]
pub mod mcp;
#[cfg(feature = "plan-marshall")]
pub mod plan_marshall;
#[cfg(feature = "skill-map")]
pub mod skill_map;

use std::sync::LazyLock;

pub use declarant_fs::Walk;
use declarant_project::KnownFormat;
pub use declarant_project::{CheckedFile, Clue, FileReport};
pub use judge::{Formats, JsonJudge, Judge};

/// Every built-in format that is compiled in, in the order that they are asked to claim an input.
pub fn known_formats() -> Vec<KnownFormat<'static>> {
    let mut formats = vec![
        #[cfg(feature = "intentic")]
        intentic::known_format(),
        #[cfg(feature = "mcp")]
        mcp::known_format().with_key_starts(&["server:"]),
        #[cfg(feature = "skill-map")]
        skill_map::known::action(),
        #[cfg(feature = "skill-map")]
        skill_map::known::finder(),
        #[cfg(feature = "skill-map")]
        skill_map::known::findings(),
        #[cfg(feature = "plan-marshall")]
        plan_marshall::known_format(),
        #[cfg(feature = "plan-marshall")]
        plan_marshall::module::known_format(),
        #[cfg(feature = "plan-marshall")]
        plan_marshall::domain::known_format(),
    ];
    formats.extend(declared::known_formats());
    formats
}

/// The [`known_formats`], each as a [`Judge`].
pub fn built_in() -> Vec<&'static dyn Judge> {
    static FORMATS: LazyLock<Vec<KnownFormat<'static>>> = LazyLock::new(known_formats);
    FORMATS.iter().map(|format| format as &dyn Judge).collect()
}
