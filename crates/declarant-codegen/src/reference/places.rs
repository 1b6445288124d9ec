//! Every place of a format by its path.

use declarant::Shape;
use declarant::internal::{Kind, PartId};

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

fn upward(places: &[FieldPath], start: Option<usize>) -> impl Iterator<Item = &FieldPath> {
    std::iter::successors(start.map(|position| &places[position]), |place| place.parent.map(|parent| &places[parent]))
}
