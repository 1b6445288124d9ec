//! Route permissions such as `GET /notes/*`: their grammar, the gates that enforce them, and
//! whether one contains another. Entries are compiled once, and a gate allocates nothing.
//!
//! ```
//! use declarant_route::{Route, RouteSet};
//!
//! let allowed: RouteSet = [Route::parse("GET /notes/*")?].into_iter().collect();
//! assert!(allowed.matching("get", "/notes/today?raw=1").is_some());
//! assert!(allowed.matching("GET", "/notes/%2e%2e").is_none());
//! # Ok::<(), declarant_route::RouteError>(())
//! ```

mod extension;
mod index;
mod public;
mod route;
mod segment;

pub use extension::{Decision, ExtensionGate, OWN_ROUTES};
pub use index::PathIndex;
pub use public::PublicRoutes;
pub use route::{Route, RouteError, RouteSet};
