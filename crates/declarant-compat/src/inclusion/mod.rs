//! Whether every value of one form is a value of another. Types may contain themselves, so each
//! pair of forms is taken to hold until a gap is found at or below it.

pub(crate) mod gap;
mod limits;
mod lists;
mod objects;
mod proofs;

use std::collections::{HashMap, HashSet};

use declarant::internal::Kind;
use declarant::text::quoted;
use serde_json::Value;

use crate::model::at::{Address, At};
use crate::model::few;
use crate::model::form::{Form, Identity, Step};
use crate::model::overlap::are_apart;
use crate::model::sameness::Sameness;
use crate::model::samples::Sampler;
use gap::{Descent, Gap, Reason, Way};
use proofs::Claim;

const MOST_PAIRS: usize = 200_000;

#[derive(Default)]
pub(crate) struct Inclusion<'a> {
    pub(crate) pairs: Vec<Pair<'a>>,
    pub(crate) sameness: Sameness,
    known: HashMap<(Identity<'a>, Identity<'a>), usize>,
    known_parts: HashMap<(Address, Address), usize>,
    /// How many pairs, from the first on, have been compared and will not change again.
    settled: usize,
}

#[derive(Default)]
pub(crate) struct Pair<'a> {
    /// Ours and theirs; `None` for a claim about whole parts.
    pub(crate) forms: Option<(Form<'a>, Form<'a>)>,
    pub(crate) gaps: Vec<Gap<'a>>,
    pub(crate) needs: Vec<Need<'a>>,
    pub(crate) fails: bool,
}

/// Pairs of which one must hold.
pub(crate) struct Need<'a> {
    pub(crate) way: Way<'a>,
    pub(crate) choices: Vec<usize>,
    /// What to report of a demand if no example is found below it.
    pub(crate) summary: Option<Gap<'a>>,
    /// Whether the gaps of a choice can be reported. Under `not`, for one, they are not values of our version.
    pub(crate) is_explained_below: bool,
}

impl<'a> Need<'a> {
    fn one_of(way: Way<'a>, choices: Vec<usize>) -> Self {
        Self { way, choices, summary: None, is_explained_below: true }
    }
}

impl<'a> Inclusion<'a> {
    /// Compares two whole parts, and gives the position of their pair.
    pub(crate) fn of_parts(&mut self, ours: At<'a>, theirs: At<'a>) -> usize {
        let id = self.claim(Claim::Within(ours, theirs));
        self.settle();
        id
    }

    pub(crate) fn holds_for_parts(&mut self, ours: At<'a>, theirs: At<'a>) -> bool {
        let id = self.of_parts(ours, theirs);
        !self.pairs[id].fails
    }

    pub(crate) fn holds(&mut self, ours: &Form<'a>, theirs: &Form<'a>) -> bool {
        match (ours.value, theirs.value) {
            (Some(value), _) => theirs.admits(value),
            _ if theirs.is_any() => true,
            (_, Some(_)) => false,
            _ if ours.is_untyped() || theirs.is_untyped() || !ours.is_comparable(theirs) => false,
            _ => {
                let id = self.pair(ours, theirs);
                self.settle();
                !self.pairs[id].fails
            }
        }
    }

    pub(crate) fn all_fail(&self, choices: &[usize]) -> bool {
        choices.iter().all(|&choice| self.pairs[choice].fails)
    }

    /// A pair that holds if all of these claims do.
    fn all_of(&mut self, claims: Vec<Claim<'a>>) -> usize {
        let needs = claims.into_iter().map(|claim| Need::one_of(Way::Here, vec![self.claim(claim)])).collect();
        self.push(Pair { needs, ..Pair::default() })
    }

    fn claim(&mut self, claim: Claim<'a>) -> usize {
        if let Claim::Within(ours, theirs) = claim
            && let Some(&known) = self.known_parts.get(&(ours.address(), theirs.address()))
        {
            return known;
        }
        let id = self.push(Pair::default());
        let (ours, theirs) = match claim {
            Claim::Within(ours, theirs) => {
                self.known_parts.insert((ours.address(), theirs.address()), id);
                (ours.forms(), theirs.forms())
            }
            Claim::FormWithin(ours, theirs) => (vec![ours], theirs.forms()),
        };
        self.require(id, Descent { way: Way::Here, ours, theirs });
        id
    }

    fn pair(&mut self, ours: &Form<'a>, theirs: &Form<'a>) -> usize {
        *self.known.entry((ours.identity(), theirs.identity())).or_insert_with(|| {
            self.pairs.push(Pair { forms: Some((ours.clone(), theirs.clone())), ..Pair::default() });
            self.pairs.len() - 1
        })
    }

    fn push(&mut self, pair: Pair<'a>) -> usize {
        self.pairs.push(pair);
        self.pairs.len() - 1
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
            for &needed in self.pairs[id].needs.iter().flat_map(|need| &need.choices) {
                dependents.entry(needed).or_default().push(id);
            }
        }
        while let Some(id) = pending.pop() {
            let pair = &self.pairs[id];
            if !pair.fails && (!pair.gaps.is_empty() || pair.needs.iter().any(|need| self.all_fail(&need.choices))) {
                self.pairs[id].fails = true;
                pending.extend(dependents.remove(&id).unwrap_or_default());
            }
        }
        self.settled = next;
    }

    fn compare(&mut self, id: usize) {
        let Some((ours, theirs)) = self.pairs[id].forms.clone() else { return };
        if id > MOST_PAIRS {
            return self.pairs[id].gaps.push(Gap::new(Reason::Type, "a value in a schema this large", Vec::new));
        }
        let (mut gaps, descents) = match ours.kind() {
            Kind::Object(_) => objects::compare(&ours, &theirs),
            Kind::List(_) => lists::compare(&ours, &theirs),
            _ => (Vec::new(), Vec::new()),
        };
        gaps.extend(limits::compare(&ours, &theirs));
        self.pairs[id].gaps = gaps;
        for descent in descents {
            self.require(id, descent);
        }
        for (demand, proofs) in proofs::needed(&mut self.sameness, &ours, &theirs) {
            let need = Need {
                way: Way::Beside,
                choices: proofs.into_iter().map(|proof| self.all_of(proof)).collect(),
                summary: Some(proofs::failures(&ours, demand)),
                is_explained_below: demand.beside().is_some(),
            };
            self.pairs[id].needs.push(need);
        }
    }

    /// Notes what it takes for each of our forms at a place to be among theirs.
    fn require(&mut self, id: usize, Descent { way, ours, theirs }: Descent<'a>) {
        if theirs.iter().any(Form::is_any) || self.is_unchanged(&ours, &theirs) {
            return;
        }
        let theirs: Vec<Form<'a>> = theirs.into_iter().flat_map(Form::by_type).collect();
        let mut listed: HashMap<&Value, Vec<&Form<'a>>> = HashMap::new();
        for (value, form) in theirs.iter().filter_map(|form| Some((form.value?, form))) {
            listed.entry(value).or_default().push(form);
        }
        let unlisted: Vec<&Form<'a>> = theirs.iter().filter(|form| form.value.is_none()).collect();
        let mut gaps: Vec<Gap<'a>> = lost_tolerance(&ours, &theirs).into_iter().collect();
        for form in ours.iter().cloned().flat_map(Form::by_type).flat_map(|form| split_by_tags(form, &theirs)) {
            let mut comparable: Vec<&Form<'a>> =
                unlisted.iter().copied().filter(|other| form.is_comparable(other)).collect();
            let is_checked_by_value = match form.kind() {
                Kind::Any | Kind::Null | Kind::Bool => true,
                Kind::Integer if comparable.len() != 1 || !comparable[0].provisos.is_empty() => true,
                _ => listed.keys().any(|value| form.admits(value)),
            };
            if is_checked_by_value && let Some(values) = few::values(&form) {
                for value in values {
                    let takers = listed.get(&value).into_iter().flatten().chain(&comparable).copied().collect();
                    gaps.extend(value_gap(value, takers));
                }
            } else if comparable.is_empty() {
                gaps.push(form_gap(form, &theirs));
            } else {
                if comparable.len() > 1 && comparable.iter().any(|other| !are_apart(&form, other)) {
                    comparable.retain(|other| !are_apart(&form, other));
                }
                // A member's rules hold for every value that fits it, even one that another member takes.
                for &other in comparable.iter().filter(|other| comparable.len() > 1 && other.at.has_declared_rules()) {
                    if !ours.iter().any(|own| self.sameness.holds(own.at, other.at)) {
                        let need = Need::one_of(way.clone(), vec![self.pair(&form, other)]);
                        self.pairs[id].needs.push(need);
                    }
                }
                let choices = comparable.into_iter().map(|other| self.pair(&form, other)).collect();
                self.pairs[id].needs.push(Need::one_of(way.clone(), choices));
            }
        }
        self.pairs[id].gaps.extend(gaps.into_iter().map(|gap| Gap { way: way.clone(), ..gap }));
    }

    /// Whether both are all the forms of parts that are built alike.
    fn is_unchanged(&mut self, ours: &[Form<'a>], theirs: &[Form<'a>]) -> bool {
        let (Some(one), Some(other)) = (ours.first(), theirs.first()) else { return false };
        ours.len() == theirs.len()
            && ours.iter().zip(theirs).all(|(one, other)| one.value == other.value)
            && self.sameness.holds(one.declared, other.declared)
    }
}

fn value_gap<'a>(value: Value, theirs: Vec<&Form<'_>>) -> Option<Gap<'a>> {
    let what = format!("the value {}", quoted(&value.as_str().map_or_else(|| value.to_string(), str::to_owned)));
    let takers = theirs.into_iter().filter(|form| form.admits(&value) && form.declared.admits(&value));
    let rules: Option<Vec<&str>> = takers.map(|form| form.code_rule()).collect();
    Some(match rules?.first() {
        Some(rule) => Gap::new(Reason::Limit, format!("{what}, which the rule {} checks,", quoted(rule)), Vec::new),
        None => Gap::shown_by(Reason::Value, what, vec![value]),
    })
}

/// The gap for a form that they lack, although they may list some of its values.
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
