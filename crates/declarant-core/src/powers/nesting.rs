//! Powers that stand inside other powers. One belongs to the entry around it, so it cannot move or spread unseen.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::json;

use super::fill::Read;
use super::keys::hex_digest;
use super::regions::outward;
use super::site::Found;
use super::{Detail, DetailKind, Power};

/// Where a value of a key stands in the document. Equal texts in two places are different values.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ValuePlace {
    Value { document: usize, token: u32 },
    Text { address: usize },
}

pub(super) fn sources(reads: &[Read<'_, '_>]) -> Vec<ValuePlace> {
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
    by_pointer: HashMap<&'a str, Vec<usize>>,
}

impl<'a> Places<'a> {
    pub(super) fn new(requested: &'a [Power]) -> Self {
        let mut by_pointer = HashMap::<_, Vec<_>>::with_capacity(requested.len());
        for (position, power) in requested.iter().enumerate() {
            by_pointer.entry(power.pointer()).or_default().push(position);
        }
        Self { by_pointer }
    }

    /// The powers on a value and on each one around it, nearest first.
    pub(super) fn around<'s>(&'s self, pointer: &'s str) -> impl Iterator<Item = &'s [usize]> {
        outward(pointer).filter_map(|pointer| self.by_pointer.get(pointer)).map(Vec::as_slice)
    }

    /// For each power inside another, the one that stands for the nearest entry around it.
    pub(super) fn holders(&self, requested: &[Power]) -> Vec<(usize, usize)> {
        let mut known = HashMap::new();
        let mut holders = Vec::new();
        // What may be gained without asking may also spread without asking.
        for (inner, power) in requested.iter().enumerate().filter(|(_, power)| power.asks || !power.implies.is_empty())
        {
            let Some(on_entry) = self.around(power.pointer()).nth(1) else { continue };
            // Powers under a condition come and go, and pairings may be written in any order.
            let rank = |&&one: &&usize| (!requested[one].is_held_by_presence, requested[one].key());
            let holder = *known.entry(on_entry[0]).or_insert_with(|| on_entry.iter().min_by_key(rank).copied());
            holders.extend(holder.map(|holder| (inner, holder)));
        }
        holders
    }
}

/// Names the entry around each nested power among its details, unless its own key tells which entry that is.
pub(super) fn name_holders(requested: &mut [Power], sources: &[Vec<ValuePlace>], mut holders: Vec<(usize, usize)>) {
    if holders.is_empty() {
        return;
    }
    let mut first_with_key = HashMap::<Arc<str>, (usize, bool)>::new();
    for (position, power) in requested.iter().enumerate() {
        let (first, is_shared) = first_with_key.entry(Arc::clone(&power.key)).or_insert((position, false));
        *is_shared |= requested[*first].pointer() != power.pointer();
    }
    // An entry's own holder is among what tells it from its twins.
    holders.sort_by_key(|&(inner, _)| requested[inner].pointer().len());
    let mut names = HashMap::new();
    for (inner, holder) in holders {
        let is_shared = first_with_key[&requested[holder].key].1;
        if is_shared || sources[holder].iter().any(|source| !sources[inner].contains(source)) {
            let name = names.entry(holder).or_insert_with(|| Arc::new(name_of(&requested[holder], is_shared)));
            requested[inner].entries[0].set_detail(Arc::clone(name));
        }
    }
}

fn name_of(holder: &Power, has_twins: bool) -> Detail {
    let mut name = holder.key().to_owned();
    if has_twins {
        let details: Vec<_> = holder.entries[0].details.iter().map(|detail| (&detail.name, &detail.value)).collect();
        name = format!(
            "{name} (the one whose details have the digest {})",
            hex_digest(json!(details).to_string().as_bytes())
        );
    }
    Detail::new(&DetailKind::EntryAround.name_for(""), name.into())
}
