//! The three formats, for tools that take files and folders.

use std::path::Path;

use declarant::{Mode, Node, Powers, Report};
use declarant_generated::{skill_map_action, skill_map_findings};
use declarant_project::{Clue, FileContents, FileReader, FileReport, FolderReader, KnownFormat};

use super::files::{EXTENSION, MANIFEST, PROMPT, REPORT_SCHEMA, holds, peek};
use super::folder::{check_action, check_finder, names};
use super::{ActionFolder, Role, action_format, findings_format, plugin, roles};

/// An action's manifest or folder, or a whole plugin.
pub fn action() -> KnownFormat<'static> {
    KnownFormat::on_first_use("skill-map-action", action_format)
        .with_schema(skill_map_action::SCHEMA, skill_map_action::SCHEMA_URL)
        .with_codes(super::CODES)
        .claiming(claims_an_action)
        .with_key_starts(&["stores:", "extension:"])
        .with_folders(ActionFolders)
}

/// A finder's folder.
pub fn finder() -> KnownFormat<'static> {
    KnownFormat::read_by("skill-map-finder", FinderFiles).with_codes(super::CODES).with_folders(FinderFolders)
}

/// A findings report.
pub fn findings() -> KnownFormat<'static> {
    KnownFormat::on_first_use("skill-map-findings", findings_format)
        .with_schema(skill_map_findings::SCHEMA, skill_map_findings::SCHEMA_URL)
        .with_codes(super::CODES)
        .claiming(claims_findings)
}

fn claims_an_action(clue: Clue<'_>) -> bool {
    match clue {
        Clue::FileName(path) => {
            path.ends_with(MANIFEST) && kind_of(&path.with_file_name(".")) == Some(ExtensionKind::Action)
        }
        Clue::Json(root) => looks_like_an_action(root),
        _ => false,
    }
}

fn claims_findings(clue: Clue<'_>) -> bool {
    matches!(clue, Clue::Json(root) if root.get("findings").is_some() && root.get("safety").is_some())
}

/// An action's folder, or the folder of a whole plugin.
struct ActionFolders;

impl FolderReader for ActionFolders {
    fn signs(&self) -> Option<&[&str]> {
        Some(&["plugin.json", EXTENSION, REPORT_SCHEMA])
    }

    /// The manifests of other kinds of extension look much like an action's.
    fn owns(&self, path: &Path) -> bool {
        path.ends_with(MANIFEST)
    }

    fn claims(&self, folder: &Path) -> bool {
        plugin::is_plugin(folder) || kind_of(folder) == Some(ExtensionKind::Action)
    }

    fn check(&self, folder: &Path, mode: Mode) -> Option<Vec<FileReport>> {
        if plugin::is_plugin(folder) {
            return Some(plugin::check(folder, mode)).filter(|reports| !reports.is_empty());
        }
        is_extension(folder).then(|| check_action(folder, mode))
    }

    fn powers(&self, folder: &Path) -> Option<Result<Powers, Vec<FileReport>>> {
        if plugin::is_plugin(folder) {
            return Some(plugin::powers(folder));
        }
        is_extension(folder).then(|| Ok(ActionFolder::read(folder, Mode::Lenient)?.powers()))
    }
}

/// A finder has no file that stands for it.
struct FinderFiles;

impl FileReader for FinderFiles {
    fn check(&self, _: FileContents<'_>, _: Mode) -> Report {
        Report::of_file("not-a-folder", "a finder is checked by its folder, `<plugin>/analyzers/<id>`")
    }

    fn powers(&self, _: FileContents<'_>) -> Result<Powers, Report> {
        Err(powers_unknown())
    }
}

/// The folder of a probabilistic analyzer.
struct FinderFolders;

impl FolderReader for FinderFolders {
    fn signs(&self) -> Option<&[&str]> {
        Some(&[EXTENSION, REPORT_SCHEMA])
    }

    fn owns(&self, path: &Path) -> bool {
        ActionFolders.owns(path)
    }

    fn claims(&self, folder: &Path) -> bool {
        kind_of(folder) == Some(ExtensionKind::Finder)
    }

    fn check(&self, folder: &Path, mode: Mode) -> Option<Vec<FileReport>> {
        is_extension(folder).then(|| check_finder(folder, mode))
    }

    fn powers(&self, folder: &Path) -> Option<Result<Powers, Vec<FileReport>>> {
        Some(Err(vec![FileReport::new(folder, powers_unknown())]))
    }
}

#[derive(PartialEq)]
enum ExtensionKind {
    Action,
    Finder,
}

/// What a folder plainly is: by where it stands, or else by its report schema.
fn kind_of(folder: &Path) -> Option<ExtensionKind> {
    if !holds(folder, EXTENSION) && !holds(folder, REPORT_SCHEMA) {
        return None;
    }
    match names(folder)[1].as_str() {
        // A linked folder is what the place of the link makes it.
        _ if folder.file_name().is_some() && folder.parent().is_some_and(|kind| kind.ends_with("actions")) => {
            Some(ExtensionKind::Action)
        }
        "actions" => Some(ExtensionKind::Action),
        "analyzers" => plugin::is_probabilistic(folder).then_some(ExtensionKind::Finder),
        _ if !holds(folder, EXTENSION) || !holds(folder, REPORT_SCHEMA) => None,
        _ if peek(folder, REPORT_SCHEMA).is_some_and(|schema| roles(&schema).contains(&Role::Finder)) => {
            Some(ExtensionKind::Finder)
        }
        _ => Some(ExtensionKind::Action),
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
