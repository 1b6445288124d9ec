//! Proofs that no value is of two forms.

use declarant::internal::{Applicator, Kind, Size};

use super::at::At;
use super::demands::Proviso;
use super::form::{Form, Step};
use super::numbers::Range;
use super::texts::Texts;

/// How many pairs of forms one proof may look at.
const MOST_STEPS: usize = 20_000;
const DEEPEST: usize = 4;

pub(crate) fn are_apart<'a>(one: &Form<'a>, other: &Form<'a>) -> bool {
    Proof { steps_left: MOST_STEPS }.forms(one, other, DEEPEST)
}

pub(crate) fn is_apart_from<'a>(form: &Form<'a>, other: At<'a>) -> bool {
    Proof { steps_left: MOST_STEPS }.all(std::slice::from_ref(form), &other.forms(), DEEPEST)
}

struct Proof {
    steps_left: usize,
}

impl Proof {
    fn all<'a>(&mut self, ours: &[Form<'a>], theirs: &[Form<'a>], depth: usize) -> bool {
        ours.iter().all(|one| theirs.iter().all(|other| self.forms(one, other, depth)))
    }

    fn forms<'a>(&mut self, one: &Form<'a>, other: &Form<'a>, depth: usize) -> bool {
        if !one.is_comparable(other) {
            return true;
        }
        if one.value.is_some() || other.value.is_some() || depth == 0 || self.steps_left == 0 {
            return false;
        }
        self.steps_left -= 1;
        let both_limits = || one.limits().chain(other.limits());
        let by_structure = match (one.kind(), other.kind()) {
            (Kind::String, Kind::String) => Texts::within(both_limits()).find(1).is_none(),
            (Kind::Integer | Kind::Number, Kind::Integer | Kind::Number) => {
                [one, other].iter().any(|form| Range::within(form, both_limits()).numbers(1).is_empty())
            }
            (Kind::List(_), Kind::List(_)) => self.lists(one, other, depth - 1),
            (Kind::Object(_), Kind::Object(_)) => {
                have_other_sizes(one, other, Size::Properties)
                    || self.by_required_field(one, other, depth - 1)
                    || self.by_required_field(other, one, depth - 1)
            }
            _ => false,
        };
        by_structure || self.by_demand(one, other, depth - 1) || self.by_demand(other, one, depth - 1)
    }

    fn lists<'a>(&mut self, one: &Form<'a>, other: &Form<'a>, depth: usize) -> bool {
        let least = one.size(Size::Items).0.max(other.size(Size::Items).0);
        let distinct_positions = one.at.part().prefix.len().max(other.at.part().prefix.len()) + 1;
        let mut always_there = (0..least.min(distinct_positions)).map(Step::Position);
        have_other_sizes(one, other, Size::Items)
            || always_there.any(|step| self.all(&one.forms_below(step), &other.forms_below(step), depth))
    }

    fn by_required_field<'a>(&mut self, one: &Form<'a>, other: &Form<'a>, depth: usize) -> bool {
        one.required().any(|field| {
            let mut steps = one.spellings(field).into_iter().map(Step::Field);
            steps.all(|step| self.all(&one.forms_below(step), &other.forms_below(step), depth))
        })
    }

    fn by_demand<'a>(&mut self, one: &Form<'a>, other: &Form<'a>, depth: usize) -> bool {
        one.provisos.iter().any(|&Proviso { at, .. }| {
            at.part().also.iter().any(|applicator| match *applicator {
                Applicator::All(part) => self.all(&at.to(part).forms(), std::slice::from_ref(other), depth),
                Applicator::Not { test, .. } => {
                    at.to(test).forms().iter().any(|refused| has_the_keys_of(other, refused))
                }
                _ => false,
            })
        })
    }
}

fn have_other_sizes(one: &Form<'_>, other: &Form<'_>, size: Size) -> bool {
    let ((least, most), (other_least, other_most)) = (one.size(size), other.size(size));
    least.max(other_least) > most.min(other_most)
}

/// Whether a test asks for nothing but keys, and a form always has them.
fn has_the_keys_of(form: &Form<'_>, test: &Form<'_>) -> bool {
    let (Some(_), Some(asked)) = (form.object(), test.object()) else { return false };
    let is_any = |id| test.at.to(id).forms().iter().any(Form::is_any);
    let is_plain = test.provisos.is_empty() && test.limits().next().is_none() && asked.requirements.is_empty();
    is_plain
        && asked.keys.is_none()
        && asked.patterns.is_empty()
        && asked.rest.part().is_some_and(is_any)
        && asked.fields.iter().all(|field| is_any(field.part))
        && test.required().all(|name| form.required().any(|own| own == name))
}
