//! Where one object allows keys, or their absence, that another does not.

use std::collections::HashSet;

use declarant::internal::{Object, Requirement, Rest};
use declarant::text::quoted;
use serde_json::Value;

use super::gap::{Descent, Gap, Reason, Way};
use crate::model::form::{Form, Step};
use crate::model::keys::{self, FreeKeys, field_names};
use crate::model::samples::{Sampler, overlaid};

/// The gaps, and the places that both objects have.
pub(crate) fn compare<'a>(ours: &Form<'a>, theirs: &Form<'a>) -> (Vec<Gap<'a>>, Vec<Descent<'a>>) {
    let (Some(own), Some(other)) = (ours.object(), theirs.object()) else { return (Vec::new(), Vec::new()) };
    let (mut gaps, mut descents) = (Vec::new(), Vec::new());
    for name in field_names(Some(own), Some(other)) {
        match (ours.below(Step::Field(name)), theirs.below(Step::Field(name))) {
            (Some(at), None) if !at.forms().is_empty() => {
                let form = ours.clone();
                let with_it = move || Sampler::default().with_field(&form, name, None, 1);
                gaps.push(Gap::new(Reason::Field, format!("the field {}", quoted(name)), with_it).about(name));
            }
            (Some(_), Some(_)) => {
                // A key that is not a field must fit every pattern that it matches.
                let patterns = other.patterns.iter().filter(|_| other.field(name).is_none());
                let further = patterns.filter(|field| field.pattern.is_match(name)).skip(1);
                let further = further.map(|field| theirs.at.to(field.part).forms());
                for theirs in [theirs.forms_below(Step::Field(name))].into_iter().chain(further) {
                    descents.push(Descent { way: Way::Field(name), ours: ours.forms_below(Step::Field(name)), theirs });
                }
            }
            _ => {}
        }
    }
    let always = forced(own, None);
    let is_always_written = |name: &str| {
        let spellings = theirs.spellings(name);
        let mut own_fields = spellings.iter().map(|key| ours.current_name(key)).filter(|field| always.contains(field));
        own_fields.any(|field| ours.spellings(field).iter().all(|key| spellings.contains(key)))
    };
    for name in theirs.required().filter(|name| !is_always_written(name)) {
        let form = ours.clone();
        let without_it = move || Sampler::default().object(&form, None, Some(name), 0).into_iter().collect();
        gaps.push(Gap::new(Reason::Required, format!("an object without {}", quoted(name)), without_it).about(name));
    }
    gaps.extend(other.requirements.iter().filter_map(|requirement| unmet(ours, own, requirement)));

    gaps.extend(other.fields.iter().filter_map(|field| joined(ours, theirs, &field.name)));
    compare_free_keys(ours, theirs, &mut gaps, &mut descents);
    if (own.rest, other.rest) == (Rest::Closed, Rest::Sealed) {
        let (form, key) = (ours.clone(), keys::unnamed(ours).into_iter().chain(keys::unnamed(theirs)).next_back());
        gaps.push(Gap::new(Reason::Sealed, "a key that is not declared", move || {
            let given = key.clone().map(|key| (key, true.into()));
            Sampler::default().object(&form, given, None, 0).into_iter().collect()
        }));
    }
    (gaps, descents)
}

/// The gap for two keys that our version allows together, and theirs reads as one field and its alias.
fn joined<'a>(ours: &Form<'a>, theirs: &Form<'a>, alias: &'a str) -> Option<Gap<'a>> {
    let current = Some(theirs.current_name(alias)).filter(|current| *current != alias)?;
    ours.below(Step::Field(alias))?;
    let is_another_field =
        |key: &&str| ours.current_name(key) != ours.current_name(alias) && ours.below(Step::Field(key)).is_some();
    let other = theirs.spellings(current).into_iter().find(is_another_field)?;
    let form = ours.clone();
    let with_both = move || {
        let [one, other] = [alias, other].map(|key| Sampler::default().with_field(&form, key, None, 1));
        one.iter().zip(&other).map(|(one, other)| overlaid(one, other)).collect()
    };
    let what = format!("an object with both {} and {}", quoted(alias), quoted(other));
    Some(Gap::new(Reason::Field, what, with_both).about(alias))
}

fn compare_free_keys<'a>(ours: &Form<'a>, theirs: &Form<'a>, gaps: &mut Vec<Gap<'a>>, descents: &mut Vec<Descent<'a>>) {
    let descent =
        |way, step, their_step| Descent { way, ours: ours.forms_below(step), theirs: theirs.forms_below(their_step) };
    let free_keys = keys::between(ours, theirs);
    if free_keys.iter().any(|keys| theirs.below(keys.theirs).is_some()) {
        descents.push(descent(Way::Key, Step::Key, Step::Key));
    }
    for FreeKeys { ours: step, theirs: their_step, example } in free_keys {
        if theirs.below(their_step).is_some() {
            descents.push(descent(Way::Entry(example), step, their_step));
            continue;
        }
        let what = match (ours.object(), step) {
            (Some(object), Step::Entry(Some(position))) => {
                format!("a key that matches {}", quoted(object.patterns[position].pattern.source()))
            }
            _ => "a key that is not declared".to_owned(),
        };
        let form = ours.clone();
        gaps.push(Gap::new(Reason::Keys, what, move || {
            example.iter().flat_map(|key| Sampler::default().with_field(&form, key, None, 1)).collect()
        }));
    }
}

/// The fields that an object must have, or must have beside one field (of one value, if known).
fn forced<'a>(object: &'a Object, given: Option<(&'a str, Option<&Value>)>) -> HashSet<&'a str> {
    let required = object.fields.iter().filter(|field| field.required).map(|field| field.name.as_str());
    let mut names: HashSet<&str> = required.chain(given.map(|(name, _)| name)).collect();
    loop {
        let applies = |requirement: &&Requirement| match (&requirement.values, given) {
            (None, _) => names.contains(requirement.trigger.as_str()),
            (Some(values), Some((name, Some(value)))) => name == requirement.trigger && values.contains(value),
            _ => false,
        };
        let needed = object.requirements.iter().filter(applies).map(|requirement| requirement.needs.as_str());
        let more: Vec<&str> = needed.filter(|name| !names.contains(name)).collect();
        if more.is_empty() {
            return names;
        }
        names.extend(more);
    }
}

fn unmet<'a>(form: &Form<'a>, object: &'a Object, requirement: &'a Requirement) -> Option<Gap<'a>> {
    let Requirement { trigger, values, needs } = requirement;
    if object.requirements.contains(requirement) {
        return None;
    }
    let forms = form.forms_below(Step::Field(trigger));
    let cases: Vec<Option<&Value>> = match values {
        Some(values) => values.iter().filter(|value| forms.iter().any(|form| form.admits(value))).map(Some).collect(),
        None => forms.iter().map(|form| form.value).collect(),
    };
    let case = cases.into_iter().find(|&value| !forced(object, Some((trigger, value))).contains(needs.as_str()))?;
    let what = match case.filter(|_| values.is_some()) {
        Some(value) => format!("an object without {} whose {} is {value}", quoted(needs), quoted(trigger)),
        None => format!("an object with {} and without {}", quoted(trigger), quoted(needs)),
    };
    let form = form.clone();
    let candidates = move || match case {
        Some(value) => Sampler::default()
            .object(&form, Some((trigger.clone(), value.clone())), Some(needs), 0)
            .into_iter()
            .collect(),
        None => Sampler::default().with_field(&form, trigger, Some(needs), 4),
    };
    Some(Gap::new(Reason::Required, what, candidates).about(needs))
}
