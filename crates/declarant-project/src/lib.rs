//! All that a tool does with manifests on disk, for any format: choosing the format, checking
//! files and folders, judging updates, and every report. It names no format and reads no arguments.
//!
//! ```
//! use declarant::{Format, Mode, Shape};
//! use declarant_fs::Walk;
//! use declarant_project::{Catalog, KnownFormat};
//!
//! let format: Format = Format::new(Shape::from_schema(r#"{ "type": "object" }"#)?);
//! let catalog = Catalog::named(KnownFormat::new("plugin", format));
//!
//! # let folder = tempfile::tempdir()?;
//! std::fs::write(folder.path().join("plugin.json"), "[]")?;
//! let files = catalog.check_tree(folder.path(), Walk::default(), Mode::Strict);
//! assert_eq!(files[0].report.diagnostics()[0].code, "wrong-type");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod catalog;
#[cfg(feature = "tools")]
mod check;
mod failure;
mod file_report;
#[cfg(feature = "tools")]
pub mod input;
mod known;
#[cfg(feature = "tools")]
mod place;
#[cfg(feature = "tools")]
mod project;
#[cfg(feature = "tools")]
mod replay;
#[cfg(feature = "tools")]
pub mod report;
#[cfg(feature = "tools")]
mod review;
#[cfg(feature = "tools")]
mod schema_file;

pub use catalog::Catalog;
pub use declarant::approvals::{Grant, OperatorPolicy, Update};
pub use failure::{Failure, Notes};
pub use file_report::{CheckedFile, FileReport};
pub use known::{Clue, FileContents, FileReader, FolderReader, KnownFormat};
#[cfg(feature = "tools")]
pub use {
    check::{CheckOptions, Checks, check, fix},
    project::{Approvals, ApprovedManifest, FormatChoice, Project, ProjectOptions, settings_format},
    replay::{InvalidVersion, Progress, Prompt, Replay},
    review::{Extension, REVIEW_CODES, Review, Status},
    schema_file::{Purpose, gather_files, lint_schema, open_schema},
};

/// The name of a project's settings file.
pub const SETTINGS_FILE: &str = "declarant.toml";
