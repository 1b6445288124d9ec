//! Documents and trees from a few lines each.

use std::fs;
use std::path::Path;

use declarant::{Mode, Report};
use declarant_plan_marshall::{self as plan_marshall, POINT_PREFIX};
use tempfile::TempDir;

pub const PHASE: &str = "marketplace/bundles/plan-marshall/skills/phase-6-finalize";

/// A document with these lines as its frontmatter. `EP-` stands for the points' prefix.
pub fn document(lines: &str) -> String {
    format!("---\n{}\n---\n\n# Body\n", lines.replace("EP-", POINT_PREFIX))
}

/// The lines of a finalize step with every required field, and then these.
pub fn step(name: &str, order: i32, lines: &str) -> String {
    let required = "implements: EP-finalize-step\ndescription: Tidies.\ndefault_on: false\npresets: []";
    format!("name: {name}\norder: {order}\n{required}\n{lines}")
}

/// A folder with a document for each path and frontmatter.
pub fn tree(documents: &[(&str, &str)]) -> TempDir {
    let root = tempfile::tempdir().unwrap();
    documents.iter().for_each(|(path, lines)| write(root.path(), path, document(lines)));
    root
}

pub fn write(root: &Path, path: &str, bytes: impl AsRef<[u8]>) {
    let path = root.join(path.replace("PHASE", PHASE));
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

/// Each problem's code, with `?` after a warning's.
pub fn codes(report: &Report) -> Vec<String> {
    let mark = |severity| if severity == declarant::Severity::Error { "" } else { "?" };
    report.diagnostics().iter().map(|found| format!("{}{}", found.code, mark(found.severity))).collect()
}

pub fn check(lines: &str, mode: Mode) -> Report {
    plan_marshall::check(Path::new("/draft.md"), document(lines), mode)
}

pub fn problems(lines: &str) -> Vec<String> {
    codes(&check(lines, Mode::Strict))
}
