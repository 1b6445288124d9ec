//! Where one object allows keys, or their absence, that another does not.

use std::collections::HashSet;

use declarant::internal::{Object, Requirement, Rest};
use declarant::text::quoted;
use serde_json::Value;

use crate::form::{Form, Step};
use crate::gap::{Gap, Reason};
use crate::samples::Sampler;

/// The gaps, and the steps that both objects can take.
pub(crate) fn compare<'a>(ours: &Form<'a>, theirs: &Form<'a>) -> (Vec<Gap<'a>>, Vec<Step<'a>>) {
    let (Some(own), Some(other)) = (ours.object(), theirs.object()) else { return (Vec::new(), Vec::new()) };
    let (mut gaps, mut steps) = (Vec::new(), Vec::new());
    for name in field_names(Some(own), Some(other)) {
        match (ours.below(Step::Field(name)), theirs.below(Step::Field(name))) {
            (Some(at), None) if !at.forms().is_empty() => {
                let form = ours.clone();
                let with_it = move || Sampler::default().with_field(&form, name, None, 1);
                gaps.push(Gap::new(Reason::Field, format!("the field {}", quoted(name)), with_it).about(name));
            }
            (Some(_), Some(_)) => steps.push(Step::Field(name)),
            _ => {}
        }
    }
    let always = forced(own, None);
    for field in other.fields.iter().filter(|field| field.required && !always.contains(field.name.as_str())) {
        let (form, name) = (ours.clone(), field.name.as_str());
        let without_it = move || Sampler::default().object(&form, None, Some(name), 0).into_iter().collect();
        gaps.push(Gap::new(Reason::Required, format!("an object without {}", quoted(name)), without_it).about(name));
    }
    gaps.extend(other.requirements.iter().filter_map(|requirement| unmet(ours, own, requirement)));

    let key = Sampler::default().free_key(ours, other);
    let keys_are_listed = ours.forms_below(Step::Key).iter().all(|key| key.value.is_some());
    let form = ours.clone();
    match (own.rest, other.rest) {
        (Rest::Open(_), _) if key.is_none() && keys_are_listed => {}
        (Rest::Open(_), Rest::Open(_)) => steps.extend([Step::Key, Step::Entry]),
        (Rest::Open(_), _) => gaps.push(Gap::new(Reason::Keys, "a key that is not declared", move || {
            key.iter().flat_map(|key| Sampler::default().with_field(&form, key, None, 1)).collect()
        })),
        (Rest::Closed, Rest::Sealed) => gaps.push(Gap::new(Reason::Sealed, "a key that is not declared", move || {
            let given = key.clone().map(|key| (key, true.into()));
            Sampler::default().object(&form, given, None, 0).into_iter().collect()
        })),
        _ => {}
    }
    (gaps, steps)
}

/// The names of the fields of either object.
pub(crate) fn field_names<'a>(one: Option<&'a Object>, other: Option<&'a Object>) -> Vec<&'a str> {
    let mut seen = HashSet::new();
    let fields = one.into_iter().chain(other).flat_map(|object| &object.fields);
    fields.map(|field| field.name.as_str()).filter(|name| seen.insert(*name)).collect()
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
