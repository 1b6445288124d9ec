//! The names of the extension points.

use declarant::text::closest_word;

/// What stands before a point's short name in `implements:`.
pub const POINT_PREFIX: &str = "plan-marshall:extension-api/standards/ext-point-";

/// The short name of every extension point.
pub const EXTENSION_POINTS: &[&str] = &[
    "build",
    "build-verify-step",
    "derivation-resolver",
    "domain-bundle",
    "domain-verb",
    "dynamic-level-executor",
    "execution-context-workflow",
    "finalize-step",
    "lane-element",
    "outline",
    "path-attribution",
    "provider",
    "recipe",
    "retrospective",
    "self-review-surfacing",
    "triage",
    "verify",
];

/// The full name of the point that a short or misspelt name stands for. A full name that is right gives `None`.
pub fn point_meant_by(written: &str) -> Option<String> {
    let last_part = written.rsplit([':', '/']).next().unwrap_or(written);
    let name = last_part.strip_prefix("ext-point-").unwrap_or(last_part);
    let known = EXTENSION_POINTS.iter().copied();
    let meant = if EXTENSION_POINTS.contains(&name) { name } else { closest_word(name, known)? };
    Some(format!("{POINT_PREFIX}{meant}")).filter(|full_name| full_name != written)
}

/// What a component names in `implements:`, each with its JSON Pointer.
pub(super) fn declared(component: &super::Component) -> Vec<(String, &str)> {
    match &component.implements {
        Some(super::types::Points::One(point)) => vec![("/implements".to_owned(), point)],
        Some(super::types::Points::Many(points)) => {
            points.iter().enumerate().map(|(position, point)| (format!("/implements/{position}"), &**point)).collect()
        }
        _ => Vec::new(),
    }
}

/// Whether a component fills the point with this short name.
pub(super) fn implements(component: &super::Component, name: &str) -> bool {
    declared(component).iter().any(|(_, point)| point.strip_prefix(POINT_PREFIX) == Some(name))
}
