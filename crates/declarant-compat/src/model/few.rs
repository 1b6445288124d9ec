//! All the values of a form that has few, so that each can be checked on its own.

use declarant::internal::{Kind, Object, Size};
use serde_json::{Map, Value};

use super::form::{Form, Step};
use super::numbers::Range;

const MOST_VALUES: usize = 1024;
/// A closed object of constants is seldom nested deeply.
const DEEPEST: usize = 4;

pub(crate) fn values(form: &Form<'_>) -> Option<Vec<Value>> {
    within(form, DEEPEST)
}

fn within(form: &Form<'_>, depth: usize) -> Option<Vec<Value>> {
    let mut values = match (form.value, form.kind()) {
        (Some(value), _) => vec![value.clone()],
        (_, Kind::Null) => vec![Value::Null],
        (_, Kind::Bool) if form.limits().next().is_none() => vec![true.into(), false.into()],
        (_, Kind::Integer) if Range::of(form).width() < MOST_VALUES as f64 => Range::of(form).numbers(MOST_VALUES),
        (_, Kind::String) if form.size(Size::Length).1 == 0 => vec!["".into()],
        (_, Kind::List(_)) if depth > 0 => lists(form, depth - 1)?,
        (_, Kind::Object(object)) if depth > 0 => objects(form, object, depth - 1)?,
        _ => return None,
    };
    values.retain(|value| form.may_admit(value));
    Some(values)
}

fn below(form: &Form<'_>, step: Step<'_>, depth: usize) -> Option<Vec<Value>> {
    let by_form: Option<Vec<Vec<Value>>> = form.forms_below(step).iter().map(|form| within(form, depth)).collect();
    Some(by_form?.concat())
}

fn lists(form: &Form<'_>, depth: usize) -> Option<Vec<Value>> {
    let most = Some(form.size(Size::Items).1).filter(|most| *most <= MOST_VALUES)?;
    let mut longest: Vec<Vec<Value>> = vec![Vec::new()];
    let mut all = longest.clone();
    for position in 0..most {
        let items = below(form, Step::Position(position), depth)?;
        if all.len() + longest.len() * items.len() > MOST_VALUES {
            return None;
        }
        let extended = |list: &Vec<Value>, item: &Value| list.iter().chain([item]).cloned().collect();
        longest = longest.iter().flat_map(|list| items.iter().map(move |item| extended(list, item))).collect();
        all.extend(longest.iter().cloned());
    }
    Some(all.into_iter().map(Value::from).collect())
}

fn objects(form: &Form<'_>, object: &Object, depth: usize) -> Option<Vec<Value>> {
    if object.free_parts().next().is_some() {
        return None;
    }
    let mut all = vec![Map::new()];
    for field in &object.fields {
        let values = below(form, Step::Field(&field.name), depth)?;
        if all.len() * (values.len() + 1) > MOST_VALUES {
            return None;
        }
        let mut next = if field.required { Vec::new() } else { all.clone() };
        for (entries, value) in all.iter().flat_map(|entries| values.iter().map(move |value| (entries, value))) {
            next.push(entries.clone().into_iter().chain([(field.name.clone(), value.clone())]).collect());
        }
        all = next;
    }
    Some(all.into_iter().map(Value::from).collect())
}
