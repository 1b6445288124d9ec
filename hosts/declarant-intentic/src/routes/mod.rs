//! The gates that enforce route permissions such as `GET /notes/*`, with the routes that intentic
//! gives every extension. Entries are compiled once, and a gate allocates nothing.

mod extension;
mod public;

pub use extension::{Decision, ExtensionGate, OWN_ROUTES};
pub use public::PublicRoutes;
