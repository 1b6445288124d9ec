//! `intentic-extension.json`.

use declarant_macros::shape;

/// An intentic extension.
#[shape]
pub struct Manifest {
    /// The version shown to the owner.
    pub version: crate::common::Text,
}
