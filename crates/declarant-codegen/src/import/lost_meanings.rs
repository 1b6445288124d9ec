//! The meanings that imported types would drop, or would hold for other values than the schema does.

use std::collections::{BTreeSet, HashSet};

use declarant::Shape;
use declarant::formats::SchemaFiles;
use declarant::internal::{Applicator, Kind, MEANINGS, Origin, Overlap, Part, PartId};
use declarant::text::quoted;
use declarant_compat::members_may_overlap;

use super::Loss;
use super::leftovers::place_of;
use super::simplify::reachable;
use crate::publish;

/// A power, a rule or the like, where it stands.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Declared {
    origin: Origin,
    words: String,
    is_meaning: bool,
}

/// What a Shape declares before it is simplified.
pub(super) struct Before {
    all: BTreeSet<Declared>,
    /// The meanings whose place no type can describe, even if they are kept.
    displaced: BTreeSet<Declared>,
}

impl Before {
    pub(super) fn of(shape: &Shape) -> Self {
        let parts = reachable(shape);
        let mut pending: Vec<PartId> = parts.iter().flat_map(|&id| conditional_parts(shape, id)).collect();
        let mut conditional = HashSet::new();
        while let Some(id) = pending.pop() {
            if conditional.insert(id) {
                pending.extend(shape[id].children());
            }
        }
        let mut displaced = declared(shape, conditional);
        displaced.retain(|one| one.is_meaning);
        Self { all: declared(shape, parts), displaced }
    }

    pub(super) fn losses(mut self, simplified: &Shape, files: &SchemaFiles) -> Vec<Loss> {
        self.displaced.extend(&self.all - &declared(simplified, reachable(simplified)));
        let lose = |Declared { origin, words, is_meaning }| {
            let message = format!("{words} is left out with the keyword that it stands under; declare it by hand");
            Loss { is_meaning, ..Loss::of_rule(place_of(files.node(origin)), message) }
        };
        self.displaced.into_iter().map(lose).collect()
    }
}

/// The parts right at or below this one that apply by a test, a position, a pattern or another name.
fn conditional_parts(shape: &Shape, id: PartId) -> Vec<PartId> {
    let part = &shape[id];
    let mut parts: Vec<PartId> = part.also.iter().flat_map(Applicator::beside).collect();
    parts.extend(part.also.iter().filter_map(Applicator::below));
    match &part.kind {
        Kind::List(_) if !part.prefix.is_empty() => parts.extend(part.below()),
        Kind::Object(object) => {
            if object.patterns.len() + usize::from(object.rest.part().is_some()) > 1 {
                parts.extend(object.free_parts());
            }
            let aliases = object.fields.iter().filter_map(|field| shape[field.part].alias.as_ref());
            parts.extend(aliases.filter_map(|alias| object.field(&alias.of)).map(|field| field.part));
        }
        // An enum takes the first member that fits, and so would miss the meanings of the others.
        Kind::Union(members) if part.overlap == Overlap::AllCount && members_may_overlap(shape, id) => {
            parts.extend(members.iter().skip(1));
        }
        _ => {}
    }
    parts
}

fn declared(shape: &Shape, parts: impl IntoIterator<Item = PartId>) -> BTreeSet<Declared> {
    let mut all = BTreeSet::new();
    for part in parts.into_iter().map(|id| &shape[id]) {
        let one = |words, is_meaning| Declared { origin: part.origin, words, is_meaning };
        all.extend(meanings(shape, part).into_iter().map(|words| one(words, true)));
        all.extend(part.rules.iter().map(|rule| one(format!("the rule {}", quoted(&rule.code)), false)));
    }
    all
}

fn meanings(shape: &Shape, part: &Part) -> Vec<String> {
    let (mut words, meanings) = (Vec::new(), &part.meanings);
    words.extend(meanings.powers.iter().map(|power| format!("the power {}", quoted(power.key.source()))));
    words.extend(meanings.restrictions.iter().map(|one| format!("the restriction {}", quoted(one.key.source()))));
    words.extend(meanings.effects.iter().map(|effect| format!("the effect {}", quoted(effect))));
    let is_other_meaning = |keyword: &&String| {
        MEANINGS.contains(&keyword.as_str()) && !["x-power", "x-restricts", "x-effect"].contains(&keyword.as_str())
    };
    words.extend(publish::notes(shape, part).keys().filter(is_other_meaning).map(|keyword| quoted(keyword)));
    words
}
