//! The manifest: its rules, and the questions that a host asks of it.

mod cards;
mod codes;
mod effects;
mod engines;
mod gates;
mod lists;
mod registrations;
mod rules;
mod servers;
mod when;

use std::sync::LazyLock;

use declarant::{Format, Parsed, Report};
/// The generated types of the manifest. The `parse` there knows no hand-written rule: use this crate's.
pub use declarant_generated::intentic as types;
pub use declarant_generated::intentic::{Manifest, SCHEMA, SCHEMA_URL};

pub use cards::{discriminator, field_applies};
pub use codes::CODES;
pub use effects::{Disclosure, card_effects, extension_effects};
pub use engines::{HostVersion, InvalidVersion};
pub use gates::Gates;
pub use registrations::Registration;
pub use servers::{RESERVED_NAMES, ServedBy, ToolServer, is_name_reserved, minting_kinds, tool_servers};
pub use when::{InvalidCondition, when_holds};

/// What the npm package needs. It is not public API.
#[doc(hidden)]
pub mod internal {
    pub use super::rules::{card_format, entry_format, manifest_format, watch_kind_format};
    pub use super::servers::{is_name_reserved_in, minting_kinds_of};
}

/// The format with all of its rules.
pub fn format() -> &'static Format<Manifest> {
    static FORMAT: LazyLock<Format<Manifest>> = LazyLock::new(|| rules::manifest_format(types::format()));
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
