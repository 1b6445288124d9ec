//! What the code from `#[shape]` calls, and the generator. It changes with them, and is not public API.

mod flattened;
mod keyed;
mod sources;
pub mod written;

pub use flattened::{Flattened, FlattenedOption};
pub use keyed::Keyed;
pub use schemars;
pub use serde_json;
pub use sources::{judged_at, recording_sources};

/// The start of each keyword that holds the attributes of one type, variant or field.
pub const LAYERS: &str = "x-declared:";

/// Keeps `schemars` from writing a default, which it finds only for some types.
pub fn always<T>(_: &T) -> bool {
    true
}
