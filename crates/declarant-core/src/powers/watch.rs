//! The fields that powers watch beside their own node. Each is read once, however many powers watch it.

use std::sync::Arc;

use foldhash::HashMap;

use super::details::{Watcher, long_numbers};
use super::site::{Found, Site};
use super::{Detail, DetailKind, Entry};
use crate::check::Checked;
use crate::shape::meanings::Context;
use crate::shape::template::Path;

/// All that the details of a watched field depend on.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Watch {
    /// The address of the path, which also stands for its declaration.
    path: usize,
    /// The address of the document, and the position of the value in it.
    place: (usize, u32),
    /// The positions of the values within it that the key holds.
    left_out: Vec<u32>,
}

impl Watch {
    /// `None` if the path leads to no value.
    pub(super) fn new(site: &Site<'_>, path: &Path, found: Found<'_>, watcher: &Watcher<'_>) -> Option<Self> {
        let Found::Value(watched) = found else { return None };
        let node = watched.node();
        let is_within = |held: &Checked<'_>| {
            std::ptr::eq(held.node().document(), node.document())
                && (node.index..node.after()).contains(&held.node().index)
        };
        // A watch on the whole object leaves out every power's own value anyway.
        let is_left_out_anyway = |held: &Checked<'_>| {
            path.fields.is_empty()
                && site.value.is_some_and(|own| own.is_same_place(*held) && !own.is_same_place(watched))
        };
        let groups = watcher.groups_in_key.iter().map(|(string, _)| string);
        let held = watcher.in_key.iter().chain(&watcher.paired_lists).chain(groups);
        Some(Self {
            path: std::ptr::from_ref(path).addr(),
            place: (std::ptr::from_ref(node.document()).addr(), node.index),
            left_out: held
                .filter(|held| is_within(held) && !is_left_out_anyway(held))
                .map(|held| held.node().index)
                .collect(),
        })
    }
}

#[derive(Default)]
pub(super) struct Watched {
    known: HashMap<Watch, Vec<Arc<Detail>>>,
}

impl Watched {
    /// Gives the entry the value at a path, as a detail of this name.
    pub(super) fn add_to(
        &mut self,
        entry: &mut Entry,
        name: &str,
        site: &Site<'_>,
        path: &Path,
        context: Context,
        watcher: &Watcher<'_>,
    ) {
        let found = site.find(path, context);
        if let Found::Text(text) = found {
            return entry.set_detail(Detail::new(name, text.into()));
        }
        let Some(watch) = Watch::new(site, path, found, watcher) else { return };
        let details = self.known.entry(watch).or_insert_with(|| {
            // That a window was approved does not say that this grant may apply to it.
            let watcher = Watcher { keeps_powers: !path.fields.is_empty(), own: None, ..watcher.clone() };
            let mut details = Vec::new();
            site.with_site(path, context, &mut |watched| {
                details.extend(details_of(watched, name, &watcher).map(Arc::new))
            });
            details
        });
        for detail in details {
            entry.set_detail(Arc::clone(detail));
        }
    }
}

/// A node's details, and beside them the digits of any number that they had to round.
pub(super) fn details_of(site: &Site<'_>, name: &str, watcher: &Watcher<'_>) -> impl Iterator<Item = Detail> + use<> {
    let detail = watcher.detail(site, name);
    let digits = site.value.filter(|_| detail.is_some()).and_then(|value| long_numbers(value.node()));
    detail.into_iter().chain(digits.map(|digits| Detail::new(&DetailKind::LongNumbers.name_for(name), digits)))
}
