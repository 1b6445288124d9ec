//! The rules that `schema-src` cannot declare. `codes.rs` explains each.

mod lane;
mod pipeline;
mod placement;
mod points;
mod siblings;

use std::path::PathBuf;

use declarant::{Findings, Parsed, Severity};

use super::Component;
use super::place::Place;
pub(super) use siblings::Siblings;

/// A document of a tree.
pub(super) struct Member {
    pub(super) path: PathBuf,
    pub(super) place: Place,
    pub(super) parsed: Parsed<Component>,
}

/// The rules that need nothing but the frontmatter.
pub(super) fn check_fields(component: &Component, findings: &mut Findings<'_>) {
    points::check(component, findings);
    lane::check(component, findings);
    pipeline::check_fields(component, findings);
}

/// The rules that need the document's path, or the other documents.
pub(super) fn check_in_tree(member: &Member, siblings: &Siblings<'_>, findings: &mut Findings<'_>) {
    placement::check(member, siblings, findings);
    pipeline::check_position(member, siblings, findings);
}

/// The severity of what an author must mend, and the host carries on with.
pub(super) fn refusal(findings: &Findings<'_>) -> Severity {
    if findings.is_strict() { Severity::Error } else { Severity::Warning }
}

/// Reports a [`refusal`].
pub(super) fn refuse(findings: &mut Findings<'_>, code: &str, pointer: &str, message: impl Into<String>) {
    if findings.is_strict() { findings.error(code, pointer, message) } else { findings.warning(code, pointer, message) }
}

pub(super) fn is_snake_case(name: &str) -> bool {
    name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'))
}
