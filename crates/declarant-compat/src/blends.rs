//! Guesses at values that fit a form and a further schema at once, as an `if` or a `not` needs.

use declarant::internal::{Kind, Size};
use serde_json::Value;

use crate::form::{Form, Step};
use crate::gap::Cue;
use crate::numbers::Range;
use crate::samples::Sampler;
use crate::texts::Texts;
use crate::{keys, rules};

/// How many values are tried from each source.
const TRIES: usize = 4;
const MOST_TESTS: usize = 32;
const DEEPEST: usize = 3;

/// Values of a form that fall on either side of what decides a demand.
pub(crate) fn settings<'a>(form: &Form<'a>, cue: Cue<'a>) -> Vec<Value> {
    let (mut values, mut sampler) = (Vec::new(), Sampler::default());
    match cue {
        Cue::Test(test) => {
            for test in test.forms().iter().filter(|test| form.is_comparable(test)).take(MOST_TESTS) {
                values.extend(of_both(form, test, DEEPEST));
                for field in test.object().into_iter().flat_map(|object| &object.fields).take(TRIES) {
                    values.extend(sampler.with_field(form, &field.name, None, TRIES));
                }
            }
        }
        Cue::Key(key) => values.extend(sampler.with_field(form, key, None, TRIES)),
        Cue::Item(part) => {
            for item in part.forms().iter().flat_map(|item| Sampler::default().of(item, 1)).take(TRIES) {
                let least = form.size(Size::Items).0;
                values.extend((1..=TRIES).filter_map(|count| sampler.list(form, vec![item.clone(); count], least)));
            }
        }
        Cue::Rule(rule) => {
            values.extend(rules::fields(rule).flat_map(|name| sampler.with_field(form, name, None, TRIES)));
        }
        Cue::None => {
            if let Some(key) = keys::unnamed(form) {
                values.extend(sampler.with_field(form, &key, None, TRIES));
            }
        }
    }
    values.extend(sampler.of(form, 2 * TRIES));
    values
}

/// A value with the fields added that a branch of its form asks for, if it lacks only those.
pub(crate) fn completed(form: &Form<'_>, value: Value) -> Value {
    if form.provisos.is_empty() || !value.is_object() || form.admits(&value) {
        return value;
    }
    let branches = form.demands().into_iter().filter_map(|demand| demand.beside()).flat_map(|part| part.forms());
    let fillings = branches.filter(|branch| branch.object().is_some()).take(MOST_TESTS);
    let mut completions =
        fillings.flat_map(|branch| of_both(form, &branch, 1)).map(|filling| overlaid(&filling, &value));
    completions.find(|completion| form.admits(completion)).unwrap_or(value)
}

/// One object with the entries of another on top. Any other value is the one on top.
pub(crate) fn overlaid(below: &Value, top: &Value) -> Value {
    match (below, top) {
        (Value::Object(below), Value::Object(top)) => below.clone().into_iter().chain(top.clone()).collect(),
        _ => top.clone(),
    }
}

fn of_both<'a>(one: &Form<'a>, other: &Form<'a>, depth: usize) -> Vec<Value> {
    let both_limits = || one.limits().chain(other.limits());
    match (one.kind(), other.kind()) {
        (Kind::Object(_), Kind::Object(_)) if depth > 0 => object_of_both(one, other, depth).into_iter().collect(),
        (Kind::String, Kind::String) => Texts::within(both_limits()).find(TRIES).unwrap_or_default(),
        (Kind::Integer | Kind::Number, Kind::Integer | Kind::Number) => {
            Range::within(one, both_limits()).samples(both_limits(), TRIES)
        }
        _ => [other, one].into_iter().flat_map(|form| Sampler::default().plain(form, TRIES)).collect(),
    }
}

fn object_of_both<'a>(one: &Form<'a>, other: &Form<'a>, depth: usize) -> Option<Value> {
    let least = one.size(Size::Properties).0.max(other.size(Size::Properties).0);
    let mut object = Sampler::default().object(one, None, None, least)?;
    for name in one.required().chain(other.required()) {
        let (ours, theirs) = (one.forms_below(Step::Field(name)), other.forms_below(Step::Field(name)));
        let pairs = ours.iter().flat_map(|ours| theirs.iter().map(move |theirs| (ours, theirs)));
        let shared =
            pairs.filter(|(ours, theirs)| ours.is_comparable(theirs)).take(TRIES).find_map(|(ours, theirs)| {
                of_both(ours, theirs, depth - 1).into_iter().find(|value| ours.admits(value) && theirs.admits(value))
            });
        object[name] = shared?;
    }
    Some(object)
}
