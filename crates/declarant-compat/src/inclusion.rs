//! Whether every value of one form is a value of another. Types may contain themselves, so each
//! pair of forms is taken to hold until a gap at or below it says otherwise.

use std::collections::{HashMap, HashSet};

use declarant::internal::{Kind, Limit, Size};
use declarant::text::quoted;
use serde_json::Value;

use crate::form::{At, Form, Identity, Step};
use crate::gap::{Gap, Reason};
use crate::numbers::Range;
use crate::samples::Sampler;
use crate::{limits, objects};

const MOST_PAIRS: usize = 200_000;
/// Past this many, a range of whole numbers is not compared one by one.
const MOST_NUMBERS: usize = 1024;

#[derive(Default)]
pub(crate) struct Inclusion<'a> {
    pub(crate) pairs: Vec<Pair<'a>>,
    known: HashMap<(Identity<'a>, Identity<'a>), usize>,
    /// The pairs before this one have their last word.
    settled: usize,
}

#[derive(Default)]
pub(crate) struct Pair<'a> {
    /// Ours and theirs; `None` for the two documents as a whole.
    pub(crate) forms: Option<(Form<'a>, Form<'a>)>,
    pub(crate) gaps: Vec<Gap<'a>>,
    /// For each of our forms one step down, the pairs of which one must hold.
    pub(crate) needs: Vec<(Option<Step<'a>>, Vec<usize>)>,
    pub(crate) fails: bool,
}

impl<'a> Inclusion<'a> {
    /// Compares two whole documents, and gives the position of their pair.
    pub(crate) fn of_documents(&mut self, ours: At<'a>, theirs: At<'a>) -> usize {
        let id = self.pairs.len();
        self.pairs.push(Pair::default());
        self.require(id, None, ours.forms(), &theirs.forms());
        self.settle();
        id
    }

    pub(crate) fn holds(&mut self, ours: &Form<'a>, theirs: &Form<'a>) -> bool {
        match (ours.value, theirs.value) {
            (Some(value), _) => theirs.admits(value),
            _ if theirs.is_any() => true,
            (_, Some(_)) => false,
            _ if ours.is_any() || !ours.is_comparable(theirs) => false,
            _ => {
                let id = self.pair(ours, theirs);
                self.settle();
                !self.pairs[id].fails
            }
        }
    }

    fn pair(&mut self, ours: &Form<'a>, theirs: &Form<'a>) -> usize {
        *self.known.entry((ours.identity(), theirs.identity())).or_insert_with(|| {
            self.pairs.push(Pair { forms: Some((ours.clone(), theirs.clone())), ..Pair::default() });
            self.pairs.len() - 1
        })
    }

    fn settle(&mut self) {
        let mut next = self.settled;
        while next < self.pairs.len() {
            self.compare(next);
            next += 1;
        }
        let mut dependents: HashMap<usize, Vec<usize>> = HashMap::new();
        let mut pending: Vec<usize> = (self.settled..next).collect();
        for &id in &pending {
            for &needed in self.pairs[id].needs.iter().flat_map(|(_, choices)| choices) {
                dependents.entry(needed).or_default().push(id);
            }
        }
        while let Some(id) = pending.pop() {
            let pair = &self.pairs[id];
            if !pair.fails && (!pair.gaps.is_empty() || pair.needs.iter().any(|(_, choices)| self.all_fail(choices))) {
                self.pairs[id].fails = true;
                pending.extend(dependents.remove(&id).unwrap_or_default());
            }
        }
        self.settled = next;
    }

    pub(crate) fn all_fail(&self, choices: &[usize]) -> bool {
        choices.iter().all(|&choice| self.pairs[choice].fails)
    }

    fn compare(&mut self, id: usize) {
        let Some((ours, theirs)) = self.pairs[id].forms.clone() else { return };
        if id > MOST_PAIRS {
            return self.pairs[id].gaps.push(Gap::new(Reason::Type, "a value in a schema this large", Vec::new));
        }
        let (mut gaps, steps) = match ours.kind() {
            Kind::Object(_) => objects::compare(&ours, &theirs),
            Kind::List(_) if ours.size(Size::Items).1 > 0 => (Vec::new(), vec![Step::Item]),
            _ => (Vec::new(), Vec::new()),
        };
        gaps.extend(limits::compare(&ours, &theirs));
        self.pairs[id].gaps = gaps;
        for step in steps {
            self.require(id, Some(step), ours.forms_below(step), &theirs.forms_below(step));
        }
    }

    /// Notes what it takes for each of our forms at a place to be among theirs.
    fn require(&mut self, id: usize, step: Option<Step<'a>>, ours: Vec<Form<'a>>, theirs: &[Form<'a>]) {
        if theirs.iter().any(Form::is_any) {
            return;
        }
        let listed: HashSet<&Value> = theirs.iter().filter_map(|form| form.value).collect();
        let unlisted: Vec<&Form<'a>> = theirs.iter().filter(|form| form.value.is_none()).collect();
        let mut gaps: Vec<Gap<'a>> = lost_tolerance(&ours, theirs).into_iter().collect();
        for form in ours.into_iter().flat_map(Form::by_type).flat_map(|form| split_by_tags(form, theirs)) {
            let comparable: Vec<&Form<'a>> =
                unlisted.iter().copied().filter(|other| form.is_comparable(other)).collect();
            match few_values(&form)
                .filter(|_| *form.kind() != Kind::Integer || comparable.len() != 1 || !listed.is_empty())
            {
                Some(values) => {
                    let unlisted = values.into_iter().filter(|value| !listed.contains(value));
                    gaps.extend(unlisted.filter_map(|value| value_gap(value, &comparable)));
                }
                None if comparable.is_empty() => gaps.push(form_gap(form, theirs)),
                None => {
                    let choices = comparable.into_iter().map(|other| self.pair(&form, other)).collect();
                    self.pairs[id].needs.push((step, choices));
                }
            }
        }
        self.pairs[id].gaps.extend(gaps.into_iter().map(|gap| Gap { step, ..gap }));
    }
}

/// All values of a form that has few.
fn few_values(form: &Form<'_>) -> Option<Vec<Value>> {
    match (form.value, form.kind()) {
        (Some(value), _) => Some(vec![value.clone()]),
        (_, Kind::Null) => Some(vec![Value::Null]),
        (_, Kind::Bool) if form.limits().next().is_none() => Some(vec![true.into(), false.into()]),
        (_, Kind::Integer) => Some(Range::of(form))
            .filter(|range| range.width() < MOST_NUMBERS as f64)
            .map(|range| range.numbers(MOST_NUMBERS)),
        _ => None,
    }
}

fn value_gap<'a>(value: Value, theirs: &[&Form<'_>]) -> Option<Gap<'a>> {
    let what = format!("the value {}", quoted(&value.as_str().map_or_else(|| value.to_string(), str::to_owned)));
    let rule = |form: &Form<'_>| {
        form.limits().find_map(|limit| if let Limit::Rule { name, .. } = limit { Some(quoted(name)) } else { None })
    };
    let rules: Option<Vec<String>> = theirs.iter().filter(|form| form.admits(&value)).map(|form| rule(form)).collect();
    Some(match rules?.first() {
        Some(rule) => Gap::new(Reason::Limit, format!("{what}, which the rule {rule} checks,"), Vec::new),
        None => Gap::shown_by(Reason::Value, what, vec![value]),
    })
}

/// For a form that nothing of theirs is like, but perhaps some listed values.
fn form_gap<'a>(form: Form<'a>, theirs: &[Form<'a>]) -> Gap<'a> {
    let listed = theirs.iter().filter(|other| other.value.is_some_and(|value| form.admits(value))).count();
    let noun = match form.kind() {
        Kind::Bool => "a boolean",
        Kind::Integer | Kind::Number => "a number",
        Kind::String => "a string",
        Kind::List(_) => "a list",
        _ => "an object",
    };
    let (reason, what) = match form.tags.last() {
        Some((tag, name)) => (Reason::Value, format!("an object whose {} is {}", quoted(tag), quoted(name))),
        None if listed > 0 => (Reason::Type, format!("{noun} other than the listed values")),
        None => (Reason::Type, noun.to_owned()),
    };
    let known: HashSet<&Value> = theirs.iter().filter_map(|other| other.value).collect();
    Gap::new(reason, what, move || {
        Sampler::default().of(&form, listed + 1).into_iter().filter(|value| !known.contains(value)).collect()
    })
}

/// An object with a required enum field is, value by value, comparable with a union tagged by it.
fn split_by_tags<'a>(form: Form<'a>, theirs: &[Form<'a>]) -> Vec<Form<'a>> {
    let is_required =
        |name: &str| form.object().and_then(|object| object.field(name)).is_some_and(|field| field.required);
    let tag = theirs.iter().flat_map(|other| &other.tags).find(|(tag, _)| form.tag(tag).is_none() && is_required(tag));
    let cases = tag.and_then(|&(tag, _)| {
        let values = form.forms_below(Step::Field(tag)).into_iter();
        values.map(|value| Some((tag, value.value?.as_str()?))).collect::<Option<Vec<_>>>()
    });
    match cases {
        Some(cases) => {
            cases.into_iter().map(|case| Form { tags: [&form.tags[..], &[case]].concat(), ..form.clone() }).collect()
        }
        None => vec![form],
    }
}

fn lost_tolerance<'a>(ours: &[Form<'a>], theirs: &[Form<'a>]) -> Option<Gap<'a>> {
    let tolerant = |forms: &[Form<'a>]| forms.iter().flat_map(|form| form.chain.clone()).find(|part| part.tolerant);
    let newer = Value::from("a-newer-value");
    let is_any_text = |form: &Form<'_>| *form.kind() == Kind::String && form.limits().next().is_none();
    let value = match &tolerant(ours)?.kind {
        Kind::Tagged(tagged) => Value::from_iter([(tagged.tag.clone(), newer)]),
        _ if theirs.iter().any(is_any_text) => return None,
        _ => newer,
    };
    tolerant(theirs).is_none().then(|| Gap::shown_by(Reason::Tolerance, "an unknown value", vec![value]))
}
