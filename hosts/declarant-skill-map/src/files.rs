//! The files in an extension's folder, each read under its own rules.

use std::path::Path;
use std::sync::LazyLock;

use declarant::{Document, Findings, Format, Mode, Parsed, Report};
use declarant_fs::{Folder, ReadError};
use serde_json::Value;

use super::report_schema::{BASE, base_for, extends_base};
use super::{Action, ActionMode, Extension, Role, action_format, roles};
use declarant_project::FileReport;

pub(super) const MANIFEST: &str = "manifest.json";
pub(super) const EXTENSION: &str = "extension.json";
pub(super) const REPORT_SCHEMA: &str = "report.schema.json";
pub(super) const PROMPT: &str = "prompt.md";

const PLACEHOLDER: &str = "{{userContent}}";
const DELIMITER: &str = "<user-content";

/// Reads the files of one folder, and keeps a report on each.
pub(super) struct Files<'a> {
    path: &'a Path,
    mode: Mode,
    pub(super) reports: Vec<FileReport>,
}

impl<'a> Files<'a> {
    pub(super) fn new(path: &'a Path, mode: Mode) -> Self {
        Self { path, mode, reports: Vec::new() }
    }

    pub(super) fn manifest(&mut self) -> Option<Parsed<Action>> {
        let advice = "write the default export of the action's `index.js` to this file as JSON; no code is run here";
        let bytes = self.required(MANIFEST, "manifest-present", advice)?;
        let parsed = parse(action_format(), &bytes, self.mode);
        self.report(MANIFEST, parsed.as_ref().map_or_else(Clone::clone, |parsed| parsed.report().clone()));
        parsed.ok()
    }

    pub(super) fn extension(&mut self) -> Option<Extension> {
        static FORMAT: LazyLock<Format<Extension>> = LazyLock::new(declarant_generated::skill_map_extension::format);
        let bytes = self.required(EXTENSION, "extension-json", "it gives the `version` and `description`")?;
        let parsed = parse(&FORMAT, &bytes, self.mode).map(Parsed::into_value);
        let refusal = "skill-map loads no extension whose `extension.json` is invalid";
        self.keep(EXTENSION, parsed.map_err(|report| under_rule(report, "extension-json", refusal)))
    }

    /// `mode` is `None` when the manifest does not tell it.
    pub(super) fn action_report_schema(&mut self, mode: Option<ActionMode>) -> Option<Value> {
        self.report_schema("report-schema-present", |schema, findings| {
            if let Some(mode) = mode.filter(|&mode| !extends_base(schema, mode)) {
                let message = format!("the schema should extend {} by `$ref`", base_for(mode));
                findings.warning("report-extends-base", "", message);
            }
        })
    }

    pub(super) fn finder_report_schema(&mut self) -> Option<Value> {
        self.report_schema("finder-extends-findings", |schema, findings| {
            if !roles(schema).contains(&Role::Finder) {
                let message = format!("a finder's schema must have a `$ref` to {BASE}findings/report.schema.json");
                findings.error("finder-extends-findings", "", message);
            }
        })
    }

    /// The prompt, the same however its lines end. `mode` is `None` when the manifest does not tell it.
    pub(super) fn prompt(&mut self, mode: Option<ActionMode>) -> Option<String> {
        const RULE: &str = "prompt-iff-probabilistic";
        if mode != Some(ActionMode::Probabilistic) && !holds(self.path, PROMPT) {
            return None;
        }
        if mode == Some(ActionMode::Deterministic) {
            let message = "a deterministic action has no prompt; remove the file, or set `mode` to `probabilistic`";
            return self.keep(PROMPT, Err(Report::of_file(RULE, message)));
        }
        let bytes = self.required(PROMPT, RULE, "in probabilistic mode it holds what the agent is told")?;
        let text = Document::decode(&bytes).and_then(|text| prompt_placeholder(text).map(|()| text));
        self.keep(PROMPT, text.map(as_saved_anywhere))
    }

    pub(super) fn is_valid(&self) -> bool {
        self.reports.iter().all(|file| file.report.is_valid())
    }

    fn report_schema(&mut self, code: &str, rule: impl FnOnce(&Value, &mut Findings<'_>)) -> Option<Value> {
        let bytes = self.required(REPORT_SCHEMA, code, "it holds the JSON Schema of the report")?;
        let document = match Document::from_json(bytes) {
            Ok(document) => document,
            Err(report) => {
                return self.keep(REPORT_SCHEMA, Err(under_rule(report, code, "the report schema is not JSON")));
            }
        };
        let (schema, mut findings) = (document.root().to_value(), Findings::new(&document, self.mode));
        findings.report_repeated_keys();
        if schema.is_object() {
            rule(&schema, &mut findings);
        } else {
            findings.error(code, "", "the report schema must be an object");
        }
        self.report(REPORT_SCHEMA, findings.finish());
        Some(schema)
    }

    fn required(&mut self, name: &str, code: &str, advice: &str) -> Option<Vec<u8>> {
        let refusal = match Folder::open(self.path).and_then(|folder| folder.read(name)) {
            Ok(bytes) => return Some(bytes),
            Err(ReadError::Absent) => Report::of_file(code, format!("`{name}` is missing: {advice}")),
            Err(error) => error.to_report(),
        };
        self.keep(name, Err(refusal))
    }

    fn keep<T>(&mut self, name: &str, outcome: Result<T, Report>) -> Option<T> {
        self.report(name, outcome.as_ref().err().cloned().unwrap_or_default());
        outcome.ok()
    }

    fn report(&mut self, name: &str, report: Report) {
        self.reports.push(FileReport::new(self.path.join(name), report));
    }
}

/// Whether a folder has an entry of this name, even one that cannot be read.
pub(super) fn holds(folder: &Path, name: &str) -> bool {
    folder.join(name).symlink_metadata().is_ok()
}

/// A file of the folder as JSON, for telling what the folder is. Its problems are not reported.
pub(super) fn peek(folder: &Path, name: &str) -> Option<Value> {
    let bytes = Folder::open(folder).and_then(|folder| folder.read(name)).ok()?;
    Some(Document::from_json(bytes).ok()?.root().to_value())
}

/// The folder's prompt, if it has one that can be read. Its problems are not reported.
pub(super) fn peek_prompt(folder: &Path) -> Option<String> {
    let bytes = Folder::open(folder).and_then(|folder| folder.read(PROMPT)).ok()?;
    Some(as_saved_anywhere(&String::from_utf8_lossy(&bytes)))
}

fn as_saved_anywhere(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n")
}

fn parse<T: declarant::FromChecked>(format: &Format<T>, bytes: &[u8], mode: Mode) -> Result<Parsed<T>, Report> {
    format.parse_document(Document::from_json(bytes)?, mode)
}

/// Adds the folder rule that a file's own problems break.
fn under_rule(mut report: Report, code: &str, message: &str) -> Report {
    report.merge(Report::of_file(code, message));
    report
}

fn prompt_placeholder(text: &str) -> Result<(), Report> {
    const RULE: &str = "prompt-placeholder";
    let mut report = Report::default();
    if !text.contains(PLACEHOLDER) {
        report.merge(Report::of_file(RULE, format!("the prompt must hold `{PLACEHOLDER}`, where the content goes")));
    }
    if let Some(start) = text.to_ascii_lowercase().find(DELIMITER) {
        let message = format!("only skill-map may write `{DELIMITER}`, which fences off the content");
        report.merge(Report::of_text(text, start..start + DELIMITER.len(), RULE, message));
    }
    if report.is_valid() { Ok(()) } else { Err(report) }
}
