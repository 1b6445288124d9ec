//! The oracle: a host that reads a manifest as plain JSON and lists every request that it allows.
//! It follows `docs/reference/powers.md`, and knows nothing of keys or of the diff.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::kinds::Kind;
use super::model::{Carrier, Container, Field, Model, Role};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Allowed {
    /// A request of a family, by hole.
    Request(usize, Request),
    /// The same, with the command and the environment that a pinned power runs it in.
    Run(usize, Request, String),
    /// What another manifest may do, unless this one denies it everywhere.
    Elsewhere(usize, Request),
    Job(String),
    /// A request to a first-match list, and whether the entry that takes it asks to confirm.
    Route(String, String, bool),
}

/// The first is empty in a family with one hole.
type Request = (String, String);

/// One entry of a field, or one pairing of it.
struct Entry<'a> {
    field: &'a Field,
    /// `None` at the top.
    section: Option<usize>,
    around: &'a Value,
    written: Value,
    first: Option<Value>,
    last: Value,
}

struct Host<'a> {
    model: &'a Model,
    entries: Vec<Entry<'a>>,
}

/// All that a manifest may do once the owner has approved what it requires.
pub fn allowed(model: &Model, manifest: &Value) -> BTreeSet<Allowed> {
    let mut entries = entries_of(model, &model.top, None, manifest);
    for (position, section) in manifest["sections"].as_array().unwrap().iter().enumerate() {
        entries.extend(entries_of(model, &model.section, Some(position), section));
    }
    let host = Host { model, entries };
    let mut allowed = BTreeSet::new();
    let mut routes = BTreeMap::new();
    for entry in &host.entries {
        match entry.field.role {
            Role::Grant { .. } => host.grant(entry, &mut allowed),
            Role::Job { lead } => host.start_job(entry, lead, &mut allowed),
            Role::Routes => {
                for request in model.families[entry.field.family].last.requests(&entry.last) {
                    routes.entry((entry.field.name.clone(), request)).or_insert(entry.written["confirm"] == true);
                }
            }
            Role::Deny { .. } => {}
        }
    }
    allowed.extend(routes.into_iter().map(|((list, request), confirms)| Allowed::Route(list, request, confirms)));
    for family in 0..model.families.len() {
        host.grant_unasked(family, &mut allowed);
    }
    allowed
}

/// Whether the value at some steps into a manifest is part of a power or a restriction, or is read by one.
pub fn is_judged(model: &Model, manifest: &Value, steps: &[String]) -> bool {
    let (fields, around, steps) = match steps {
        [list, position, rest @ ..] if list == "sections" => {
            (&model.section, &manifest[list][position.parse::<usize>().unwrap()], rest)
        }
        _ => (&model.top, manifest, steps),
    };
    let entries = entries_of(model, fields, None, around);
    match steps {
        [name, ..] if name == "env" => entries.iter().any(|entry| {
            model.families[entry.field.family].is_pinned && matches!(entry.field.role, Role::Grant { .. })
        }),
        [name, ..] if name.ends_with("For") => entries.iter().any(|entry| *name == format!("{}For", entry.field.name)),
        [name, rest @ ..] => fields.iter().filter(|field| field.name == *name).any(|field| {
            let is_collection = matches!(field.container, Container::List | Container::Map);
            let (entry, inside) = match rest {
                [step, inside @ ..] if is_collection => {
                    (step.parse().map_or(&around[name][step], |at: usize| &around[name][at]), inside)
                }
                _ => (&around[name], rest),
            };
            entry["on"] != false || inside.first().is_some_and(|own| own == "not" || own == "on")
        }),
        [] => true,
    }
}

impl Host<'_> {
    fn grant(&self, grant: &Entry<'_>, allowed: &mut BTreeSet<Allowed>) {
        let (position, family) = (grant.field.family, &self.model.families[grant.field.family]);
        // The owner approves a value once, wherever it is written.
        let is_same = |other: &&Entry<'_>| {
            other.field.family == position && other.first == grant.first && other.last == grant.last
        };
        let roles = || self.entries.iter().filter(is_same).map(|other| other.field.role);
        if !roles().any(|role| matches!(role, Role::Grant { is_optional: false, .. })) {
            return;
        }
        if let Some(implied) = family.implies {
            self.imply(implied, &grant.last, grant.section, allowed);
        }
        if !roles().any(|role| matches!(role, Role::Grant { is_quiet: false, .. })) {
            return;
        }
        let own_denies = grant.written["not"].as_array().into_iter().flatten();
        let excepted: BTreeSet<String> = own_denies.flat_map(|deny| family.last.requests(deny)).collect();
        let denied = self.denied(position, grant.section);
        for request in self.requests(grant).difference(&denied).filter(|(_, last)| !excepted.contains(last)) {
            allowed.insert(Allowed::Request(position, request.clone()));
            if family.is_pinned {
                let setting = format!("{} in {}", grant.written["command"], grant.around["env"]);
                allowed.insert(Allowed::Run(position, request.clone(), setting));
            }
        }
    }

    fn start_job(&self, job: &Entry<'_>, lead: &str, allowed: &mut BTreeSet<Allowed>) {
        allowed.insert(Allowed::Job(job.field.name.clone()));
        let Some(targets) = job.written.get("targets") else { return };
        for target in targets.as_array().map_or(std::slice::from_ref(targets), Vec::as_slice) {
            let value = format!("{lead}{}", target.as_str().unwrap());
            self.imply(job.field.family, &value.into(), job.section, allowed);
        }
    }

    fn imply(&self, position: usize, value: &Value, section: Option<usize>, allowed: &mut BTreeSet<Allowed>) {
        let requests = self.product(position, None, value);
        let denied = self.denied(position, section);
        allowed.extend(requests.difference(&denied).map(|request| Allowed::Request(position, request.clone())));
        if let Some(further) = self.model.families[position].implies {
            self.imply(further, value, section, allowed);
        }
    }

    fn grant_unasked(&self, position: usize, allowed: &mut BTreeSet<Allowed>) {
        let family = &self.model.families[position];
        if family.has_always && family.is_one_text() {
            let requests = self.product(position, None, &family.last.values()[0]);
            let denied = self.denied(position, None);
            allowed.extend(requests.difference(&denied).map(|request| Allowed::Request(position, request.clone())));
        }
        let is_everywhere =
            |field: &Field| field.family == position && matches!(field.role, Role::Deny { reach: "always", .. });
        if !self.model.fields().any(is_everywhere) {
            return;
        }
        let denies = self.entries.iter().filter(|entry| is_everywhere(entry.field));
        let denied: BTreeSet<Request> = denies.flat_map(|deny| self.requests(deny)).collect();
        let firsts = family.first.map_or(vec![None], |kind| kind.values().into_iter().map(Some).collect());
        for first in &firsts {
            for last in family.last.values() {
                let requests = self.product(position, first.as_ref(), &last);
                allowed
                    .extend(requests.difference(&denied).map(|request| Allowed::Elsewhere(position, request.clone())));
            }
        }
    }

    fn denied(&self, family: usize, section: Option<usize>) -> BTreeSet<Request> {
        let is_grant = |field: &Field| field.family == family && matches!(field.role, Role::Grant { .. });
        let stays_in_section = self.model.section.iter().any(is_grant);
        let applies = |entry: &&Entry<'_>| match entry.field.role {
            Role::Deny { reach: "nearest", .. } if stays_in_section => {
                entry.section.is_none() || entry.section == section
            }
            role => matches!(role, Role::Deny { .. }),
        };
        let denies = self.entries.iter().filter(|entry| entry.field.family == family).filter(applies);
        denies.flat_map(|deny| self.requests(deny)).collect()
    }

    fn requests(&self, entry: &Entry<'_>) -> BTreeSet<Request> {
        self.product(entry.field.family, entry.first.as_ref(), &entry.last)
    }

    fn product(&self, family: usize, first: Option<&Value>, last: &Value) -> BTreeSet<Request> {
        let family = &self.model.families[family];
        let firsts = family.first.unwrap_or(Kind::Exact).requests(first.unwrap_or(&Value::Null));
        let lasts = family.last.requests(last);
        firsts.iter().flat_map(|first| lasts.iter().map(|last| (first.clone(), last.clone()))).collect()
    }
}

fn entries_of<'a>(model: &Model, fields: &'a [Field], section: Option<usize>, around: &'a Value) -> Vec<Entry<'a>> {
    let mut entries = Vec::new();
    for field in fields {
        for (name, written) in written_entries(model, field, around) {
            for (first, last) in values_of(model, field, name, &written, around) {
                entries.push(Entry { field, section, around, written: written.clone(), first, last });
            }
        }
    }
    entries
}

/// Each with its name, if it is in a map.
fn written_entries<'a>(model: &Model, field: &Field, around: &'a Value) -> Vec<(&'a str, Value)> {
    let has_scope = model.scoped_holes(field) != (false, false);
    let is_own_value = matches!(field.carrier, Carrier::Plain | Carrier::Paired);
    let is_widest_when_absent =
        model.families[field.family].last == Kind::Mode && model.scoped_holes(field).1 && is_own_value;
    match (field.container, around.get(&field.name)) {
        (Container::SingleWithDefault | Container::NullableWithDefault, None) => {
            vec![("", model.families[field.family].last.values().remove(0))]
        }
        (Container::Single, None) if is_widest_when_absent => vec![("", "admin".into())],
        (_, None) => Vec::new(),
        // A plain field is switched off by an empty value, unless a scope gives the empty text a meaning.
        (Container::Single, Some(value)) if value.is_null() || (value == "" && !has_scope) => Vec::new(),
        (Container::List, Some(Value::Array(items))) => items.iter().map(|item| ("", item.clone())).collect(),
        (Container::Map, Some(Value::Object(map))) => {
            map.iter().map(|(name, value)| (name.as_str(), value.clone())).collect()
        }
        (_, Some(value)) => vec![("", value.clone())],
    }
}

fn values_of(model: &Model, field: &Field, name: &str, written: &Value, around: &Value) -> Vec<(Option<Value>, Value)> {
    match field.carrier {
        _ if written["on"] == false => Vec::new(),
        _ if written.is_object() => vec![(written.get("a").cloned(), written["b"].clone())],
        Carrier::Plain | Carrier::Object => vec![(None, written.clone())],
        Carrier::Keyed => vec![(Some(name.into()), written.clone())],
        Carrier::Grouped => {
            let (first, last) = written.as_str().unwrap().split_once('=').unwrap();
            vec![(Some(first.into()), last.into())]
        }
        Carrier::Paired => {
            let when_absent = model.families[field.family].first.unwrap().values();
            // To this host, an empty list is as good as none.
            let listed = around[format!("{}For", field.name)].as_array().filter(|listed| !listed.is_empty());
            let firsts = listed.map_or(&when_absent[..1], Vec::as_slice);
            firsts.iter().map(|first| (Some(first.clone()), written.clone())).collect()
        }
    }
}
