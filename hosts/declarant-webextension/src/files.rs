//! The files that a browser needs before it loads an extension.

use std::path::Path;

use declarant::text::quoted;
use declarant::{Document, Findings, Mode, Node, Report, Severity};
use declarant_fs::Beside;
use declarant_project::FileContents;

use super::demands::{is_own_file, values_at};

const NEEDED: [&str; 16] = [
    "action.default_icon",
    "action.default_icon.*",
    "background.page",
    "background.scripts.*",
    "background.service_worker",
    "browser_action.default_icon",
    "browser_action.default_icon.*",
    "chrome_url_overrides.*",
    "content_scripts.*.css.*",
    "content_scripts.*.js.*",
    "declarative_net_request.rule_resources.*.path",
    "icons.*",
    "options_page",
    "options_ui.page",
    "side_panel.default_path",
    "storage.managed_schema",
];

/// A file of another name is a template or a copy, whose folder is not the extension's.
pub(super) fn check(manifest: &Document, source: FileContents<'_>) -> Report {
    let mut findings = Findings::new(manifest, Mode::Strict);
    if source.path.ends_with("manifest.json") {
        check_default_locale(&source.beside(), &mut findings);
        check_named_files(&source.beside(), &mut findings);
    }
    findings.finish()
}

fn check_default_locale(beside: &Beside<'_>, findings: &mut Findings<'_>) {
    let Some(node) = findings.document().root().get("default_locale") else { return };
    let Some(language) = node.as_str().filter(|language| !language.is_empty()) else { return };
    // Firefox takes `pt-BR` for the folder `pt_BR`.
    let files = [language, &language.replace('-', "_")].map(|folder| format!("_locales/{folder}/messages.json"));
    if files.iter().all(|file| beside.lacks(Path::new(file))) {
        findings.report(Severity::Error, "missing-file", node, || format!("there is no {}", quoted(&files[0])));
    }
}

fn check_named_files(beside: &Beside<'_>, findings: &mut Findings<'_>) {
    let is_packed = matches!(beside, Beside::InArchive(..));
    let is_alone = || beside.names_in(Path::new("")).is_ok_and(|names| names.len() == 1);
    // A folder of sources often lacks what a bundler will write.
    let severity = if is_packed { Severity::Error } else { Severity::Warning };
    let manifest = findings.document().root();
    let named = NEEDED.iter().flat_map(|path| values_at(manifest, path));
    let missing: Vec<(Node<'_>, &str)> = named
        .filter_map(|node| Some((node, file_of(node)?)))
        .filter(|(_, file)| beside.lacks(Path::new(file)))
        .collect();
    if missing.is_empty() || (!is_packed && is_alone()) {
        return;
    }
    for (node, file) in missing {
        findings.report(severity, "missing-file", node, || format!("there is no file {}", quoted(file)));
    }
}

/// `None` for what is not plainly a path, such as a translation or a text with escapes.
fn file_of(node: Node<'_>) -> Option<&str> {
    let text = node.as_str().filter(|text| is_own_file(text))?;
    let file = text.split(['?', '#']).next()?.trim_start_matches("./").trim_start_matches('/');
    let is_plain = !file.is_empty() && !["__MSG_", "%", "\\", ".."].iter().any(|mark| file.contains(mark));
    is_plain.then_some(file)
}
