//! The values that differ between two manifests, and that no meaning covers.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};

use serde_json::{Map, Value};

use super::changes::unmatched;
use crate::check::Checked;
use crate::document::Node;
use crate::powers::{Origin, Outcomes, long_numbers};
use crate::shape::meanings::Order;
use crate::shape::model::{Kind, is_same};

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
        let (outcomes, found) = (OnceCell::new(), &mut found);
        Search { origins: [old, new], document, explained, outcomes, pointer_bytes: 0, found }
            .compare(Some(&old_root), Some(&new_root));
    }
    // One file may be read in several ways.
    found.dedup();
    found
}

/// A written value, with what nothing accounts for in it.
struct Remainder<'a> {
    node: Node<'a>,
    content: Content<'a>,
    /// Whether it can hold a power or the like, so that it says nothing by being there and empty.
    holds_meanings: bool,
}

enum Content<'a> {
    AccountedFor,
    Scalar,
    Fields(BTreeMap<&'a str, Remainder<'a>>),
    Items { items: Vec<Remainder<'a>>, is_set: bool },
}

impl<'a> Remainder<'a> {
    fn of(origin: &Origin, value: Checked<'a>) -> Self {
        let (node, holds_meanings) = (value.node(), value.found().has_meanings);
        let content = match &value.found().kind {
            _ if origin.accounts_for(value) => Content::AccountedFor,
            Kind::Object(object) => {
                let is_default = |name: &str, child: Checked<'_>| {
                    let default = value.shape[child.declared].default.as_ref();
                    object.field(name).is_some() && default.is_some_and(|default| is_same(child.node(), default))
                };
                let written = value
                    .named_children()
                    .filter(|&(name, child)| !is_default(name, child) || origin.accounts_for(child));
                Content::Fields(written.map(|(name, child)| (name, Self::of(origin, child))).collect())
            }
            Kind::List(_) => Content::Items {
                items: value.items().map(|(_, item)| Self::of(origin, item)).collect(),
                is_set: value.parts().any(|part| matches!(part.meanings.order, Order::Set { .. })),
            },
            _ => return Self::of_free_form(node),
        };
        Self { node, content, holds_meanings }
    }

    fn of_free_form(node: Node<'a>) -> Self {
        let content = if node.is_object() {
            Content::Fields(node.entries().map(|(name, value)| (name, Self::of_free_form(value))).collect())
        } else if node.is_list() {
            Content::Items { items: node.items().map(Self::of_free_form).collect(), is_set: false }
        } else {
            Content::Scalar
        };
        Self { node, content, holds_meanings: false }
    }

    /// `None` if nothing is left.
    fn to_value(&self) -> Option<Value> {
        let (value, is_empty): (Value, bool) = match &self.content {
            Content::AccountedFor => return None,
            Content::Scalar => return Some(long_numbers(self.node).unwrap_or_else(|| self.node.to_value())),
            Content::Fields(fields) => {
                let left: Map<_, _> =
                    fields.iter().filter_map(|(name, field)| Some(((*name).to_owned(), field.to_value()?))).collect();
                let is_empty = left.is_empty();
                (left.into(), is_empty)
            }
            Content::Items { items, .. } => {
                let left: Vec<Value> = items.iter().filter_map(Self::to_value).collect();
                let is_empty = left.is_empty();
                (left.into(), is_empty)
            }
        };
        let was_written_empty = self.node.after() == self.node.index + 1;
        (!is_empty || (was_written_empty && !self.holds_meanings)).then_some(value)
    }

    fn is_accounted_for(&self) -> bool {
        matches!(self.content, Content::AccountedFor)
    }
}

struct Search<'a> {
    origins: [&'a Origin; 2],
    document: String,
    explained: &'a HashSet<&'a str>,
    /// Of the conditions, in the old version and in the new.
    outcomes: OnceCell<[Outcomes; 2]>,
    pointer_bytes: usize,
    found: &'a mut Vec<Unwatched>,
}

impl Search<'_> {
    fn compare(&mut self, old: Option<&Remainder<'_>>, new: Option<&Remainder<'_>>) {
        match [old, new].map(|side| side.map(|side| &side.content)) {
            [_, Some(Content::AccountedFor)] | [Some(Content::AccountedFor), None] => {}
            [Some(Content::Fields(before)), Some(Content::Fields(after))] => {
                let names: BTreeSet<&str> = before.keys().chain(after.keys()).copied().collect();
                for name in names {
                    if self.is_full() {
                        return self.report(old, new);
                    }
                    self.compare(before.get(name), after.get(name));
                }
            }
            // An object that comes or goes may hold a value that a condition tests.
            [None, Some(Content::Fields(fields))] | [Some(Content::Fields(fields)), None] if !fields.is_empty() => {
                for field in fields.values() {
                    if self.is_full() {
                        return self.report(old, new);
                    }
                    self.compare(old.and(Some(field)), new.and(Some(field)));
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

    /// Says whether that was all. If not, the list is to be given whole.
    fn compare_items(&mut self, old: &[Remainder<'_>], new: &[Remainder<'_>], is_set: bool) -> bool {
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

    fn report(&mut self, old: Option<&Remainder<'_>>, new: Option<&Remainder<'_>>) {
        // A value that a power held is given as it was, if nothing holds the new one.
        let before =
            old.and_then(|old| if old.is_accounted_for() { Some(old.node.to_value()) } else { old.to_value() });
        let after = new.and_then(Remainder::to_value);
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

    /// Whether a power or a restriction comes or goes by this value.
    fn turns_a_condition(&self, old_pointer: &str, new_pointer: &str) -> bool {
        let [old, new] = self.outcomes.get_or_init(|| self.origins.map(Origin::outcomes));
        let Some((old, new)) = old.get(old_pointer).zip(new.get(new_pointer)) else { return false };
        old.iter().any(|(condition, was_true)| new.get(condition).is_some_and(|is_true| is_true != was_true))
    }

    fn is_full(&self) -> bool {
        self.pointer_bytes > MOST_POINTER_BYTES
    }
}
