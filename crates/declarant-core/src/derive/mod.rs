//! What the code from `#[shape]` calls, and the generator. It changes with them, and is not public API.

mod flattened;
mod flattened_option;
mod keyed;
mod reachable;
pub mod replaced;
mod shared_keys;
mod sources;
pub mod written;

pub use flattened::{Flattened, FlattenedOption, KEEPS_KEYS};
pub use flattened_option::{fill_flattened_option, read_flattened_option};
pub use keyed::Keyed;
pub use schemars;
pub use serde;
pub use serde_json;
pub use shared_keys::{FLATTENS, InOrder, MAP_HAS_MEANINGS, SHARES_KEYS, VARIANT_KEEPS_KEYS};
pub use sources::{judged_at, recording_sources};

pub use crate::format::own_types::declared::{Declared, Tagging, read};

/// The start of each keyword that holds the attributes of one type, variant or field.
pub const LAYERS: &str = "x-declared:";

/// Keeps `schemars` from writing a default, which it finds only for some types.
pub fn always<T>(_: &T) -> bool {
    true
}
