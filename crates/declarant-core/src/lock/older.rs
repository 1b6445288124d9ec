//! What versions 1 and 2 of the lock did not record, or spelt otherwise. It is made up from the format and from the
//! manifest that is judged, as far as what they did record shows that nothing changed.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;

use serde_json::Value;

use crate::powers::{self, Declared, Detail, DetailKind, Entry, Power};
use crate::shape::Shape;
use crate::shape::template::Template;
use crate::sort::Order;

/// `model` is the requested power with the same key, or else one of the same declaration.
pub(super) fn complete(power: &mut Power, version: u64, model: Option<&Power>, declared: &Declared) {
    let Some(model) = model else { return };
    power.effects.clone_from(&model.effects);
    if model.key != power.key {
        return;
    }
    let has_same_sentence = power.sentence == model.sentence;
    let was_unrecorded = |detail: &Detail| match detail.kind {
        DetailKind::Value => false,
        DetailKind::LongNumbers => version == 1,
        DetailKind::Shown => has_same_sentence,
        DetailKind::EntryAround | DetailKind::ExclusionsAhead => true,
    };
    let is_unchanged = fill_in_details(&mut power.entries, &model.entries, was_unrecorded);
    if version == 1 && is_unchanged {
        respell_implied_keys(power, model, declared);
    }
}

/// Gives each stored entry the unrecorded details of one requested entry. Says whether they agree on the others.
fn fill_in_details(stored: &mut [Entry], requested: &[Entry], was_unrecorded: impl Fn(&Detail) -> bool) -> bool {
    let mut by_recorded = HashMap::<Vec<Arc<Detail>>, VecDeque<&Entry>>::new();
    for entry in requested {
        let recorded = entry.details.iter().filter(|detail| !was_unrecorded(detail)).cloned().collect();
        by_recorded.entry(recorded).or_default().push_back(entry);
    }
    let mut is_unchanged = stored.len() == requested.len();
    for entry in stored {
        let twin = by_recorded.get_mut(&entry.details[..]).and_then(VecDeque::pop_front);
        is_unchanged &= twin.is_some();
        let only = if let [only] = requested { Some(only) } else { None };
        for detail in twin.or(only).into_iter().flat_map(|twin| &twin.details).filter(|detail| was_unrecorded(detail)) {
            entry.set_detail(Arc::clone(detail));
        }
    }
    is_unchanged
}

/// Version 1 joined a list into one implied key, left an absent field blank, and encoded more characters.
fn respell_implied_keys(power: &mut Power, model: &Power, declared: &Declared) {
    let templates =
        declared.declarations().filter(|own| own.key.source() == power.declaration).flat_map(|own| &own.implies);
    let mut respelt = Vec::new();
    for template in templates {
        for old in power.implies.iter().filter_map(|key| texts_by_hole(template, key)).take(MOST_RESPELT) {
            let is_same = |key: &&String| {
                let holes = declared.fitted(template).capture(key);
                holes.is_some_and(|holes| holes.iter().zip(&old).all(|((_, text), old)| old.contains(text)))
            };
            respelt.extend(model.implies.iter().filter(is_same).cloned());
        }
    }
    power.implies.extend(declared.with_further_implications(model.key(), respelt));
    power.implies.order();
    power.implies.dedup();
}

/// Version 1 had one key for each template, and a few more that those imply in turn.
const MOST_RESPELT: usize = 16;

/// For each hole of a version 1 key, every text that it stood for.
fn texts_by_hole(template: &Template, key: &str) -> Option<Vec<HashSet<String>>> {
    let meant = |(_, text): (_, String)| {
        let items = text.split(", ").chain([text.as_str()]).chain(text.is_empty().then_some("null"));
        items.map(str::to_owned).collect()
    };
    Some(template.capture(key)?.into_iter().map(meant).collect())
}

/// Both versions kept a pattern's fixed text among the details, as the pieces around the groups of the key. `holes` has
/// each hole of the key, and whether it had a value. `None` if nothing is left.
pub(super) fn without_fixed_text(shape: &Shape, mut own: Value, holes: &[(&str, bool)]) -> Option<Value> {
    let mut groups_by_string = HashMap::<&str, Vec<(&str, bool)>>::new();
    for &(hole, has_value) in holes {
        if let Some((string, group)) = hole.rsplit_once('.').filter(|_| !hole.starts_with("../")) {
            groups_by_string.entry(string).or_default().push((group, has_value));
        }
    }
    for (string, groups) in groups_by_string {
        if string == "$value" {
            own = leftover(shape, &own, &groups)?;
        } else if let Some(fields) = own.as_object_mut() {
            let name = string.strip_prefix("$value.").unwrap_or(string);
            fields.retain(|field, value| {
                field != name || leftover(shape, value, &groups).map(|rest| *value = rest).is_some()
            });
            if fields.is_empty() {
                return None;
            }
        }
    }
    Some(own)
}

/// Where a restriction has several details, its own value is the one named `""`.
pub(super) fn restriction_without_fixed_text(
    shape: &Shape,
    mut details: Value,
    holes: &[(&str, bool)],
) -> Option<Value> {
    match details.as_object_mut().filter(|named| named.contains_key("")) {
        Some(named) => {
            named.retain(|name, own| {
                !name.is_empty() || without_fixed_text(shape, own.take(), holes).map(|rest| *own = rest).is_some()
            });
            Some(details)
        }
        None => without_fixed_text(shape, details, holes),
    }
}

/// Any value that is not such a list of pieces stays as it is.
fn leftover(shape: &Shape, stored: &Value, groups: &[(&str, bool)]) -> Option<Value> {
    let names: Vec<&str> = groups.iter().map(|(name, _)| *name).collect();
    let matched: Vec<&str> = groups.iter().filter(|(_, has_value)| *has_value).map(|(name, _)| *name).collect();
    let written = stored.as_array().map_or(std::slice::from_ref(stored), Vec::as_slice);
    let pieces: Option<Vec<String>> = written.iter().map(|piece| piece.as_str().map(str::to_owned)).collect();
    let Some((mut pieces, pattern)) = pieces.zip(shape.pattern_with_groups(&names)) else {
        return Some(stored.clone());
    };
    let gaps = pattern.gaps(&matched);
    if pieces.len() != gaps.len() {
        return Some(stored.clone());
    }
    for (piece, group) in pieces.iter_mut().zip(gaps.iter().filter_map(|gap| gap.next_group.as_deref())) {
        piece.extend(separator_before(pattern.source(), group));
    }
    powers::without_fixed_text(&gaps, &pieces)
}

/// The punctuation right before a group, as the colon of `:(?<mode>ro|rw)`. It was left out of the pieces.
fn separator_before(pattern: &str, group: &str) -> Option<char> {
    let (before, _) = pattern.split_once(&format!("(?<{group}>"))?;
    let opens_group = ["(?:", "(?=", "(?<="].iter().any(|opening| before.ends_with(opening));
    before.chars().next_back().filter(|last| !opens_group && ":/=@,;#- ".contains(*last))
}
