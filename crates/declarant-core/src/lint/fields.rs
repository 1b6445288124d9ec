//! The table of what a change to each field does.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::changes::{self, is_cosmetic};
use super::places::{PlaceId, Places, Step};
use crate::shape::model::{Kind, PartId};

/// The most that a change to a field brings about, under the default policy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Change {
    /// No meaning covers it. A diff shows it as [unwatched](crate::Diff::unwatched), and the owner is not asked.
    Unwatched,
    /// It is declared harmless, and no report shows it.
    Cosmetic,
    /// It shows among the powers, and the owner is not asked.
    Listed,
    /// The owner is asked, unless it stays within what they approved.
    Asks,
}

impl Change {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unwatched => "unwatched",
            Self::Cosmetic => "cosmetic",
            Self::Listed => "listed",
            Self::Asks => "asks",
        }
    }
}

/// A place in a manifest, and what a change there does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Field {
    /// Its JSON Pointer, with `*` for any item or free key. Print it through [`visible`](crate::text::visible).
    pub pointer: String,
    /// What a change does.
    pub change: Change,
    /// If the members of a union differ in that, the pointer is listed for each change, with the cases that it is for.
    pub cases: Vec<String>,
    /// The part to mark if it is unwatched, and what to do about that.
    pub(super) declared_by: PartId,
    pub(super) advice: &'static str,
}

impl Field {
    /// Its pointer, or words for the empty one.
    pub fn label(&self) -> &str {
        if self.pointer.is_empty() { "the manifest" } else { &self.pointer }
    }

    /// Its cases in brackets, after a space. Nothing if it has none.
    pub fn cases_in_words(&self) -> String {
        if self.cases.is_empty() { String::new() } else { format!(" ({})", self.cases.join("; ")) }
    }

    pub(super) fn to_json(&self) -> Value {
        json!({ "pointer": self.pointer, "change": self.change.name(), "cases": self.cases })
    }
}

/// A row for each plain value, and for each list or object whose mere presence means something.
pub(super) fn table(places: &Places<'_>) -> Vec<Field> {
    let marks = changes::of_places(places);
    let mut groups: Vec<Vec<(PlaceId, Change)>> = Vec::new();
    let mut positions: HashMap<&str, usize> = HashMap::new();
    let mut pending: Vec<PlaceId> = (0..places.all.len()).rev().filter(|&id| places.all[id].parent.is_none()).collect();
    while let Some(id) = pending.pop() {
        pending.extend(places.all[id].children.iter().rev());
        if let Some(change) = marks[id].or_else(|| without_meaning(places, id)) {
            let position = *positions.entry(&places.all[id].pointer).or_insert(groups.len());
            groups.resize_with(groups.len().max(position + 1), Vec::new);
            groups[position].push((id, change));
        }
    }
    settle_tags(places, &mut groups, &positions);
    groups.iter().flat_map(|group| rows(places, group)).collect()
}

/// What a change does where no meaning reads it. `None` for a place that needs no row.
fn without_meaning(places: &Places<'_>, id: PlaceId) -> Option<Change> {
    let place = &places.all[id];
    let is_constant = matches!(places.kind(id), Kind::Enum(values) if values.len() == 1)
        && matches!(place.step, Step::Field { is_required: true, .. })
        && place.declared == place.parts[0]
        && !is_tag(places, id);
    if !place.children.is_empty() || place.is_repeat || is_constant {
        return None;
    }
    Some(if places.upward(id).any(|above| is_cosmetic(places, above)) { Change::Cosmetic } else { Change::Unwatched })
}

fn is_tag(places: &Places<'_>, id: PlaceId) -> bool {
    let place = &places.all[id];
    matches!(place.step, Step::Field { name, .. } if place.parent.is_some_and(|parent| places.all[parent].tag == Some(name)))
}

/// A tag is one field for all members of its union. A change to it does what a member's own meanings do, and what
/// those do that a field has in some members only.
fn settle_tags(places: &Places<'_>, groups: &mut [Vec<(PlaceId, Change)>], positions: &HashMap<&str, usize>) {
    let mut raised: Vec<(usize, Change)> = Vec::new();
    for group in groups.iter().filter(|group| group.iter().any(|(_, change)| *change != group[0].1)) {
        for &(id, change) in group.iter().filter(|(id, change)| *change >= Change::Listed || is_tag(places, *id)) {
            let is_deciding =
                |&member: &PlaceId| group.iter().any(|(other, _)| places.upward(*other).all(|above| above != member));
            let nearest = places.upward(id).filter(|&above| places.all[above].tag.is_some()).find(is_deciding);
            let tag = nearest.and_then(|member| places.field(member, places.all[member].tag?).next());
            raised.extend(tag.and_then(|tag| positions.get(&*places.all[tag].pointer)).map(|&at| (at, change)));
        }
    }
    for (position, raised_to) in raised {
        for (_, change) in groups[position].iter_mut().filter(|(id, _)| is_tag(places, *id)) {
            *change = raised_to.max(*change);
        }
    }
}

/// The rows of one pointer, gravest first.
fn rows(places: &Places<'_>, group: &[(PlaceId, Change)]) -> Vec<Field> {
    let mut rows: Vec<Field> = Vec::new();
    for change in [Change::Asks, Change::Listed, Change::Cosmetic, Change::Unwatched] {
        let ids: Vec<PlaceId> = group.iter().filter(|(_, own)| *own == change).map(|(id, _)| *id).collect();
        let Some(&first) = ids.first() else { continue };
        let mut cases: Vec<String> = Vec::new();
        if ids.len() < group.len() {
            cases = ids.iter().map(|&id| case(places, id)).filter(|case| !case.is_empty()).collect();
            cases.dedup();
        }
        let place = &places.all[first];
        // Items and free keys may have no schema of their own to mark.
        let is_unsaid = matches!(place.step, Step::FreeKey | Step::Item) && *places.kind(first) == Kind::Any;
        let declared_by = places.all[place.parent.filter(|_| is_unsaid).unwrap_or(first)].declared;
        rows.push(Field { pointer: place.pointer.clone(), change, cases, declared_by, advice: advice(places, first) });
    }
    rows
}

fn advice(places: &Places<'_>, id: PlaceId) -> &'static str {
    let (shape, place) = (places.shape, &places.all[id]);
    let may_be = |kind: Kind| shape[place.declared].members().any(|member| shape[member].kind == kind);
    if place.step == Step::FreeKey && *places.kind(id) == Kind::Any {
        "give the other keys a meaning, or refuse them with `\"additionalProperties\": false`"
    } else if [Kind::Null, Kind::Bool, Kind::Number, Kind::String].into_iter().all(may_be) {
        "it may be of any type, so give it a `type`, or a meaning"
    } else {
        "make it a power, put it in a `watch`, or mark it `x-cosmetic`"
    }
}

/// The members that are chosen on the way to a place.
fn case(places: &Places<'_>, id: PlaceId) -> String {
    let mut chosen: Vec<&str> = places.upward(id).filter_map(|above| places.all[above].case.as_deref()).collect();
    chosen.reverse();
    chosen.join(", ")
}
