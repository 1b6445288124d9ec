//! Diagnostics for people, with the source line underlined.

use std::io::{self, Write};
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use declarant::{Diagnostic, Report, Severity};
use declarant_formats::CheckedFile;

use super::{count, style};

/// Wide enough that an excerpt, which is cut already, is not cut again.
const WIDTH: usize = 300;

/// Every file's problems, and a closing count.
pub fn files(out: &mut impl Write, files: &[CheckedFile<'_>]) -> io::Result<()> {
    files.iter().try_for_each(|file| report(out, &file.path, &file.report))?;
    let diagnostics = || files.iter().flat_map(|file| file.report.diagnostics());
    let errors = diagnostics().filter(|diagnostic| diagnostic.severity == Severity::Error).count();
    let warnings = diagnostics().count() - errors;
    let tally = match (errors, warnings) {
        (0, 0) => style::good("no problems"),
        (0, _) => style::strong(count(warnings, "warning")),
        (_, 0) => style::bad(count(errors, "error")),
        _ => format!("{}, {}", style::bad(count(errors, "error")), count(warnings, "warning")),
    };
    writeln!(out, "{} checked: {tally}", count(files.len(), "file"))
}

/// One file's problems.
pub fn report(out: &mut impl Write, path: &Path, report: &Report) -> io::Result<()> {
    report
        .diagnostics()
        .iter()
        .try_for_each(|diagnostic| writeln!(out, "{}\n", snippet(&super::path(path), diagnostic)))
}

fn snippet(path: &str, diagnostic: &Diagnostic) -> String {
    let level = if diagnostic.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
    let group = Group::with_title(level.primary_title(&diagnostic.message).id(&diagnostic.code));
    let excerpt = &diagnostic.excerpt;
    let group = if excerpt.text.is_empty() {
        group.element(Origin::path(path))
    } else {
        // The column is given apart, since the excerpt may begin in the middle of its line.
        let origin = Origin::path(path).line(diagnostic.line).char_column(diagnostic.column);
        let underline = AnnotationKind::Primary.span(excerpt.underline.clone());
        group.element(origin).element(Snippet::source(&excerpt.text).line_start(diagnostic.line).annotation(underline))
    };
    Renderer::styled().term_width(WIDTH).render(&[group])
}
