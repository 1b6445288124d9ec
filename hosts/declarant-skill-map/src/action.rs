//! The rules that span the fields of an action's manifest.

use std::sync::LazyLock;

use declarant::foreign::ForeignSchema;
use declarant::{Findings, Format};
use serde_json::Value;

use super::{Action, ActionMode, Location, Ownership};

/// Parses an action's manifest, with every rule that needs no other file.
pub fn action_format() -> &'static Format<Action> {
    static FORMAT: LazyLock<Format<Action>> = LazyLock::new(|| {
        let declared = declarant_generated::skill_map_action::format();
        declared.with_rule(root_needs_exclusive).with_rule(annotation_schema_compiles)
    });
    &FORMAT
}

pub(super) fn mode_of(action: &Action) -> ActionMode {
    action.mode.unwrap_or(ActionMode::Deterministic)
}

fn root_needs_exclusive(action: &Action, findings: &mut Findings<'_>) {
    if let Some(annotation) = &action.annotation
        && annotation.location == Some(Location::Root)
        && annotation.ownership != Some(Ownership::Exclusive)
    {
        let message = "a key at the root of a sidecar needs `\"ownership\": \"exclusive\"`";
        findings.error("root-needs-exclusive", "/annotation/location", message);
    }
}

fn annotation_schema_compiles(action: &Action, findings: &mut Findings<'_>) {
    if let Some(annotation) = &action.annotation
        && let Err(problem) = ForeignSchema::compile(&Value::from_iter(annotation.schema.clone()))
    {
        let pointer = format!("/annotation/schema{}", problem.pointer);
        findings.error("annotation-schema-compiles", &pointer, problem.message);
    }
}
