//! The unknown keys and skipped entries of a manifest. They are notes, never warnings.

use std::path::Path;

use declarant::meanings::Ignored;
use declarant::text::quoted;

use crate::Notes;

const MOST_NOTES: usize = 20;

/// Tells a person of each.
pub fn note(path: &Path, ignored: &[Ignored], note: Notes<'_>) {
    let path = path.display();
    for Ignored { pointer, text, .. } in ignored.iter().take(MOST_NOTES) {
        let pointer = quoted(pointer);
        note(&format!("{path}: `{text}` at {pointer} is not known, so it was ignored; a newer host may read it"));
    }
    if ignored.len() > MOST_NOTES {
        note(&format!("{path}: {} more were ignored, which `--output json` lists", ignored.len() - MOST_NOTES));
    }
}
