//! The public names for powers, updates and locks.

pub use crate::diff::{Added, Changed, Diff, FieldChange, FileChange, FileChangeKind, Lifted, Policy, diff};
pub use crate::lock::{Lock, LockError};
pub use crate::powers::{
    Effect, Ignored, NamedPath, Power, Powers, Restriction, RestrictionListing, Server, file_hash,
};
pub use crate::shape::meanings::PathKind;

pub(crate) mod internal {
    pub use crate::shape::meanings::{Context, Meanings, Mint, Order, Pairing, PathDeclaration, Reach};
    pub use crate::shape::meanings::{PowerDeclaration, RestrictionDeclaration};
    pub use crate::shape::template::{Path, Start, Template};
}
