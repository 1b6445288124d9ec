//! The public names for powers, updates and locks.

pub use crate::diff::{Added, Changed, Diff, FieldChange, Lifted, Policy, diff};
pub use crate::lock::{Lock, LockError};
pub use crate::powers::{Effect, Power, Powers, Restriction, Server};

pub(crate) mod internal {
    pub use crate::shape::meanings::{Context, Meanings, Mint, Order, PowerDeclaration, RestrictionDeclaration};
    pub use crate::shape::template::{Path, Start, Template};
}
