//! Files for Declarant, whose runtime does no I/O: reads that stop at the size limit or at a
//! folder's edge, walks that outlive a broken entry, lock files, fingerprints of an
//! extension's files, and old versions from git.
//!
//! ```
//! use declarant_core::{Format, Policy, Shape};
//! use declarant_fs::LockFile;
//!
//! let schema = r#"{ "type": "boolean", "x-power": { "key": "run", "sentence": "runs" } }"#;
//! let powers = Format::<()>::new(Shape::from_schema(schema)?).parse("true")?.powers();
//!
//! # let folder = tempfile::tempdir()?;
//! let file = LockFile::new(folder.path().join("approvals.lock"));
//! file.update(|lock| lock.approve("demo", &powers))?;
//! assert!(!file.read()?.verify("demo", &powers).needs_approval(Policy::default()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod archive;
mod beside;
mod fingerprint;
mod git;
mod lock_file;
mod read;
mod replace;
mod schemas;
mod tree;
mod walk;

pub use archive::{Archive, ArchiveError};
pub use beside::Beside;
pub use fingerprint::{Fingerprint, Fingerprints, UnreadableFile, pin_files};
pub use git::{CommittedChange, GitError, History, OldVersion, Repository, Revision, Tracked, path_in_repository};
pub use lock_file::{LockFile, LockFileError};
pub use read::{Folder, ReadError, read, read_regular, read_stream};
pub use replace::replace_file;
pub use schemas::LocalSchemas;
pub use walk::{Walk, WalkEntry, WalkProblem};
