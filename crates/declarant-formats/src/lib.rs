//! The built-in formats: each one's hand-written rules over its generated types. Each is a Cargo
//! feature, so a host links only its own.
//!
//! A host calls its format's module. A tool that meets files of any format asks [`Formats`]:
//!
//! ```
//! use std::path::Path;
//! use declarant_formats::{Formats, built_in};
//!
//! let formats = Formats::any_of(built_in());
//! # #[cfg(feature = "intentic")]
//! assert_eq!(formats.of_file(Path::new("intentic-extension.json"), b"{}").unwrap().name(), "intentic");
//! assert!(formats.of_file(Path::new("package.json"), b"{}").is_none());
//! ```

mod formats;
#[cfg(feature = "intentic")]
pub mod intentic;
mod judge;
#[cfg(feature = "mcp")]
pub mod mcp;
#[cfg(feature = "plan-marshall")]
pub mod plan_marshall;
#[cfg(feature = "skill-map")]
pub mod skill_map;

pub use declarant_fs::Walk;
pub use formats::{CheckedFile, Formats};
pub use judge::{Clue, FileReport, JsonJudge, Judge};

/// Every built-in format that is compiled in, in the order that they are asked to claim an input.
pub fn built_in() -> Vec<&'static dyn Judge> {
    let formats: &[&[&'static dyn Judge]] = &[
        #[cfg(feature = "intentic")]
        &[&intentic::JUDGE],
        #[cfg(feature = "mcp")]
        &[&mcp::JUDGE],
        #[cfg(feature = "skill-map")]
        &[&skill_map::ActionJudge, &skill_map::FinderJudge, &skill_map::FINDINGS_JUDGE],
        #[cfg(feature = "plan-marshall")]
        &[&plan_marshall::JUDGE, &plan_marshall::module::JUDGE, &plan_marshall::domain::JUDGE],
    ];
    formats.concat()
}
