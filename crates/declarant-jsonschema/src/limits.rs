//! What a stranger's schema may cost. Each limit is far above real use.

use std::time::Duration;

/// How many subschemas a schema may hold, with those of the files that it refers to.
pub const SUBSCHEMAS: usize = 20_000;

/// How many subschemas may apply to one value, once `$ref`, `allOf` and their kin are written out.
pub const SUBSCHEMAS_PER_VALUE: usize = 10_000;

/// How long a chain of subschemas that all apply to one value may be.
pub const CHAIN: usize = 64;

/// How many bytes one pattern may have.
pub const PATTERN_BYTES: usize = 16 * 1024;

/// How many bytes one pattern may take once it is compiled.
pub const COMPILED_PATTERN_BYTES: usize = 8 * 1024 * 1024;

/// How often one match of a pattern may backtrack.
pub const BACKTRACKS: usize = 200_000;

/// How many files one schema may draw on.
pub const FILES: usize = declarant::limits::SCHEMA_FILES;

/// How many failures one check may meet, those within the branches of a union included.
pub const FAILURES: usize = 100_000;

/// How many bytes of `not`, `const` and `enum` values may be copied, in compiling a schema or in the
/// failures of one check. With large values, a check may so meet fewer than [`FAILURES`].
pub const COPIED_BYTES: usize = 128 * 1024 * 1024;

/// How long compiling one schema, or checking one document, may take.
pub const TIME: Duration = Duration::from_secs(5);
