//! The values that differ between two manifests, and that no meaning covers.

use std::cell::OnceCell;
use std::collections::VecDeque;

use foldhash::{HashMap, HashMapExt, HashSet};
use serde_json::Value;

use super::changes::unmatched;
use super::moved::{self, Moved};
use super::remainder::{Content, Remainder};
use crate::document::Node;
use crate::powers::{Origin, Outcomes, outward};
use crate::sort::Order;

/// Many pointers may repeat one long key. Past this many bytes of them, the object around the rest is given whole.
const MOST_POINTER_BYTES: usize = 4 * 1024 * 1024;

/// A changed value that is neither judged nor cosmetic. It asks nothing, since the format does not say what it means.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Unwatched {
    /// Its JSON Pointer in the new version, or else in the old. Print it through [`visible`](crate::text::visible).
    pub pointer: String,
    /// Which document it is in, if the manifest is more than one. Otherwise empty.
    pub document: String,
    /// The old value, less what is judged in it; `None` if it was absent or the default.
    pub old: Option<Value>,
    /// The new value, in the same way.
    pub new: Option<Value>,
}

/// `explained` has the pointers of the powers that code supplied, and that the diff reports.
pub(super) fn between(before: &[Origin], after: &[Origin], explained: &HashSet<&str>) -> Vec<Unwatched> {
    let is_one_document = before.len() == 1 && after.len() == 1;
    let label = |origin: &Origin| match &*origin.prefix {
        _ if is_one_document => String::new(),
        "" => origin.name().to_owned(),
        prefix => prefix.trim_end_matches(':').to_owned(),
    };
    let mut partners = HashMap::<_, VecDeque<_>>::new();
    for old in before {
        partners.entry(label(old)).or_default().push_back(old);
    }
    let mut found = Vec::new();
    for new in after {
        let document = label(new);
        let Some(old) = partners.get_mut(&document).and_then(VecDeque::pop_front) else { continue };
        let [old_root, new_root] = [old, new].map(|origin| Remainder::of(origin, origin.root()));
        let mut search = Search {
            origins: [old, new],
            document,
            explained,
            outcomes: OnceCell::new(),
            pointer_bytes: 0,
            found: Vec::new(),
        };
        search.compare(Some(&old_root), Some(&new_root));
        search.list_moved(moved::between(&old_root, &new_root));
        found.append(&mut search.found);
    }
    // One file may be read in several ways.
    found.dedup();
    found
}

struct Search<'a> {
    origins: [&'a Origin; 2],
    document: String,
    explained: &'a HashSet<&'a str>,
    /// Of the conditions, in the old version and in the new.
    outcomes: OnceCell<[Outcomes; 2]>,
    pointer_bytes: usize,
    found: Vec<Unwatched>,
}

impl<'a> Search<'a> {
    fn compare(&mut self, old: Option<&Remainder<'a>>, new: Option<&Remainder<'a>>) {
        match [old.map(Remainder::content), new.map(Remainder::content)] {
            [_, Some(Content::AccountedFor)] | [Some(Content::AccountedFor), None] => {}
            [Some(Content::Fields(before)), Some(Content::Fields(after))] => {
                if !self.compare_fields(before, after) {
                    self.report(old, new);
                }
            }
            // An object that comes or goes may hold a value that a condition tests.
            [None, Some(Content::Fields(fields))] | [Some(Content::Fields(fields)), None] if !fields.is_empty() => {
                let (before, after) = if old.is_some() { (&fields[..], &[][..]) } else { (&[][..], &fields[..]) };
                if !self.compare_fields(before, after) {
                    self.report(old, new);
                }
            }
            [Some(Content::Items { items: before, .. }), Some(Content::Items { items: after, is_set })] => {
                if !self.compare_items(before, after, *is_set) {
                    self.report(old, new);
                }
            }
            _ => self.report(old, new),
        }
    }

    /// Says whether that was all. If not, the object is to be given whole.
    fn compare_fields(&mut self, old: &[(&str, Remainder<'a>)], new: &[(&str, Remainder<'a>)]) -> bool {
        let in_step = old.iter().zip(new).take_while(|((one, _), (other, _))| one == other).count();
        let mut unpaired: HashMap<&str, &Remainder<'a>> =
            old[in_step..].iter().map(|(name, field)| (*name, field)).collect();
        let mut differing = Vec::new();
        for (position, (name, field)) in new.iter().enumerate() {
            let before = if position < in_step { Some(&old[position].1) } else { unpaired.remove(name) };
            if !before.is_some_and(|before| before.is_like(field)) {
                differing.push((*name, before, Some(field)));
            }
        }
        differing.extend(unpaired.into_iter().map(|(name, field)| (name, Some(field), None)));
        differing.order_by_key(|(name, ..)| *name);
        for (_, before, after) in differing {
            if self.is_full() {
                return false;
            }
            self.compare(before, after);
        }
        true
    }

    /// Says whether that was all. If not, the list is to be given whole.
    fn compare_items(&mut self, old: &[Remainder<'a>], new: &[Remainder<'a>], is_set: bool) -> bool {
        let alike = old.iter().zip(new).take_while(|(old, new)| old.is_like(new)).count();
        let (old, new) = (&old[alike..], &new[alike..]);
        let [before, after] = [old, new].map(|items| items.iter().map(Remainder::to_value).collect::<Vec<_>>());
        if before.iter().flatten().eq(after.iter().flatten()) {
            return true;
        }
        let (mut gone, mut come) = unmatched(&before, &after, |item| item);
        let is_in_place = gone == come && old.len() == new.len();
        if !is_in_place {
            gone.retain(|&at| before[at].is_some());
            come.retain(|&at| after[at].is_some());
        }
        let kept = |values: &'_ [Option<Value>], changed: &[usize]| -> Vec<usize> {
            (0..values.len()).filter(|at| values[*at].is_some() && changed.binary_search(at).is_err()).collect()
        };
        let [kept_before, kept_after] = [kept(&before, &gone), kept(&after, &come)];
        let keeps_order =
            is_set || kept_before.iter().map(|&at| &before[at]).eq(kept_after.iter().map(|&at| &after[at]));
        let is_of_objects =
            gone.iter().map(|&at| &old[at]).chain(come.iter().map(|&at| &new[at])).all(|item| item.node.is_object());
        if !keeps_order || !is_of_objects {
            return false;
        }
        // Without a name for each item, those that changed are paired only if none came or went.
        let pairs: Vec<(Option<usize>, Option<usize>)> = if gone.len() == come.len() {
            gone.into_iter().map(Some).zip(come.into_iter().map(Some)).collect()
        } else {
            gone.into_iter().map(|at| (Some(at), None)).chain(come.into_iter().map(|at| (None, Some(at)))).collect()
        };
        for (gone, come) in pairs {
            if self.is_full() {
                return false;
            }
            match (gone.map(|at| &old[at]), come.map(|at| &new[at])) {
                (Some(old), Some(new)) => self.compare(Some(old), Some(new)),
                (old, new) => self.report(old, new),
            }
        }
        true
    }

    fn report(&mut self, old: Option<&Remainder<'a>>, new: Option<&Remainder<'a>>) {
        let after = new.and_then(Remainder::to_value);
        // A value that powers held is given as it was, if nothing holds the new one.
        let is_replaced = |old: &Remainder<'_>| {
            let kind = |node: Node<'_>| (node.is_list(), node.is_object());
            after.is_some() && new.is_some_and(|new| kind(new.node) != kind(old.node))
        };
        let before = old.and_then(|old| match old.is_accounted_for() {
            true => Some(old.node.to_value()),
            false => old.to_value().or_else(|| is_replaced(old).then(|| old.node.to_value())),
        });
        let is_as_written = old.zip(new).is_some_and(|(old, new)| {
            old.is_accounted_for() && (after.is_none() || before == Some(new.node.to_value()))
        });
        let Some(place) = new.or(old).filter(|_| before != after && !is_as_written) else { return };
        let pointer = place.node.pointer();
        let old_pointer = old.map_or_else(|| pointer.clone(), |old| old.node.pointer());
        if !self.explained.contains(pointer.as_str()) && !self.turns_a_condition(&old_pointer, &pointer) {
            self.pointer_bytes += pointer.len();
            self.found.push(Unwatched { pointer, document: self.document.clone(), old: before, new: after });
        }
    }

    /// An entry that is listed for another change has no need to be listed again.
    fn list_moved(&mut self, moved: Vec<Moved<'_>>) {
        if moved.is_empty() {
            return;
        }
        let listed: HashSet<String> = self.found.iter().map(|found| found.pointer.clone()).collect();
        let around_listed: HashSet<&str> = listed.iter().flat_map(|pointer| outward(pointer)).collect();
        for Moved { value, entry } in moved {
            if self.is_full() {
                return;
            }
            let entry = entry.pointer();
            self.pointer_bytes += entry.len();
            if !around_listed.contains(entry.as_str()) && !outward(&entry).any(|around| listed.contains(around)) {
                let (pointer, document) = (value.pointer(), self.document.clone());
                self.pointer_bytes += pointer.len();
                self.found.push(Unwatched { pointer, document, old: None, new: Some(value.to_value()) });
            }
        }
    }

    /// Whether a power or a restriction comes or goes by this value.
    fn turns_a_condition(&self, old_pointer: &str, new_pointer: &str) -> bool {
        if !self.origins[1].may_be_tested(new_pointer) {
            return false;
        }
        let [old, new] = self.outcomes.get_or_init(|| self.origins.map(Origin::outcomes));
        let Some((old, new)) = old.get(old_pointer).zip(new.get(new_pointer)) else { return false };
        old.iter().any(|(condition, was_true)| new.get(condition).is_some_and(|is_true| is_true != was_true))
    }

    fn is_full(&self) -> bool {
        self.pointer_bytes > MOST_POINTER_BYTES
    }
}
