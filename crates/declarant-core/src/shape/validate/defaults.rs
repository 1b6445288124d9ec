//! Defaults that stand elsewhere than on the field itself, which is the one place where meanings read them.

use foldhash::{HashSet, HashSetExt};

use super::{Mistakes, paths_read_by};
use crate::shape::Shape;
use crate::shape::applicators::Applicator;
use crate::shape::model::{Kind, PartId};
use crate::text::quoted;

/// zod writes the default of a nullable field inside its `anyOf`, and applies it when the field is absent.
pub(super) fn lift_out_of_nullable(shape: &mut Shape) {
    for id in (0..shape.parts.len() as u32).map(PartId) {
        if let Some(member) = shape[id].besides_null(shape).filter(|_| shape[id].default.is_none()) {
            shape[id].default = shape[member].default.clone();
        }
    }
}

/// Whether a host applies a default under `then` or in one member of a union depends on its validator. That matters
/// where a meaning sits on the field or reads it.
pub(super) fn given_by_a_branch(shape: &Shape) -> Mistakes {
    if !shape[PartId::ROOT].has_meanings {
        return Vec::new();
    }
    let paths = shape.parts.iter().flat_map(|part| paths_read_by(&part.meanings));
    let read_names: HashSet<&String> = paths.flat_map(|path| &path.fields).collect();
    let mut doubts = Vec::new();
    let mut doubt = |id: PartId, name: &str| {
        let advice = "write one default, on the field itself, or a power could be missed";
        doubts.push((id.into(), format!("the default of {} holds only in some branches; {advice}", quoted(name))));
    };

    let mut pending: Vec<(PartId, PartId)> = Vec::new();
    for (id, part) in shape.parts() {
        pending.extend(part.also.iter().flat_map(Applicator::beside).map(|branch| (id, branch)));
        let Kind::Object(object) = &part.kind else { continue };
        for field in object.fields.iter().filter(|field| !field.required && shape[field.part].default.is_none()) {
            if shape[field.part].has_meanings || read_names.contains(&field.name) {
                branch_with_default(shape, field.part).into_iter().for_each(|branch| doubt(branch, &field.name));
            }
        }
    }

    let mut seen = HashSet::new();
    while let Some((own, branch)) = pending.pop() {
        if own == branch || !seen.insert((own, branch)) {
            continue;
        }
        pending.extend(shape[own].members().map(|member| (member, branch)));
        pending.extend(shape[branch].beside().map(|further| (own, further)));
        pending.extend(shape[own].item(usize::MAX).zip(shape[branch].item(usize::MAX)));
        let (Kind::Object(object), Kind::Object(in_branch)) = (&shape[own].kind, &shape[branch].kind) else { continue };
        pending.extend(object.rest.part().zip(in_branch.rest.part()));
        for theirs in in_branch.fields.iter().filter(|field| !field.required) {
            let Some(ours) = object.field(&theirs.name) else { continue };
            pending.push((ours.part, theirs.part));
            let [own_part, branch_part] = [ours, theirs].map(|field| &shape[field.part]);
            if ours.required || own_part.default == branch_part.default {
                continue;
            }
            let is_read_outside = own_part.has_meanings || read_names.contains(&ours.name);
            if branch_part.has_meanings || (is_read_outside && branch_part.default.is_some()) {
                doubt(theirs.part, &theirs.name);
            }
        }
    }
    doubts
}

fn branch_with_default(shape: &Shape, id: PartId) -> Option<PartId> {
    let (mut pending, mut seen): (Vec<PartId>, _) = (shape[id].beside().collect(), HashSet::new());
    while let Some(branch) = pending.pop() {
        if shape[branch].default.as_ref().is_some_and(|default| !default.is_null()) {
            return Some(branch);
        }
        pending.extend(shape[branch].beside().filter(|further| seen.insert(*further)));
    }
    None
}

/// A branch applies only to a value that is there, so a scope's `absent` in it would never be read.
pub(super) fn absent_in_a_branch(shape: &Shape) -> Mistakes {
    let objects =
        shape.parts.iter().filter_map(|part| if let Kind::Object(object) = &part.kind { Some(object) } else { None });
    let optional = objects
        .flat_map(|object| &object.fields)
        .filter(|field| !field.required && shape[field.part].default.is_none());
    let branches = optional.flat_map(|field| shape[field.part].beside());
    let in_vain =
        branches.filter(|&branch| shape[branch].meanings.holdings().any(|holding| holding.reads_absent_value()));
    let message = "a scope's `absent` is not supported in a branch of its field; put the meaning on the field itself";
    in_vain.map(|branch| (branch.into(), message.to_owned())).collect()
}
