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

/// How long one pattern may be once its repeated groups are written out.
pub const PATTERN_WRITTEN_OUT: usize = 250_000;

/// How long compiling one schema, or checking one document, may take.
pub const TIME: Duration = Duration::from_secs(5);
