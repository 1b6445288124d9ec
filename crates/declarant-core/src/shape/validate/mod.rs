//! What can be known only once every part is read: mistakes across parts, and tables for the walk.

mod chains;
mod defaults;
mod fields;
mod holes;
mod rules;
mod spot;
mod tables;
mod templates;
mod triggers;

use foldhash::{HashMap, HashMapExt, HashSet, HashSetExt};
use serde_json::Value;

use super::Shape;
use super::applicators::Applicator;
use super::meanings::{Order, PowerDeclaration, Reach};
use super::model::{Kind, Limit, Part, PartId};
use super::template::KeyStarts;
use crate::text::{did_you_mean, quoted};
pub(crate) use holes::paths_read_by;
pub(crate) use spot::Spot;

type Mistakes = Vec<(Spot, String)>;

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
            self.mistakes.push((id.into(), message));
        } else {
            self.notes.push((id.into(), message));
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
        remarks.mistakes.extend(misplaced(shape, id));
        remarks.mistakes.extend(super::aliases::mistakes(shape, part).into_iter().map(|message| (id.into(), message)));
        if let Some(scope) = part.meanings.narrows.as_ref().filter(|scope| !scope.reads(shape, id)) {
            let message = format!("the scope {} does not support a value of this type", quoted(scope.name()));
            remarks.mistakes.push((Spot::meaning(id, "x-narrows", 0), message));
        }
        remarks.notes.extend(unknown_requirements(part).into_iter().map(|message| (id.into(), message)));
    }
    remarks.mistakes.extend(super::aliases::out_of_reach(shape).into_iter().map(|(id, message)| (id.into(), message)));
    holes::check(shape, &mut remarks);
    templates::check(shape, &mut remarks);
    remarks.doubts.extend(defaults::given_by_a_branch(shape));
    remarks.doubts.extend(defaults::absent_in_a_branch(shape));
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
fn misplaced(shape: &Shape, id: PartId) -> Mistakes {
    let part = &shape[id];
    let mut mistakes = Vec::new();
    // Under a keyword that is no meaning, a mistake is marked at the part.
    let mut refuse = |keyword, message: &str| mistakes.push((Spot::meaning(id, keyword, 0), message.to_owned()));
    let items = if let Kind::List(items) = part.kind { Some(items) } else { None };
    let is_first_match = matches!(part.meanings.order, Order::FirstMatch { .. });
    let order_keyword = if is_first_match { "x-first-match" } else { "x-set" };
    let mut item_fields: Vec<(&str, &String)> = Vec::new();
    match &part.meanings.order {
        Order::Ordered => {}
        _ if items.is_none() => refuse(order_keyword, "only a list can be a set or first-match"),
        Order::Set { by: field } | Order::FirstMatch { apart_by: field } => {
            item_fields.extend(field.iter().map(|field| (order_keyword, field)));
        }
    }
    if is_first_match && items.is_some_and(|items| hides_power(shape, items)) {
        refuse(order_keyword, "in a first-match list, put a power on the entry itself, or its place is not watched");
    }
    for constraint in &part.constraints {
        if let Limit::UniqueBy(field) = &constraint.limit {
            item_fields.push(("x-unique-by", field));
        }
    }
    for (keyword, field) in item_fields {
        if let Some(Err(problem)) = items.map(|items| fields::field_of(shape, &[items], field)) {
            refuse(keyword, &format!("in this list's items, {problem}"));
        }
    }
    if part.also.iter().filter_map(Applicator::test).any(|test| shape[test].is_read()) {
        refuse("not", "a rule or a meaning cannot stand under `not` or `if`, which only test a value");
    }
    if matches!(&part.kind, Kind::Object(object) if object.keys.is_some_and(|keys| shape[keys].has_meanings)) {
        refuse("propertyNames", "a meaning cannot sit on a map's keys; put it on the values, and insert `{$key}`");
    }
    if part.tolerant && !matches!(part.kind, Kind::Enum(_) | Kind::Tagged(_)) {
        refuse("x-tolerant", "only an enum or a tagged union can tolerate newer values");
    }
    if part.meanings.cosmetic && part.meanings.is_judged() {
        refuse("x-cosmetic", "a power or a restriction cannot be cosmetic");
    }
    if part.meanings.cosmetic && part.meanings.narrows.is_some() {
        refuse("x-narrows", "a cosmetic value is never compared, so it cannot narrow");
    }
    for effect in
        part.meanings.effects.iter().filter(|effect| !shape.effects.is_empty() && !shape.effects.contains(effect))
    {
        let hint = did_you_mean(effect, shape.effects.iter().map(String::as_str));
        refuse("x-effect", &format!("the effect {} is not among the format's effects{hint}", quoted(effect)));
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
        for (position, power) in part.meanings.powers.iter().enumerate() {
            places.entry(power.written.text()).or_insert(Spot::power(id, position).setting("key"));
        }
    }
    let powers = shape.declarations();
    let starts = KeyStarts::of(powers.iter().map(|power| &power.key));
    for (position, power) in powers.iter().enumerate() {
        let place = places[power.written.text()];
        // Under two scopes, one key would stand for two reaches.
        let is_kin = |other: &PowerDeclaration| {
            let shares_family = other.family == power.family && power.names_its_family;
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
        for (position, restriction) in part.meanings.restrictions.iter().enumerate() {
            let needs_no_family = restriction.reach == Reach::Always && restriction.family.is_empty();
            if needs_no_family || families.contains(&*restriction.family) {
                continue;
            }
            let spot = Spot::restriction(id, position).setting("family");
            let hint = did_you_mean(&restriction.family, powers.iter().map(|power| &*power.family));
            mistakes.push((spot, format!("no power has the family {}{hint}", quoted(&restriction.family))));
        }
    }
}
