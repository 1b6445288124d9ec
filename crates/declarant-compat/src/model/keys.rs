//! The keys of two objects: their fields, and the other keys by the patterns that they match.

use std::collections::HashSet;

use declarant::internal::{Object, Pattern};

use super::form::{Form, Step};
use super::texts::Texts;

/// The keys that take one step in our object and another in theirs.
pub(crate) struct FreeKeys<'a> {
    pub(crate) ours: Step<'a>,
    pub(crate) theirs: Step<'a>,
    pub(crate) example: Option<String>,
}

/// Each way in which their object may treat a free key of ours. A pattern of both is paired only with itself.
pub(crate) fn between<'a>(ours: &Form<'a>, theirs: &Form<'a>) -> Vec<FreeKeys<'a>> {
    let (Some(own), Some(other)) = (ours.object(), theirs.object()) else { return Vec::new() };
    let mut found = Vec::new();
    for their_slot in slots(other) {
        let twin = their_slot.and_then(|position| {
            own.patterns.iter().position(|field| field.pattern == other.patterns[position].pattern)
        });
        for slot in slots(own).filter(|slot| twin.is_none() || *slot == twin) {
            if ours.below(Step::Entry(slot)).is_some()
                && let Some(example) = find(ours, &[(own, slot), (other, their_slot)])
            {
                found.push(FreeKeys { ours: Step::Entry(slot), theirs: Step::Entry(their_slot), example });
            }
        }
    }
    found
}

/// The names of the fields of either object.
pub(crate) fn field_names<'a>(one: Option<&'a Object>, other: Option<&'a Object>) -> Vec<&'a str> {
    let mut seen = HashSet::new();
    let fields = one.into_iter().chain(other).flat_map(|object| &object.fields);
    fields.map(|field| field.name.as_str()).filter(|name| seen.insert(*name)).collect()
}

/// A key that the form allows, and that it neither names nor has a pattern for.
pub(crate) fn unnamed(form: &Form<'_>) -> Option<String> {
    in_slot(form, None)
}

pub(crate) fn in_slot(form: &Form<'_>, slot: Option<usize>) -> Option<String> {
    find(form, &[(form.object()?, slot)])?
}

/// The position of each pattern, and then `None` for the keys that match none.
pub(crate) fn slots(object: &Object) -> impl Iterator<Item = Option<usize>> + use<> {
    (0..object.patterns.len()).map(Some).chain([None])
}

/// `None` if it is proved that no key of the form is in all these slots. Otherwise one, if one is found.
fn find<'a>(form: &Form<'a>, slots: &[(&'a Object, Option<usize>)]) -> Option<Option<String>> {
    let (mut matched, mut avoided): (Vec<&Pattern>, Vec<&Pattern>) = (Vec::new(), Vec::new());
    for (object, slot) in slots {
        match slot {
            Some(position) => matched.push(&object.patterns[*position].pattern),
            None => avoided.extend(object.patterns.iter().map(|field| &*field.pattern)),
        }
    }
    let fits = |key: &str| {
        slots.iter().all(|(object, _)| object.field(key).is_none())
            && matched.iter().all(|pattern| pattern.is_match(key))
            && !avoided.iter().any(|pattern| pattern.is_match(key))
    };
    let mut may_exist = false;
    for keys in form.forms_below(Step::Key) {
        let candidates = match keys.value {
            Some(listed) => vec![listed.clone()],
            None if fits("example") && keys.admits(&"example".into()) => vec!["example".into()],
            None => {
                let mut texts = Texts { avoided: avoided.clone(), ..Texts::within(keys.limits()) };
                texts.patterns.extend(&matched);
                let named: usize = slots.iter().map(|(object, _)| object.fields.len()).sum();
                let found = texts.find(named + 1);
                may_exist |= found.is_some();
                found.unwrap_or_default()
            }
        };
        if let Some(key) = candidates.iter().filter_map(|key| key.as_str()).find(|key| fits(key)) {
            return Some(Some(key.to_owned()));
        }
    }
    may_exist.then_some(None)
}
