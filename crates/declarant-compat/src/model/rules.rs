//! Declared rules, compared by what they ask and not by their words.

use declarant::Severity;
use declarant::internal::{Condition, Demand, Part, Rule, Selector, SelectorStep};

use super::conditions::{alternatives, implies};

/// The rules that can refuse a value. A warning refuses none.
pub(crate) fn binding(part: &Part) -> impl Iterator<Item = &Rule> {
    part.rules.iter().filter(|rule| rule.severity == Severity::Error)
}

/// Whether every value that passes one rule passes another.
pub(crate) fn is_as_strict(own: &Rule, other: &Rule) -> bool {
    let asks_as_much = match (&own.demand, &other.demand) {
        (Demand::Must(ours), Demand::Must(theirs)) => follows(Some(ours), Some(theirs)),
        (Demand::Names(ours), Demand::Names(theirs)) => {
            is_same_selector(&own.at, &other.at)
                && is_same_selector(&ours.selector, &theirs.selector)
                && (ours.pick == theirs.pick || theirs.condition.is_none())
                && follows(ours.condition.as_ref(), theirs.condition.as_ref())
        }
        _ => false,
    };
    asks_as_much && is_same_selector(&own.each, &other.each) && follows(other.when.as_ref(), own.when.as_ref())
}

/// The name of every field that a rule reads, at any depth.
pub(crate) fn fields(rule: &Rule) -> impl Iterator<Item = &str> {
    let (condition, selector) = match &rule.demand {
        Demand::Must(condition) => (Some(condition), None),
        Demand::Names(names) => (names.condition.as_ref(), Some(&names.selector)),
    };
    let steps = [&rule.each, &rule.at].into_iter().chain(selector).flat_map(|selector| &selector.steps);
    let on_selectors = steps.filter_map(|step| if let SelectorStep::Field(name) = step { Some(name) } else { None });
    let tested = rule.when.iter().chain(condition).flat_map(Condition::tests).flat_map(|test| &test.path.fields);
    on_selectors.chain(tested).map(String::as_str)
}

fn is_same_selector(one: &Selector, other: &Selector) -> bool {
    (one.levels_out, &one.steps) == (other.levels_out, &other.steps)
}

/// A condition that is left out always holds.
fn follows(known: Option<&Condition>, wanted: Option<&Condition>) -> bool {
    let spelt = |condition| alternatives(condition, |path| path.source.clone());
    match (known, wanted) {
        (_, None) => true,
        (None, Some(_)) => false,
        (Some(known), Some(wanted)) => implies(&spelt(known), &spelt(wanted)),
    }
}
