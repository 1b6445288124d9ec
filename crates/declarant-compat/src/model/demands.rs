//! What a form demands beside its structure, such as `not`, `if` and declared rules.

use std::collections::{BTreeSet, HashMap};

use declarant::internal::{Applicator, Evaluated, Kind, Limit, Rule};

use super::at::At;
use super::rules;

const FEW_DEMANDS: usize = 64;
const NEARBY: usize = 2;

/// A part around a form, or its own, that demands more than the form's structure.
#[derive(Clone, Copy)]
pub(crate) struct Proviso<'a> {
    pub(crate) at: At<'a>,
    /// For a `oneOf`, the position of the one member that the value may fit.
    pub(crate) only_member: Option<usize>,
}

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
}

/// Finds the demands of one version that may correspond to a demand of the other.
pub(crate) struct Counterparts {
    count: usize,
    /// Empty if there are so few demands that each is compared with every other.
    by_words: HashMap<BTreeSet<String>, Vec<usize>>,
}

impl Counterparts {
    pub(crate) fn among(demands: &[Demand<'_>]) -> Self {
        let mut by_words: HashMap<_, Vec<usize>> = HashMap::new();
        if demands.len() > FEW_DEMANDS {
            for (position, demand) in demands.iter().enumerate() {
                by_words.entry(words(*demand)).or_default().push(position);
            }
        }
        Self { count: demands.len(), by_words }
    }

    /// The positions of those to compare with the demand that the other version has at `position`. Among many, they
    /// are those with the same words and those nearby, since comparing all with all takes quadratic time.
    pub(crate) fn of(&self, demand: Demand<'_>, position: usize) -> Vec<usize> {
        if self.count <= FEW_DEMANDS {
            return (0..self.count).collect();
        }
        let mut found = self.by_words.get(&words(demand)).cloned().unwrap_or_default();
        found.sort_by_key(|other| other.abs_diff(position));
        found.truncate(FEW_DEMANDS);
        for nearby in position.saturating_sub(NEARBY)..self.count.min(position + NEARBY + 1) {
            if !found.contains(&nearby) {
                found.push(nearby);
            }
        }
        found
    }
}

/// The keys, values and patterns that a demand tests for. Demands that are built alike have the same ones.
fn words(demand: Demand<'_>) -> BTreeSet<String> {
    let tested = match demand {
        Demand::All(test) | Demand::Not(test) | Demand::NotMember(test) | Demand::Branch { test, .. } => test,
        Demand::Contains { part, .. } | Demand::Unevaluated { part, .. } => part,
        Demand::Dependent { key, .. } => return BTreeSet::from([key.to_owned()]),
        Demand::Rule(rule) => return rules::fields(rule).map(str::to_owned).collect(),
    };
    let mut words = BTreeSet::new();
    for part in tested.reachable() {
        match &part.kind {
            Kind::Enum(values) => words.extend(values.iter().map(|(value, _)| value.to_string())),
            Kind::Object(object) => words.extend(object.fields.iter().map(|field| field.name.clone())),
            _ => {}
        }
        for constraint in &part.constraints {
            if let Limit::Pattern(pattern, _) = &constraint.limit {
                words.insert(pattern.source().to_owned());
            }
        }
    }
    words
}
