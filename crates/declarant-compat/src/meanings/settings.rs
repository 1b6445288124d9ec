//! The settings of a power or a restriction that both versions declare.

use std::collections::BTreeSet;

use declarant::internal::{PowerDeclaration, Reach, RestrictionDeclaration, Template};
use declarant::text::quoted;

use super::judged::{Judged, Version};
use crate::change::Change;

/// One version of a place, with one of its powers or restrictions.
type Declared<'v, 'a> = (&'v Version<'a>, Judged<'a>);

pub(crate) fn compare<'a>(old: Declared<'_, 'a>, new: Declared<'_, 'a>, pointer: &str) -> Vec<Change> {
    let mut notes = Notes { label: old.1.label(), pointer, changes: Vec::new() };
    notes.pairings(old, new);
    if let (Some(was), Some(is)) = (old.1.power, new.1.power) {
        notes.asking(was, is);
        notes.covering(was, is);
        notes.restrictions((old.0, was), (new.0, is));
        notes.granted((old, was), (new, is));
    }
    if let (Some(was), Some(is)) = (old.1.restriction, new.1.restriction) {
        notes.reach(was, is);
    }
    notes.changes
}

struct Notes<'p> {
    label: String,
    pointer: &'p str,
    changes: Vec<Change>,
}

impl Notes<'_> {
    fn pairings<'a>(&mut self, old: Declared<'_, 'a>, new: Declared<'_, 'a>) {
        let narrowed = old.1.pick("power-narrowed", "restriction-narrowed");
        let widened = old.1.pick("power-widened", "restriction-widened");
        let list_of =
            |(version, judged): Declared<'_, 'a>, pairing| version.standpoint.list_of(pairing, judged.context);
        let mut added: Vec<_> = new.1.each.iter().collect();
        for was in old.1.each {
            let Some(twin) = added.iter().position(|is| list_of(new, is) == list_of(old, was)) else {
                self.harmless(widened, &format!("no longer depends on the items of {}", quoted(&was.name)));
                continue;
            };
            let is = added.remove(twin);
            for item in was.otherwise.iter().filter(|item| !is.otherwise.contains(item)) {
                self.breaking(narrowed, &format!("is no longer held for {} as {}", quoted(item), quoted(&is.name)));
            }
            for item in is.otherwise.iter().filter(|item| !was.otherwise.contains(item)) {
                self.harmless(widened, &format!("is now held for {} as {}", quoted(item), quoted(&is.name)));
            }
        }
        for is in added {
            self.breaking(narrowed, &format!("is now held only for each item of {}", quoted(&is.name)));
        }
    }

    fn asking(&mut self, was: &PowerDeclaration, is: &PowerDeclaration) {
        match (was.asks, is.asks) {
            (true, false) => self.breaking("power-silenced", "no longer asks, so an update can gain it unasked"),
            (false, true) => self.harmless("power-asks", "was only listed and now asks"),
            _ => {}
        }
        match (was.pinned, is.pinned) {
            (true, false) => {
                self.breaking("power-unpinned", "is no longer pinned, so a change to its fields passes unasked")
            }
            (false, true) => self.harmless("power-pinned", "is now pinned, so a change to its fields asks again"),
            _ => {}
        }
        match (was.optional, is.optional) {
            (true, false) => {
                self.harmless("power-required", "is no longer optional, so owners who did not grant it are asked")
            }
            (false, true) => {
                self.breaking("power-optional", "is now optional, so an update that gains it passes unasked")
            }
            _ => {}
        }
    }

    fn covering(&mut self, was: &PowerDeclaration, is: &PowerDeclaration) {
        let scoped_holes = |power: &PowerDeclaration| positions(&power.key, power.scopes.iter().map(|(hole, _)| hole));
        // With no scope, an approval covers its own key alone.
        let note = if is.scope.is_some() { Self::breaking } else { Self::harmless };
        if was.scope != is.scope {
            let words =
                |scope: Option<&str>| scope.map_or("no scope".to_owned(), |name| format!("the scope {}", quoted(name)));
            let (was, is) = (words(was.scope.as_deref()), words(is.scope.as_deref()));
            note(self, "scope-changed", &format!("had {was} and has {is}, so other updates count as covered"));
        } else if scoped_holes(was) != scoped_holes(is) {
            note(self, "scope-changed", "has its scope on another hole, so other updates count as covered");
        }
        if was.written.get("family") != is.written.get("family") && was.family != is.family {
            let words = format!("moved from the family {} to {}", quoted(&was.family), quoted(&is.family));
            note(self, "family-changed", &words);
        }
    }

    fn restrictions<'a>(
        &mut self,
        (old, was): (&Version<'a>, &PowerDeclaration),
        (new, is): (&Version<'a>, &PowerDeclaration),
    ) {
        let lifted = old.restrictions.in_family(&was.family).difference(new.restrictions.in_family(&is.family));
        // A restriction that was removed altogether is reported at its own place instead.
        for key in lifted.filter(|key| new.restrictions.has(key)) {
            self.breaking("restriction-removed", &format!("is no longer restricted by {}", quoted(key)));
        }
    }

    fn granted<'a>(&mut self, old: (Declared<'_, 'a>, &PowerDeclaration), new: (Declared<'_, 'a>, &PowerDeclaration)) {
        for key in implied_only_by(old, new) {
            self.breaking("implies-less", &format!("no longer implies {key}"));
        }
        for key in implied_only_by(new, old) {
            self.harmless("implies-more", &format!("now implies {key}, so owners are asked again"));
        }
        let (was, is) = (&old.1.always, &new.1.always);
        for key in was.iter().filter(|key| !is.contains(key)) {
            self.breaking("always-removed", &format!("no longer grants {} to every manifest", quoted(key)));
        }
    }

    /// The less a restriction reaches, the more updates can lift it unasked.
    fn reach(&mut self, was: &RestrictionDeclaration, is: &RestrictionDeclaration) {
        let extent = |reach| match reach {
            Reach::Nearest => (0, "the nearest object"),
            Reach::File => (1, "the whole file"),
            Reach::Always => (2, "beyond the file"),
        };
        let words = format!("reached {} and reaches {}", extent(was.reach).1, extent(is.reach).1);
        if extent(is.reach) < extent(was.reach) {
            self.breaking("restriction-narrowed", &words);
        } else if is.reach != was.reach {
            self.harmless("restriction-widened", &words);
        }

        let comparison = |one: &RestrictionDeclaration| {
            let own_holes = positions(&one.key, one.meets.iter().map(|(_, own)| own));
            let meets: BTreeSet<_> = one.meets.iter().map(|(theirs, _)| theirs.clone()).zip(own_holes).collect();
            (one.scope.clone(), positions(&one.key, one.scopes.iter().map(|(hole, _)| hole)), meets)
        };
        if comparison(was) == comparison(is) {
            return;
        }
        if is.scope.is_none() && is.meets.is_empty() {
            self.harmless("restriction-widened", "is now compared by its key alone, so any change to it asks");
        } else {
            self.breaking("restriction-narrowed", "has another scope or `meets`, so other updates can lift it unasked");
        }
    }

    fn breaking(&mut self, code: &'static str, words: &str) {
        self.changes.push(Change::breaking(code, self.pointer, format!("{} {words}", self.label)));
    }

    fn harmless(&mut self, code: &'static str, words: &str) {
        self.changes.push(Change::harmless(code, self.pointer, format!("{} {words}", self.label)));
    }
}

/// The positions of some holes in a key. Unlike their names, these survive renaming a field.
fn positions<'h>(key: &Template, holes: impl Iterator<Item = &'h String>) -> Vec<Option<usize>> {
    holes.map(|hole| key.paths().iter().position(|path| path.source == *hole)).collect()
}

fn implied_only_by<'a>(
    ((version, judged), power): (Declared<'_, 'a>, &PowerDeclaration),
    ((other_version, other_judged), other): (Declared<'_, 'a>, &PowerDeclaration),
) -> Vec<String> {
    let known: Vec<String> = other.implies.iter().map(|key| other_version.spell(key, other_judged)).collect();
    let missing = power.implies.iter().filter(|key| !known.contains(&version.spell(key, judged)));
    missing.map(|key| quoted(key.source())).collect()
}
