//! Scopes: how one power of a family can contain another. A scope reads a value as a set of requests.

mod budget;
mod column;
mod engine;
mod index;
mod patterns;
mod sets;
mod spelling;
mod tables;

use serde_json::Value;

use crate::powers::Power;
pub(crate) use index::Index;
pub use sets::SetIndex;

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

/// Whether a path has a `..` segment, however often its dots and slashes were percent-encoded.
fn climbs(path: &str) -> bool {
    let (mut rest, mut dots) = (path.as_bytes(), Some(0_usize));
    while let Some((&first, after)) = rest.split_first() {
        let (byte, after) = if first == b'%' { decoded(after) } else { (first, after) };
        dots = match byte {
            b'/' | b'\\' if dots == Some(2) => return true,
            b'/' | b'\\' => Some(0),
            b'.' => dots.map(|count| count + 1),
            _ => None,
        };
        rest = after;
    }
    dots == Some(2)
}

/// The dot or slash that the text after a `%` stands for, or else `%`, and the text after that.
fn decoded(mut text: &[u8]) -> (u8, &[u8]) {
    while let Some(after) = text.strip_prefix(b"25") {
        text = after;
    }
    match text {
        [b'2', b'e' | b'E', after @ ..] => (b'.', after),
        [b'2', b'f' | b'F', after @ ..] | [b'5', b'c' | b'C', after @ ..] => (b'/', after),
        _ => (b'%', text),
    }
}
