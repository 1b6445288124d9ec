//! The three formats, for tools that take files and folders.

use std::path::Path;

use declarant::{Mode, Node, Powers, Report};
use declarant_generated::{skill_map_action, skill_map_findings};

use super::files::{EXTENSION, MANIFEST, PROMPT, REPORT_SCHEMA, holds, peek};
use super::folder::{check_action, check_finder, names};
use super::{ActionFolder, FindingsReport, Role, action_format, findings_format, plugin, roles};
use crate::{Clue, FileReport, JsonJudge, Judge};

pub(crate) static FINDINGS_JUDGE: JsonJudge<FindingsReport> = JsonJudge::new(
    "skill-map-findings",
    skill_map_findings::SCHEMA,
    skill_map_findings::SCHEMA_URL,
    findings_format,
    |clue| matches!(clue, Clue::Json(root) if root.get("findings").is_some() && root.get("safety").is_some()),
);

/// An action's manifest, its folder, or the folder of a whole plugin.
pub(crate) struct ActionJudge;

impl Judge for ActionJudge {
    fn name(&self) -> &str {
        "skill-map-action"
    }

    fn schema(&self) -> Option<&str> {
        Some(skill_map_action::SCHEMA)
    }

    fn schema_url(&self) -> Option<&str> {
        Some(skill_map_action::SCHEMA_URL)
    }

    fn claims(&self, clue: Clue<'_>) -> bool {
        match clue {
            Clue::FileName(path) => {
                path.ends_with(MANIFEST) && kind_of(&path.with_file_name(".")) == Some(Kind::Action)
            }
            Clue::Json(root) => looks_like_an_action(root),
            Clue::Text(_) => false,
        }
    }

    fn check(&self, _: &Path, bytes: &[u8], mode: Mode) -> Report {
        action_format().check(bytes, mode)
    }

    fn powers(&self, _: &Path, bytes: &[u8]) -> Result<Powers, Report> {
        Ok(action_format().parse(bytes)?.powers())
    }

    fn folder_signs(&self) -> Option<&[&str]> {
        Some(&["plugin.json", EXTENSION, REPORT_SCHEMA])
    }

    /// The manifests of other kinds of extension look much like an action's.
    fn owns_file(&self, path: &Path) -> bool {
        path.ends_with(MANIFEST)
    }

    fn claims_folder(&self, folder: &Path) -> bool {
        plugin::is_plugin(folder) || kind_of(folder) == Some(Kind::Action)
    }

    fn check_folder(&self, folder: &Path, mode: Mode) -> Option<Vec<FileReport>> {
        if plugin::is_plugin(folder) {
            return Some(plugin::check(folder, mode)).filter(|reports| !reports.is_empty());
        }
        is_extension(folder).then(|| check_action(folder, mode))
    }

    fn powers_of_folder(&self, folder: &Path) -> Option<Result<Powers, Vec<FileReport>>> {
        if plugin::is_plugin(folder) {
            return Some(plugin::powers(folder));
        }
        is_extension(folder).then(|| Ok(ActionFolder::read(folder, Mode::Lenient)?.powers()))
    }
}

/// The folder of a probabilistic analyzer.
pub(crate) struct FinderJudge;

impl Judge for FinderJudge {
    fn name(&self) -> &str {
        "skill-map-finder"
    }

    fn schema(&self) -> Option<&str> {
        None
    }

    fn schema_url(&self) -> Option<&str> {
        None
    }

    fn claims(&self, _: Clue<'_>) -> bool {
        false
    }

    fn check(&self, _: &Path, _: &[u8], _: Mode) -> Report {
        Report::of_file("not-a-folder", "a finder is checked by its folder, `<plugin>/analyzers/<id>`")
    }

    fn powers(&self, _: &Path, _: &[u8]) -> Result<Powers, Report> {
        Err(powers_unknown())
    }

    fn folder_signs(&self) -> Option<&[&str]> {
        Some(&[EXTENSION, REPORT_SCHEMA])
    }

    fn owns_file(&self, path: &Path) -> bool {
        ActionJudge.owns_file(path)
    }

    fn claims_folder(&self, folder: &Path) -> bool {
        kind_of(folder) == Some(Kind::Finder)
    }

    fn check_folder(&self, folder: &Path, mode: Mode) -> Option<Vec<FileReport>> {
        is_extension(folder).then(|| check_finder(folder, mode))
    }

    fn powers_of_folder(&self, folder: &Path) -> Option<Result<Powers, Vec<FileReport>>> {
        Some(Err(vec![FileReport::new(folder, powers_unknown())]))
    }
}

#[derive(PartialEq)]
enum Kind {
    Action,
    Finder,
}

/// What a folder plainly is: by where it stands, or else by its report schema.
fn kind_of(folder: &Path) -> Option<Kind> {
    if !holds(folder, EXTENSION) && !holds(folder, REPORT_SCHEMA) {
        return None;
    }
    match names(folder)[1].as_str() {
        // A linked folder is what the place of the link makes it.
        _ if folder.file_name().is_some() && folder.parent().is_some_and(|kind| kind.ends_with("actions")) => {
            Some(Kind::Action)
        }
        "actions" => Some(Kind::Action),
        "analyzers" => plugin::is_probabilistic(folder).then_some(Kind::Finder),
        _ if !holds(folder, EXTENSION) || !holds(folder, REPORT_SCHEMA) => None,
        _ if peek(folder, REPORT_SCHEMA).is_some_and(|schema| roles(&schema).contains(&Role::Finder)) => {
            Some(Kind::Finder)
        }
        _ => Some(Kind::Action),
    }
}

/// Every field is optional, so it takes a value that only skill-map would write.
fn looks_like_an_action(root: Node<'_>) -> bool {
    let lists = |key, word| root.get(key).is_some_and(|list| list.items().any(|item| item.as_str() == Some(word)));
    let narrows_by = |key| root.get("precondition").and_then(|condition| condition.get(key)).is_some_and(Node::is_list);
    let has_slot = |view: Node<'_>| {
        let area = view.get("slot").and_then(Node::as_str).and_then(|slot| slot.split_once('.'));
        matches!(area, Some(("card" | "graph" | "inspector" | "topbar", _)))
    };
    matches!(root.get("mode").and_then(Node::as_str), Some("deterministic" | "probabilistic"))
        || root.get("probExpectedDurationSeconds").is_some()
        || lists("io", "network")
        || lists("writes", "sidecar")
        || ["kind", "provider", "analyzerIds", "frontmatterMissing"].into_iter().any(narrows_by)
        || root.get("ui").is_some_and(|ui| ui.entries().any(|(_, view)| has_slot(view)))
}

/// Enough of a sign, once the format is named.
fn is_extension(folder: &Path) -> bool {
    [MANIFEST, EXTENSION, REPORT_SCHEMA, PROMPT].into_iter().any(|name| holds(folder, name))
}

/// An empty list would read as "asks for nothing".
fn powers_unknown() -> Report {
    Report::of_file("powers-unknown", "only the folder rules of a finder are known here, and not its powers")
}
