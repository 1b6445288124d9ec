//! skill-map 1.12: an action's manifest, the `extension.json` beside it, and a findings report.

mod action;
mod extension;
mod findings;
mod settings;
mod views;

pub use action::Action;
pub use extension::Extension;
pub use findings::FindingsReport;
