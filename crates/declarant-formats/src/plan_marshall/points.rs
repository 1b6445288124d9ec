//! The names of the extension points.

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
