//! Powers that stand inside other powers. One belongs to the entry around it, so it cannot move or spread unseen.

use std::cell::LazyCell;
use std::rc::Rc;
use std::sync::Arc;

use foldhash::{HashMap, HashMapExt};
use serde_json::json;
use smallvec::SmallVec;

use super::fill::Read;
use super::keys::hex_digest;
use super::regions::outward;
use super::site::Found;
use super::{Detail, DetailKind, Power};
use crate::sort::Order;

/// Where a value of a key stands in the document. Equal texts in two places are different values.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ValuePlace {
    Value { document: usize, token: u32 },
    Text { address: usize },
}

/// What one key was made from.
pub(super) type Sources = SmallVec<[ValuePlace; 2]>;

pub(super) fn sources(reads: &[Read<'_, '_>]) -> Sources {
    let source = |read: &Read<'_, '_>| match read.found {
        Found::Value(value) => {
            let node = value.node();
            Some(ValuePlace::Value { document: std::ptr::from_ref(node.document()).addr(), token: node.index })
        }
        Found::Text(text) => Some(ValuePlace::Text { address: text.as_ptr().addr() }),
        Found::Nothing => None,
    };
    reads.iter().filter_map(source).collect()
}

/// The powers of one document, by the pointer of the value that they sit on.
pub(super) struct Places<'a> {
    by_pointer: HashMap<&'a str, SmallVec<[usize; 2]>>,
}

impl<'a> Places<'a> {
    pub(super) fn new(requested: &'a [Power]) -> Self {
        let mut by_pointer = HashMap::<_, SmallVec<_>>::with_capacity(requested.len());
        for (position, power) in requested.iter().enumerate() {
            by_pointer.entry(power.pointer()).or_default().push(position);
        }
        Self { by_pointer }
    }

    /// The powers on a value and on each one around it, nearest first.
    pub(super) fn around<'s>(&'s self, pointer: &'s str) -> impl Iterator<Item = &'s [usize]> {
        outward(pointer).filter_map(|pointer| self.by_pointer.get(pointer)).map(SmallVec::as_slice)
    }

    /// For each power inside another, those that stand for the nearest entry around it.
    pub(super) fn holders(&self, requested: &[Power]) -> Vec<(usize, Holders)> {
        let mut known = HashMap::new();
        let mut holders = Vec::new();
        // What may be gained without asking may also spread without asking.
        for (inner, power) in requested.iter().enumerate().filter(|(_, power)| power.asks || !power.implies.is_empty())
        {
            let Some(on_entry) = self.around(power.pointer()).nth(1) else { continue };
            let standing = known.entry(on_entry[0]).or_insert_with(|| standing_for_entry(on_entry, requested));
            holders.push((inner, Rc::clone(standing)));
        }
        holders
    }
}

/// The powers that stand for one entry, in the order of their keys. There are several if it pairs a list.
pub(super) type Holders = Rc<[usize]>;

fn standing_for_entry(on_entry: &[usize], requested: &[Power]) -> Holders {
    // Powers under a condition come and go, so they stand for an entry only if no other does.
    let has_steady_power = on_entry.iter().any(|&one| requested[one].is_held_by_presence);
    let is_standing = |&one: &usize| requested[one].is_held_by_presence || !has_steady_power;
    let mut standing: Vec<usize> = on_entry.iter().copied().filter(is_standing).collect();
    standing.order_by_key(|&one| requested[one].key());
    standing.into()
}

/// Names the entry around each nested power among its details, unless its own key tells which entry that is.
pub(super) fn name_holders(requested: &mut [Power], sources: &[Sources], mut nested: Vec<(usize, Holders)>) {
    if nested.is_empty() {
        return;
    }
    let mut first_with_key = HashMap::<Arc<str>, (usize, bool)>::with_capacity(requested.len());
    for (position, power) in requested.iter().enumerate() {
        let (first, is_shared) = first_with_key.entry(Arc::clone(&power.key)).or_insert((position, false));
        *is_shared |= requested[*first].pointer() != power.pointer();
    }
    // An entry's own holder is among what tells it from its twins.
    nested.order_by_key(|&(inner, _)| requested[inner].pointer().len());
    let mut names = HashMap::new();
    for (inner, holders) in nested {
        let has_twins = |power: &Power| first_with_key[&power.key].1;
        let is_told_by_key = |&holder: &usize| {
            !has_twins(&requested[holder]) && sources[holder].iter().all(|source| sources[inner].contains(source))
        };
        if !holders.iter().all(is_told_by_key) {
            let name = names.entry(holders[0]).or_insert_with(|| Arc::new(name_of(&holders, requested, has_twins)));
            requested[inner].entries[0].set_detail(Arc::clone(name));
        }
    }
}

fn name_of(holders: &[usize], requested: &[Power], has_twins: impl Fn(&Power) -> bool) -> Detail {
    // The powers of one entry differ in their keys, so one digest serves them all.
    let digest = LazyCell::new(|| {
        let details = &requested[holders[0]].entries[0].details;
        let details: Vec<_> = details.iter().map(|detail| (&detail.name, &detail.value)).collect();
        hex_digest(json!(details).to_string().as_bytes())
    });
    let name = |holder: &Power| match has_twins(holder) {
        true => format!("{} (the one whose details have the digest {})", holder.key(), *digest),
        false => holder.key().to_owned(),
    };
    let mut names: Vec<String> = holders.iter().map(|&holder| name(&requested[holder])).collect();
    let value = if names.len() == 1 { names.remove(0).into() } else { names.into() };
    Detail::new(&DetailKind::EntryAround.name_for(""), value)
}
