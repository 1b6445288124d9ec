//! Naming the fields in which two versions of a power differ.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::hash::Hash;

use serde_json::{Map, Value};

use crate::document::pointer_to;
use crate::powers::{Detail, Entry, ListLayout, Power};
use crate::text::visible;

/// One difference in a power's details.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FieldChange {
    /// The field's JSON Pointer in the new document, or the power's when it has none there.
    pub pointer: String,
    /// A short name for the owner, safe to print. What is no field is named in parentheses.
    pub name: String,
    /// The old value; `None` if it was absent or the default.
    pub old: Option<Value>,
    /// The new value; `None` if it is absent or the default.
    pub new: Option<Value>,
}

impl FieldChange {
    pub(super) fn of_power(power: &Power, name: &str, old: impl Into<Value>, new: impl Into<Value>) -> Self {
        Self {
            pointer: power.pointer().to_owned(),
            name: name.to_owned(),
            old: Some(old.into()),
            new: Some(new.into()),
        }
    }
}

pub(super) fn between(old: &Power, new: &Power) -> Vec<FieldChange> {
    fn content(entry: &Entry) -> (&[Detail], &[String]) {
        (&entry.details, &entry.behind)
    }
    if old.entries.iter().map(content).eq(new.entries.iter().map(content)) {
        return Vec::new();
    }
    let (mut gone, mut come) = unmatched(&old.entries, &new.entries, content);
    // An entry with no details says the same however often it is written.
    if [old, new].iter().all(|power| power.entries.iter().any(Entry::is_bare)) {
        gone.retain(|&at| !old.entries[at].is_bare());
        come.retain(|&at| !new.entries[at].is_bare());
    }
    let mut changes = Vec::new();
    for position in 0..gone.len().max(come.len()) {
        match (gone.get(position).map(|&at| &old.entries[at]), come.get(position).map(|&at| &new.entries[at])) {
            (Some(old), Some(new)) => compare_entries(old, new, &mut changes),
            (old, entry) => changes.push(FieldChange {
                pointer: entry.map_or(new.pointer(), |entry| &entry.pointer).to_owned(),
                name: "(another entry with this key)".to_owned(),
                old: old.map(whole),
                new: entry.map(whole),
            }),
        }
    }
    changes
}

fn compare_entries(old: &Entry, new: &Entry, changes: &mut Vec<FieldChange>) {
    let names: BTreeSet<&str> = old.details.iter().chain(&new.details).map(|detail| detail.name.as_str()).collect();
    for name in names {
        let [before, after] = [old, new].map(|entry| entry.details.iter().find(|detail| detail.name == name));
        let pointer = after.map_or(Some(&new.pointer), |detail| detail.pointer.as_ref());
        let place = Place {
            within: String::new(),
            pointer: pointer.unwrap_or(&new.pointer).clone(),
            is_in_document: pointer.is_some(),
            name: name.trim_start_matches(['.', '/']).to_owned(),
        };
        let lists = after.iter().flat_map(|detail| &detail.lists).map(|list| (list.at.as_str(), list)).collect();
        // An object that the exclusions left empty was dropped; its fields are still to be named.
        let empty = Value::Object(Map::new());
        let filler = before.or(after).is_some_and(|detail| detail.value.is_object()).then_some(&empty);
        let [before, after] = [before, after].map(|detail| detail.map(|detail| &detail.value).or(filler));
        let known = changes.len();
        let mut comparison = Comparison { lists, changes };
        comparison.values(&place, before, after);
        if comparison.changes.len() == known
            && old.details.iter().any(|detail| detail.name == name)
                != new.details.iter().any(|detail| detail.name == name)
        {
            comparison.report(&place, before, after);
        }
    }
    if old.behind != new.behind {
        let [before, after] = [old, new].map(|entry| Some(entry.behind.clone().into()));
        changes.push(FieldChange {
            pointer: new.pointer.clone(),
            name: "(earlier entries that overlap it)".to_owned(),
            old: before,
            new: after,
        });
    }
}

fn whole(entry: &Entry) -> Value {
    let mut fields = Map::new();
    for detail in &entry.details {
        match &detail.value {
            Value::Object(own) if matches!(detail.name.as_str(), "" | ".") => fields.extend(own.clone()),
            other => drop(
                fields.insert(if detail.name.is_empty() { "value" } else { &detail.name }.to_owned(), other.clone()),
            ),
        }
    }
    fields.into()
}

struct Place {
    /// The pointer within the details.
    within: String,
    pointer: String,
    is_in_document: bool,
    name: String,
}

impl Place {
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

struct Comparison<'a> {
    lists: HashMap<&'a str, &'a ListLayout>,
    changes: &'a mut Vec<FieldChange>,
}

impl Comparison<'_> {
    fn values(&mut self, place: &Place, old: Option<&Value>, new: Option<&Value>) {
        match (old, new) {
            _ if old == new => {}
            (Some(Value::Object(old)), Some(Value::Object(new))) => {
                for key in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
                    self.values(&place.below(key, key, key), old.get(key), new.get(key));
                }
            }
            (Some(Value::Array(before)), Some(Value::Array(after)))
                if before.iter().chain(after).all(Value::is_object) && self.items(place, before, after) => {}
            _ => self.report(place, old, new),
        }
    }

    /// Compares lists of objects item by item, unless their order is among what changed.
    fn items(&mut self, place: &Place, old: &[Value], new: &[Value]) -> bool {
        let (gone, come) = unmatched(old, new, |item| item);
        let kept = |items: &'_ [Value], others: &[usize]| {
            (0..items.len()).filter(|at| others.binary_search(at).is_err()).collect::<Vec<_>>()
        };
        if !kept(old, &gone).into_iter().map(|at| &old[at]).eq(kept(new, &come).into_iter().map(|at| &new[at])) {
            return false;
        }
        let layout = self.lists.get(place.within.as_str()).copied();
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
            let item = place.below(&at.to_string(), &written, &format!("[{}]", name.as_ref().unwrap_or(&written)));
            let partner =
                partners.get_mut(&name).and_then(VecDeque::pop_front).filter(|partner| unpaired.remove(partner));
            self.values(&item, partner.map(|partner| &old[partner]), Some(&new[at]));
        }
        for at in unpaired {
            let name = format!("{}[{}]", place.name, name_of(&old[at]).unwrap_or_else(|| at.to_string()));
            self.changes.push(FieldChange {
                pointer: place.pointer.clone(),
                name: visible(&name).into_owned(),
                old: Some(old[at].clone()),
                new: None,
            });
        }
        self.changes.len() > known
    }

    fn report(&mut self, place: &Place, old: Option<&Value>, new: Option<&Value>) {
        let name =
            if place.name.is_empty() { place.pointer.rsplit('/').next().unwrap_or_default() } else { &place.name };
        self.changes.push(FieldChange {
            pointer: place.pointer.clone(),
            name: visible(name).into_owned(),
            old: old.cloned(),
            new: new.cloned(),
        });
    }
}

/// The positions, in each list, of the items that have no equal in the other.
fn unmatched<'a, T, K: Eq + Hash>(
    old: &'a [T],
    new: &'a [T],
    identity: impl Fn(&'a T) -> K,
) -> (Vec<usize>, Vec<usize>) {
    let mut waiting: HashMap<K, usize> = HashMap::with_capacity(old.len());
    old.iter().for_each(|item| *waiting.entry(identity(item)).or_default() += 1);
    let mut take =
        |item: &'a T| waiting.get_mut(&identity(item)).filter(|left| **left > 0).map(|left| *left -= 1).is_some();
    let come = (0..new.len()).filter(|&position| !take(&new[position])).collect();
    // Of equal items, the first ones count as matched.
    let mut gone: Vec<usize> = (0..old.len()).rev().filter(|&position| take(&old[position])).collect();
    gone.reverse();
    (gone, come)
}
