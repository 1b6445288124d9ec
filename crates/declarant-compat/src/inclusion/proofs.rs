//! The ways to prove that every value of our form meets a demand of theirs.

use declarant::internal::{Evaluated, Guard, Size};
use declarant::text::quoted;

use super::gap::{Gap, Reason};
use crate::model::at::At;
use crate::model::demands::{Counterparts, Demand};
use crate::model::form::{Form, Step};
use crate::model::overlap::is_apart_from;
use crate::model::rules;
use crate::model::sameness::Sameness;
use crate::model::samples::Sampler;

/// How many values are tried as examples of breaking a demand.
const TRIES: usize = 8;

/// That every value of a part or a form is one of another part.
pub(crate) enum Claim<'a> {
    Within(At<'a>, At<'a>),
    FormWithin(Form<'a>, At<'a>),
}

/// Claims that together prove a demand. With none, it is proved already.
type Proof<'a> = Vec<Claim<'a>>;

/// Each demand of theirs that our form does not plainly meet, with the proofs of which one must hold.
pub(crate) fn needed<'a>(
    sameness: &mut Sameness,
    ours: &Form<'a>,
    theirs: &Form<'a>,
) -> Vec<(Demand<'a>, Vec<Proof<'a>>)> {
    let applicable: Vec<_> =
        theirs.demands().into_iter().enumerate().filter(|(_, demand)| !never_applies(ours, *demand)).collect();
    if applicable.is_empty() {
        return Vec::new();
    }
    let own = ours.demands();
    let counterparts = Counterparts::among(&own);
    let mut needed = Vec::new();
    for (position, demand) in applicable {
        let related: Vec<Demand<'a>> = counterparts.of(demand, position).into_iter().map(|other| own[other]).collect();
        if related.iter().any(|&twin| sameness.is_same_demand(twin, demand)) {
            continue;
        }
        // The first proof is the one whose failure is explained, so a twin with the same test comes first.
        let (twins, others): (Vec<Demand<'a>>, Vec<Demand<'a>>) =
            related.into_iter().partition(|&twin| sameness.applies_alike(twin, demand));
        let mut proofs: Vec<Proof<'a>> = twins.into_iter().filter_map(|twin| by_twin(twin, demand)).collect();
        proofs.extend(by_structure(ours, demand));
        proofs.extend(others.into_iter().filter_map(|other| by_twin(other, demand)));
        needed.push((demand, proofs));
    }
    needed
}

/// The values of a form that fail a demand. No example is sought for `not` and `if`.
pub(crate) fn failures<'a>(form: &Form<'a>, demand: Demand<'a>) -> Gap<'a> {
    let form = form.clone();
    let without_example = |what: &str| Gap::new(Reason::Logic, what, Vec::new);
    let what = match demand {
        Demand::Not(_) => return without_example("a value that fits `not`"),
        Demand::Branch { passes: true, .. } => return without_example("a value that fits `if` and fails `then`"),
        Demand::Branch { .. } => return without_example("a value that fails `if` and `else`"),
        Demand::Rule(rule) => {
            return Gap::new(Reason::Rule, format!("a value that breaks the rule {}", quoted(&rule.code)), move || {
                let mut sampler = Sampler::default();
                let mut values: Vec<_> =
                    rules::fields(rule).flat_map(|name| sampler.with_field(&form, name, None, TRIES)).collect();
                values.extend(sampler.of(&form, TRIES));
                values
            });
        }
        Demand::All(_) => "a value that fails a further schema here".to_owned(),
        Demand::NotMember(_) => "a value that fits two members of `oneOf`".to_owned(),
        Demand::Dependent { key, .. } => format!("an object that fails what {} brings with it", quoted(key)),
        Demand::Contains { .. } => "a list that fails `contains`".to_owned(),
        Demand::Unevaluated { .. } => "a key or an item that no subschema evaluates".to_owned(),
    };
    Gap::new(Reason::Logic, what, move || Sampler::default().of(&form, TRIES))
}

fn never_applies<'a>(form: &Form<'a>, demand: Demand<'a>) -> bool {
    match demand {
        Demand::Not(test) | Demand::NotMember(test) | Demand::Branch { test, passes: true, .. } => {
            is_apart_from(form, test)
        }
        Demand::Dependent { key, .. } => form.below(Step::Field(key)).is_none(),
        Demand::Unevaluated { evaluated, .. } => match form.object() {
            Some(object) => {
                object.free_parts().next().is_none() && object.fields.iter().all(|field| evaluated.has_key(&field.name))
            }
            None => evaluated.all || form.size(Size::Items).1 <= evaluated.prefix,
        },
        Demand::All(_) | Demand::Branch { .. } | Demand::Contains { .. } | Demand::Rule(_) => false,
    }
}

/// The proofs that rest on the form as a whole.
fn by_structure<'a>(form: &Form<'a>, demand: Demand<'a>) -> Vec<Proof<'a>> {
    let within = |part| vec![Claim::FormWithin(form.clone(), part)];
    match demand {
        Demand::Branch { test, passes: false, part } => vec![within(part), within(test)],
        Demand::Contains { part, least, most } => {
            let (own_least, own_most) = form.size(Size::Items);
            let first_items = (0..least.min(form.at.part().prefix.len() + 1)).map(Step::Position);
            let are_contained = first_items.filter_map(|step| Some(Claim::Within(form.below(step)?, part)));
            let has_room = least <= own_least && most.is_none_or(|most| own_most <= most);
            if has_room { vec![are_contained.collect()] } else { Vec::new() }
        }
        _ => demand.beside().map(within).into_iter().collect(),
    }
}

/// The proof that one of our own demands implies theirs.
fn by_twin<'a>(own: Demand<'a>, demand: Demand<'a>) -> Option<Proof<'a>> {
    use Demand::{All, Branch, Contains, Dependent, Not, NotMember, Unevaluated};
    match (own, demand) {
        (Demand::Rule(ours), Demand::Rule(theirs)) => rules::is_as_strict(ours, theirs).then(Vec::new),
        (All(ours), _) => Some(vec![Claim::Within(ours, demand.beside()?)]),
        (Not(ours) | NotMember(ours), Not(theirs) | NotMember(theirs)) => Some(vec![Claim::Within(theirs, ours)]),
        (Branch { test, passes, part }, Branch { test: their_test, passes: theirs_passes, part: theirs }) => {
            let applies_too = if passes { Claim::Within(their_test, test) } else { Claim::Within(test, their_test) };
            (passes == theirs_passes).then(|| vec![Claim::Within(part, theirs), applies_too])
        }
        (Dependent { key, part }, Dependent { key: their_key, part: theirs }) => {
            (key == their_key).then(|| vec![Claim::Within(part, theirs)])
        }
        (Contains { part, least, most }, Contains { part: theirs, least: their_least, most: their_most }) => {
            let mut proof = vec![Claim::Within(part, theirs)];
            proof.extend(their_most.map(|_| Claim::Within(theirs, part)));
            let is_as_strict = least >= their_least && most.unwrap_or(usize::MAX) <= their_most.unwrap_or(usize::MAX);
            is_as_strict.then_some(proof)
        }
        (
            Unevaluated { evaluated, part, is_sealed },
            Unevaluated { evaluated: their_evaluated, part: theirs, is_sealed: is_theirs_sealed },
        ) => {
            let mut proof = vec![Claim::Within(part, theirs)];
            let is_as_strict = is_sealed >= is_theirs_sealed
                && evaluates_no_more((part, evaluated), (theirs, their_evaluated), &mut proof);
            is_as_strict.then_some(proof)
        }
        _ => None,
    }
}

/// Whether they evaluate every key and item that we do, provided that the claims added to `proof` hold.
fn evaluates_no_more<'a>(
    (ours, own): (At<'a>, &Evaluated),
    (theirs, other): (At<'a>, &Evaluated),
    proof: &mut Proof<'a>,
) -> bool {
    if other.all {
        return true;
    }
    let contained = own.contains.iter().zip(&other.contains);
    proof.extend(contained.map(|(part, their_part)| Claim::Within(ours.to(*part), theirs.to(*their_part))));
    for ((guard, inner), (their_guard, their_inner)) in own.guarded.iter().zip(&other.guarded) {
        match (guard, their_guard) {
            (Guard::Fits(part), Guard::Fits(other)) => proof.push(Claim::Within(ours.to(*part), theirs.to(*other))),
            (Guard::Fails(part), Guard::Fails(other)) => proof.push(Claim::Within(theirs.to(*other), ours.to(*part))),
            (Guard::HasKey(key), Guard::HasKey(other)) if key == other => {}
            _ => return false,
        }
        if !evaluates_no_more((ours, inner), (theirs, their_inner), proof) {
            return false;
        }
    }
    !own.all
        && own.prefix <= other.prefix
        && own.contains.len() <= other.contains.len()
        && own.guarded.len() <= other.guarded.len()
        && own.names.iter().all(|name| other.has_key(name))
        && own.patterns.iter().all(|pattern| other.patterns.contains(pattern))
}
