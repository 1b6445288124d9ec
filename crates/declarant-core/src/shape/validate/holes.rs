//! Every hole of every template must name a field, wherever its type is used.

use foldhash::{HashSet, HashSetExt};
use serde_json::Value;

use super::fields::{check_test, field_of, may_hold, objects};
use super::{Mistakes, Remarks, Spot};
use crate::shape::Shape;
use crate::shape::applicators::Applicator;
use crate::shape::meanings::{Context, Holding, Meanings, Pairing, PathKind};
use crate::shape::model::{Kind, Limit, PartId};
use crate::shape::template::{Path, Start};
use crate::text::{did_you_mean, quoted};

/// A part, with what is around it on one way down from the root.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Surroundings {
    part: PartId,
    /// The objects around it, nearest first, as far as a path can reach.
    around: Vec<PartId>,
    in_map: bool,
}

pub(super) fn check(shape: &Shape, remarks: &mut Remarks) {
    let mut pending = vec![Surroundings { part: PartId::ROOT, around: Vec::new(), in_map: false }];
    let mut seen = HashSet::new();
    let is_wanted = |&child: &PartId| shape[child].has_meanings || shape[child].meanings.identity.is_some();
    let reach = farthest_reach(shape);
    while let Some(place) = pending.pop() {
        if !seen.insert(place.clone()) {
            continue;
        }
        remarks.mistakes.extend(place.mistakes(shape));
        remarks.doubts.extend(place.unreadable_holes(shape));
        let part = &shape[place.part];
        pending.extend(part.beside().filter(is_wanted).map(|part| Surroundings { part, ..place.clone() }));
        for child in part.below().into_iter().filter(is_wanted) {
            let mut below = Surroundings { part: child, ..place.clone() };
            if let Kind::Object(object) = &part.kind {
                let mut free_parts = object.free_parts().chain(part.also.iter().filter_map(Applicator::below));
                below.in_map |= free_parts.any(|free| free == child);
                if !object.is_map() {
                    below.around.insert(0, place.part);
                    below.around.truncate(reach);
                }
            }
            pending.push(below);
        }
    }
}

/// What the paths of one meaning count from.
#[derive(Clone, Copy, Default)]
struct PathBase<'a> {
    context: Context,
    each: &'a [Pairing],
}

impl<'a> From<Holding<'a>> for PathBase<'a> {
    fn from(holding: Holding<'a>) -> Self {
        Self { context: holding.context, each: holding.each }
    }
}

/// How many objects around a value some path needs. Keeping more would multiply the places of a large schema.
fn farthest_reach(shape: &Shape) -> usize {
    let levels = |path: &Path| if let Start::Object(levels) = path.start { levels + 1 } else { 0 };
    shape.parts().flat_map(|(_, part)| paths_read_by(&part.meanings)).map(levels).max().unwrap_or(0)
}

/// Every path that some meanings read.
pub(crate) fn paths_read_by(meanings: &Meanings) -> impl Iterator<Item = &Path> {
    paths_of(PartId::ROOT, meanings).into_iter().map(|(_, path, _)| path)
}

/// Each path, with where it is written and what it counts from.
fn paths_of(id: PartId, meanings: &Meanings) -> Vec<(Spot, &Path, PathBase<'_>)> {
    let mut groups: Vec<(Spot, Vec<&Path>, PathBase<'_>)> = Vec::new();
    for (position, power) in meanings.powers.iter().enumerate() {
        let (spot, base) = (Spot::power(id, position), power.holding().into());
        groups.push((spot.setting("key"), power.key.paths(), base));
        groups.push((spot.setting("sentence"), power.sentence.paths(), base));
        groups
            .extend(power.implies.iter().enumerate().map(|(at, key)| (spot.item_of("implies", at), key.paths(), base)));
        groups.extend(power.watch.iter().enumerate().map(|(at, path)| (spot.item_of("watch", at), vec![path], base)));
    }
    for (position, restriction) in meanings.restrictions.iter().enumerate() {
        let (spot, base) = (Spot::restriction(id, position), restriction.holding().into());
        groups.push((spot.setting("key"), restriction.key.paths(), base));
        groups.push((spot.setting("sentence"), restriction.sentence.paths(), base));
    }
    for (spot, holding) in holdings(id, meanings) {
        let tested = holding.when.iter().flat_map(|when| when.tests()).map(|test| &test.path);
        groups.push((spot.setting("when"), tested.collect(), holding.into()));
        let lists = holding.each.iter().filter_map(|pairing| pairing.list.as_ref());
        groups.push((spot.setting("each"), lists.collect(), PathBase { context: holding.context, each: &[] }));
    }
    let server = meanings.mints_server.as_ref().and_then(|mint| mint.id.as_ref());
    for (keyword, template) in [("x-identity", meanings.identity.as_ref()), ("x-mints-server", server)] {
        groups.extend(template.map(|template| (Spot::meaning(id, keyword, 0), template.paths(), PathBase::default())));
    }
    groups.into_iter().flat_map(|(spot, paths, base)| paths.into_iter().map(move |path| (spot, path, base))).collect()
}

fn holdings(id: PartId, meanings: &Meanings) -> impl Iterator<Item = (Spot, Holding<'_>)> {
    let powers = (0..meanings.powers.len()).map(move |position| Spot::power(id, position));
    powers.chain((0..).map(move |position| Spot::restriction(id, position))).zip(meanings.holdings())
}

impl Surroundings {
    fn mistakes(&self, shape: &Shape) -> Mistakes {
        let meanings = &shape[self.part].meanings;
        let mut mistakes = Vec::new();
        for (spot, path, base) in paths_of(self.part, meanings) {
            mistakes.extend(self.resolve(shape, path, base).err().map(|problem| (spot, problem)));
        }
        for (position, power) in meanings.powers.iter().enumerate() {
            for (item, path) in power.watch.iter().enumerate().filter(|(_, path)| path.start == Start::Paired) {
                let message = format!("{} is an item of `each`, which is watched already", quoted(&path.source));
                mistakes.push((Spot::power(self.part, position).item_of("watch", item), message));
            }
        }
        for (spot, holding) in holdings(self.part, meanings) {
            for list in holding.each.iter().filter_map(|pairing| pairing.list.as_ref()) {
                let parts = self.resolve(shape, list, PathBase { context: holding.context, each: &[] });
                if parts.is_ok_and(|parts| parts.iter().any(|&part| is_free_form(shape, part))) {
                    let message = format!("`each` needs to know the type of {}", quoted(&list.source));
                    mistakes.push((spot.setting("each"), message));
                }
            }
            let tests = holding.when.iter().flat_map(|when| when.tests());
            for test in tests {
                let parts = self.resolve(shape, &test.path, holding.into());
                let problem = parts.and_then(|parts| check_test(shape, &parts, test)).err();
                mistakes.extend(problem.map(|problem| (spot.setting("when"), problem)));
            }
        }
        if let Some(path) = meanings.path {
            let is_text = may_hold(shape, self.part, &Value::from("")) || is_enum(shape, self.part);
            let is_own_folder =
                (self.part == PartId::ROOT || path.is_root_when_absent) && path.kind == PathKind::Folder;
            if !is_text && !is_own_folder {
                let message = "only a string can name a file or a folder".to_owned();
                mistakes.push((Spot::meaning(self.part, "x-path", 0), message));
            }
        }
        mistakes
    }

    fn unreadable_holes(&self, shape: &Shape) -> Mistakes {
        let mut doubts = Vec::new();
        let all = holdings(self.part, &shape[self.part].meanings);
        for (spot, holding) in all.filter(|(_, holding)| !holding.is_ranked_by_choice) {
            for (hole, scope) in holding.scopes.iter().filter(|(_, scope)| scope.is_built_in()) {
                let parts = Path::parse(hole).and_then(|path| self.resolve(shape, &path, holding.into()));
                let parts = parts.unwrap_or_default();
                if !parts.is_empty() && !parts.iter().any(|&part| scope.reads(shape, part)) {
                    let (scope, hole) = (quoted(scope.name()), quoted(&format!("{{{hole}}}")));
                    let message = format!("the scope {scope} does not support the type of {hole}");
                    doubts.push((spot.setting("scope"), message));
                }
            }
        }
        doubts
    }

    /// The parts that a path may lead to. Text that no part describes, such as a map's key, has none.
    fn resolve(&self, shape: &Shape, path: &Path, names: PathBase<'_>) -> Result<Vec<PartId>, String> {
        let blame =
            |problem: String| format!("the hole {} names no field: {problem}", quoted(&format!("{{{}}}", path.source)));
        let start = match path.start {
            Start::Key if !self.in_map => return Err(blame("it is in no map".to_owned())),
            Start::Key | Start::Document => return Ok(Vec::new()),
            Start::Paired => {
                let Some(pairing) = names.each.iter().find(|pairing| pairing.name == path.fields[0]) else {
                    let hint = did_you_mean(&path.fields[0], names.each.iter().map(|pairing| pairing.name.as_str()));
                    return Err(blame(format!("`each` has no {}{hint}", quoted(&path.fields[0]))));
                };
                let lists = match &pairing.list {
                    Some(list) => self.resolve(shape, list, PathBase { each: &[], ..names })?,
                    None => Vec::new(),
                };
                let items = lists.into_iter().flat_map(|list| items(shape, list)).collect();
                return descend(shape, items, &path.fields[1..]).map_err(blame);
            }
            Start::Value => self.part,
            Start::Object(levels) => {
                let is_own = names.context == Context::Nearest
                    && objects(shape, self.part).iter().any(|object| !object.is_map());
                let mut outward = is_own.then_some(self.part).into_iter().chain(self.around.iter().copied());
                outward.nth(levels).ok_or_else(|| blame("no object is that far out".to_owned()))?
            }
        };
        descend(shape, vec![start], &path.fields).map_err(blame)
    }
}

fn descend(shape: &Shape, start: Vec<PartId>, fields: &[String]) -> Result<Vec<PartId>, String> {
    fields.iter().try_fold(start, |parts, name| {
        let is_group = parts.iter().any(|&part| has_group(shape, part, name));
        if is_group { Ok(Vec::new()) } else { field_of(shape, &parts, name) }
    })
}

fn has_group(shape: &Shape, part: PartId, name: &str) -> bool {
    let mut limits = shape[part].constraints.iter().map(|constraint| &constraint.limit);
    limits.any(|limit| matches!(limit, Limit::Pattern(pattern, _) if pattern.has_group(name)))
        || shape[part].members().any(|member| has_group(shape, member, name))
}

/// What a pairing takes from a value of this part: a list's items, or else the value itself.
fn items(shape: &Shape, part: PartId) -> Vec<PartId> {
    match &shape[part].kind {
        Kind::List(item) => shape[part].prefix.iter().copied().chain([*item]).collect(),
        Kind::Union(members) => members.iter().flat_map(|&member| items(shape, member)).collect(),
        _ => vec![part],
    }
}

fn is_free_form(shape: &Shape, part: PartId) -> bool {
    shape[part].kind == Kind::Any
        || matches!(&shape[part].kind, Kind::Union(members) if members.iter().any(|&member| is_free_form(shape, member)))
}

fn is_enum(shape: &Shape, part: PartId) -> bool {
    matches!(shape[part].kind, Kind::Enum(_)) || shape[part].members().any(|member| is_enum(shape, member))
}
