//! The folder of one action or one finder.

use std::path::Path;

use declarant::{Mode, Parsed, Power, Powers};
use serde_json::Value;

use super::action::mode_of;
use super::files::{Files, MANIFEST, PROMPT, REPORT_SCHEMA, peek};
use super::{Action, ActionMode, Extension, Role, Stability, roles};
use declarant_project::FileReport;

/// An action's folder that passed. The manifest is read from `manifest.json`, as no code is run.
#[derive(Debug)]
pub struct ActionFolder {
    manifest: Parsed<Action>,
    extension: Extension,
    report_schema: Value,
    prompt: Option<String>,
    identity: String,
    reports: Vec<FileReport>,
}

impl ActionFolder {
    /// Reads and checks every file. A link may not lead outside the folder.
    pub fn read(path: &Path, mode: Mode) -> Result<Self, Vec<FileReport>> {
        let mut files = Files::new(path, mode);
        let manifest = files.manifest();
        // A manifest that fails may still tell which files it needs.
        let action_mode = match &manifest {
            Some(manifest) => Some(mode_of(manifest.value())),
            None => peek(path, MANIFEST).as_ref().and_then(written_mode),
        };
        let extension = files.extension();
        let report_schema = files.action_report_schema(action_mode);
        let prompt = files.prompt(action_mode);
        match (manifest, extension, report_schema) {
            (Some(manifest), Some(extension), Some(report_schema)) if files.is_valid() => Ok(Self {
                manifest,
                extension,
                report_schema,
                prompt,
                identity: identity(path),
                reports: files.reports,
            }),
            _ => Err(files.reports),
        }
    }

    /// The manifest.
    pub fn action(&self) -> &Action {
        self.manifest.value()
    }

    /// What `extension.json` says.
    pub fn extension(&self) -> &Extension {
        &self.extension
    }

    /// What skill-map does with the action's report.
    pub fn roles(&self) -> Vec<Role> {
        roles(&self.report_schema)
    }

    /// Whether the action is on until the user says otherwise.
    pub fn is_enabled_by_default(&self) -> bool {
        let starts_off = matches!(self.extension.stability, Some(Stability::Experimental | Stability::Deprecated));
        self.extension.default_enabled.unwrap_or(!starts_off)
    }

    /// The report on each file, with its warnings.
    pub fn reports(&self) -> &[FileReport] {
        &self.reports
    }

    /// The manifest's powers and what the roles store. The prompt, the report schema and whether the
    /// action starts enabled are details of `mode:…`.
    pub fn powers(&self) -> Powers {
        let mut powers = self.manifest.powers();
        let key = format!("mode:{}", mode_of(self.action()).as_str());
        powers.add_detail(&key, REPORT_SCHEMA, self.report_schema.clone());
        powers.add_detail(&key, "(enabled by default)", self.is_enabled_by_default());
        if let Some(prompt) = &self.prompt {
            powers.add_detail(&key, PROMPT, prompt.as_str());
        }
        for role in self.roles() {
            match role {
                Role::Summarizer => powers.add(Power::new("stores:summaries", "stores a summary of each node")),
                Role::Enricher => powers.add(Power::new("stores:enrichments", "stores further data on each node")),
                Role::Tagger | Role::Finder => {}
            }
        }
        powers.set_identity(&self.identity);
        powers
    }
}

pub(super) fn check_action(path: &Path, mode: Mode) -> Vec<FileReport> {
    ActionFolder::read(path, mode).map_or_else(|reports| reports, |folder| folder.reports)
}

pub(super) fn check_finder(path: &Path, mode: Mode) -> Vec<FileReport> {
    let mut files = Files::new(path, mode);
    files.extension();
    files.finder_report_schema();
    files.prompt(Some(ActionMode::Probabilistic));
    files.reports
}

/// The names of a folder, its parent and its grandparent; `""` for one that has none.
pub(super) fn names(path: &Path) -> [String; 3] {
    let full = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let mut outward =
        full.ancestors().map(|folder| folder.file_name().unwrap_or_default().to_string_lossy().into_owned());
    std::array::from_fn(|_| outward.next().unwrap_or_default())
}

fn written_mode(manifest: &Value) -> Option<ActionMode> {
    let Some(written) = manifest.as_object()?.get("mode") else { return Some(ActionMode::Deterministic) };
    [ActionMode::Deterministic, ActionMode::Probabilistic].into_iter().find(|mode| written == mode.as_str())
}

fn identity(path: &Path) -> String {
    let [id, kind, plugin] = names(path);
    if kind == "actions" { format!("{plugin}/{id}") } else { id }
}
