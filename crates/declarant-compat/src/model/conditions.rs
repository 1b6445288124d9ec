//! Whether one condition follows from another.

use declarant::internal::{Claim, Condition, Fact, Path};
use serde_json::Value;

/// What a test reads, the value it is compared with, and whether it is negated.
pub(crate) type Test<'a> = (String, Option<&'a Value>, bool);

/// A condition as lists of tests, of which one list must pass whole. `name` says what a path reads.
pub(crate) fn alternatives<'a>(condition: &'a Condition, name: impl Fn(&Path) -> String) -> Vec<Vec<Test<'a>>> {
    let test = |fact: &Fact<'a>| match fact.claim {
        Claim::Present => (name(fact.path), None, fact.negated),
        Claim::Equals(literal) => (name(fact.path), Some(literal), fact.negated),
        // Nothing follows from such a test but itself.
        Claim::Other(question) => (format!("{}{question}", name(fact.path)), None, fact.negated),
    };
    match condition.alternatives() {
        Some(alternatives) => alternatives.iter().map(|facts| facts.iter().map(test).collect()).collect(),
        None => {
            let read: Vec<String> = condition.tests().into_iter().map(|test| name(&test.path)).collect();
            vec![vec![(format!("{read:?} {condition}"), None, false)]]
        }
    }
}

/// Whether each alternative of one condition makes some alternative of the other true.
pub(crate) fn implies(one: &[Vec<Test<'_>>], other: &[Vec<Test<'_>>]) -> bool {
    let follows = |wanted: &Test<'_>, known: &Test<'_>| match (known, wanted) {
        _ if known.0 != wanted.0 => false,
        ((_, Some(value), false), (_, literal, negated)) => {
            literal.map_or(is_present(value), |literal| literal == *value) != *negated
        }
        ((_, None, is_absent), (_, Some(literal), true)) => is_present(literal) == *is_absent,
        _ => known == wanted,
    };
    one.iter()
        .all(|known| other.iter().any(|wanted| wanted.iter().all(|test| known.iter().any(|fact| follows(test, fact)))))
}

/// Whether a power without a condition is held for this value.
pub(crate) fn is_present(value: &Value) -> bool {
    !(value.is_null() || *value == false || *value == "")
}
