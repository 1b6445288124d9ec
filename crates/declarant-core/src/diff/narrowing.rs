//! Whether changed details stay within the approved ones, by the scopes that their fields name with `narrows`.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use serde_json::{Map, Value};

use crate::powers::{Declared, Detail, DetailKind, Entry, Index, Power, Typing};
use crate::shape::model::{Kind, PartId};
use crate::shape::scope::ScopeDeclaration;
use crate::sort::Order;

/// How many values one update may have compared. Past that, nothing more is proved.
const STEPS: usize = 2_000_000;
/// What asking a scope costs.
const STEPS_FOR_A_SCOPE: usize = 8;

/// The hole that a host's own scope finds a detail in.
const HOLE: &str = "$value";

pub(super) struct Narrowing {
    steps_left: Cell<usize>,
    /// The verdicts on large details, which thousands of powers may watch.
    known: RefCell<HashMap<[Arc<Detail>; 2], bool>>,
}

impl Default for Narrowing {
    fn default() -> Self {
        Self { steps_left: Cell::new(STEPS), known: RefCell::default() }
    }
}

impl Narrowing {
    /// Whether each detail of `new` equals that of `old` or lies within it. Those that fail the test are left out.
    pub(super) fn is_within(&self, old: &Entry, new: &Entry, is_compared: impl Fn(&Detail) -> bool) -> bool {
        let names = old.details.iter().chain(&new.details).filter(|detail| is_compared(detail));
        let mut names: Vec<&str> = names.map(|detail| detail.name.as_str()).collect();
        names.order();
        names.dedup();
        names.into_iter().all(|name| {
            let [before, after] = [old, new].map(|entry| entry.detail(name).filter(|detail| is_compared(detail)));
            before == after || self.detail_is_within(before, after, new, name)
        })
    }

    fn detail_is_within(
        &self,
        old: Option<&Arc<Detail>>,
        new: Option<&Arc<Detail>>,
        entry: &Entry,
        name: &str,
    ) -> bool {
        if let Some((old, new)) = old.zip(new).filter(|(old, _)| old.kind == DetailKind::EntryAround) {
            return self.remember(old, new, || has_no_new_holder(old, new));
        }
        let Some((declared, own)) = entry.read_as.as_ref().filter(|(declared, _)| declared.has_narrowing) else {
            return false;
        };
        let Some(typing) = (if name.is_empty() { Some(*own) } else { new.and_then(|detail| detail.typing) }) else {
            return false;
        };
        // The power's own value is left out of its details if it is `true`, or has nothing to compare.
        let left_out = match declared.shape[typing.found].kind {
            Kind::Bool if name.is_empty() => Some(Value::Bool(true)),
            Kind::Object(_) if name.is_empty() => Some(Map::new().into()),
            _ => None,
        };
        let [before, after] = [old, new].map(|detail| detail.map(|detail| &detail.value).or(left_out.as_ref()));
        let compare = || Comparison { narrowing: self, declared }.values(typing, before, after);
        match old.zip(new) {
            Some((old, new)) => self.remember(old, new, compare),
            None => compare(),
        }
    }

    fn remember(&self, old: &Arc<Detail>, new: &Arc<Detail>, compare: impl FnOnce() -> bool) -> bool {
        if !old.is_large() && !new.is_large() {
            return compare();
        }
        *self.known.borrow_mut().entry([Arc::clone(old), Arc::clone(new)]).or_insert_with(compare)
    }

    fn spend(&self, steps: usize) -> bool {
        self.steps_left.set(self.steps_left.get().saturating_sub(steps));
        self.steps_left.get() > 0
    }
}

/// An entry that pairs a list stands for several powers. What it holds may stay with fewer of them.
fn has_no_new_holder(old: &Detail, new: &Detail) -> bool {
    let [old, new] = [old, new].map(|holders| match &holders.value {
        Value::Array(several) => several.iter().collect::<HashSet<_>>(),
        one => HashSet::from_iter([one]),
    });
    new.is_subset(&old)
}

struct Comparison<'a> {
    narrowing: &'a Narrowing,
    declared: &'a Declared,
}

impl Comparison<'_> {
    /// A value is `None` if it is absent or the default.
    fn values(&self, typing: Typing, old: Option<&Value>, new: Option<&Value>) -> bool {
        if !self.narrowing.spend(1) {
            return false;
        }
        if old == new {
            return true;
        }
        let shape = &self.declared.shape;
        let [declared, found] = [typing.declared, typing.found].map(|part| &shape[part]);
        if let Some(scope) = declared.meanings.narrows.as_ref().or(found.meanings.narrows.as_ref()) {
            let [old, new] = [old, new].map(|value| value.or(declared.default.as_ref()).unwrap_or(&Value::Null));
            // A host may tell `null` from no value, so neither stands for the other.
            return !(old.is_null() && new.is_null()) && self.contains(scope, old, new);
        }
        match (&found.kind, old, new) {
            (Kind::Object(object), Some(Value::Object(old)), Some(Value::Object(new))) => {
                let mut names = old.keys().chain(new.keys().filter(|name| !old.contains_key(*name)));
                names.all(|name| {
                    let part = object.field(name).map(|field| field.part).or_else(|| object.free_part(name));
                    self.below(part, old.get(name), new.get(name))
                })
            }
            (Kind::List(_), Some(Value::Array(old)), Some(Value::Array(new))) if old.len() == new.len() => {
                let mut pairs = old.iter().zip(new).enumerate();
                pairs.all(|(position, (old, new))| self.below(found.item(position), Some(old), Some(new)))
            }
            _ => false,
        }
    }

    fn below(&self, part: Option<PartId>, old: Option<&Value>, new: Option<&Value>) -> bool {
        let Some(declared) = part else { return old == new };
        let found = self.declared.shape.member_for(declared, &|tag| new?.get(tag)).unwrap_or(declared);
        self.values(Typing { declared, found }, old, new)
    }

    fn contains(&self, scope: &ScopeDeclaration, old: &Value, new: &Value) -> bool {
        let size = |value: &Value| value.as_array().map_or(1, Vec::len);
        if !self.narrowing.spend(STEPS_FOR_A_SCOPE * (size(old) + size(new))) {
            return false;
        }
        let [approved, wanted] = [old, new].map(|value| Power {
            scope: Some(Arc::clone(scope.text())),
            key_values: [(HOLE.into(), value.clone())].into(),
            subjects: [HOLE.into()].into(),
            ..Power::new(value.to_string(), "")
        });
        let index = Index::new(self.declared, &wanted, vec![(0, &approved)]);
        old == new || index.is_some_and(|index| !index.containing(&wanted).is_empty())
    }
}
