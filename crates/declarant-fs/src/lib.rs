//! Files for Declarant, whose runtime does no I/O: reads that stop at the size limit or at a
//! folder's edge, walks that outlive a broken entry, lock files, and old versions from git.
//!
//! ```
//! use declarant::{Format, Policy, Shape};
//! use declarant_fs::LockFile;
//!
//! let schema = r#"{ "type": "boolean", "x-power": { "key": "run", "sentence": "runs" } }"#;
//! let powers = Format::<()>::new(Shape::from_schema(schema)?).parse("true")?.powers();
//!
//! # let folder = tempfile::tempdir()?;
//! let file = LockFile::new(folder.path().join("approvals.lock"));
//! file.update(|lock| lock.approve("demo", &powers))?;
//! assert!(!file.read()?.verify("demo", &powers).needs_approval(Policy::Added));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod git;
mod lock_file;
mod read;
mod walk;

pub use git::{GitError, OldVersion};
pub use lock_file::{LockFile, LockFileError};
pub use read::{Folder, ReadError, read, read_regular, read_stream};
pub use walk::{Walk, WalkEntry, WalkProblem};
