//! Every place of a format by its path, and those that no power watches.

use std::collections::HashSet;

use declarant::Shape;
use declarant::internal::{Context, Kind, PartId, Path, Start};

pub(crate) struct FieldPath {
    pub(crate) part: PartId,
    /// Such as `contributes.views[].badge`.
    path: String,
    /// The tags and enum values on the way.
    cases: Vec<String>,
    parent: Option<usize>,
}

impl FieldPath {
    pub(crate) fn label(&self) -> String {
        let path = if self.path.is_empty() {
            "the document".to_owned()
        } else {
            format!("`{}`", self.path.trim_start_matches('.'))
        };
        if self.cases.is_empty() { path } else { format!("{path} ({})", self.cases.join(", ")) }
    }
}

/// Parents come before their children. A type that contains itself is entered once.
pub(super) fn all(shape: &Shape) -> Vec<FieldPath> {
    let (mut places, mut pending) =
        (Vec::new(), vec![FieldPath { part: PartId::ROOT, path: String::new(), cases: Vec::new(), parent: None }]);
    while let Some(place) = pending.pop() {
        let kind = &shape[place.part].kind;
        let below = |part, step: &str, case: Option<&str>| FieldPath {
            part,
            path: format!("{}{step}", place.path),
            cases: place.cases.iter().cloned().chain(case.map(|case| format!("`{case}`"))).collect(),
            parent: Some(places.len()),
        };
        let children: Vec<FieldPath> = match kind {
            _ if upward(&places, place.parent).any(|above| shape[above.part].kind == *kind) => Vec::new(),
            Kind::List(items) => vec![below(*items, "[]", None)],
            Kind::Object(object) => object
                .fields
                .iter()
                .map(|field| below(field.part, &format!(".{}", field.name), None))
                .chain(object.rest.part().map(|values| below(values, ".*", None)))
                .collect(),
            Kind::Enum(values) => values.iter().map(|(value, part)| below(*part, "", value.as_str())).collect(),
            Kind::Tagged(tagged) => tagged.members.iter().map(|(value, part)| below(*part, "", Some(value))).collect(),
            Kind::Union(members) => members.iter().map(|&member| below(member, "", None)).collect(),
            _ => Vec::new(),
        };
        places.push(place);
        pending.extend(children.into_iter().rev());
    }
    places
}

/// The outermost places with nothing cosmetic, judged or watched at, above or below them.
pub(super) fn unwatched<'a>(shape: &Shape, places: &'a [FieldPath]) -> Vec<&'a FieldPath> {
    let mut watched = HashSet::new();
    for (position, place) in places.iter().enumerate() {
        let meanings = &shape[place.part].meanings;
        let named = |path: &Path, context: Context| {
            let Start::Object(levels) = path.start else { return None };
            let around = upward(places, Some(position)).skip(usize::from(context == Context::Parent));
            let mut objects =
                around.filter(|above| matches!(&shape[above.part].kind, Kind::Object(object) if !object.is_map()));
            let object = objects.nth(levels)?;
            Some(path.fields.iter().fold(object.path.clone(), |path, field| format!("{path}.{field}")))
        };
        for power in &meanings.powers {
            let in_templates = power.key.paths().into_iter().chain(power.sentence.paths());
            let paths = in_templates.chain(&power.watch).chain(power.condition_paths());
            watched.extend(paths.filter_map(|path| named(path, power.context)));
        }
        // Another identity asks, as another power does.
        let of_identity = meanings.identity.iter().flat_map(|identity| identity.paths());
        watched.extend(of_identity.filter_map(|path| named(path, Context::Nearest)));
    }
    let is_settled = |place: &FieldPath| {
        shape[place.part].meanings.cosmetic || shape[place.part].meanings.is_judged() || watched.contains(&place.path)
    };
    let mut holds_settled = vec![false; places.len()];
    for (position, place) in places.iter().enumerate().rev() {
        holds_settled[position] |= is_settled(place);
        if let Some(parent) = place.parent {
            holds_settled[parent] |= holds_settled[position];
        }
    }
    let is_outermost = |position: usize, place: &FieldPath| {
        !holds_settled[position] && place.parent.is_some_and(|parent| holds_settled[parent])
    };
    let found = places
        .iter()
        .enumerate()
        .filter(|&(position, place)| is_outermost(position, place) && !upward(places, place.parent).any(is_settled));
    found.map(|(_, place)| place).collect()
}

fn upward(places: &[FieldPath], start: Option<usize>) -> impl Iterator<Item = &FieldPath> {
    std::iter::successors(start.map(|position| &places[position]), |place| place.parent.map(|parent| &places[parent]))
}
