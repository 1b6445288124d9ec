//! plan-marshall's extension API, as far as files declare it. Its Python hooks are the host's to run.
//!
//! ```
//! use std::path::Path;
//!
//! use declarant::Mode;
//! use declarant_plan_marshall as plan_marshall;
//!
//! let (path, text) = (Path::new("tidy.md"), "---\nname: tidy\ndefault_on: no\n---\n");
//!
//! // The host takes any text for true, so this is both a mistake and a power.
//! assert_eq!(plan_marshall::check(path, text, Mode::Strict).diagnostics()[0].code, "not-a-boolean");
//! assert!(plan_marshall::powers(path, text)?.get("default-on:tidy.md").is_some());
//! # Ok::<(), declarant::Report>(())
//! ```

mod check;
mod codes;
mod commands;
mod config;
mod contract;
mod discovery;
pub mod domain;
mod error;
mod frontmatter;
mod known;
pub mod module;
mod place;
mod points;
mod powers;
mod reply;
mod rules;
mod steps;
mod tree;

use std::sync::LazyLock;

use declarant::{Document, Format, Mode, Parsed, Report};
/// The generated types of the frontmatter. The `parse` there reads JSON: use this module's.
pub use declarant_generated::plan_marshall as types;
pub use declarant_generated::plan_marshall::{Component, SCHEMA, SCHEMA_URL};

pub use check::{check, check_tree};
pub use codes::CODES;
pub use commands::{CANONICAL_COMMANDS, CanonicalCommand, command_for_profile, required_commands};
pub use config::apply_config_defaults;
pub use contract::{Param, params};
pub use discovery::{Discovery, Implementor, Provider, Search, domain_bundles, implementors};
pub use error::Error;
pub use frontmatter::Scalar;
pub use known::known_format;
pub use points::{EXTENSION_POINTS, POINT_PREFIX, point_meant_by};
pub use powers::{powers, powers_of_tree};
pub use reply::Reply;
pub use steps::{params_at, resolve, step_document};

use frontmatter::Frontmatter;

/// The frontmatter's format, with the rules that need no other file. It takes what [`read_frontmatter`] gives.
pub fn format() -> &'static Format<Component> {
    static FORMAT: LazyLock<Format<Component>> = LazyLock::new(|| types::format().with_rule(rules::check_fields));
    &FORMAT
}

/// Reads a Markdown document's frontmatter as the host does, with each value's span.
///
/// Each field has the form that the host ends up with: a switch is `true` or `false`, and tools or
/// a lone preset are a list. A `configurable:` block that the host would refuse is left out.
pub fn read_frontmatter(markdown: impl AsRef<[u8]>) -> Result<Document, Report> {
    Frontmatter::read(Document::decode(markdown.as_ref())?)?.to_document()
}

/// The typed frontmatter of a Markdown document, read as the host does. [`check`] says more about it.
pub fn parse(markdown: impl AsRef<[u8]>) -> Result<Parsed<Component>, Report> {
    format().parse_document(read_frontmatter(markdown)?, Mode::Lenient)
}
