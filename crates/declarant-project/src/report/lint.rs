//! A schema's lint, for people.

use std::io::{self, Write};
use std::path::Path;

use declarant::Severity;
use declarant::lint::{Change, Lint};
use declarant::text::visible;

use super::{count, human, style};

/// What a change to each field does, then every problem, and a closing count.
pub fn human(out: &mut impl Write, lint: &Lint) -> io::Result<()> {
    for field in &lint.fields {
        let word = format!("{:<9}", field.change.name());
        let word = match field.change {
            Change::Unwatched => style::strong(word),
            Change::Cosmetic => style::faint(word),
            _ => word,
        };
        writeln!(out, "{word}  {}{}", visible(field.label()), visible(&field.cases_in_words()))?;
    }
    if !lint.fields.is_empty() {
        writeln!(out)?;
    }
    for (name, report) in &lint.files {
        human::report(out, Path::new(name), report)?;
    }

    if !lint.fields.is_empty() {
        let unwatched = lint.fields.iter().filter(|field| field.change == Change::Unwatched).count();
        write!(out, "{}, {unwatched} unwatched: ", count(lint.fields.len(), "field"))?;
    }
    let diagnostics = || lint.files.iter().flat_map(|(_, report)| report.diagnostics());
    let errors = diagnostics().filter(|diagnostic| diagnostic.severity == Severity::Error).count();
    writeln!(out, "{}", human::tally(errors, diagnostics().count() - errors))
}
