//! What can be known only once every part is read: mistakes across parts, and tables for the walk.

mod chains;
mod defaults;
mod fields;
mod holes;
mod rules;
mod tables;
mod templates;
mod triggers;

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::Shape;
use super::applicators::Applicator;
use super::meanings::{Order, PowerDeclaration, Reach};
use super::model::{Kind, Limit, Part, PartId};
use super::template::KeyStarts;
use crate::text::{did_you_mean, quoted};
pub(crate) use holes::paths_read_by;

type Mistakes = Vec<(PartId, String)>;

/// What there is to say about a Shape's parts.
#[derive(Default)]
pub(crate) struct Remarks {
    /// The parts that were too deep or too large to keep.
    pub(crate) cut: Mistakes,
    pub(crate) mistakes: Mistakes,
    pub(crate) notes: Mistakes,
    /// Meanings that cannot do what they say, in a schema that is good for checking.
    pub(crate) doubts: Mistakes,
}

impl Remarks {
    /// A default that cannot be used is a mistake if a power could be missed without it.
    pub(crate) fn on_default(&mut self, shape: &Shape, id: PartId, message: String) {
        let is_null = shape[id].default.as_ref().is_some_and(serde_json::Value::is_null);
        if shape[id].has_meanings && id != PartId::ROOT && !is_null {
            self.mistakes.push((id, message));
        } else {
            self.notes.push((id, message));
        }
    }
}

pub(crate) fn complete(shape: &mut Shape) -> Remarks {
    let mut remarks = Remarks::default();
    chains::cut_endless_parts(shape, &mut remarks);
    defaults::lift_out_of_nullable(shape);
    tables::fill(shape);
    chains::cut_endless_defaults(shape, &mut remarks);
    for (id, part) in shape.parts() {
        remarks.mistakes.extend(misplaced(shape, part).into_iter().map(|message| (id, message)));
        remarks.mistakes.extend(super::aliases::mistakes(shape, part).into_iter().map(|message| (id, message)));
        if let Some(scope) = part.meanings.narrows.as_ref().filter(|scope| !scope.reads(shape, id)) {
            remarks.mistakes.push((id, format!("the scope {} cannot read a value of this type", quoted(scope.name()))));
        }
        remarks.notes.extend(unknown_requirements(part).into_iter().map(|message| (id, message)));
    }
    remarks.mistakes.extend(super::aliases::out_of_reach(shape));
    holes::check(shape, &mut remarks);
    templates::check(shape, &mut remarks);
    remarks.doubts.extend(defaults::given_by_a_branch(shape));
    rules::check(shape, &mut remarks.mistakes);
    triggers::fill(shape);
    check_keys(shape, &mut remarks.mistakes);
    remarks
}

/// A closed object can never meet, or never needs, a requirement that names a key it does not have.
fn unknown_requirements(part: &Part) -> Vec<String> {
    let Kind::Object(object) = &part.kind else { return Vec::new() };
    let named = object.requirements.iter().flat_map(|requirement| [&requirement.trigger, &requirement.needs]);
    let unknown = named.filter(|name| object.field(name).is_none() && object.free_part(name).is_none());
    let message = |name: &String| {
        let hint = did_you_mean(name, object.fields.iter().map(|field| field.name.as_str()));
        format!("a requirement names {}, which is not a field{hint}", quoted(name))
    };
    unknown.map(message).collect()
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
            fields::field_of(shape, &[items], field).err().map(|problem| format!("in this list's items, {problem}")),
        );
    }
    if part.also.iter().filter_map(Applicator::test).any(|test| shape[test].is_read()) {
        mistakes.push("a rule or a meaning cannot stand under `not` or `if`, which only test a value".to_owned());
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
    if part.meanings.cosmetic && part.meanings.narrows.is_some() {
        mistakes.push("a cosmetic value is never compared, so it cannot narrow".to_owned());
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

/// A type has the same power where it is flattened, though on some fields only, and perhaps on a condition.
pub fn is_one_declaration(one: &Value, other: &Value) -> bool {
    let says_no_more = |one: &Value, other: &Value| {
        let mut settings = one.as_object().into_iter().flatten();
        settings.all(|(name, value)| name == "only" || name == "when" || other.get(name) == Some(value))
    };
    says_no_more(one, other) && says_no_more(other, one)
}

fn check_keys(shape: &Shape, mistakes: &mut Mistakes) {
    let mut places = HashMap::new();
    for (id, part) in shape.parts() {
        for power in &part.meanings.powers {
            places.entry(power.key.source()).or_insert(id);
        }
    }
    let powers = shape.declarations();
    let starts = KeyStarts::of(powers.iter().map(|power| &power.key));
    for (position, power) in powers.iter().enumerate() {
        let place = places[power.key.source()];
        // Under two scopes, one key would stand for two reaches.
        let is_kin = |other: &PowerDeclaration| {
            let shares_family = other.family == power.family && power.written.get("family").is_some();
            let shares_scope = other.scope == power.scope
                || (power.is_ranked_by_choice || other.is_ranked_by_choice)
                    && other.written.get("scope") == power.written.get("scope");
            (shares_family && shares_scope) || is_one_declaration(&power.written, &other.written)
        };
        let earlier = starts.agreeing_with(&power.key).into_iter().take_while(|&other| other < position);
        for other in
            earlier.map(|other| powers[other]).filter(|other| !is_kin(other) && other.key.may_equal(&power.key))
        {
            let (ours, theirs) = (quoted(power.key.source()), quoted(other.key.source()));
            let advice = "change one, or give both one `family` and one `scope`";
            mistakes.push((place, format!("the keys {ours} and {theirs} can be the same; {advice}")));
        }
    }
    let families: HashSet<&str> = powers.iter().map(|power| &*power.family).collect();
    for (id, part) in shape.parts() {
        for restriction in part
            .meanings
            .restrictions
            .iter()
            .filter(|restriction| !(restriction.reach == Reach::Always && restriction.family.is_empty()))
            .filter(|restriction| !families.contains(&*restriction.family))
        {
            let hint = did_you_mean(&restriction.family, powers.iter().map(|power| &*power.family));
            mistakes.push((id, format!("no power has the family {}{hint}", quoted(&restriction.family))));
        }
    }
}
