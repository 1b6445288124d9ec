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
            let outcome = links.parts(&one.shape[ours], &other.shape[theirs]);
            if outcome.is_err() || self.0.len() > MOST_PAIRS {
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
        if links.evaluated(one.1, other.1).is_err() {
            return false;
        }
        links.0.into_iter().all(|(ours, theirs)| self.holds(one.0.to(ours), other.0.to(theirs)))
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

/// Collects the pairs of inner parts that must be alike too. Each method compares everything but those.
#[derive(Default)]
struct Links(Vec<(PartId, PartId)>);

struct Different;

impl Links {
    fn parts(&mut self, one: &Part, other: &Part) -> Result<(), Different> {
        require(one.tolerant == other.tolerant && one.alias == other.alias && one.overlap == other.overlap)?;
        let [own_rules, other_rules] = [one, other].map(|part| rules::binding(part).map(|rule| rule.written.text()));
        require(own_rules.eq(other_rules))?;
        for (ours, theirs) in side_by_side(&one.constraints, &other.constraints)? {
            require(ours.authoring_only == theirs.authoring_only && is_same_limit(&ours.limit, &theirs.limit))?;
        }
        for (ours, theirs) in side_by_side(&one.also, &other.also)? {
            self.applicators(ours, theirs)?;
        }
        self.link_all(&one.prefix, &other.prefix)?;
        self.kinds(&one.kind, &other.kind)
    }

    fn kinds(&mut self, one: &Kind, other: &Kind) -> Result<(), Different> {
        match (one, other) {
            (Kind::Enum(ours), Kind::Enum(theirs)) => self.link_named(ours, theirs)?,
            (Kind::List(ours), Kind::List(theirs)) => self.link(*ours, *theirs),
            (Kind::Object(ours), Kind::Object(theirs)) => self.objects(ours, theirs)?,
            (Kind::Tagged(ours), Kind::Tagged(theirs)) if ours.tag == theirs.tag => {
                self.link_named(&ours.members, &theirs.members)?;
            }
            (Kind::Union(ours), Kind::Union(theirs)) => self.link_all(ours, theirs)?,
            _ => require(one == other)?,
        }
        Ok(())
    }

    fn objects(&mut self, one: &Object, other: &Object) -> Result<(), Different> {
        require(one.requirements == other.requirements && one.fields.len() == other.fields.len())?;
        match (one.rest, other.rest) {
            (Rest::Open(ours), Rest::Open(theirs)) => self.link(ours, theirs),
            (ours, theirs) => require(ours == theirs)?,
        }
        for (ours, theirs) in side_by_side(&one.patterns, &other.patterns)? {
            require(ours.pattern == theirs.pattern)?;
            self.link(ours.part, theirs.part);
        }
        for field in &one.fields {
            let twin = other.field(&field.name).ok_or(Different)?;
            require(twin.required == field.required)?;
            self.link(field.part, twin.part);
        }
        self.link_all(one.keys.as_slice(), other.keys.as_slice())
    }

    fn applicators(&mut self, one: &Applicator, other: &Applicator) -> Result<(), Different> {
        use Applicator::{All, Contains, Dependent, If, Not, Unevaluated};
        match (one, other) {
            (All(ours), All(theirs)) | (Not { test: ours, .. }, Not { test: theirs, .. }) => self.link(*ours, *theirs),
            (If { test, then, otherwise }, If { test: their_test, then: their_then, otherwise: their_else }) => {
                self.link(*test, *their_test);
                self.link_all(then.as_slice(), their_then.as_slice())?;
                self.link_all(otherwise.as_slice(), their_else.as_slice())?;
            }
            (Dependent { key, part }, Dependent { key: their_key, part: theirs }) if key == their_key => {
                self.link(*part, *theirs);
            }
            (Contains { part, least, most }, Contains { part: theirs, least: their_least, most: their_most }) => {
                require((least, most) == (their_least, their_most))?;
                self.link(*part, *theirs);
            }
            (
                Unevaluated { evaluated, part, is_sealed },
                Unevaluated { evaluated: their_evaluated, part: theirs, is_sealed: is_theirs_sealed },
            ) => {
                require(is_sealed == is_theirs_sealed)?;
                self.link(*part, *theirs);
                self.evaluated(evaluated, their_evaluated)?;
            }
            _ => return Err(Different),
        }
        Ok(())
    }

    fn evaluated(&mut self, one: &Evaluated, other: &Evaluated) -> Result<(), Different> {
        require(one.all == other.all && one.prefix == other.prefix)?;
        require(one.names == other.names && one.patterns == other.patterns)?;
        for ((guard, inner), (their_guard, their_inner)) in side_by_side(&one.guarded, &other.guarded)? {
            match (guard, their_guard) {
                (Guard::Fits(ours), Guard::Fits(theirs)) | (Guard::Fails(ours), Guard::Fails(theirs)) => {
                    self.link(*ours, *theirs);
                }
                _ => require(guard == their_guard)?,
            }
            self.evaluated(inner, their_inner)?;
        }
        self.link_all(&one.contains, &other.contains)
    }

    fn link_named<T: PartialEq>(&mut self, ours: &[(T, PartId)], theirs: &[(T, PartId)]) -> Result<(), Different> {
        for ((name, part), (their_name, their_part)) in side_by_side(ours, theirs)? {
            require(name == their_name)?;
            self.link(*part, *their_part);
        }
        Ok(())
    }

    fn link_all(&mut self, ours: &[PartId], theirs: &[PartId]) -> Result<(), Different> {
        self.0.extend(side_by_side(ours, theirs)?.map(|(one, other)| (*one, *other)));
        Ok(())
    }

    fn link(&mut self, ours: PartId, theirs: PartId) {
        self.0.push((ours, theirs));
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

fn require(is_alike: bool) -> Result<(), Different> {
    if is_alike { Ok(()) } else { Err(Different) }
}

fn side_by_side<'a, T>(ours: &'a [T], theirs: &'a [T]) -> Result<impl Iterator<Item = (&'a T, &'a T)>, Different> {
    require(ours.len() == theirs.len())?;
    Ok(ours.iter().zip(theirs))
}
