//! Sizes, ranges, patterns, uniqueness and named value rules.

use std::fmt::Display;
use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use foldhash::{HashSet, HashSetExt};

use super::multiple::is_multiple;
use super::{Checker, Fault};
use crate::document::Node;
use crate::shape::model::{Bound, Constraint, Limit, RuleKeyword, Size};
use crate::text::quoted;

impl<'doc> Checker<'_, 'doc> {
    pub(super) fn constraints(&mut self, node: Node<'doc>, constraints: &[Constraint]) {
        for Constraint { limit, authoring_only } in constraints {
            let fault = if *authoring_only { Fault::Tolerated } else { Fault::Invalid };
            match limit {
                // A string has at least one code point for every four bytes, and at most one for each.
                Limit::AtLeast(Size::Length, least) if node.bytes().len().div_ceil(4) >= *least => {}
                Limit::AtMost(Size::Length, most) if node.bytes().len() <= *most => {}
                Limit::AtLeast(size, least) if measure(node, *size) < *least => {
                    let code = ["too-short", "too-few-items", "too-few-keys"][*size as usize];
                    self.report(fault, code, node, || match least {
                        1 => "this must not be empty".to_owned(),
                        _ => wrong_size(node, *size, "at least", *least),
                    });
                }
                Limit::AtMost(size, most) if measure(node, *size) > *most => {
                    let code = ["too-long", "too-many-items", "too-many-keys"][*size as usize];
                    self.report(fault, code, node, || wrong_size(node, *size, "at most", *most));
                }
                Limit::Pattern(pattern, advice) if !pattern.is_match(node.text()) => {
                    self.report(fault, "pattern-mismatch", node, || match advice {
                        Some(advice) => format!("{} is not valid here: {advice}", quoted(node.text())),
                        None => format!("{} does not match the pattern `{}`", quoted(node.text()), pattern.source()),
                    });
                }
                Limit::Range(bound, limit) if !is_in_range(node, *bound, *limit) => {
                    self.report(fault, "out-of-range", node, || out_of_range(node, *bound, limit));
                }
                // The limit is so large that a fraction cannot matter.
                Limit::WholeRange(bound, limit) if !bound.admits(truncated(node), *limit) => {
                    self.report(fault, "out-of-range", node, || out_of_range(node, *bound, limit));
                }
                Limit::MultipleOf(divisor) => {
                    let value = node.to_value();
                    if value.as_number().is_some_and(|number| !is_multiple(number, divisor)) {
                        self.report(fault, "not-a-multiple", node, || {
                            format!("must be a multiple of {divisor}, found {value}")
                        });
                    }
                }
                Limit::UniqueItems => self.distinct(fault, node, None),
                Limit::UniqueBy(field) => self.distinct(fault, node, Some(field)),
                Limit::Rule { keyword, name, slot } => match self.rules.get(*slot) {
                    Some(Some(rule)) => {
                        if let Err(problem) = rule(node) {
                            self.report(fault, name, node, || problem);
                        }
                    }
                    // By the standard, a `format` that a validator does not know is only a note.
                    _ if *keyword == RuleKeyword::Check && fault == Fault::Invalid => {
                        self.unchecked.insert((node.index, *slot));
                    }
                    _ => {}
                },
                Limit::AtLeast(..)
                | Limit::AtMost(..)
                | Limit::Pattern(..)
                | Limit::Range(..)
                | Limit::WholeRange(..) => {}
            }
        }
    }

    fn distinct(&mut self, fault: Fault, list: Node<'doc>, field: Option<&str>) {
        if list.items().len() < 2 {
            return;
        }
        self.steps += (list.after() - list.index) as usize;
        let values = || list.items().filter_map(|item| field.map_or(Some(item), |field| item.get(field)));
        if are_few_distinct_texts(values()) || have_distinct_checksums(values()) {
            return;
        }
        let mut seen = HashSet::new();
        for value in values() {
            if !seen.insert(value.to_value()) {
                self.report(fault, "duplicate-entry", value, || match field {
                    Some(field) => format!("an earlier entry has the same {}", quoted(field)),
                    None => "an earlier item is the same".to_owned(),
                });
            }
        }
    }
}

/// Clears the usual short list of names without a copy or a hash.
fn are_few_distinct_texts<'doc>(values: impl Iterator<Item = Node<'doc>>) -> bool {
    let mut earlier = [""; 16];
    for (position, value) in values.enumerate() {
        match value.as_str() {
            Some(text) if position < earlier.len() && !earlier[..position].contains(&text) => earlier[position] = text,
            _ => return false,
        }
    }
    true
}

/// Clears a list without copying its items. Equal checksums prove nothing, so they need not be hard to forge.
fn have_distinct_checksums<'doc>(values: impl Iterator<Item = Node<'doc>>) -> bool {
    let mut checksums: Vec<u64> = values.map(checksum).collect();
    checksums.sort_unstable();
    checksums.windows(2).all(|pair| pair[0] != pair[1])
}

/// The same for equal values, whatever the order of their keys or the spelling of their numbers.
fn checksum(node: Node<'_>) -> u64 {
    let mix = |sum: u64, next: u64| (sum ^ next).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    if node.is_list() {
        node.items().map(checksum).fold(1, mix)
    } else if node.is_object() {
        node.members().map(|(key, value)| mix(checksum(key), mix(2, checksum(value)))).fold(3, u64::wrapping_add)
    } else if let Some(number) = node.as_f64() {
        // Adding zero turns -0 into 0.
        mix(4, (number + 0.0).to_bits())
    } else if let Some(switch) = node.as_bool() {
        mix(5, switch.into())
    } else {
        FixedState::default().hash_one(node.bytes())
    }
}

fn is_in_range(node: Node<'_>, bound: Bound, limit: f64) -> bool {
    match node.as_whole() {
        // As an `f64`, a large whole number could round onto the limit.
        Some(whole) if limit.fract() == 0.0 => bound.admits(whole, limit as i128),
        _ => node.as_f64().is_none_or(|value| bound.admits(value, limit)),
    }
}

fn truncated(node: Node<'_>) -> i128 {
    node.as_whole().unwrap_or_else(|| node.as_f64().unwrap_or_default() as i128)
}

fn out_of_range(node: Node<'_>, bound: Bound, limit: &dyn Display) -> String {
    format!("must be {} {limit}, found {}", bound.words(), node.to_value())
}

fn measure(node: Node<'_>, size: Size) -> usize {
    match size {
        Size::Length => node.text().chars().count(),
        Size::Items => node.items().len(),
        Size::Properties => node.members().len(),
    }
}

fn wrong_size(node: Node<'_>, size: Size, side: &str, limit: usize) -> String {
    let unit = ["characters", "items", "keys"][size as usize];
    format!("must have {side} {limit} {unit}, found {}", measure(node, size))
}
