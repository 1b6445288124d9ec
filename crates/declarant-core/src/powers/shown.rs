//! The values that a sentence shows from outside its power. The owner approved what they read, so these are details.

use super::details::Watcher;
use super::fill::Read;
use super::site::{Found, Site};
use super::watch::Watched;
use super::{Detail, DetailKind, Entry};
use crate::check::Checked;
use crate::shape::meanings::PowerDeclaration;
use crate::shape::template::{Path, Start};

impl Watched {
    /// Adds what a sentence read, unless it is cosmetic or the power has it already. Says whether it did.
    pub(super) fn add_shown(
        &mut self,
        entry: &mut Entry,
        site: &Site<'_>,
        declaration: &PowerDeclaration,
        read: &Read<'_, '_>,
        watcher: &Watcher<'_>,
    ) -> bool {
        let path = read.path;
        let is_elsewhere = match path.start {
            Start::Object(_) => !is_held_or_cosmetic(site, path, declaration, watcher),
            Start::Key => entry.detail("$key").is_none(),
            Start::Value | Start::Paired | Start::Document => false,
        };
        if !is_elsewhere || declaration.watch.contains(path) {
            return false;
        }
        let name = DetailKind::Shown.name_for(&path.source);
        if read.is_inserted {
            self.add_to(entry, &name, site, path, declaration.context, watcher);
        }
        // Even a missing value is recorded, so that a lock can tell it from a hole that the host has since dropped.
        if entry.detail(&name).is_none() {
            let is_present = read.found.is_present();
            entry.set_detail(Detail::new(&name, (!read.is_inserted || is_present).then_some(is_present).into()));
        }
        true
    }
}

/// Whether the path leads through the power's own node, a value of its key, or a cosmetic field.
fn is_held_or_cosmetic(site: &Site<'_>, path: &Path, declaration: &PowerDeclaration, watcher: &Watcher<'_>) -> bool {
    (0..=path.fields.len()).any(|depth| {
        let Found::Value(value) = site.follow(path, depth, declaration.context) else { return false };
        let next = path.fields.get(depth);
        let is_own_field = declaration.only.as_ref().zip(next).is_none_or(|(only, name)| only.contains(name));
        let is_own = site.value.is_some_and(|own| own.is_same_place(value)) && is_own_field;
        let is_in_key = watcher.in_key.iter().chain(&watcher.paired_lists).any(|held| held.is_same_place(value));
        is_own || is_in_key || next.is_some_and(|name| has_cosmetic_field(value, name))
    })
}

fn has_cosmetic_field(object: Checked<'_>, name: &str) -> bool {
    let Some(field) = object.object().and_then(|object| object.field(name)) else { return false };
    let declared = &object.shape[field.part];
    let if_not_null = declared.besides_null(object.shape).map(|member| &object.shape[member]);
    [declared].into_iter().chain(if_not_null).any(|part| part.meanings.cosmetic)
}
