//! Diagnostics for people, with the source line underlined.

use std::io::{self, Write};
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use declarant::diagnostics::Diagnostic;
use declarant::text::visible;
use declarant::{Report, Severity};
use rayon::prelude::*;

use super::{count, style};
use crate::{CheckedFile, Failure};

/// Wide enough that an excerpt, which is cut already, is not cut again.
const WIDTH: usize = 300;
/// How many files are rendered side by side, and so held as text at once.
const BATCH: usize = 64;

/// Every file's problems, and a closing count.
pub fn files(out: &mut impl Write, files: &[CheckedFile<'_>]) -> io::Result<()> {
    let with_problems: Vec<_> = files.iter().filter(|file| !file.report.diagnostics().is_empty()).collect();
    for batch in with_problems.chunks(BATCH) {
        let render = |file: &&CheckedFile<'_>| snippets(&file.path, &file.report);
        // One file is not worth starting threads for.
        let text: String = if let [file] = batch { render(file) } else { batch.par_iter().map(render).collect() };
        out.write_all(text.as_bytes())?;
    }
    let diagnostics = || files.iter().flat_map(|file| file.report.diagnostics());
    let errors = diagnostics().filter(|diagnostic| diagnostic.severity == Severity::Error).count();
    let tally = tally(errors, diagnostics().count() - errors);
    let skipped = super::skipped(files.iter().flat_map(|file| file.report.skipped_rules()));
    writeln!(out, "{} checked: {tally}{skipped}", count(files.len(), "file"))
}

pub(super) fn tally(errors: usize, warnings: usize) -> String {
    match (errors, warnings) {
        (0, 0) => style::good("no problems"),
        (0, _) => style::strong(count(warnings, "warning")),
        (_, 0) => style::bad(count(errors, "error")),
        _ => format!("{}, {}", style::bad(count(errors, "error")), count(warnings, "warning")),
    }
}

/// One file's problems.
pub fn report(out: &mut impl Write, path: &Path, report: &Report) -> io::Result<()> {
    out.write_all(snippets(path, report).as_bytes())
}

/// Why a job could not be done, after the problems behind it.
pub fn failure(out: &mut impl Write, failure: &Failure) -> io::Result<()> {
    for file in failure.files() {
        report(out, &file.path, &file.report)?;
    }
    writeln!(out, "{}: {}", style::bad("error"), visible(&failure.to_string()))
}

fn snippets(path: &Path, report: &Report) -> String {
    report.diagnostics().iter().map(|diagnostic| snippet(&super::path(path), diagnostic) + "\n\n").collect()
}

fn snippet(path: &str, diagnostic: &Diagnostic) -> String {
    let Diagnostic { code, message, line, column, excerpt, .. } = diagnostic;
    let level = if diagnostic.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
    let render = |group| Renderer::styled().term_width(WIDTH).render(&[group]);
    let title = render(Group::with_title(level.clone().primary_title(message).id(code)));
    let arrow = format!("{:gutter$}{}", "", style::faint("-->"), gutter = line.to_string().len());
    if excerpt.text.is_empty() {
        return format!("{title}\n{arrow} {path}");
    }
    // The place is written here, since the excerpt may begin in the middle of its line.
    let underline = AnnotationKind::Primary.span(excerpt.underline.clone());
    let source = Snippet::source(&excerpt.text).line_start(*line).annotation(underline);
    format!("{title}\n{arrow} {path}:{line}:{column}\n{}", render(Group::with_level(level).element(source)))
}
