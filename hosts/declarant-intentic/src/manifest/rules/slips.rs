//! Warnings for an author, about a valid manifest that cannot do what was meant. Most others are declared.

use std::collections::HashSet;

use declarant::text::{did_you_mean, quoted};
use declarant::{Findings, Node, Severity};

use super::cards::inserted_keys;
use crate::Manifest;
use crate::manifest::when;

/// Keeps suggestions cheap for a card with very many fields.
const MOST_CANDIDATES: usize = 200;

/// Below a card, where strings insert answers with `${key}`. A `*` is every item of a list.
const TEMPLATES: [&[&str]; 7] = [
    &["env"],
    &["hosts"],
    &["probe"],
    &["broker", "routes"],
    &["refreshToken", "deviceCode"],
    &["catalog", "links", "*", "url"],
    &["fields", "*", "keyRequest", "subject"],
];

/// Below a card, the conditions over its answers.
const CONDITIONS: [&[&str]; 4] = [
    &["fields", "*", "when"],
    &["processors", "*", "when"],
    &["refreshToken", "deviceCode", "when"],
    &["refreshToken", "deviceCode", "scope", "*", "when"],
];

pub(super) fn check(_: &Manifest, findings: &mut Findings<'_>) {
    if !findings.is_strict() {
        return;
    }
    let root = findings.document().root();
    for card in values_at(root, &["contributes", "capabilities", "*"]) {
        card_names_its_fields(card, findings);
    }
    let mut seen = HashSet::new();
    for key in values_at(root, &["contributes", "settings", "*", "key"]) {
        let name = key.as_str().unwrap_or_default();
        if !seen.insert(name) {
            findings.report(Severity::Warning, "repeated-setting", key, || {
                format!("an earlier setting also has the key {}, and they share one value", quoted(name))
            });
        }
    }
}

fn card_names_its_fields(card: Node<'_>, findings: &mut Findings<'_>) {
    let keys: Vec<&str> = values_at(card, &["fields", "*", "key"]).into_iter().filter_map(Node::as_str).collect();
    let known: HashSet<&str> = keys.iter().copied().collect();
    let mut check_key = |key: &str, place: Node<'_>| {
        if !known.contains(key) {
            findings.report(Severity::Warning, "unknown-field", place, || {
                format!(
                    "this card has no field {}{}",
                    quoted(key),
                    did_you_mean(key, keys.iter().copied().take(MOST_CANDIDATES))
                )
            });
        }
    };
    let mut pending: Vec<Node<'_>> = TEMPLATES.iter().flat_map(|path| values_at(card, path)).collect();
    while let Some(value) = pending.pop() {
        pending.extend(value.items().chain(value.members().map(|(_, inner)| inner)));
        for key in inserted_keys(value.as_str().unwrap_or_default()) {
            check_key(key, value);
        }
    }
    for condition in CONDITIONS.iter().flat_map(|path| values_at(card, path)) {
        for key in when::keys_in(condition.as_str().unwrap_or_default()) {
            check_key(key, condition);
        }
    }
}

fn values_at<'doc>(start: Node<'doc>, path: &[&str]) -> Vec<Node<'doc>> {
    let mut values = Vec::new();
    gather(start, path, &mut values);
    values
}

fn gather<'doc>(node: Node<'doc>, path: &[&str], values: &mut Vec<Node<'doc>>) {
    match path {
        [] => values.push(node),
        ["*", rest @ ..] => node.items().for_each(|item| gather(item, rest, values)),
        [name, rest @ ..] => {
            if let Some(field) = node.get(name) {
                gather(field, rest, values);
            }
        }
    }
}
