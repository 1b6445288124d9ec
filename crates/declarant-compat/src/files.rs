//! Changes to `x-files`: the syntaxes that a format reads, and the names that its files have.

use declarant::Syntax;
use declarant::formats::Files;
use declarant::text::quoted;

use crate::change::Change;

pub(crate) fn changes(old: &Files, new: &Files) -> Vec<Change> {
    let mut changes = Vec::new();
    for &syntax in Syntax::ALL.iter() {
        match (reads(old, syntax), reads(new, syntax)) {
            (true, false) => {
                changes.push(Change::breaking("syntax-removed", "", format!("{syntax} is no longer read")))
            }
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

/// Each kind of JSON takes all that the ones before it do.
fn reads(files: &Files, syntax: Syntax) -> bool {
    const KINDS_OF_JSON: [Syntax; 3] = [Syntax::Json, Syntax::JsonWithComments, Syntax::Jsonc];
    let named = files.syntaxes();
    let mut wider = KINDS_OF_JSON.iter().skip_while(|kind| **kind != syntax);
    named.is_empty() || named.contains(&syntax) || wider.any(|kind| named.contains(kind))
}
