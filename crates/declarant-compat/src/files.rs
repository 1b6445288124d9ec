//! Changes to `x-files`: the syntaxes that a format reads, and the names that its files have.

use declarant::text::quoted;
use declarant::{Files, Syntax};

use crate::Change;

pub(crate) fn changes(old: &Files, new: &Files) -> Vec<Change> {
    let mut changes = Vec::new();
    for &syntax in Syntax::ALL.iter() {
        match (reads(old, syntax), reads(new, syntax)) {
            (true, false) => changes.push(Change::breaking("syntax-removed", "", format!("{syntax} is no longer read"))),
            (false, true) => changes.push(Change::harmless("syntax-added", "", format!("{syntax} is now read"))),
            _ => {}
        }
    }
    for name in old.names().iter().filter(|name| !new.names().contains(name)) {
        changes.push(Change::breaking("file-name-removed", "", format!("{} no longer names a manifest", quoted(name))));
    }
    for name in new.names().iter().filter(|name| !old.names().contains(name)) {
        changes.push(Change::harmless("file-name-added", "", format!("{} now names a manifest", quoted(name))));
    }
    changes
}

/// Plain JSON is also JSON with comments.
fn reads(files: &Files, syntax: Syntax) -> bool {
    let named = files.syntaxes();
    named.is_empty() || named.contains(&syntax) || (syntax == Syntax::Json && named.contains(&Syntax::Jsonc))
}
