//! A condition multiplied out, so that two of them can be compared.

use serde_json::Value;

use super::{Condition, Question, Test};
use crate::shape::template::Path;

/// Multiplying out brackets can double the count at each `&&`.
const MOST_ALTERNATIVES: usize = 4096;

/// One thing that is true of one value.
#[derive(Clone, Copy, Debug)]
pub struct Fact<'a> {
    /// The value.
    pub path: &'a Path,
    /// What is said of it.
    pub claim: Claim<'a>,
    /// Whether the opposite is meant.
    pub negated: bool,
}

/// What a fact says.
#[derive(Clone, Copy, Debug)]
pub enum Claim<'a> {
    /// The value is there, and is not `false`, `""` or `null`.
    Present,
    /// It equals this literal.
    Equals(&'a Value),
    /// Any other question is true of it.
    Other(&'a Question),
}

type Alternatives<'a> = Vec<Vec<Fact<'a>>>;

impl Condition {
    /// It holds exactly when all the facts of some alternative do. `None` if there are too many.
    pub fn alternatives(&self) -> Option<Alternatives<'_>> {
        self.multiplied_out(false)
    }

    fn multiplied_out(&self, negated: bool) -> Option<Alternatives<'_>> {
        match self {
            Self::Not(inner) => inner.multiplied_out(!negated),
            Self::Test(test) => Some(facts(test, negated)),
            Self::Any(parts) | Self::All(parts) => {
                let needs_all = matches!(self, Self::All(_)) != negated;
                let mut each = parts.iter().map(|part| part.multiplied_out(negated));
                if needs_all {
                    each.try_fold(vec![Vec::new()], |so_far, next| both(&so_far, &next?))
                } else {
                    each.collect::<Option<Vec<_>>>().map(|each| each.concat())
                }
            }
        }
    }
}

fn facts(test: &Test, negated: bool) -> Alternatives<'_> {
    let fact = |claim| Fact { path: &test.path, claim, negated };
    let equalities = test.question.literals().iter().map(|literal| fact(Claim::Equals(literal)));
    match &test.question {
        Question::Present => vec![vec![fact(Claim::Present)]],
        Question::Equals(_) | Question::In(_) if negated => vec![equalities.collect()],
        Question::Equals(_) | Question::In(_) => equalities.map(|equality| vec![equality]).collect(),
        other => vec![vec![fact(Claim::Other(other))]],
    }
}

fn both<'a>(one: &Alternatives<'a>, other: &Alternatives<'a>) -> Option<Alternatives<'a>> {
    if one.len().saturating_mul(other.len()) > MOST_ALTERNATIVES {
        return None;
    }
    Some(one.iter().flat_map(|left| other.iter().map(move |right| [left.as_slice(), right].concat())).collect())
}
