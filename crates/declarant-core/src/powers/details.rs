//! A power's details: the canonical values under its node that nothing else accounts for.

use serde_json::{Map, Value};
use smallvec::SmallVec;

use super::Detail;
use super::fill::Read;
use super::leftovers::beside_groups;
use super::site::{Found, Site, SiteStep};
use crate::check::Checked;
use crate::document::{Node, pointer_to, sorted_object};
use crate::shape::meanings::{Holding, Order};
use crate::shape::model::Kind;
use crate::sort::Order as _;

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

#[derive(Clone, Default)]
pub(super) struct Watcher<'a> {
    /// Values that the key already holds.
    pub(super) in_key: SmallVec<[Checked<'a>; 2]>,
    /// Lists whose items each have a power of their own.
    pub(super) paired_lists: Vec<Checked<'a>>,
    /// Strings of which the key holds a named group, with the group's name.
    pub(super) groups_in_key: Vec<(Checked<'a>, &'a str)>,
    /// The value that the power sits on, and its fields that are the power's own if not all are.
    pub(super) own: Option<(Checked<'a>, Option<&'a [String]>)>,
    pub(super) keeps_ignored: bool,
    /// Whether values that are powers of their own count too.
    pub(super) keeps_powers: bool,
}

struct Canonical {
    value: Value,
    lists: Vec<ListLayout>,
}

impl<'a> Watcher<'a> {
    /// Leaves out what these reads put into a key, and the lists that the site's pairing draws on.
    pub(super) fn beside_key(reads: &[Read<'a, 'a>], site: &Site<'a>, holding: Holding<'a>) -> Self {
        let mut watcher = Self { own: site.value.map(|own| (own, holding.only)), ..Self::default() };
        for read in reads.iter().filter(|read| read.is_inserted) {
            match (read.found, read.group_of, read.path.fields.last()) {
                (Found::Value(value), ..) => watcher.in_key.push(value),
                (_, Some(string), Some(group)) => watcher.groups_in_key.push((string, group)),
                _ => {}
            }
        }
        if holding.is_ranked_by_choice {
            let switch = reads.last().and_then(|read| read.found.checked());
            watcher.in_key.extend(switch.filter(|switch| switch.node().as_bool().is_some()));
        }
        for list in holding.each.iter().filter_map(|pairing| pairing.list.as_ref()) {
            if let Found::Value(list) = site.find(list, holding.context) {
                watcher.paired_lists.push(list);
            }
        }
        watcher
    }

    /// What the key leaves unsaid about the item of a pairing.
    pub(super) fn of_paired(&self, site: &Site<'_>, item: Checked<'_>) -> Option<Value> {
        let watcher = Watcher { paired_lists: Vec::new(), keeps_powers: true, ..self.clone() };
        let item =
            Site { declared: item.declared, value: Some(item), step: SiteStep::Item(0), parent: Some(site), ..*site };
        watcher.canonical(&item).map(|canonical| canonical.value)
    }

    /// The details of a node, whatever powers it carries itself.
    pub(super) fn detail(&self, site: &Site<'_>, name: &str) -> Option<Detail> {
        let Canonical { value, lists } = self.canonical(site)?;
        Some(Detail::new(name, value).at(site.pointer(), lists, site.typing()))
    }

    /// `None` when nothing is left to compare.
    fn canonical(&self, site: &Site<'_>) -> Option<Canonical> {
        let value = site.value?;
        if self.in_key.iter().chain(&self.paired_lists).any(|held| held.is_same_place(value)) {
            return None;
        }
        let mut groups = self.groups_in_key.iter().filter(|(string, _)| string.is_same_place(value)).peekable();
        if groups.peek().is_some() {
            let groups: Vec<&str> = groups.map(|(_, name)| *name).collect();
            return beside_groups(value, &groups).map(|value| Canonical { value, lists: Vec::new() });
        }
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
        let (mut fields, mut lists) = (SmallVec::new(), Vec::new());
        let own = self.own.filter(|(own, _)| own.is_same_place(value));
        // A meaning with `only` accounts for those fields, and leaves the others to the power around it.
        let judged_apart: Vec<&String> = match own {
            Some(_) => Vec::new(),
            None => self.judged_here(site).filter_map(|holding| holding.only).flatten().collect(),
        };
        let is_watched = |name: &str| match own {
            Some((_, Some(only))) => only.iter().any(|field| field == name),
            _ => judged_apart.iter().all(|field| *field != name),
        };
        site.each_child(
            |_| true,
            |child| {
                let (name, canonical) = match child.step {
                    SiteStep::Field(name) if !is_watched(name) => return,
                    SiteStep::Field(name) if child.is_written == site.is_written && !self.is_accounted_for(child) => {
                        (name, self.unless_default(child))
                    }
                    SiteStep::Entry(key) if !self.is_accounted_for(child) => (key, self.at_least_empty(child)),
                    _ => return,
                };
                if let Some(canonical) = canonical {
                    lists.extend(nested(canonical.lists, name));
                    fields.push((name.to_owned(), canonical.value));
                }
            },
        );
        if self.keeps_ignored {
            fields.extend(value.ignored().filter_map(|(key, node)| Some((key?.to_owned(), node.to_value()))));
        }
        (!fields.is_empty()).then(|| Canonical { value: sorted_object(fields), lists })
    }

    fn list(&self, site: &Site<'_>, value: Checked<'_>) -> Option<Canonical> {
        let mut items = Vec::new();
        site.each_child(
            |_| true,
            |child| {
                if let (SiteStep::Item(position), false) = (child.step, self.is_accounted_for(child)) {
                    items.extend(self.at_least_empty(child).map(|item| (position, item)));
                }
            },
        );
        let order = site.parts().map(|part| &part.meanings.order).find(|order| **order != Order::Ordered);
        let named_by = match order {
            Some(Order::Set { by: Some(field) }) => {
                items.order_by_cached_key(|(_, item)| item.value.get(field).map(Value::to_string));
                Some(field.clone())
            }
            Some(Order::Set { by: None }) => {
                items.order_by_cached_key(|(_, item)| item.value.to_string());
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
        let mut values = Vec::with_capacity(items.len());
        for (_, item) in items {
            lists.extend(nested(item.lists, itoa::Buffer::new().format(values.len())));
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
        let mut is_judged = false;
        for part in site.parts() {
            if part.meanings.cosmetic {
                return true;
            }
            is_judged |= part.meanings.is_judged();
        }
        is_judged && self.judged_here(site).any(|holding| holding.only.is_none())
    }

    /// The powers and restrictions that speak for a value.
    fn judged_here<'s>(&self, site: &'s Site<'_>) -> impl Iterator<Item = Holding<'s>> {
        let keeps_powers = self.keeps_powers;
        let all = site.parts().flat_map(move |part| {
            part.meanings.holdings().skip(if keeps_powers { part.meanings.powers.len() } else { 0 })
        });
        // Where a condition fails the value is nobody's power, so it stays watched if it can say more.
        all.filter(|holding| holding.when.is_none() || is_switch(site) || site.holds(*holding))
    }
}

/// The digits of each whole number under a node that is too long for a [`Value`], at its place.
pub(crate) fn long_numbers(node: Node<'_>) -> Option<Value> {
    let has_any = (node.index..node.after()).any(|token| node.document().node(token).may_be_rounded());
    has_any.then(|| digits_under(node)).flatten()
}

fn digits_under(node: Node<'_>) -> Option<Value> {
    let mut found = Map::new();
    if node.is_list() {
        found.extend(
            node.items().enumerate().filter_map(|(at, item)| digits_under(item).map(|long| (at.to_string(), long))),
        );
    } else if node.is_object() {
        found.extend(node.entries().filter_map(|(key, value)| digits_under(value).map(|long| (key.to_owned(), long))));
    } else if node.may_be_rounded() {
        let digits = node.document().source().get(node.span())?;
        let is_whole =
            !digits.is_empty() && digits.trim_start_matches(['-', '+']).bytes().all(|byte| byte.is_ascii_digit());
        let is_too_long = is_whole && digits.parse::<i64>().is_err() && digits.parse::<u64>().is_err();
        return is_too_long.then(|| digits.into());
    }
    found.sort_keys();
    (!found.is_empty()).then(|| found.into())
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
