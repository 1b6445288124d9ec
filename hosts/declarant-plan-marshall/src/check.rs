//! Checking one document, or a tree of them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use declarant::{Document, Findings, Mode, Report, Severity, Tree};
use rayon::prelude::*;

use super::frontmatter::{Frontmatter, is_opened};
use super::place::Place;
use super::rules::{self, Member, Siblings};
use super::{contract, format, tree};
use declarant_project::FileReport;

/// Every problem in one Markdown document, whose bytes were read from `path`.
///
/// The path says what kind of document it is. If a file is there, a domain bundle's `extension.py` is
/// looked for beside it. [`check_tree`] adds the rules that span documents.
pub fn check(path: &Path, markdown: impl AsRef<[u8]>, mode: Mode) -> Report {
    let mut files = [examine(path, markdown.as_ref(), mode)];
    check_together(&mut files, mode);
    let [file] = files;
    file.report
}

/// Every problem in the Markdown documents under a folder, in path order. One without frontmatter is
/// left out, unless it is a skill.
pub fn check_tree(root: &Path, mode: Mode) -> Vec<FileReport> {
    let examine_found = |found: tree::MarkdownFile| match found.read() {
        Ok(bytes) if is_opened(&bytes) => Some(examine(&found.path, &bytes, mode)),
        Ok(_) => Place::of(&found.path).is_skill().then(|| Examined::unread(found.path, skill_without_frontmatter())),
        Err(report) => Some(Examined::unread(found.path, report)),
    };
    let mut files: Vec<Examined> = tree::documents(root).into_par_iter().filter_map(examine_found).collect();
    check_together(&mut files, mode);
    files.into_iter().map(|file| FileReport::new(file.path, file.report)).collect()
}

struct Examined {
    path: PathBuf,
    report: Report,
    /// `None` if the frontmatter does not fit the Shape.
    member: Option<Member>,
}

impl Examined {
    fn unread(path: PathBuf, report: Report) -> Self {
        Self { path, report, member: None }
    }
}

fn examine(path: &Path, bytes: &[u8], mode: Mode) -> Examined {
    let (document, mut report) = match read(bytes, mode) {
        Ok(read) => read,
        Err(report) => return Examined::unread(path.to_owned(), report),
    };
    // An author's errors may be a host's warnings, so a lenient parse can still give the typed value.
    let parsed = match format().parse_document(document.clone(), mode) {
        Ok(parsed) => {
            report.merge(parsed.report().clone());
            Some(parsed)
        }
        Err(problems) => {
            report.merge(problems);
            format().parse_document(document, Mode::Lenient).ok()
        }
    };
    let member = parsed.map(|parsed| Member { path: path.to_owned(), place: Place::of(path), parsed });
    Examined { path: path.to_owned(), report, member }
}

fn read(bytes: &[u8], mode: Mode) -> Result<(Document, Report), Report> {
    let frontmatter = Frontmatter::read(Document::decode(bytes)?)?;
    let document = frontmatter.to_document()?;
    let mut findings = Findings::new(&document, mode);
    frontmatter.report_surprises(&document, &mut findings)?;
    for problem in frontmatter.field("configurable").into_iter().flat_map(|block| contract::problems(&block.value)) {
        findings.report_span(Severity::Error, problem.code, problem.span, || problem.message);
    }
    let report = findings.finish();
    Ok((document, report))
}

/// A folder may hold several trees, such as a project and its work trees, each with its own steps.
fn check_together(files: &mut [Examined], mode: Mode) {
    let mut trees: BTreeMap<Option<&Path>, (Vec<&Member>, Vec<&mut Report>)> = BTreeMap::new();
    for Examined { report, member, .. } in files {
        if let Some(member) = &*member {
            let (members, reports) = trees.entry(member.place.tree.as_deref()).or_default();
            members.push(member);
            reports.push(report);
        }
    }
    for (members, reports) in trees.into_values() {
        let siblings = Siblings::of(&members);
        for (member, report) in members.iter().zip(reports) {
            let mut findings = Findings::new(member.parsed.document(), mode);
            rules::check_in_tree(member, &siblings, &mut findings);
            report.merge(findings.finish());
        }
    }
}

fn skill_without_frontmatter() -> Report {
    Tree::value((), 0..0).into_document("").map_or_else(
        |report| report,
        |nothing| {
            let mut findings = Findings::new(&nothing, Mode::Strict);
            findings.warning("no-frontmatter", "", "this skill declares nothing: the file does not start with `---`");
            findings.finish()
        },
    )
}
