//! Scopes that a host writes in Rust.

use serde_json::Value;

use super::Power;

/// A host's own way for approved powers to contain a new one, such as port ranges.
/// [`Power::value`] gives the values that a key was made from.
///
/// A scope speaks of reach alone. Details and restrictions are compared for it, and it sees only
/// powers that were approved under its name. It wins over a built-in scope of that name.
pub trait Scope: Send + Sync {
    /// If the approved powers of the family, together, allow all that `wanted` does: the position
    /// of one to name as covering it. When in doubt, `None`.
    fn covers(&self, approved: &[&Power], wanted: &Power) -> Option<usize>;

    /// Whether two powers can apply to the same request. When in doubt, `true`.
    fn overlaps(&self, _one: &Power, _other: &Power) -> bool {
        true
    }

    /// A request that `wanted` allows and no approved power does.
    fn witness(&self, _approved: &[&Power], _wanted: &Power) -> Option<Value> {
        None
    }
}
