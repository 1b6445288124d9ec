//! Naming the fields in which two versions of a power differ.

use std::collections::{BTreeSet, VecDeque};
use std::hash::Hash;
use std::sync::Arc;

use foldhash::{HashMap, HashMapExt, HashSet};
use serde_json::{Map, Value};

use crate::document::pointer_to;
use crate::powers::{Detail, Entry, ListLayout, Power};
use crate::text::{shortened, visible};

/// One difference in a power's details.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FieldChange {
    /// The field's JSON Pointer in the new document, or the power's when it has none there.
    pub pointer: String,
    /// A short name for the owner, safe to print. What is not a field is named in parentheses.
    pub name: String,
    /// The old value; `None` if it was absent or the default.
    pub old: Option<Value>,
    /// The new value; `None` if it is absent or the default.
    pub new: Option<Value>,
}

impl FieldChange {
    /// Whether it is a list that has the same items as before.
    pub(super) fn is_reordering(&self) -> bool {
        let (Some(Value::Array(old)), Some(Value::Array(new))) = (&self.old, &self.new) else { return false };
        let (gone, come) = unmatched(old, new, |item| item);
        gone.is_empty() && come.is_empty()
    }

    pub(super) fn of_power(power: &Power, name: &str, old: impl Into<Value>, new: impl Into<Value>) -> Self {
        Self {
            pointer: power.pointer().to_owned(),
            name: name.to_owned(),
            old: Some(old.into()),
            new: Some(new.into()),
        }
    }
}

/// Compares the powers of one update.
#[derive(Default)]
pub(super) struct Changes {
    /// The large details, old and new, whose difference was spelt out. Thousands of powers may watch one.
    spelt_out: HashSet<[Option<Arc<Detail>>; 2]>,
    /// Those that were given whole.
    given: HashSet<Arc<Detail>>,
}

impl Changes {
    pub(super) fn between(&mut self, old: &Power, new: &Power, entries: &ChangedEntries) -> Vec<FieldChange> {
        let ChangedEntries { gone, come } = entries;
        let mut changes = Vec::new();
        for position in 0..gone.len().max(come.len()) {
            match (gone.get(position), come.get(position)) {
                (Some(&gone), Some(&come)) => {
                    self.compare_entries(&old.entries[gone], &new.entries[come], &mut changes);
                }
                (gone, come) => changes.push(FieldChange {
                    pointer: come.map_or(new.pointer(), |&at| &new.entries[at].pointer).to_owned(),
                    name: "(another entry with this key)".to_owned(),
                    old: gone.map(|&at| self.whole(&old.entries[at])),
                    new: come.map(|&at| self.whole(&new.entries[at])),
                }),
            }
        }
        changes
    }

    fn compare_entries(&mut self, old: &Entry, new: &Entry, changes: &mut Vec<FieldChange>) {
        let pointer = new.pointer.as_str();
        let names: BTreeSet<&str> = old.details.iter().chain(&new.details).map(|detail| detail.name.as_str()).collect();
        for name in names {
            let [before, after] = [old, new].map(|entry| entry.detail(name));
            if before == after {
                continue;
            }
            let in_document = after.map_or(Some(pointer), |detail| detail.pointer.as_deref());
            let location = Location {
                within: String::new(),
                pointer: in_document.unwrap_or(pointer).to_owned(),
                is_in_document: in_document.is_some(),
                name: name.trim_start_matches(['.', '/']).to_owned(),
            };
            let is_large = !name.is_empty() && before.into_iter().chain(after).any(|detail| detail.is_large());
            if is_large && !self.spelt_out.insert([before.cloned(), after.cloned()]) {
                let name = format!("{} (as above)", visible(&location.name));
                changes.push(FieldChange { pointer: location.pointer, name, old: None, new: None });
            } else {
                compare_details(&location, before.map(Arc::as_ref), after.map(Arc::as_ref), changes);
            }
        }
        if old.behind != new.behind {
            let listed = |entry: &Entry| entry.behind.iter().map(|key| shortened(key, LONGEST_KEY)).collect();
            changes.push(FieldChange {
                pointer: pointer.to_owned(),
                name: "(earlier entries that overlap it)".to_owned(),
                old: Some(listed(old)),
                new: Some(listed(new)),
            });
        }
    }

    fn whole(&mut self, entry: &Entry) -> Value {
        let is_repeat = |detail: &&Arc<Detail>| detail.is_large() && !self.given.insert(Arc::clone(detail));
        let repeats: Vec<&Arc<Detail>> = entry.details.iter().filter(is_repeat).collect();
        let mut value_of = |detail: &Detail| {
            if repeats.iter().any(|repeat| repeat.name == detail.name) {
                "(as above)".into()
            } else {
                detail.value.clone()
            }
        };
        let mut fields = entry.details_object(&mut value_of);
        let context = entry.details.iter().filter(|detail| detail.is_context());
        fields.extend(context.map(|detail| (detail.name.clone(), value_of(detail))));
        fields.into()
    }
}

/// Each entry may list 32 earlier ones, so their keys are cut at this many characters.
const LONGEST_KEY: usize = 100;

/// The positions of the entries of a power that have no equal in its other version.
#[derive(Default)]
pub(super) struct ChangedEntries {
    pub(super) gone: Vec<usize>,
    pub(super) come: Vec<usize>,
}

impl ChangedEntries {
    pub(super) fn between(old: &Power, new: &Power) -> Self {
        fn content(entry: &Entry) -> (&[Arc<Detail>], &[Arc<str>]) {
            (&entry.details, &entry.behind)
        }
        if old.entries.iter().map(content).eq(new.entries.iter().map(content)) {
            return Self::default();
        }
        let (mut gone, mut come) = unmatched(&old.entries, &new.entries, content);
        // A bare entry says the same however often it is written.
        let bare: HashSet<_> = new.entries.iter().filter(|entry| entry.is_bare()).map(content).collect();
        let repeated: HashSet<_> = old.entries.iter().map(content).filter(|entry| bare.contains(entry)).collect();
        gone.retain(|&at| !repeated.contains(&content(&old.entries[at])));
        come.retain(|&at| !repeated.contains(&content(&new.entries[at])));
        Self { gone, come }
    }
}

fn compare_details(location: &Location, old: Option<&Detail>, new: Option<&Detail>, changes: &mut Vec<FieldChange>) {
    let lists = new.iter().flat_map(|detail| &detail.lists).map(|list| (list.at.as_str(), list)).collect();
    // An object that the exclusions left empty was dropped; its fields are still to be named.
    let empty = Value::Object(Map::new());
    let filler = old.or(new).is_some_and(|detail| detail.value.is_object()).then_some(&empty);
    let [before, after] = [old, new].map(|detail| detail.map(|detail| &detail.value).or(filler));
    let known = changes.len();
    let mut comparison = FieldDiffer { lists, changes };
    comparison.values(location, before, after);
    if comparison.changes.len() == known && old.is_some() != new.is_some() {
        comparison.report(location, before, after);
    }
}

struct Location {
    /// The pointer within the details.
    within: String,
    pointer: String,
    is_in_document: bool,
    name: String,
}

impl Location {
    fn below(&self, within: &str, written: &str, name: &str) -> Self {
        Self {
            within: pointer_to(&self.within, within),
            pointer: if self.is_in_document { pointer_to(&self.pointer, written) } else { self.pointer.clone() },
            is_in_document: self.is_in_document,
            name: if self.name.is_empty() || name.starts_with('[') {
                format!("{}{name}", self.name)
            } else {
                format!("{}.{name}", self.name)
            },
        }
    }
}

struct FieldDiffer<'a> {
    lists: HashMap<&'a str, &'a ListLayout>,
    changes: &'a mut Vec<FieldChange>,
}

impl FieldDiffer<'_> {
    fn values(&mut self, location: &Location, old: Option<&Value>, new: Option<&Value>) {
        match (old, new) {
            _ if old == new => {}
            (Some(Value::Object(old)), Some(Value::Object(new))) => {
                for key in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
                    self.values(&location.below(key, key, key), old.get(key), new.get(key));
                }
            }
            (Some(Value::Array(before)), Some(Value::Array(after)))
                if before.iter().chain(after).all(Value::is_object) && self.items(location, before, after) => {}
            _ => self.report(location, old, new),
        }
    }

    /// Compares lists of objects item by item, unless their order is among what changed.
    fn items(&mut self, location: &Location, old: &[Value], new: &[Value]) -> bool {
        let (gone, come) = unmatched(old, new, |item| item);
        let kept = |items: &'_ [Value], others: &[usize]| {
            (0..items.len()).filter(|at| others.binary_search(at).is_err()).collect::<Vec<_>>()
        };
        if !kept(old, &gone).into_iter().map(|at| &old[at]).eq(kept(new, &come).into_iter().map(|at| &new[at])) {
            return false;
        }
        let layout = self.lists.get(location.within.as_str()).copied();
        let named_by = layout.and_then(|layout| layout.named_by.as_deref());
        let name_of = |item: &Value| {
            named_by
                .and_then(|field| item.get(field))
                .map(|name| name.as_str().map_or_else(|| name.to_string(), str::to_owned))
        };
        let mut partners: HashMap<Option<String>, VecDeque<usize>> = HashMap::new();
        for &at in gone.iter().filter(|_| named_by.is_some() || gone == come) {
            partners.entry(name_of(&old[at])).or_default().push_back(at);
        }
        let known = self.changes.len();
        let mut unpaired: BTreeSet<usize> = gone.iter().copied().collect();
        for at in come {
            let written = layout.and_then(|layout| layout.positions.get(at)).unwrap_or(&at).to_string();
            let name = name_of(&new[at]);
            let item = location.below(&at.to_string(), &written, &format!("[{}]", name.as_ref().unwrap_or(&written)));
            let partner =
                partners.get_mut(&name).and_then(VecDeque::pop_front).filter(|partner| unpaired.remove(partner));
            self.values(&item, partner.map(|partner| &old[partner]), Some(&new[at]));
        }
        for at in unpaired {
            let name = format!("{}[{}]", location.name, name_of(&old[at]).unwrap_or_else(|| at.to_string()));
            self.changes.push(FieldChange {
                pointer: location.pointer.clone(),
                name: visible(&name).into_owned(),
                old: Some(old[at].clone()),
                new: None,
            });
        }
        self.changes.len() > known
    }

    fn report(&mut self, location: &Location, old: Option<&Value>, new: Option<&Value>) {
        let name = if location.name.is_empty() {
            location.pointer.rsplit('/').next().unwrap_or_default()
        } else {
            &location.name
        };
        self.changes.push(FieldChange {
            pointer: location.pointer.clone(),
            name: visible(name).into_owned(),
            old: old.cloned(),
            new: new.cloned(),
        });
    }
}

/// The positions, in each list, of the items that have no equal in the other.
pub(super) fn unmatched<'a, T, K: Eq + Hash>(
    old: &'a [T],
    new: &'a [T],
    identity: impl Fn(&'a T) -> K,
) -> (Vec<usize>, Vec<usize>) {
    let mut waiting: HashMap<K, usize> = HashMap::with_capacity(old.len());
    old.iter().for_each(|item| *waiting.entry(identity(item)).or_default() += 1);
    let mut take = |item: &'a T| match waiting.get_mut(&identity(item)) {
        Some(left) if *left > 0 => {
            *left -= 1;
            true
        }
        _ => false,
    };
    let come = (0..new.len()).filter(|&position| !take(&new[position])).collect();
    // Of equal items, the first ones count as matched.
    let mut gone: Vec<usize> = (0..old.len()).rev().filter(|&position| take(&old[position])).collect();
    gone.reverse();
    (gone, come)
}
