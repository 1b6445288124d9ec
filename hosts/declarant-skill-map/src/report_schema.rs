//! What the references in a report schema say. None is followed: an address is only a name.

use std::collections::HashSet;

use serde_json::Value;

use super::ActionMode;

pub(super) const BASE: &str = "https://skill-map.ai/spec/v1/";

/// `report-base`, and the schemas of skill-map that extend it.
const REPORT_BASES: [&str; 4] = [
    "report-base.schema.json",
    "findings/report.schema.json",
    "summaries/markdown.schema.json",
    "tags/markdown.schema.json",
];
const DETERMINISTIC_BASE: &str = "report-base-deterministic.schema.json";

/// What skill-map does with a report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Role {
    /// It stores the report as the node's summary.
    Summarizer,
    /// It proposes tags, and writes nothing.
    Tagger,
    /// It stores the report as an enrichment.
    Enricher,
    /// It stores the findings.
    Finder,
}

/// The roles that skill-map detects, each once: those whose folder an absolute `$ref` names, at any depth.
pub fn roles(report_schema: &Value) -> Vec<Role> {
    let (mut pending, mut roles) = (vec![report_schema], Vec::new());
    while let Some(value) = pending.pop() {
        roles.extend(value["$ref"].as_str().and_then(role_of));
        pending.extend(value.as_array().into_iter().flatten());
        pending.extend(value.as_object().into_iter().flat_map(|entries| entries.values()));
    }
    roles.sort_unstable();
    roles.dedup();
    roles
}

/// The base that a report in this mode is asked to extend.
pub(super) fn base_for(mode: ActionMode) -> String {
    format!("{BASE}{}", if mode == ActionMode::Deterministic { DETERMINISTIC_BASE } else { REPORT_BASES[0] })
}

/// Whether a base applies to the report as a whole, through `$ref` and `allOf`.
pub(super) fn extends_base(root: &Value, mode: ActionMode) -> bool {
    let is_base =
        |path: &str| REPORT_BASES.contains(&path) || (mode == ActionMode::Deterministic && path == DETERMINISTIC_BASE);
    let own_path = root["$id"].as_str().and_then(|id| id.strip_prefix(BASE));
    let own_folders: Option<Vec<&str>> = own_path.map(|path| path.rsplit('/').skip(1).collect());
    let (mut pending, mut seen) = (vec![root], HashSet::new());
    while let Some(schema) = pending.pop() {
        if !seen.insert(std::ptr::from_ref(schema)) {
            continue;
        }
        pending.extend(schema["allOf"].as_array().into_iter().flatten());
        let Some(reference) = schema["$ref"].as_str().map(|reference| reference.trim_end_matches('#')) else {
            continue;
        };
        if let Some(pointer) = reference.strip_prefix('#') {
            pending.extend(root.pointer(pointer));
        } else if path_under_base(reference, own_folders.as_deref()).is_some_and(is_base) {
            return true;
        }
    }
    false
}

/// A relative reference counts if it climbs from the schema's own `$id` exactly to [`BASE`].
fn path_under_base<'a>(reference: &'a str, own_folders: Option<&[&str]>) -> Option<&'a str> {
    let relative = || own_folders?.iter().try_fold(reference, |rest, _| rest.strip_prefix("../"));
    reference.strip_prefix(BASE).or_else(relative)
}

fn role_of(reference: &str) -> Option<Role> {
    let (folder, file) = reference.split('#').next()?.strip_prefix(BASE)?.split_once('/')?;
    file.strip_suffix(".schema.json").filter(|name| !name.is_empty() && !name.contains('/'))?;
    match folder {
        "summaries" => Some(Role::Summarizer),
        "tags" => Some(Role::Tagger),
        "enrichments" => Some(Role::Enricher),
        "findings" => Some(Role::Finder),
        _ => None,
    }
}
