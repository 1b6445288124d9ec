//! Routes such as `GET /notes/*`, and other paths in which `*` is one segment: their grammar, how a
//! request is matched, and whether one contains another. The scopes `route` and `segments` and a
//! host's gates share this matcher.
//!
//! ```
//! use declarant_core::routes::{Route, RouteSet};
//!
//! let allowed: RouteSet = [Route::parse("GET /notes/*")?].into_iter().collect();
//! assert!(allowed.matching("get", "/notes/today?raw=1").is_some());
//! assert!(allowed.matching("GET", "/notes/%2e%2e").is_none());
//! # Ok::<(), declarant_core::routes::RouteError>(())
//! ```

mod index;
mod route;
pub mod segment;

pub use index::PathIndex;
pub use route::{Route, RouteError, RouteSet};
