//! The limits that keep untrusted input cheap. Each is far above real use.

/// The largest document, in bytes.
pub const FILE_BYTES: usize = 16 * 1024 * 1024;

/// The largest lock file, in bytes. It holds the details of many manifests.
pub const LOCK_BYTES: usize = 16 * FILE_BYTES;

/// How deep lists and objects may nest in a document.
pub const NESTING: usize = 100;

/// How much a YAML file's aliases may copy: one for each value, and one for each byte of its text.
pub const ALIAS_BYTES: usize = 1024 * 1024;

/// How many bytes the TOML parser may need for one file, by an estimate from its tokens.
#[cfg(feature = "toml")]
pub(crate) const TOML_MEMORY: usize = 750 * 1024 * 1024;

/// How many powers and restrictions one manifest may hold, with each pairing counted.
pub const POWERS: usize = 100_000;

/// How many errors, and how many warnings, are kept for one file. The rest are counted.
pub const DIAGNOSTICS: usize = 500;

/// How many files one schema may draw on.
pub const SCHEMA_FILES: usize = 256;

/// How many steps the check of any document may take. Only subschemas that overlap make one value cost several.
pub(crate) const CHECK_STEPS: usize = 20_000_000;

/// How many more for each of its values and keys.
pub(crate) const STEPS_PER_VALUE: usize = 64;
