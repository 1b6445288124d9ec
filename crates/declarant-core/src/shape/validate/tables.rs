//! What each part needs to know of the parts below it, so that a walk can skip the rest.

use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::{HashSet, HashSetExt};

use crate::shape::Shape;
use crate::shape::meanings::{PowerDeclaration, Reach, RestrictionDeclaration};
use crate::shape::model::{Field, Kind, Part, PartId};

pub(super) fn fill(shape: &mut Shape) {
    let mut parents = vec![Vec::new(); shape.parts.len()];
    for (id, part) in shape.parts() {
        for child in part.children() {
            parents[child.index()].push(id);
        }
    }
    let at_or_above = |shape: &Shape, is_start: &dyn Fn(&Part) -> bool| {
        let mut pending: Vec<PartId> = shape.parts().filter(|(_, part)| is_start(part)).map(|(id, _)| id).collect();
        let mut is_reached = vec![false; parents.len()];
        let mut reached = Vec::new();
        while let Some(id) = pending.pop() {
            if !std::mem::replace(&mut is_reached[id.index()], true) {
                reached.push(id);
                pending.extend(&parents[id.index()]);
            }
        }
        reached
    };
    for id in at_or_above(shape, &|part| part.meanings.says_something()) {
        shape.parts[id.index()].has_meanings = true;
    }
    for id in at_or_above(shape, &|part| !part.rules.is_empty()) {
        shape.parts[id.index()].has_rules = true;
    }
    for id in at_or_above(shape, &|part| part.meanings.path.is_some()) {
        shape.parts[id.index()].has_paths = true;
    }
    for id in at_or_above(shape, &|part| part.meanings.powers.iter().any(PowerDeclaration::is_cap)) {
        shape.parts[id.index()].has_caps = true;
    }
    let mut pending: Vec<PartId> = shape.parts().map(|(id, _)| id).collect();
    while let Some(id) = pending.pop() {
        if !shape[id].is_group && is_group(shape, &shape[id]) {
            shape.parts[id.index()].is_group = true;
            pending.extend(&parents[id.index()]);
        }
    }
    let is_counted: Vec<bool> = shape.parts.iter().map(counts_when_absent).collect();
    for part in &mut shape.parts {
        if let Kind::Object(object) = &mut part.kind {
            let counted = (0..).zip(&object.fields).filter(|(_, field)| is_counted[field.part.index()]);
            object.counted_when_absent = counted.map(|(position, _)| position).collect();
        }
    }
    let restricted: BTreeSet<Arc<str>> = shape
        .parts
        .iter()
        .flat_map(|part| &part.meanings.restrictions)
        .map(|restriction| Arc::clone(&restriction.family))
        .collect();
    for family in restricted {
        let holding = at_or_above(shape, &|part| part.meanings.powers.iter().any(|power| power.family == family));
        for id in holding {
            shape.parts[id.index()].families.push(Arc::clone(&family));
        }
        // A restriction stays inside the nearest object that holds its family. A union is no such
        // boundary: one member may restrict what another grants.
        let mut pending: Vec<PartId> = shape
            .parts()
            .filter(|(_, part)| part.meanings.restrictions.iter().any(|own| own.family == family))
            .map(|(id, _)| id)
            .collect();
        let mut reached = HashSet::new();
        while let Some(id) = pending.pop() {
            if reached.insert(id) {
                shape.parts[id.index()].restricts_outside = true;
                let is_boundary = |part: &Part| part.families.last() == Some(&family) && part.beside().next().is_none();
                pending.extend(parents[id.index()].iter().filter(|&&parent| !is_boundary(&shape[parent])));
            }
        }
    }
    // Under a condition, an entry that could have granted may instead deny what others grant.
    let reaches_out = |own: &RestrictionDeclaration| own.when.is_some() || own.reach != Reach::Nearest;
    for id in at_or_above(shape, &|part| part.meanings.restrictions.iter().any(reaches_out)) {
        shape.parts[id.index()].restricts_outside = true;
    }
}

/// An object with a meaning, or with a field that must say what it is, is a thing that a manifest may do without.
/// Any other only groups.
fn is_group(shape: &Shape, part: &Part) -> bool {
    let speaks_for_silence = |own: &Part| {
        own.is_group
            || own.has_meanings && own.default.as_ref().is_some_and(|default| !default.is_null())
            || own.meanings.powers.iter().any(|power| power.when.is_some() || power.holding().reads_absent_value())
    };
    let says_what_it_is = |field: &Field| {
        let own = &shape[field.part];
        field.required && !own.meanings.cosmetic && own.default.is_none()
    };
    match &part.kind {
        _ if part.meanings.says_something() => false,
        Kind::Object(object) => {
            !object.fields.iter().any(says_what_it_is)
                && object.fields.iter().any(|field| speaks_for_silence(&shape[field.part]))
        }
        _ => part
            .besides_null(shape)
            .is_some_and(|object| shape[object].is_group && shape[object].members().count() == 0),
    }
}

fn counts_when_absent(part: &Part) -> bool {
    part.default.is_some()
        || part.has_caps
        || part.is_group
        || part.meanings.path.is_some_and(|path| path.is_root_when_absent)
        || part.meanings.holdings().any(|held| held.when.is_some() || held.reads_absent_value())
}
