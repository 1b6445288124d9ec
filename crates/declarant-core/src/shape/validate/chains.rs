//! Parts and defaults that would be followed for ever, or for too long.

use foldhash::{HashSet, HashSetExt};
use serde_json::Value;

use super::Remarks;
use crate::shape::Shape;
use crate::shape::applicators::Applicator;
use crate::shape::model::{Kind, Part, PartId};

/// How many unions and branches may stand directly inside one another.
const LONGEST_CHAIN: usize = 32;

/// How many members a union may have once the unions among them are written out.
const MOST_MEMBERS: usize = 100_000;

/// How many defaults may stand inside one another.
const DEEPEST_DEFAULTS: usize = 8;

/// The parts that apply to one value through a part.
#[derive(Clone, Copy)]
struct Extent {
    depth: usize,
    members: usize,
}

pub(super) fn cut_endless_parts(shape: &mut Shape, remarks: &mut Remarks) {
    let mut extents = vec![None; shape.parts.len()];
    for id in (0..shape.parts.len() as u32).map(PartId) {
        if measure(shape, id, LONGEST_CHAIN, &mut extents).is_none() {
            let part = &mut shape.parts[id.index()];
            (part.kind, part.also) = (Kind::Any, Vec::new());
            let message = format!(
                "unions or branches stand inside one another more than {LONGEST_CHAIN} deep, too often, or without end"
            );
            remarks.cut.push((id.into(), message));
        }
    }
}

/// `None` if the part goes beyond a limit.
fn measure(shape: &Shape, id: PartId, depth_left: usize, extents: &mut [Option<Extent>]) -> Option<Extent> {
    if let Some(known) = extents[id.index()] {
        return (known.depth <= depth_left).then_some(known);
    }
    let part = &shape[id];
    let mut extent = Extent { depth: 0, members: 1 };
    let member_count = part.members().count();
    for (position, next) in part.beside().chain(part.also.iter().filter_map(Applicator::test)).enumerate() {
        let inner = measure(shape, next, depth_left.checked_sub(1)?, extents)?;
        extent.depth = extent.depth.max(inner.depth + 1);
        if position < member_count {
            extent.members += inner.members;
        }
    }
    if extent.members > MOST_MEMBERS {
        return None;
    }
    extents[id.index()] = Some(extent);
    Some(extent)
}

/// A default that contains a value with a default of its own, and so on, would be filled in for ever.
pub(super) fn cut_endless_defaults(shape: &mut Shape, remarks: &mut Remarks) {
    let mut links: Vec<(PartId, Vec<PartId>)> = shape
        .parts()
        .map(|(id, part)| (id, defaults_within(shape, part)))
        .filter(|(_, next)| !next.is_empty())
        .collect();
    for _ in 0..DEEPEST_DEFAULTS {
        let continuing: HashSet<PartId> = links.iter().map(|(id, _)| *id).collect();
        links.retain(|(_, next)| next.iter().any(|id| continuing.contains(id)));
    }
    for (id, _) in links {
        let message = format!("defaults stand inside one another more than {DEEPEST_DEFAULTS} deep, or without end");
        remarks.on_default(shape, id, message);
        shape.parts[id.index()].default = None;
    }
}

/// The nearest parts below a default that have a list or an object as their own default.
fn defaults_within(shape: &Shape, part: &Part) -> Vec<PartId> {
    let has_room = |value: &Value| value.is_object() || value.as_array().is_some_and(|items| !items.is_empty());
    if !part.default.as_ref().is_some_and(has_room) {
        return Vec::new();
    }
    let (mut below, mut seen, mut found) = (part.children(), HashSet::new(), Vec::new());
    while let Some(id) = below.pop() {
        if !seen.insert(id) {
            continue;
        }
        match &shape[id].default {
            Some(Value::Object(_) | Value::Array(_)) => found.push(id),
            _ => below.extend(shape[id].children()),
        }
    }
    found
}
