//! A power's details: the canonical values under its node that nothing else accounts for.

use serde_json::{Map, Value};

use super::Detail;
use super::site::{Site, Step};
use crate::check::Checked;
use crate::document::pointer_to;
use crate::shape::meanings::Order;
use crate::shape::model::Kind;

/// How a list within some details relates to the list in the document.
#[derive(Clone, Debug)]
pub(crate) struct ListLayout {
    /// The list's pointer within the details.
    pub(crate) at: String,
    /// Each item's position as written.
    pub(crate) positions: Vec<usize>,
    /// The field that names each item.
    pub(crate) named_by: Option<String>,
}

#[derive(Default)]
pub(super) struct Watcher<'a> {
    /// Values that the key already holds.
    pub(super) in_key: Vec<Checked<'a>>,
    pub(super) keeps_ignored: bool,
    /// Whether values that are powers of their own count too.
    pub(super) keeps_powers: bool,
}

struct Canonical {
    value: Value,
    lists: Vec<ListLayout>,
}

impl Watcher<'_> {
    /// The details of a node, whatever powers it carries itself.
    pub(super) fn detail(&self, site: &Site<'_>, name: &str) -> Option<Detail> {
        let Canonical { value, lists } = self.canonical(site)?;
        Some(Detail { name: name.to_owned(), value, pointer: Some(site.pointer()), lists })
    }

    /// `None` when nothing is left to compare.
    fn canonical(&self, site: &Site<'_>) -> Option<Canonical> {
        let value = site.value.filter(|value| !self.in_key.iter().any(|held| held.is_same_place(*value)))?;
        match &value.found().kind {
            Kind::List(_) => self.list(site, value),
            Kind::Object(object)
                if object.is_map()
                    && object.patterns.is_empty()
                    && object
                        .rest
                        .part()
                        .is_some_and(|part| site.shape[part].kind == Kind::Any && !site.shape[part].has_meanings) =>
            {
                Some(exact(value))
            }
            Kind::Object(_) => self.object(site, value),
            _ => Some(exact(value)),
        }
    }

    fn object(&self, site: &Site<'_>, value: Checked<'_>) -> Option<Canonical> {
        let (mut fields, mut lists) = (Map::new(), Vec::new());
        site.each_child(
            |_| true,
            |child| {
                let (name, canonical) = match child.step {
                    Step::Field(name) if child.is_written == site.is_written && !self.is_accounted_for(child) => {
                        (name, self.unless_default(child))
                    }
                    Step::Entry(key) if !self.is_accounted_for(child) => (key, self.at_least_empty(child)),
                    _ => return,
                };
                if let Some(canonical) = canonical {
                    lists.extend(nested(canonical.lists, name));
                    fields.insert(name.to_owned(), canonical.value);
                }
            },
        );
        if self.keeps_ignored {
            fields.extend(value.ignored().filter_map(|(key, node)| Some((key?.to_owned(), node.to_value()))));
        }
        fields.sort_keys();
        (!fields.is_empty()).then(|| Canonical { value: fields.into(), lists })
    }

    fn list(&self, site: &Site<'_>, value: Checked<'_>) -> Option<Canonical> {
        let mut items = Vec::new();
        site.each_child(
            |_| true,
            |child| {
                if let (Step::Item(position), false) = (child.step, self.is_accounted_for(child)) {
                    items.extend(self.at_least_empty(child).map(|item| (position, item)));
                }
            },
        );
        let order = site.parts().map(|part| &part.meanings.order).find(|order| **order != Order::Ordered);
        let named_by = match order {
            Some(Order::Set { by: Some(field) }) => {
                items.sort_by_cached_key(|(_, item)| item.value.get(field).map(Value::to_string));
                Some(field.clone())
            }
            Some(Order::Set { by: None }) => {
                items.sort_by_cached_key(|(_, item)| item.value.to_string());
                items.dedup_by(|(_, a), (_, b)| a.value == b.value);
                None
            }
            _ => None,
        };
        let mut lists = vec![ListLayout {
            at: String::new(),
            positions: items.iter().map(|(position, _)| *position).collect(),
            named_by,
        }];
        let mut values = Vec::new();
        for (_, item) in items {
            lists.extend(nested(item.lists, &values.len().to_string()));
            values.push(item.value);
        }
        if self.keeps_ignored {
            values.extend(value.ignored().map(|(_, node)| node.to_value()));
        }
        // An empty list can mean something else than none, unless its items are judged on their own.
        let Kind::List(item) = value.found().kind else { return None };
        let is_judged = |part| site.shape[part].meanings.is_judged();
        let items_are_judged = !self.keeps_powers && (is_judged(item) || site.shape[item].members().any(is_judged));
        (!values.is_empty() || !items_are_judged).then(|| Canonical { value: values.into(), lists })
    }

    fn unless_default(&self, field: &Site<'_>) -> Option<Canonical> {
        let written = self.canonical(field);
        let Some(default) = Checked::default_of(field.shape, field.declared) else { return written };
        let default = self.canonical(&Site { value: Some(default), is_written: false, ..*field });
        let is_default =
            written.as_ref().map(|written| &written.value) == default.as_ref().map(|default| &default.value);
        if is_default { None } else { written.or_else(|| emptied(field)) }
    }

    /// For a place whose mere existence is data.
    fn at_least_empty(&self, site: &Site<'_>) -> Option<Canonical> {
        self.canonical(site).or_else(|| emptied(site))
    }

    /// Whether the value is cosmetic, or is judged as a power or a restriction of its own.
    fn is_accounted_for(&self, site: &Site<'_>) -> bool {
        site.parts().map(|part| &part.meanings).any(|meanings| {
            let powers =
                meanings.powers.iter().filter(|_| !self.keeps_powers).map(|power| (&power.when, power.context));
            let restrictions = meanings.restrictions.iter().map(|restriction| (&restriction.when, restriction.context));
            let mut judges = powers.chain(restrictions);
            // Where a condition fails the value is nobody's power, so it stays watched if it can say more.
            meanings.cosmetic
                || judges.any(|(when, context)| when.is_none() || is_switch(site) || site.holds(when.as_ref(), context))
        })
    }
}

/// Whether the value is absent, or one of two.
fn is_switch(site: &Site<'_>) -> bool {
    let is_of_two = |kind: &Kind| *kind == Kind::Bool || matches!(kind, Kind::Enum(values) if values.len() <= 2);
    site.value.is_none_or(|value| !value.is_present()) || site.parts().any(|part| is_of_two(&part.kind))
}

fn exact(value: Checked<'_>) -> Canonical {
    Canonical { value: value.node().to_value(), lists: Vec::new() }
}

fn emptied(site: &Site<'_>) -> Option<Canonical> {
    let value = match site.value?.found().kind {
        Kind::Object(_) => Map::new().into(),
        Kind::List(_) => Value::Array(Vec::new()),
        _ => return None,
    };
    Some(Canonical { value, lists: Vec::new() })
}

fn nested(lists: Vec<ListLayout>, step: &str) -> impl Iterator<Item = ListLayout> {
    lists.into_iter().map(move |list| ListLayout { at: pointer_to("", step) + &list.at, ..list })
}
