//! What a form demands beside its structure, and the ways to prove that another form meets it.

use declarant::internal::{Applicator, Evaluated, Guard, Rule, Size};
use declarant::text::quoted;

use crate::at::At;
use crate::form::{Form, Proviso, Step};
use crate::gap::{Cue, Gap, Reason, Way};
use crate::inclusion::{Claim, Inclusion, Need};
use crate::overlap::is_apart_from;
use crate::{blends, rules};

#[derive(Clone, Copy)]
pub(crate) enum Demand<'a> {
    All(At<'a>),
    Not(At<'a>),
    /// Another member of the `oneOf` that the form is a member of.
    NotMember(At<'a>),
    /// `then` if `passes` is true, and otherwise `else`.
    Branch {
        test: At<'a>,
        passes: bool,
        part: At<'a>,
    },
    Dependent {
        key: &'a str,
        part: At<'a>,
    },
    Contains {
        part: At<'a>,
        least: usize,
        most: Option<usize>,
    },
    Unevaluated {
        evaluated: &'a Evaluated,
        part: At<'a>,
        is_sealed: bool,
    },
    Rule(&'a Rule),
}

impl<'a> Demand<'a> {
    pub(crate) fn all_of(Proviso { at, only_member }: Proviso<'a>) -> Vec<Self> {
        let mut demands: Vec<Self> = rules::binding(at.part()).map(Self::Rule).collect();
        for applicator in &at.part().also {
            match applicator {
                Applicator::All(part) => demands.push(Self::All(at.to(*part))),
                Applicator::Not { test, .. } => demands.push(Self::Not(at.to(*test))),
                Applicator::If { test, then, otherwise } => {
                    for (passes, branch) in [(true, then), (false, otherwise)] {
                        demands.extend(branch.map(|part| Self::Branch {
                            test: at.to(*test),
                            passes,
                            part: at.to(part),
                        }));
                    }
                }
                Applicator::Dependent { key, part } => demands.push(Self::Dependent { key, part: at.to(*part) }),
                &Applicator::Contains { part, least, most } => {
                    demands.push(Self::Contains { part: at.to(part), least, most });
                }
                Applicator::Unevaluated { evaluated, part, is_sealed } => {
                    demands.push(Self::Unevaluated { evaluated, part: at.to(*part), is_sealed: *is_sealed });
                }
            }
        }
        if let Some(own) = only_member {
            let others = at.part().members().enumerate().filter(|(position, _)| *position != own);
            demands.extend(others.map(|(_, member)| Self::NotMember(at.to(member))));
        }
        demands
    }

    /// The part that the value itself may have to be.
    pub(crate) fn beside(self) -> Option<At<'a>> {
        match self {
            Self::All(part) | Self::Branch { part, .. } | Self::Dependent { part, .. } => Some(part),
            _ => None,
        }
    }

    /// The values that fail it, in words, and what decides whether it applies.
    fn describe(self) -> (String, Cue<'a>) {
        let (words, cue) = match self {
            Self::All(part) => ("a value that fails a further schema here", Cue::Test(part)),
            Self::Not(test) => ("a value that fits `not`", Cue::Test(test)),
            Self::NotMember(member) => ("a value that fits two members of `oneOf`", Cue::Test(member)),
            Self::Branch { test, passes: true, .. } => ("a value that fits `if` and fails `then`", Cue::Test(test)),
            Self::Branch { test, .. } => ("a value that fails `if` and `else`", Cue::Test(test)),
            Self::Dependent { key, .. } => {
                return (format!("an object that fails what {} brings with it", quoted(key)), Cue::Key(key));
            }
            Self::Rule(rule) => {
                return (format!("a value that breaks the rule {}", quoted(&rule.code)), Cue::Rule(rule));
            }
            Self::Contains { part, .. } => ("a list that fails `contains`", Cue::Item(part)),
            Self::Unevaluated { .. } => ("a key or an item that no subschema evaluates", Cue::None),
        };
        (words.to_owned(), cue)
    }
}

/// Claims that together prove a demand. With none, it is proved already.
type Proof<'a> = Vec<Claim<'a>>;

impl<'a> Inclusion<'a> {
    /// What it takes for every value of our form to meet their demands.
    pub(crate) fn needs_of_demands(&mut self, ours: &Form<'a>, theirs: &Form<'a>) -> Vec<Need<'a>> {
        let (own, mut needs) = (ours.demands(), Vec::new());
        for demand in theirs.demands() {
            if never_applies(ours, demand) || own.iter().any(|&twin| self.is_same_demand(twin, demand)) {
                continue;
            }
            // The first proof is the one whose failure is explained, so a twin with the same test comes first.
            let (twins, others): (Vec<Demand<'a>>, Vec<Demand<'a>>) =
                own.iter().partition(|&&twin| self.applies_alike(twin, demand));
            let mut proofs: Vec<Proof<'a>> = twins.into_iter().filter_map(|twin| by_twin(twin, demand)).collect();
            proofs.extend(by_structure(ours, demand));
            proofs.extend(others.into_iter().filter_map(|other| by_twin(other, demand)));

            let (what, cue) = demand.describe();
            let form = ours.clone();
            let reason = if matches!(demand, Demand::Rule(_)) { Reason::Rule } else { Reason::Logic };
            needs.push(Need {
                way: Way::Beside(cue),
                choices: proofs.into_iter().map(|proof| self.all_of(proof)).collect(),
                summary: Some(Gap::new(reason, what, move || blends::settings(&form, cue))),
                is_explained_below: demand.beside().is_some(),
            });
        }
        needs
    }

    /// Whether two demands are of one kind, and apply to the same values.
    pub(crate) fn applies_alike(&mut self, one: Demand<'a>, other: Demand<'a>) -> bool {
        use Demand::{All, Branch, Contains, Dependent, Not, NotMember, Unevaluated};
        match (one, other) {
            (Branch { test, passes, .. }, Branch { test: their_test, passes: theirs_passes, .. }) => {
                passes == theirs_passes && self.sameness.holds(test, their_test)
            }
            (Dependent { key, .. }, Dependent { key: their_key, .. }) => key == their_key,
            (Unevaluated { evaluated, part, .. }, Unevaluated { evaluated: theirs, part: their_part, .. }) => {
                self.sameness.of_evaluated((part, evaluated), (their_part, theirs))
            }
            (All(_), All(_)) | (Not(_) | NotMember(_), Not(_) | NotMember(_)) | (Contains { .. }, Contains { .. }) => {
                true
            }
            _ => false,
        }
    }

    fn is_same_demand(&mut self, one: Demand<'a>, other: Demand<'a>) -> bool {
        use Demand::{Not, NotMember};
        let parts = match (one, other) {
            (Not(ours) | NotMember(ours), Not(theirs) | NotMember(theirs)) => Some((ours, theirs)),
            _ => one.beside().zip(other.beside()),
        };
        self.applies_alike(one, other) && parts.is_some_and(|(ours, theirs)| self.sameness.holds(ours, theirs))
    }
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

/// Whether all that we leave alone they do too, given the claims that this adds.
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
