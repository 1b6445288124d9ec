//! `intentic-extension.json`: every rule that a daemon, an editor or a registry needs.
//!
//! ```
//! use declarant::{Policy, diff};
//! use declarant_formats::intentic;
//!
//! let manifest = |route: &str| intentic::parse(format!(r#"{{
//!     "publisher": "acme", "name": "notes", "version": "1.0.0", "engines": {{ "intentic": "^2" }},
//!     "permissions": {{ "sandbox": ["{route}"] }}
//! }}"#));
//! let (old, new) = (manifest("GET /notes/*")?, manifest("GET /notes/today")?);
//!
//! assert_eq!(new.value().name, "notes");
//! assert!(!diff(Some(&old.powers()), &new.powers()).needs_approval(Policy::Added));
//! assert!(!intentic::Gates::of(new.value()).sandbox("GET", "/notes/old").is_allowed());
//! # Ok::<(), declarant::Report>(())
//! ```

mod effects;
mod engines;
mod gates;
mod lists;
mod paths;
mod readiness;
mod registrations;
mod rules;
mod scan;
mod servers;

use std::sync::LazyLock;

use declarant::{Format, Parsed, Report};
/// The generated types of the manifest. The `parse` there knows no hand-written rule: use this module's.
pub use declarant_generated::intentic as types;
pub use declarant_generated::intentic::{Manifest, SCHEMA, SCHEMA_URL};

use crate::{Clue, KnownFormat};
pub use effects::{Disclosure, card_effects, extension_effects};
pub use engines::{HostVersion, InvalidVersion};
pub use gates::Gates;
pub use readiness::{BundleStatus, MissingPath, PUBLISHED_MODULES, Readiness};
pub use registrations::Registration;
pub use scan::{Scan, scan};
pub use servers::{RESERVED_NAMES, ServedBy, ToolServer, is_name_reserved, minting_kinds, tool_servers};

/// The name of an extension's manifest.
pub const FILE_NAME: &str = "intentic-extension.json";

pub(crate) fn known_format() -> KnownFormat<'static> {
    KnownFormat::on_first_use("intentic", format).with_schema(SCHEMA, SCHEMA_URL).claiming(claims)
}

/// The format with all of its rules.
pub fn format() -> &'static Format<Manifest> {
    static FORMAT: LazyLock<Format<Manifest>> = LazyLock::new(|| {
        rules::add_to(types::format()).with_server_details(servers::describe).with_witness_filter(gates::can_pass)
    });
    &FORMAT
}

/// Parses as the host does: unknown keys are ignored, and listed.
pub fn parse(json: impl AsRef<[u8]>) -> Result<Parsed<Manifest>, Report> {
    format().parse(json)
}

/// Parses for the author: unknown keys are errors.
pub fn parse_strict(json: impl AsRef<[u8]>) -> Result<Parsed<Manifest>, Report> {
    format().parse_strict(json)
}

fn claims(clue: Clue<'_>) -> bool {
    match clue {
        Clue::FileName(path) => path.file_name().is_some_and(|name| name == FILE_NAME),
        Clue::Json(root) => root.at("/engines/intentic").is_some() && root.get("publisher").is_some(),
        _ => false,
    }
}
