//! Small values of a form. They are guesses: whoever shows one has it checked first.

use std::collections::HashSet;

use declarant::internal::{Kind, Limit, Object, RuleKeyword, Size};
use serde_json::{Map, Value};

use super::at::At;
use super::form::{Form, Step};
use super::keys;
use super::numbers::Range;
use super::texts::Texts;

/// Roughly how many bytes of JSON one sampler makes before it gives up.
const MOST_BYTES: usize = 4_000_000;
const BYTES_PER_ATTEMPT: usize = 100;
/// How many more values are made where a demand may refuse some.
const SPARES: usize = 4;
/// No Shape checks a `format`, but hosts do, and an example should pass there too.
const FORMATS: [(&[&str], &str); 9] = [
    (&["date-time"], "2030-01-01T00:00:00Z"),
    (&["date"], "2030-01-01"),
    (&["time"], "00:00:00Z"),
    (&["duration"], "P1D"),
    (&["email", "idn-email"], "name@example.com"),
    (&["uri", "url", "iri"], "https://example.com/"),
    (&["uuid"], "00000000-0000-4000-8000-000000000000"),
    (&["ipv4"], "192.0.2.1"),
    (&["ipv6"], "2001:db8::1"),
];

#[derive(Default)]
pub(crate) struct Sampler<'a> {
    /// The lists and objects being made. A small value never holds another of its own type.
    open: Vec<At<'a>>,
    spent: usize,
}

impl<'a> Sampler<'a> {
    /// Up to `count` different values.
    pub(crate) fn of(&mut self, form: &Form<'a>, count: usize) -> Vec<Value> {
        if form.provisos.is_empty() {
            return self.plain(form, count);
        }
        let mut values = Vec::new();
        for form in form.clone().by_type() {
            for value in self.plain(&form, count + SPARES) {
                if values.len() < count && form.admits(&value) {
                    values.push(value);
                }
            }
        }
        values
    }

    /// The same, with no regard to the form's demands.
    fn plain(&mut self, form: &Form<'a>, count: usize) -> Vec<Value> {
        if self.open.contains(&form.at) || self.open.len() > declarant::limits::NESTING {
            return Vec::new();
        }
        if !self.spend(count.saturating_mul(BYTES_PER_ATTEMPT)) {
            return Vec::new();
        }
        self.open.push(form.at);
        let mut values = match (form.value, form.kind()) {
            (Some(value), _) => vec![value.clone()],
            (_, Kind::Null) => vec![Value::Null],
            (_, Kind::Bool) => vec![true.into(), false.into()],
            (_, Kind::Integer | Kind::Number) => Range::of(form).samples(form.limits(), count),
            (_, Kind::List(_)) => self.lists(form, count),
            (_, Kind::Object(object)) => self.objects(form, object, count),
            _ => texts(form, count),
        };
        self.open.pop();
        values.truncate(count);
        values
    }

    pub(crate) fn below(&mut self, form: &Form<'a>, step: Step<'_>, count: usize) -> Vec<Value> {
        let mut values = Vec::new();
        for below in form.forms_below(step) {
            if values.len() < count {
                values.extend(self.of(&below, count - values.len()));
            }
        }
        values
    }

    /// A list that begins with some items, and has at least `least`.
    pub(crate) fn list(&mut self, form: &Form<'a>, mut items: Vec<Value>, least: usize) -> Option<Value> {
        let least = least.max(items.len());
        while items.len() < least.min(form.at.part().prefix.len()) {
            let values = self.below(form, Step::Position(items.len()), items.len() + 1);
            let is_taken = |value: &Value| items.contains(value);
            items.push(values.into_iter().min_by_key(is_taken)?);
        }
        let by: Vec<&str> = unique_by(form).collect();
        if items.len() < least && (!by.is_empty() || form.limits().any(|limit| *limit == Limit::UniqueItems)) {
            let mut others = self.below(form, Step::Item, least);
            for field in &by {
                let forms = form.forms_below(Step::Item);
                others =
                    forms.iter().flat_map(|item| self.with_field(item, field, None, least)).chain(others).collect();
            }
            let identity = |item: &Value| by.first().and_then(|field| item.get(field)).unwrap_or(item).clone();
            let mut seen: HashSet<Value> = items.iter().map(identity).collect();
            let missing = least - items.len();
            items.extend(others.into_iter().filter(|item| seen.insert(identity(item))).take(missing));
        } else if items.len() < least {
            let filler = self.below(form, Step::Item, 1).pop().or_else(|| items.first().cloned())?;
            if !self.spend(filler.to_string().len().saturating_mul(least)) {
                return None;
            }
            items.resize(least, filler);
        }
        (items.len() == least).then(|| items.into())
    }

    /// Lists in which two items are the same, or have the same value of a field.
    pub(crate) fn repeating(&mut self, form: &Form<'a>, field: Option<&str>) -> Vec<Value> {
        let mut lists = Vec::new();
        for item in form.forms_below(Step::Item) {
            let first = match field {
                Some(field) => self.with_field(&item, field, None, 1).pop(),
                None => self.of(&item, 1).pop(),
            };
            let Some(first) = first else { continue };
            let alike = self.of(&item, 4).into_iter().filter_map(|mut other| {
                other.as_object_mut()?.insert(field?.to_owned(), first.get(field?)?.clone());
                Some(other)
            });
            for second in [first.clone()].into_iter().chain(alike).collect::<Vec<_>>() {
                lists.extend(self.list(form, vec![first.clone(), second], form.size(Size::Items).0));
            }
        }
        lists
    }

    /// Up to `count` objects that differ in one field.
    pub(crate) fn with_field(
        &mut self,
        form: &Form<'a>,
        name: &str,
        without: Option<&str>,
        count: usize,
    ) -> Vec<Value> {
        let least = form.size(Size::Properties).0;
        let values = self.below(form, Step::Field(name), count).into_iter();
        values.filter_map(|value| self.object(form, Some((name.to_owned(), value)), without, least)).collect()
    }

    /// An object with a given entry, all that it then needs, and at least `least` keys.
    pub(crate) fn object(
        &mut self,
        form: &Form<'a>,
        given: Option<(String, Value)>,
        without: Option<&str>,
        least: usize,
    ) -> Option<Value> {
        let object = form.object()?;
        let mut entries = Map::new();
        for field in object.fields.iter().filter(|field| field.required) {
            if given.as_ref().is_some_and(|(name, _)| *name != field.name && form.current_name(name) == field.name) {
                continue;
            }
            let is_given = given.as_ref().is_some_and(|(name, _)| *name == field.name);
            let value = if is_given { Value::Null } else { self.field(form, object, &field.name)? };
            entries.insert(field.name.clone(), value);
        }
        entries.extend(given);
        let mut free_keys = Vec::new();
        if entries.len() < least {
            free_keys.extend(free_keys_of(form, object).map(Value::from));
            if object.rest.part().is_some() {
                free_keys.extend(self.below(form, Step::Key, least.saturating_add(1)));
            }
        }
        let optional =
            object.fields.iter().map(|field| field.name.as_str()).chain(free_keys.iter().filter_map(Value::as_str));
        let mut optional = optional.filter(|name| Some(*name) != without);
        loop {
            let needed = object.requirements.iter().find(|requirement| {
                let applies = |value| requirement.values.as_ref().is_none_or(|values| values.contains(value));
                entries.get(&requirement.trigger).is_some_and(applies) && !entries.contains_key(&requirement.needs)
            });
            let (name, value) = match needed {
                Some(requirement) => (requirement.needs.as_str(), self.field(form, object, &requirement.needs)?),
                None if entries.len() >= least => return Some(entries.into()),
                None => optional
                    .by_ref()
                    .filter(|name| !entries.contains_key(*name))
                    .find_map(|name| Some((name, self.field(form, object, name)?)))?,
            };
            entries.insert(name.to_owned(), value);
        }
    }

    /// A field's value, if possible one that makes no other field necessary.
    fn field(&mut self, form: &Form<'a>, object: &Object, name: &str) -> Option<Value> {
        let own = object.requirements.iter().filter(|requirement| requirement.trigger == name);
        let demanding: Vec<&Value> = own.flat_map(|requirement| requirement.values.iter().flatten()).collect();
        let values = self.below(form, Step::Field(name), demanding.len() + 1);
        values.into_iter().min_by_key(|value| demanding.contains(&value))
    }

    fn lists(&mut self, form: &Form<'a>, count: usize) -> Vec<Value> {
        let (least, most) = form.size(Size::Items);
        let firsts =
            if most > 0 && (count > 1 || least > 0) { self.below(form, Step::Position(0), count) } else { Vec::new() };
        let empty = (least == 0).then(|| Value::Array(Vec::new()));
        empty.into_iter().chain(firsts.into_iter().filter_map(|first| self.list(form, vec![first], least))).collect()
    }

    fn objects(&mut self, form: &Form<'a>, object: &Object, count: usize) -> Vec<Value> {
        let mut values: Vec<Value> = self.object(form, None, None, form.size(Size::Properties).0).into_iter().collect();
        let mut seen: HashSet<Value> = values.iter().cloned().collect();
        let free_keys: Vec<String> = if count > 1 { free_keys_of(form, object).collect() } else { Vec::new() };
        for name in object.fields.iter().map(|field| &field.name).chain(&free_keys) {
            if (1..count).contains(&values.len()) {
                values.extend(
                    self.with_field(form, name, None, count).into_iter().filter(|value| seen.insert(value.clone())),
                );
            }
        }
        values
    }

    fn spend(&mut self, bytes: usize) -> bool {
        self.spent = self.spent.saturating_add(bytes);
        self.spent <= MOST_BYTES
    }
}

/// One object with the entries of another on top. Any other value is the one on top.
pub(crate) fn overlaid(below: &Value, top: &Value) -> Value {
    match (below, top) {
        (Value::Object(below), Value::Object(top)) => below.clone().into_iter().chain(top.clone()).collect(),
        _ => top.clone(),
    }
}

/// One key for each pattern, and one for the rest.
fn free_keys_of(form: &Form<'_>, object: &Object) -> impl Iterator<Item = String> {
    let allowed = keys::slots(object).filter(|slot| form.below(Step::Entry(*slot)).is_some());
    allowed.filter_map(|slot| keys::in_slot(form, slot))
}

fn unique_by<'a>(form: &Form<'a>) -> impl Iterator<Item = &'a str> {
    form.limits().filter_map(|limit| if let Limit::UniqueBy(field) = limit { Some(field.as_str()) } else { None })
}

fn texts(form: &Form<'_>, count: usize) -> Vec<Value> {
    let formatted = form.limits().find_map(|limit| {
        let Limit::Rule { keyword: RuleKeyword::Format, name, .. } = limit else { return None };
        let (_, text) = FORMATS.iter().find(|(names, _)| names.contains(&name.as_str()))?;
        Some(Value::from(*text)).filter(|text| form.admits(text))
    });
    let texts = Texts::within(form.limits());
    let filled = Texts { least: texts.least.max(1), ..texts.clone() }.find(count).unwrap_or_default();
    let empty = Some(Value::from("")).filter(|empty| filled.len() < count && form.admits(empty));
    formatted.into_iter().chain(filled).chain(empty).collect()
}
