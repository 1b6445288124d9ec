//! Routes such as `GET /notes/*`, and other paths in which `*` is one segment: their grammar, how a
//! request is matched, and whether one contains another. The scopes `route` and `segments` and a
//! host's gates share this matcher.

mod index;
mod route;
pub mod segment;

pub use index::PathIndex;
pub use route::{Route, RouteError, RouteSet};
