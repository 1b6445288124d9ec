//! Restrictions that an update loses.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::Lifted;
use crate::powers::{Detail, Entry, Power, Restriction};

#[derive(Default)]
pub(super) struct Losses {
    /// By the addresses of two lists, since many powers share each one.
    compared: HashMap<(usize, usize), Vec<Restriction>>,
    reported: HashSet<(usize, usize, bool)>,
    lifted: BTreeMap<String, Lifted>,
}

impl Losses {
    /// Whether every restriction of `old` still holds for `new`.
    pub(super) fn none_between(&mut self, old: &Entry, new: &Entry) -> bool {
        old.restrictions.is_empty() || self.between(old, new).is_empty()
    }

    /// Notes what a power lost under an unchanged key, and says whether it lost any.
    pub(super) fn record(&mut self, old: &Power, new: &Power) -> bool {
        if old.entries.iter().all(|entry| entry.restrictions.is_empty()) {
            return false;
        }
        let mut by_details: HashMap<&[Detail], Vec<&Entry>> = HashMap::new();
        for entry in &old.entries {
            by_details.entry(&entry.details).or_default().push(entry);
        }
        let mut lost_any = false;
        for entry in &new.entries {
            // An entry that was there as it is needs one old twin that allowed as much. Any other
            // may stem from any old entry, and must keep the restrictions of all.
            let sources = match by_details.get(entry.details.as_slice()) {
                Some(twins) if twins.iter().any(|twin| self.none_between(twin, entry)) => continue,
                Some(twins) => vec![twins[0]],
                None => old.entries.iter().collect(),
            };
            for source in sources {
                lost_any |= self.note(source, entry, new);
            }
        }
        lost_any
    }

    pub(super) fn into_lifted(self) -> Vec<Lifted> {
        self.lifted.into_values().collect()
    }

    fn note(&mut self, old: &Entry, new: &Entry, power: &Power) -> bool {
        if self.none_between(old, new) {
            return false;
        }
        if self.reported.insert((address(old), address(new), power.optional)) {
            for restriction in self.between(old, new).to_vec() {
                if self.lifted.get(&restriction.key).is_none_or(|known| !known.on_required_power) {
                    self.lifted.insert(
                        restriction.key.clone(),
                        Lifted { restriction, power: power.key().to_owned(), on_required_power: !power.optional },
                    );
                }
            }
        }
        true
    }

    fn between(&mut self, old: &Entry, new: &Entry) -> &[Restriction] {
        self.compared.entry((address(old), address(new))).or_insert_with(|| {
            let kept: HashSet<_> = new.restrictions.iter().map(|kept| (&kept.key, &kept.details)).collect();
            old.restrictions.iter().filter(|had| !kept.contains(&(&had.key, &had.details))).cloned().collect()
        })
    }
}

fn address(entry: &Entry) -> usize {
    entry.restrictions.as_ptr().addr()
}
