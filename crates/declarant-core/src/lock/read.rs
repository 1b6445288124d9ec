//! Reading one entry of a lock file of any version, once it has been checked.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::Value;

use super::{Approval, VERSION};
use crate::document::Node;
use crate::powers::{Detail, Effect, Entry, LoneEffect, Power, Restriction, RestrictionList, RestrictionValues};
use crate::shape::meanings::{FormHole, RestrictionForm};
use crate::sort::Order;

pub(super) fn read_approval(stored: Node<'_>, version: u64) -> Approval {
    let mut shared = Shared::read(stored);
    let (mut powers, mut older) = (Vec::new(), HashMap::new());
    for (key, power) in entries(stored, "powers") {
        let approved_under = match power.get("fromVersion") {
            _ if power.get("fromVersion1").is_some() => 1,
            written => written.and_then(Node::as_u64).unwrap_or(version),
        };
        let power = read_power(key, power, &mut shared);
        if approved_under < VERSION {
            older.insert(Arc::clone(&power.key), approved_under);
        }
        powers.push(Arc::new(power));
    }
    powers.order_by(|one, other| one.key.cmp(&other.key));
    let hashes =
        |files: Node<'_>| files.entries().map(|(path, hash)| (path.to_owned(), hash.text().to_owned())).collect();
    let lone_effect = |stored: Node<'_>| LoneEffect {
        effect: Effect { name: text(stored, "name").unwrap_or_default().to_owned(), pointer: String::new() },
        value: stored.get("value").map_or(Value::Null, Node::to_value),
    };
    Approval {
        powers,
        standing: look_up_all(&shared.restrictions, stored, "restrictedBy"),
        files: stored.get("files").map(hashes).map(Arc::new),
        lone_effects: items(stored, "effects").map(lone_effect).collect(),
        identity: text(stored, "identity").map(str::to_owned),
        location: location_of(stored),
        offered: sorted(texts(stored, "offered")),
        older,
    }
}

pub(super) fn location_of(stored: Node<'_>) -> Option<String> {
    text(stored, "location").map(str::to_owned)
}

/// What the entries of one extension refer to by position.
struct Shared {
    details: Vec<Arc<Detail>>,
    keys: Vec<Arc<str>>,
    scopes: Vec<Arc<str>>,
    restrictions: Vec<Arc<RestrictionList>>,
    /// Version 1 spelt out an entry's restrictions. Equal lists are shared as they are read, by their checksum.
    spelt_out: HashMap<u64, Arc<RestrictionList>>,
}

impl Shared {
    fn read(extension: Node<'_>) -> Self {
        let table = |name| extension.get("shared").into_iter().flat_map(move |shared| items(shared, name));
        let forms: Vec<Arc<RestrictionForm>> = table("forms").map(read_form).collect();
        let detail = |stored: Node<'_>| {
            Detail::new(
                text(stored, "name").unwrap_or_default(),
                stored.get("value").map_or(Value::Null, Node::to_value),
            )
        };
        Self {
            details: table("details").map(detail).map(Arc::new).collect(),
            keys: table("keys").map(|key| key.text().into()).collect(),
            scopes: table("scopes").map(|scope| scope.text().into()).collect(),
            restrictions: table("restrictions").map(|list| read_restrictions(list, &forms)).collect(),
            spelt_out: HashMap::new(),
        }
    }

    fn share(&mut self, list: Arc<RestrictionList>) -> Arc<RestrictionList> {
        let known = self.spelt_out.entry(list.checksum).or_insert_with(|| Arc::clone(&list));
        if *known == list { Arc::clone(known) } else { list }
    }
}

fn read_form(stored: Node<'_>) -> Arc<RestrictionForm> {
    let hole = |hole| FormHole { scope: text(hole, "scope").map(Into::into), meets: texts(hole, "meets") };
    Arc::new(RestrictionForm {
        family: text(stored, "family").unwrap_or_default().into(),
        key: text(stored, "key").unwrap_or_default().to_owned(),
        holes: items(stored, "holes").map(hole).collect(),
    })
}

fn read_restrictions(list: Node<'_>, forms: &[Arc<RestrictionForm>]) -> Arc<RestrictionList> {
    let mut restrictions = Vec::new();
    for stored in list.items() {
        let mut restriction =
            Restriction::new(text(stored, "key").unwrap_or_default(), text(stored, "sentence").unwrap_or_default());
        restriction.details = stored.get("details").map(|details| Arc::new(details.to_value()));
        if let Some(form) = stored.get("form").and_then(|form| look_up(forms, form)) {
            let by_hole = items(stored, "values").map(Node::to_value).collect();
            restriction.values = Some(Arc::new(RestrictionValues { form, by_hole }));
        }
        restrictions.push(restriction);
    }
    RestrictionList::new(restrictions)
}

fn read_power(key: &str, stored: Node<'_>, shared: &mut Shared) -> Power {
    let flag = |name| stored.get(name).and_then(Node::as_bool);
    let declaration = text(stored, "declaration").unwrap_or(key);
    let subject = text(stored, "subject").map(str::to_owned);
    Power {
        declaration: declaration.into(),
        family: text(stored, "family").unwrap_or(declaration).into(),
        scope: stored.get("scope").and_then(|scope| text_or_reference(&shared.scopes, scope)),
        key_values: entries(stored, "values").map(|(name, value)| (name.into(), value.to_value())).collect(),
        other_holes: entries(stored, "otherHoles")
            .map(|(other, own)| (other.to_owned(), own.text().to_owned()))
            .collect(),
        subjects: subject.into_iter().chain(texts(stored, "subject")).map(Into::into).collect(),
        pinned: flag("pinned").unwrap_or(false),
        optional: flag("optional").unwrap_or(false),
        asks: flag("asks").unwrap_or(true),
        first_match: flag("firstMatch").unwrap_or(false),
        implies: sorted(texts(stored, "implies")),
        entries: items(stored, "entries").map(|entry| read_entry(entry, shared)).collect(),
        effects: texts(stored, "effects"),
        ..Power::new(key, text(stored, "sentence").unwrap_or_default())
    }
}

fn read_entry(stored: Node<'_>, shared: &mut Shared) -> Entry {
    let mut entry = Entry {
        behind: items(stored, "behind").filter_map(|key| text_or_reference(&shared.keys, key)).collect(),
        restrictions: look_up_all(&shared.restrictions, stored, "restrictedBy"),
        implies: stored.get("implies").map(|_| sorted(texts(stored, "implies")).into()),
        ..Entry::default()
    };
    if let Some(spelt_out) = stored.get("restrictions") {
        entry.restrictions.push(shared.share(read_restrictions(spelt_out, &[])));
    }
    for (name, value) in stored.get("details").map(|own| ("", own)).into_iter().chain(entries(stored, "beside")) {
        entry.set_detail(Detail::new(name, value.to_value()));
    }
    for detail in look_up_all(&shared.details, stored, "sharedDetails") {
        entry.set_detail(detail);
    }
    entry
}

/// Every reference was [checked](super::references::check) when the file was read.
pub(super) fn look_up<T: Clone>(table: &[T], reference: Node<'_>) -> Option<T> {
    table.get(usize::try_from(reference.as_u64()?).ok()?).cloned()
}

fn look_up_all<T: Clone>(table: &[T], object: Node<'_>, name: &str) -> Vec<T> {
    items(object, name).filter_map(|reference| look_up(table, reference)).collect()
}

fn text_or_reference(table: &[Arc<str>], stored: Node<'_>) -> Option<Arc<str>> {
    stored.as_str().map(Into::into).or_else(|| look_up(table, stored))
}

pub(super) fn entries<'doc>(
    object: Node<'doc>,
    name: &str,
) -> impl Iterator<Item = (&'doc str, Node<'doc>)> + use<'doc> {
    object.get(name).into_iter().flat_map(Node::entries)
}

pub(super) fn items<'doc>(object: Node<'doc>, name: &str) -> impl Iterator<Item = Node<'doc>> + use<'doc> {
    object.get(name).into_iter().flat_map(Node::items)
}

fn text<'doc>(object: Node<'doc>, name: &str) -> Option<&'doc str> {
    object.get(name)?.as_str()
}

fn texts(object: Node<'_>, name: &str) -> Vec<String> {
    items(object, name).map(|item| item.text().to_owned()).collect()
}

fn sorted(mut keys: Vec<String>) -> Vec<String> {
    keys.order();
    keys
}
