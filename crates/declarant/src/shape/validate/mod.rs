//! What can be known only once every part is read: tables for the walk, and mistakes across parts.

mod holes;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::meanings::{Order, PowerDeclaration};
use super::model::{Kind, Limit, Part, PartId};
use super::{Shape, ShapeError};
use crate::check::{self, Mode};
use crate::document::{Document, Tree};
use crate::text::{did_you_mean, quoted};

/// How many unions may stand directly inside one another, and defaults inside defaults.
const LONGEST_CHAIN: usize = 8;

pub(super) fn complete(shape: &mut Shape, schema: &Document, errors: &mut Vec<ShapeError>) {
    let mut mistakes = Vec::new();
    cut_endless_chains(shape, &mut mistakes);
    fill_tables(shape);
    check_defaults(shape, &mut mistakes);
    for (id, part) in shape.parts() {
        mistakes.extend(misplaced(shape, part).into_iter().map(|message| (id, message)));
    }
    holes::check(shape, &mut mistakes);
    check_keys(shape, &mut mistakes);
    errors.extend(mistakes.into_iter().map(|(id, message)| ShapeError::at(schema.node(shape[id].origin), message)));
}

type Mistakes = Vec<(PartId, String)>;

/// A union that is its own member, or a default that contains itself, would be followed for ever.
fn cut_endless_chains(shape: &mut Shape, mistakes: &mut Mistakes) {
    for id in chain_starts(shape, |part| part.members().collect()) {
        shape.parts[id.index()].kind = Kind::Any;
        mistakes.push((id, format!("unions stand inside one another more than {LONGEST_CHAIN} deep, or without end")));
    }
    let is_container = |part: &Part| part.default.as_ref().is_some_and(|value| value.is_object() || value.is_array());
    let defaults_within = |part: &Part| {
        let is_filled =
            |value: &serde_json::Value| value.is_object() || value.as_array().is_some_and(|items| !items.is_empty());
        let mut below = if part.default.as_ref().is_some_and(is_filled) { part.children() } else { Vec::new() };
        let mut seen = HashSet::new();
        while let Some(id) = below.pop() {
            if seen.insert(id) && !is_container(&shape[id]) {
                below.extend(shape[id].children());
            }
        }
        seen.into_iter().filter(|&id| is_container(&shape[id])).collect()
    };
    for id in chain_starts(shape, defaults_within) {
        shape.parts[id.index()].default = None;
        mistakes
            .push((id, format!("defaults stand inside one another more than {LONGEST_CHAIN} deep, or without end")));
    }
}

/// The parts from which `next` can be followed more than [`LONGEST_CHAIN`] times.
fn chain_starts(shape: &Shape, next: impl Fn(&Part) -> Vec<PartId>) -> Vec<PartId> {
    let mut links: Vec<(PartId, Vec<PartId>)> =
        shape.parts().map(|(id, part)| (id, next(part))).filter(|(_, next)| !next.is_empty()).collect();
    for _ in 0..LONGEST_CHAIN {
        let continuing: HashSet<PartId> = links.iter().map(|(id, _)| *id).collect();
        links.retain(|(_, next)| next.iter().any(|id| continuing.contains(id)));
    }
    links.into_iter().map(|(id, _)| id).collect()
}

fn fill_tables(shape: &mut Shape) {
    let mut parents = vec![Vec::new(); shape.parts.len()];
    for (id, part) in shape.parts() {
        for child in part.children() {
            parents[child.index()].push(id);
        }
    }
    let at_or_above = |shape: &Shape, is_start: &dyn Fn(&Part) -> bool| {
        let mut pending: Vec<PartId> = shape.parts().filter(|(_, part)| is_start(part)).map(|(id, _)| id).collect();
        let mut reached = HashSet::new();
        while let Some(id) = pending.pop() {
            if reached.insert(id) {
                pending.extend(&parents[id.index()]);
            }
        }
        reached
    };
    for id in at_or_above(shape, &|part| part.meanings.says_something()) {
        shape.parts[id.index()].has_meanings = true;
    }
    let restricted: HashSet<Arc<str>> = shape
        .parts
        .iter()
        .flat_map(|part| &part.meanings.restrictions)
        .map(|restriction| Arc::clone(&restriction.family))
        .collect();
    for family in restricted {
        let holding = at_or_above(shape, &|part| part.meanings.powers.iter().any(|power| power.family == family));
        for &id in &holding {
            shape.parts[id.index()].families.push(Arc::clone(&family));
        }
        // A restriction stays inside the nearest object that holds its family. A union is no such
        // boundary: one member may restrict what another grants.
        let mut pending: Vec<PartId> = shape
            .parts()
            .filter(|(_, part)| part.meanings.restrictions.iter().any(|own| own.family == family))
            .map(|(id, _)| id)
            .collect();
        let mut reached = HashSet::new();
        while let Some(id) = pending.pop() {
            if reached.insert(id) {
                shape.parts[id.index()].restricts_outside = true;
                pending.extend(
                    parents[id.index()]
                        .iter()
                        .filter(|parent| !holding.contains(parent) || shape[**parent].members().next().is_some()),
                );
            }
        }
    }
    // Under a condition, an entry that could have granted may instead deny what others grant.
    for id in at_or_above(shape, &|part| part.meanings.restrictions.iter().any(|own| own.when.is_some())) {
        shape.parts[id.index()].restricts_outside = true;
    }
}

fn check_defaults(shape: &mut Shape, mistakes: &mut Mistakes) {
    let mut defaults = Vec::new();
    for (id, part) in shape.parts() {
        let document = part.default.clone().and_then(|value| Tree::value(value, 0..0).into_document("").ok());
        defaults.push(document.and_then(|document| {
            let (marks, findings) = check::run(shape, id, &[], &document, Mode::Strict);
            if let Some(problem) = findings.finish().diagnostics().first() {
                mistakes.push((id, format!("the default is not valid here: {}", problem.message)));
                return None;
            }
            Some(Box::new(check::CheckedDocument { marks: marks.by_token, document }))
        }));
    }
    for (part, default) in shape.parts.iter_mut().zip(&defaults) {
        part.default = part.default.take().filter(|_| default.is_some());
    }
    shape.defaults = defaults;
}

/// Meanings and rules that name what is not there, or sit where they can have no effect.
fn misplaced(shape: &Shape, part: &Part) -> Vec<String> {
    let mut mistakes = Vec::new();
    let items = if let Kind::List(items) = part.kind { Some(items) } else { None };
    let mut item_fields: Vec<&String> = Vec::new();
    match &part.meanings.order {
        Order::Ordered => {}
        _ if items.is_none() => mistakes.push("only a list can be a set or first-match".to_owned()),
        Order::Set { by: field } | Order::FirstMatch { apart_by: field } => item_fields.extend(field),
    }
    if matches!(part.meanings.order, Order::FirstMatch { .. }) && items.is_some_and(|items| hides_power(shape, items)) {
        mistakes.push("in a first-match list, put a power on the entry itself, or its place is not watched".to_owned());
    }
    for constraint in &part.constraints {
        if let Limit::UniqueBy(field) = &constraint.limit {
            item_fields.push(field);
        }
    }
    for (items, field) in items.into_iter().flat_map(|items| item_fields.iter().map(move |field| (items, field))) {
        mistakes.extend(
            holes::field_of(shape, &[items], field).err().map(|problem| format!("in this list's items, {problem}")),
        );
    }
    if let Kind::Object(object) = &part.kind
        && object.rest.part().is_none()
    {
        let named = object.requirements.iter().flat_map(|requirement| [&requirement.trigger, &requirement.needs]);
        for name in named.filter(|name| object.field(name).is_none()) {
            let hint = did_you_mean(name, object.fields.iter().map(|field| field.name.as_str()));
            mistakes.push(format!("a requirement names {}, which is no field{hint}", quoted(name)));
        }
    }
    if matches!(&part.kind, Kind::Object(object) if object.keys.is_some_and(|keys| shape[keys].has_meanings)) {
        mistakes.push("a meaning cannot sit on a map's keys; put it on the values, and insert `{$key}`".to_owned());
    }
    if part.tolerant && !matches!(part.kind, Kind::Enum(_) | Kind::Tagged(_)) {
        mistakes.push("only an enum or a tagged union can tolerate newer values".to_owned());
    }
    if part.meanings.cosmetic && part.meanings.is_judged() {
        mistakes.push("a power or a restriction cannot be cosmetic".to_owned());
    }
    for effect in
        part.meanings.effects.iter().filter(|effect| !shape.effects.is_empty() && !shape.effects.contains(effect))
    {
        let hint = did_you_mean(effect, shape.effects.iter().map(String::as_str));
        mistakes.push(format!("the effect {} is not among the format's effects{hint}", quoted(effect)));
    }
    mistakes
}

/// Whether a value of this part can have a power inside it, and none on itself.
fn hides_power(shape: &Shape, id: PartId) -> bool {
    let part = &shape[id];
    if !part.meanings.powers.is_empty() {
        return false;
    }
    if part.members().next().is_some() {
        return part.members().any(|member| hides_power(shape, member));
    }
    let (mut below, mut seen) = (part.children(), HashSet::new());
    while let Some(id) = below.pop() {
        if seen.insert(id) {
            below.extend(shape[id].children());
        }
    }
    seen.into_iter().any(|id| !shape[id].meanings.powers.is_empty())
}

fn check_keys(shape: &Shape, mistakes: &mut Mistakes) {
    let mut places = HashMap::new();
    for (id, part) in shape.parts() {
        for power in &part.meanings.powers {
            places.entry(power.key.source()).or_insert(id);
        }
    }
    let powers = shape.declarations();
    for (position, power) in powers.iter().enumerate() {
        let place = places[power.key.source()];
        // Under two scopes, one key would stand for two reaches.
        let is_kin = |other: &PowerDeclaration| {
            other.family == power.family && other.scope == power.scope && power.written.get("family").is_some()
        };
        for other in powers[..position].iter().filter(|other| !is_kin(other) && other.key.may_equal(&power.key)) {
            let (ours, theirs) = (quoted(power.key.source()), quoted(other.key.source()));
            let advice = "change one, or give both one `family` and one `scope`";
            mistakes.push((place, format!("the keys {ours} and {theirs} can be the same; {advice}")));
        }
    }
    for (id, part) in shape.parts() {
        for restriction in part
            .meanings
            .restrictions
            .iter()
            .filter(|restriction| powers.iter().all(|power| power.family != restriction.family))
        {
            let hint = did_you_mean(&restriction.family, powers.iter().map(|power| &*power.family));
            mistakes.push((id, format!("no power has the family {}{hint}", quoted(&restriction.family))));
        }
    }
}
