//! Applying the replacements of a report.

use std::ops::Range;

use super::{Diagnostic, Report};
use crate::text::without_bom;

/// One mend can uncover the next, as a key does the keys below it, and syntax errors come one at a time.
const MOST_PASSES: usize = 200;

/// A text after [`fix`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fixed {
    /// The text, with no byte changed but those replaced.
    pub text: String,
    /// The problems that were mended, each placed in the text as it stood at that time.
    pub applied: Vec<Diagnostic>,
    /// The problems that are left.
    pub report: Report,
}

/// Applies each [replacement](Diagnostic::replacement) that `check` offers, and checks again until it offers none.
///
/// ```
/// use declarant::{Format, Mode, Shape, fix};
///
/// let schema = r#"{ "type": "object", "properties": { "name": {} }, "additionalProperties": false }"#;
/// let format: Format = Format::new(Shape::from_schema(schema)?);
/// let fixed = fix(r#"{ "nmae": 1, }"#, |text| format.check(text, Mode::Strict));
/// assert_eq!(fixed.text, r#"{ "name": 1 }"#);
/// assert!(fixed.report.is_valid());
/// # Ok::<(), declarant::ShapeError>(())
/// ```
pub fn fix(text: &str, check: impl Fn(&str) -> Report) -> Fixed {
    let mut fixed = Fixed { text: text.to_owned(), applied: Vec::new(), report: check(text) };
    for _ in 0..MOST_PASSES {
        let chosen = applicable(&fixed.report, without_bom(&fixed.text));
        if chosen.is_empty() {
            break;
        }
        fixed.text = apply(&fixed.text, &chosen);
        fixed.applied.extend(chosen.into_iter().cloned());
        fixed.report = check(&fixed.text);
    }
    fixed
}

/// The diagnostics whose replacement changes the text and competes with no other, one for each place.
fn applicable<'a>(report: &'a Report, source: &str) -> Vec<&'a Diagnostic> {
    let changes_text = |diagnostic: &&Diagnostic| {
        let Some(replacement) = &diagnostic.replacement else { return false };
        spans(diagnostic).all(|span| source.get(span).is_some_and(|written| written != replacement))
    };
    let mut offered: Vec<&Diagnostic> = report.diagnostics().iter().filter(changes_text).collect();
    offered.sort_by_key(|diagnostic| (diagnostic.span.start, diagnostic.span.end, &diagnostic.replacement));
    offered.dedup_by_key(|diagnostic| (diagnostic.span.clone(), &diagnostic.replacement));

    let overlaps = |one: &Range<usize>, other: &Range<usize>| one.start < other.end && other.start < one.end;
    let stands_alone = |diagnostic: &&Diagnostic| {
        offered.iter().filter(|other| other.span == diagnostic.span || overlaps(&other.span, &diagnostic.span)).count()
            == 1
    };
    offered.iter().copied().filter(stands_alone).collect()
}

fn apply(text: &str, chosen: &[&Diagnostic]) -> String {
    let mut edits = Vec::new();
    for diagnostic in chosen {
        let replacement = diagnostic.replacement.as_deref().unwrap_or_default();
        edits.extend(spans(diagnostic).map(|span| (span, replacement)));
    }
    edits.sort_by_key(|(span, _)| span.start);

    let source = without_bom(text);
    let mut mended = text[..text.len() - source.len()].to_owned();
    let mut copied = 0;
    for (span, replacement) in edits {
        let Some(before) = source.get(copied..span.start) else { continue };
        mended += before;
        mended += replacement;
        copied = span.end;
    }
    mended + &source[copied..]
}

fn spans(diagnostic: &Diagnostic) -> impl Iterator<Item = Range<usize>> {
    std::iter::once(&diagnostic.span).chain(&diagnostic.repeats).cloned()
}
