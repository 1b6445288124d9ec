//! Matching a pattern against a key piece by piece. A *rest* is an end of the pattern that is still to be matched.

use serde_json::Value;

use crate::shape::template::{Hole, escape};
use crate::sort::Order;

/// Whether a rest can match the empty text, so that the key may end here.
pub(super) fn is_spent(rest: &str) -> bool {
    rest.chars().all(|character| character == '*')
}

/// What can be left of each rest once it has matched the text.
pub(super) fn rests_after<'p>(mut rests: Vec<&'p str>, text: &str) -> Vec<&'p str> {
    for character in text.chars() {
        let after = |rest: &&'p str| {
            let within_star = rest.starts_with('*').then_some(*rest);
            within_star.into_iter().chain(rest.trim_start_matches('*').strip_prefix(character))
        };
        rests = without_repeats(rests.iter().flat_map(after).collect());
        if rests.is_empty() {
            break;
        }
    }
    rests
}

/// Like `rests_after`, for a value as a hole writes it.
pub(super) fn rests_after_value<'p>(rests: Vec<&'p str>, hole: &Hole, value: &Value) -> Vec<&'p str> {
    let mut text = String::new();
    escape(&value.as_str().map_or_else(|| value.to_string(), str::to_owned), &hole.reserved, &mut text);
    rests_after(rests, &text)
}

/// What can be left of each rest once a hole has matched its start. `takes` says whether the hole can match a start.
/// A `*` at the cut counts on both sides of it. The key's last hole must match all of the rest.
pub(super) fn rests_after_any<'p>(rests: &[&'p str], is_last: bool, takes: impl Fn(&str) -> bool) -> Vec<&'p str> {
    let mut left = Vec::new();
    for rest in rests {
        let first_cut = if is_last { rest.len() } else { 0 };
        for cut in (first_cut..=rest.len()).filter(|&cut| rest.is_char_boundary(cut)) {
            let after = &rest[cut..];
            let given = &rest[..cut + usize::from(after.starts_with('*'))];
            if !left.contains(&after) && takes(given) {
                left.push(after);
            }
        }
    }
    left
}

/// Rests of one pattern are equal if their lengths are.
pub(super) fn without_repeats(mut rests: Vec<&str>) -> Vec<&str> {
    rests.order_by_key(|rest| rest.len());
    rests.dedup_by_key(|rest| rest.len());
    rests
}
