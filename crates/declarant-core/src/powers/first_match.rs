//! In a list where the first match wins, an entry depends on the earlier ones that overlap it.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashSet;
use serde_json::Value;

use super::details::Watcher;
use super::keys::hex_digest;
use super::site::Site;
use super::{Declared, Index, Power};
use crate::document::Node;

/// Past this many overlapping entries, one digest of all earlier entries stands for them.
const MOST_LISTED: usize = 32;

pub(super) struct FirstMatch<'a> {
    apart_by: Option<&'a str>,
    items: Vec<ListedItem>,
}

struct ListedItem {
    /// The powers that sit on it.
    powers: Range<usize>,
    /// For an item that is not a power but can still take a request, its canonical text.
    text: Arc<str>,
    /// Two items that both list values here, and share none, never overlap.
    lanes: HashSet<Value>,
}

impl<'a> FirstMatch<'a> {
    pub(super) fn new(apart_by: Option<&'a str>) -> Self {
        Self { apart_by, items: Vec::new() }
    }

    pub(super) fn push(&mut self, item: &Site<'_>, powers: Range<usize>) {
        let text = if powers.is_empty() {
            Watcher::default().detail(item, "").map_or(Value::Null, |detail| detail.value).to_string()
        } else {
            String::new()
        };
        let lanes =
            self.apart_by.and_then(|name| item.value?.field(name)).into_iter().flat_map(|list| list.node().items());
        self.items.push(ListedItem { powers, text: text.into(), lanes: lanes.map(Node::to_value).collect() });
    }

    pub(super) fn record(self, declared: &Declared, requested: &mut [Power]) {
        let behind = self.earlier_overlapping(declared, requested);
        for (item, behind) in self.items.iter().zip(behind) {
            for power in &mut requested[item.powers.clone()] {
                power.first_match = true;
                power.entries[0].behind.clone_from(&behind);
            }
        }
    }

    fn earlier_overlapping(&self, declared: &Declared, requested: &[Power]) -> Vec<Vec<Arc<str>>> {
        let leaders: Vec<Option<&Power>> =
            self.items.iter().map(|item| requested[item.powers.clone()].first()).collect();
        let label = |position: usize| leaders[position].map_or(&self.items[position].text, |power| &power.key);
        // Only powers like the first can be told apart by its scope. Any other may overlap anything.
        let model = leaders.iter().flatten().next();
        let is_comparable = |power: &&Power| {
            let is_like_model =
                |model: &&Power| model.family == power.family && declared.qualifier(model) == declared.qualifier(power);
            !power.is_paired && model.is_some_and(is_like_model)
        };
        let comparable: Vec<(usize, &Power)> = leaders
            .iter()
            .enumerate()
            .filter_map(|(position, power)| Some((position, power.filter(is_comparable)?)))
            .collect();
        let others: Vec<usize> =
            (0..leaders.len()).filter(|&position| leaders[position].filter(is_comparable).is_none()).collect();
        let index = model.and_then(|model| Index::new(declared, model, comparable));

        let mut digest = String::new();
        let behind = self.items.iter().enumerate().map(|(position, item)| {
            let scoped = index
                .as_ref()
                .zip(leaders[position].filter(is_comparable))
                .map(|(index, power)| index.overlapping(power));
            let earlier: Option<Vec<usize>> = match scoped {
                Some(found) => found.map(|found| {
                    found
                        .into_iter()
                        .chain(others.iter().copied().take(MOST_LISTED + 1))
                        .filter(|&other| other < position)
                        .collect()
                }),
                None => Some((0..position.min(MOST_LISTED + 1)).collect()),
            };
            let shares_lane = |&other: &usize| {
                item.lanes.is_empty()
                    || self.items[other].lanes.is_empty()
                    || !item.lanes.is_disjoint(&self.items[other].lanes)
            };
            let mut behind: Vec<Arc<str>> = match earlier.filter(|earlier| earlier.len() <= MOST_LISTED) {
                Some(earlier) => {
                    earlier.into_iter().filter(shares_lane).map(|other| Arc::clone(label(other))).collect()
                }
                None => vec![format!("{position} entries, digest {digest}").into()],
            };
            behind.sort_unstable();
            digest = hex_digest(format!("{digest} {}", label(position)).as_bytes());
            behind
        });
        behind.collect()
    }
}
