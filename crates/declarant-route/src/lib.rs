//! The gates that enforce route permissions such as `GET /notes/*`, with the routes that intentic
//! gives every extension. Entries are compiled once, and a gate allocates nothing.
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
mod public;

pub use declarant_paths::{PathIndex, Route, RouteError, RouteSet};
pub use extension::{Decision, ExtensionGate, OWN_ROUTES};
pub use public::PublicRoutes;
