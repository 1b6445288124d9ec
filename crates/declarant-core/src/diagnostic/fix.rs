//! Applying the replacements of a report.

use std::collections::HashSet;
use std::ops::Range;

use super::collector::with_limit;
use super::{Diagnostic, Report, Severity};
use crate::limits;
use crate::sort::Order;
use crate::text::without_bom;

/// Mending a key can uncover problems below it, and syntax errors come one at a time, so a text takes several passes.
const MOST_PASSES: usize = 200;

/// Each pass checks the whole text, so it takes in far more problems than a report shows.
const MOST_PROBLEMS_PER_PASS: usize = 200_000;

/// Each attempt leaves out the replacements that caused new errors in the earlier ones.
const MOST_ATTEMPTS: usize = 8;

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
/// A word is not put in where its value would then be an error, as a string is under a key that takes a list.
///
/// ```
/// use declarant_core::{Format, Mode, Shape, fix};
///
/// let schema = r#"{ "type": "object", "properties": { "name": {} }, "additionalProperties": false }"#;
/// let format: Format = Format::new(Shape::from_schema(schema)?);
/// let fixed = fix(r#"{ "nmae": 1, }"#, |text| format.check(text, Mode::Strict));
/// assert_eq!(fixed.text, r#"{ "name": 1 }"#);
/// assert!(fixed.report.is_valid());
/// # Ok::<(), declarant_core::ShapeError>(())
/// ```
pub fn fix(text: &str, check: impl Fn(&str) -> Report) -> Fixed {
    let mut fixed = fix_without_harm(text, |text| with_limit(MOST_PROBLEMS_PER_PASS, || check(text)));
    if fixed.report.diagnostics().len() > limits::DIAGNOSTICS {
        fixed.report = check(&fixed.text);
    }
    fixed
}

fn fix_without_harm(text: &str, check: impl Fn(&str) -> Report) -> Fixed {
    let unchanged = Fixed { text: text.to_owned(), applied: Vec::new(), report: check(text) };
    let mut withdrawn = HashSet::new();
    for _ in 0..MOST_ATTEMPTS {
        let fixed = apply_all(unchanged.clone(), &withdrawn, &check);
        let with_new_errors: HashSet<&str> = new_errors(&unchanged.report, &fixed.report)
            .into_iter()
            .flat_map(|error| places_around(&error.pointer))
            .collect();
        let places = fixed.applied.iter().filter_map(|edit| edit.mended_pointer.as_ref());
        let harmful: Vec<String> = places.filter(|place| with_new_errors.contains(place.as_str())).cloned().collect();
        if harmful.is_empty() {
            return fixed;
        }
        withdrawn.extend(harmful);
    }
    unchanged
}

/// `withdrawn` are the places that are to stay as they are.
fn apply_all(mut fixed: Fixed, withdrawn: &HashSet<String>, check: impl Fn(&str) -> Report) -> Fixed {
    for _ in 0..MOST_PASSES {
        let mut chosen = applicable(&fixed.report, without_bom(&fixed.text));
        chosen.retain(|edit| edit.mended_pointer.as_ref().is_none_or(|place| !withdrawn.contains(place)));
        if chosen.is_empty() {
            break;
        }
        fixed.text = apply(&fixed.text, &chosen);
        fixed.applied.extend(chosen.into_iter().cloned());
        fixed.report = check(&fixed.text);
    }
    fixed
}

/// Unknown keys do not count as new: they were hidden inside a misspelt key before.
fn new_errors<'a>(before: &Report, after: &'a Report) -> Vec<&'a Diagnostic> {
    let old: HashSet<_> = before.diagnostics().iter().map(|old| (&old.code, &old.pointer)).collect();
    let is_old = |error: &Diagnostic| old.contains(&(&error.code, &error.pointer));
    let errors = after.diagnostics().iter().filter(|found| found.severity == Severity::Error);
    errors.filter(|error| error.code != "unknown-key" && !is_old(error)).collect()
}

/// A pointer, and that of each value around it.
fn places_around(pointer: &str) -> impl Iterator<Item = &str> {
    pointer.match_indices('/').map(|(slash, _)| &pointer[..slash]).chain([pointer])
}

/// The diagnostics whose replacement changes the text and competes with no other, one for each place.
fn applicable<'a>(report: &'a Report, source: &str) -> Vec<&'a Diagnostic> {
    let changes_text = |diagnostic: &&Diagnostic| {
        let Some(replacement) = &diagnostic.replacement else { return false };
        spans(diagnostic).all(|span| source.get(span).is_some_and(|written| written != replacement))
    };
    let mut offered: Vec<&Diagnostic> = report.diagnostics().iter().filter(changes_text).collect();
    offered.order_by_key(|diagnostic| (diagnostic.span.start, diagnostic.span.end, &diagnostic.replacement));
    offered.dedup_by_key(|diagnostic| (diagnostic.span.clone(), &diagnostic.replacement));

    let compete =
        |first: &Diagnostic, second: &Diagnostic| first.span == second.span || second.span.start < first.span.end;
    let mut alone = Vec::new();
    let mut furthest: Option<&Diagnostic> = None;
    for (position, &diagnostic) in offered.iter().enumerate() {
        let meets_earlier = furthest.is_some_and(|earlier| compete(earlier, diagnostic));
        let meets_later = offered.get(position + 1).is_some_and(|later| compete(diagnostic, later));
        if !meets_earlier && !meets_later {
            alone.push(diagnostic);
        }
        if furthest.is_none_or(|earlier| earlier.span.end <= diagnostic.span.end) {
            furthest = Some(diagnostic);
        }
    }
    alone
}

fn apply(text: &str, chosen: &[&Diagnostic]) -> String {
    let mut edits = Vec::new();
    for diagnostic in chosen {
        let replacement = diagnostic.replacement.as_deref().unwrap_or_default();
        edits.extend(spans(diagnostic).map(|span| (span, replacement)));
    }
    edits.order_by_key(|(span, _)| span.start);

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
