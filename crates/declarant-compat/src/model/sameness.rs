//! Whether two parts are built alike, and so accept the same values. Most of a schema is
//! unchanged, and this proves it without reasoning about any keyword.

use std::collections::HashMap;

use declarant::internal::{Applicator, Evaluated, Guard, Kind, Limit, Object, Part, PartId, Rest};

use super::at::{Address, At};
use super::demands::Demand;
use super::rules;

const MOST_PAIRS: usize = 1_000_000;

#[derive(Default)]
pub(crate) struct Sameness(HashMap<(Address, Address), bool>);

impl Sameness {
    /// Types may contain themselves, so each pair is alike until a difference at or below it is found.
    pub(crate) fn holds(&mut self, one: At<'_>, other: At<'_>) -> bool {
        let start = (one.address(), other.address());
        if let Some(&known) = self.0.get(&start) {
            return known;
        }
        let (mut pending, mut different) = (vec![start], Vec::new());
        let mut dependents: HashMap<_, Vec<_>> = HashMap::new();
        self.0.insert(start, true);
        while let Some(pair @ ((_, ours), (_, theirs))) = pending.pop() {
            let mut links = Links::default();
            if self.0.len() > MOST_PAIRS || !links.parts(&one.shape[ours], &other.shape[theirs]) {
                different.push(pair);
                continue;
            }
            for (ours, theirs) in links.0 {
                let below = (one.to(ours).address(), other.to(theirs).address());
                dependents.entry(below).or_default().push(pair);
                match self.0.get(&below) {
                    Some(true) => {}
                    Some(false) => different.push(pair),
                    None => {
                        self.0.insert(below, true);
                        pending.push(below);
                    }
                }
            }
        }
        while let Some(pair) = different.pop() {
            self.0.insert(pair, false);
            different.extend(dependents.remove(&pair).unwrap_or_default());
        }
        self.0[&start]
    }

    /// Whether two `unevaluatedProperties` or `unevaluatedItems` leave the same keys and items alone.
    fn of_evaluated(&mut self, one: (At<'_>, &Evaluated), other: (At<'_>, &Evaluated)) -> bool {
        let mut links = Links::default();
        links.evaluated(one.1, other.1)
            && links.0.into_iter().all(|(ours, theirs)| self.holds(one.0.to(ours), other.0.to(theirs)))
    }

    /// Whether two demands are of one kind, and apply to the same values.
    pub(crate) fn applies_alike(&mut self, one: Demand<'_>, other: Demand<'_>) -> bool {
        use Demand::{All, Branch, Contains, Dependent, Not, NotMember, Unevaluated};
        match (one, other) {
            (Branch { test, passes, .. }, Branch { test: their_test, passes: theirs_passes, .. }) => {
                passes == theirs_passes && self.holds(test, their_test)
            }
            (Dependent { key, .. }, Dependent { key: their_key, .. }) => key == their_key,
            (Unevaluated { evaluated, part, .. }, Unevaluated { evaluated: theirs, part: their_part, .. }) => {
                self.of_evaluated((part, evaluated), (their_part, theirs))
            }
            (All(_), All(_)) | (Not(_) | NotMember(_), Not(_) | NotMember(_)) | (Contains { .. }, Contains { .. }) => {
                true
            }
            _ => false,
        }
    }

    pub(crate) fn is_same_demand(&mut self, one: Demand<'_>, other: Demand<'_>) -> bool {
        use Demand::{Not, NotMember};
        let parts = match (one, other) {
            (Not(ours) | NotMember(ours), Not(theirs) | NotMember(theirs)) => Some((ours, theirs)),
            _ => one.beside().zip(other.beside()),
        };
        self.applies_alike(one, other) && parts.is_some_and(|(ours, theirs)| self.holds(ours, theirs))
    }
}

/// The pairs of parts that must be alike too. Each method says whether all else is.
#[derive(Default)]
struct Links(Vec<(PartId, PartId)>);

impl Links {
    fn parts(&mut self, one: &Part, other: &Part) -> bool {
        let [own_rules, other_rules] = [one, other].map(|part| rules::binding(part).collect::<Vec<_>>());
        one.tolerant == other.tolerant
            && one.alias == other.alias
            && pairwise(&own_rules, &other_rules, |one, other| one.written == other.written)
            && one.overlap == other.overlap
            && pairwise(&one.constraints, &other.constraints, |one, other| {
                one.authoring_only == other.authoring_only && is_same_limit(&one.limit, &other.limit)
            })
            && self.all(&one.prefix, &other.prefix)
            && pairwise(&one.also, &other.also, |one, other| self.applicators(one, other))
            && self.kinds(&one.kind, &other.kind)
    }

    fn kinds(&mut self, one: &Kind, other: &Kind) -> bool {
        match (one, other) {
            (Kind::Enum(ours), Kind::Enum(theirs)) => {
                pairwise(ours, theirs, |one, other| one.0 == other.0 && self.link(one.1, other.1))
            }
            (Kind::List(ours), Kind::List(theirs)) => self.link(*ours, *theirs),
            (Kind::Object(ours), Kind::Object(theirs)) => self.objects(ours, theirs),
            (Kind::Tagged(ours), Kind::Tagged(theirs)) => {
                ours.tag == theirs.tag
                    && pairwise(&ours.members, &theirs.members, |one, other| {
                        one.0 == other.0 && self.link(one.1, other.1)
                    })
            }
            (Kind::Union(ours), Kind::Union(theirs)) => self.all(ours, theirs),
            _ => one == other,
        }
    }

    fn objects(&mut self, one: &Object, other: &Object) -> bool {
        let has_same_rest = match (one.rest, other.rest) {
            (Rest::Open(ours), Rest::Open(theirs)) => self.link(ours, theirs),
            (ours, theirs) => ours == theirs,
        };
        has_same_rest
            && one.requirements == other.requirements
            && self.all(one.keys.as_slice(), other.keys.as_slice())
            && pairwise(&one.patterns, &other.patterns, |one, other| {
                one.pattern == other.pattern && self.link(one.part, other.part)
            })
            && one.fields.len() == other.fields.len()
            && one.fields.iter().all(|field| {
                let twin = other.field(&field.name);
                twin.is_some_and(|twin| twin.required == field.required && self.link(field.part, twin.part))
            })
    }

    fn applicators(&mut self, one: &Applicator, other: &Applicator) -> bool {
        use Applicator::{All, Contains, Dependent, If, Not, Unevaluated};
        match (one, other) {
            (All(ours), All(theirs)) | (Not { test: ours, .. }, Not { test: theirs, .. }) => self.link(*ours, *theirs),
            (If { test, then, otherwise }, If { test: their_test, then: their_then, otherwise: their_else }) => {
                self.link(*test, *their_test)
                    && self.all(then.as_slice(), their_then.as_slice())
                    && self.all(otherwise.as_slice(), their_else.as_slice())
            }
            (Dependent { key, part }, Dependent { key: their_key, part: theirs }) => {
                key == their_key && self.link(*part, *theirs)
            }
            (Contains { part, least, most }, Contains { part: theirs, least: their_least, most: their_most }) => {
                (least, most) == (their_least, their_most) && self.link(*part, *theirs)
            }
            (
                Unevaluated { evaluated, part, is_sealed },
                Unevaluated { evaluated: their_evaluated, part: theirs, is_sealed: is_theirs_sealed },
            ) => {
                is_sealed == is_theirs_sealed && self.link(*part, *theirs) && self.evaluated(evaluated, their_evaluated)
            }
            _ => false,
        }
    }

    fn evaluated(&mut self, one: &Evaluated, other: &Evaluated) -> bool {
        (one.all, one.prefix, &one.names, &one.patterns) == (other.all, other.prefix, &other.names, &other.patterns)
            && self.all(&one.contains, &other.contains)
            && pairwise(&one.guarded, &other.guarded, |(guard, ours), (their_guard, theirs)| {
                let is_same_guard = match (guard, their_guard) {
                    (Guard::Fits(ours), Guard::Fits(theirs)) | (Guard::Fails(ours), Guard::Fails(theirs)) => {
                        self.link(*ours, *theirs)
                    }
                    _ => guard == their_guard,
                };
                is_same_guard && self.evaluated(ours, theirs)
            })
    }

    fn all(&mut self, ours: &[PartId], theirs: &[PartId]) -> bool {
        pairwise(ours, theirs, |one, other| self.link(*one, *other))
    }

    fn link(&mut self, ours: PartId, theirs: PartId) -> bool {
        self.0.push((ours, theirs));
        true
    }
}

/// Advice is wording, and a rule's slot depends on the rest of its Shape.
pub(crate) fn is_same_limit(one: &Limit, other: &Limit) -> bool {
    match (one, other) {
        (Limit::Pattern(one, _), Limit::Pattern(other, _)) => one == other,
        (Limit::Rule { name: one, .. }, Limit::Rule { name: other, .. }) => one == other,
        _ => one == other,
    }
}

fn pairwise<T>(ours: &[T], theirs: &[T], mut agree: impl FnMut(&T, &T) -> bool) -> bool {
    ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(one, other)| agree(one, other))
}
