//! Every hole of every template must name a field, wherever its type is used.

use std::collections::HashSet;

use serde_json::Value;

use super::Mistakes;
use crate::shape::Shape;
use crate::shape::applicators::Applicator;
use crate::shape::condition::{Condition, Question, Test};
use crate::shape::meanings::{Context, Meanings};
use crate::shape::model::{Kind, Object, PartId};
use crate::shape::template::{Path, Start, Template};
use crate::text::{did_you_mean, quoted};

/// A part, with what is around it on one way down from the root.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Place {
    part: PartId,
    /// The objects around it, nearest first, as far as a path can reach.
    around: Vec<PartId>,
    in_map: bool,
}

pub(super) fn check(shape: &Shape, mistakes: &mut Mistakes) {
    let mut pending = vec![Place { part: PartId::ROOT, around: Vec::new(), in_map: false }];
    let mut seen = HashSet::new();
    let is_wanted = |&child: &PartId| shape[child].has_meanings || shape[child].meanings.identity.is_some();
    let reach = farthest_reach(shape);
    while let Some(place) = pending.pop() {
        if !seen.insert(place.clone()) {
            continue;
        }
        mistakes.extend(place.mistakes(shape).into_iter().map(|message| (place.part, message)));
        let part = &shape[place.part];
        pending.extend(part.beside().filter(is_wanted).map(|part| Place { part, ..place.clone() }));
        for child in part.below().into_iter().filter(is_wanted) {
            let mut below = Place { part: child, ..place.clone() };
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

/// How many objects around a value some path needs. Keeping more would multiply the places of a large schema.
fn farthest_reach(shape: &Shape) -> usize {
    let levels = |(path, _): (&Path, Context)| if let Start::Object(levels) = path.start { levels + 1 } else { 0 };
    shape.parts().flat_map(|(_, part)| paths_of(&part.meanings)).map(levels).max().unwrap_or(0)
}

/// Every path that some meanings read.
fn paths_of(meanings: &Meanings) -> Vec<(&Path, Context)> {
    let mut paths: Vec<(&Path, Context)> = Vec::new();
    for power in &meanings.powers {
        paths.extend(power.paths().map(|path| (path, power.context)));
    }
    for restriction in &meanings.restrictions {
        let inserted = [&restriction.key, &restriction.sentence].into_iter().flat_map(Template::paths);
        let tested = restriction.when.iter().flat_map(Condition::tests).map(|test| &test.path);
        paths.extend(inserted.chain(tested).map(|path| (path, restriction.context)));
    }
    let others = meanings.identity.iter().chain(meanings.mints_server.iter().flat_map(|mint| &mint.id));
    paths.extend(others.flat_map(Template::paths).map(|path| (path, Context::Nearest)));
    paths
}

impl Place {
    fn mistakes(&self, shape: &Shape) -> Vec<String> {
        let meanings = &shape[self.part].meanings;
        let of_powers = meanings.powers.iter().map(|power| (&power.when, power.context));
        let of_restrictions = meanings.restrictions.iter().map(|restriction| (&restriction.when, restriction.context));
        let conditions = of_powers.chain(of_restrictions);
        let paths = paths_of(meanings);

        let unnamed = paths.into_iter().filter_map(|(path, context)| self.resolve(shape, path, context).err());
        let tests = conditions
            .flat_map(|(when, context)| when.iter().flat_map(Condition::tests).map(move |test| (test, context)));
        unnamed.chain(tests.filter_map(|(test, context)| self.check_test(shape, test, context).err())).collect()
    }

    /// A misspelt literal would make a power silently never held.
    fn check_test(&self, shape: &Shape, test: &Test, context: Context) -> Result<(), String> {
        let parts = self.resolve(shape, &test.path, context)?;
        let path = quoted(&test.path.source);
        let may_be = |literal: &Value| parts.is_empty() || parts.iter().any(|&part| may_hold(shape, part, literal));
        if let Some(literal) = test.question.literals().iter().find(|literal| !may_be(literal)) {
            return Err(format!("{path} is never {literal}"));
        }
        let may_be_true = |&part: &PartId| may_answer(shape, part, &test.question);
        if parts.is_empty() || parts.iter().any(may_be_true) {
            Ok(())
        } else {
            Err(format!("{} is never true", quoted(&format!("{}{}", test.path.source, test.question))))
        }
    }

    fn resolve(&self, shape: &Shape, path: &Path, context: Context) -> Result<Vec<PartId>, String> {
        let blame =
            |problem: String| format!("the hole {} names no field: {problem}", quoted(&format!("{{{}}}", path.source)));
        let start = match path.start {
            Start::Key if !self.in_map => return Err(blame("it is in no map".to_owned())),
            Start::Key | Start::Document => return Ok(Vec::new()),
            Start::Value => self.part,
            Start::Object(levels) => {
                let is_own =
                    context == Context::Nearest && objects(shape, self.part).iter().any(|object| !object.is_map());
                let mut outward = is_own.then_some(self.part).into_iter().chain(self.around.iter().copied());
                outward.nth(levels).ok_or_else(|| blame("no object is that far out".to_owned()))?
            }
        };
        path.fields.iter().try_fold(vec![start], |parts, name| field_of(shape, &parts, name)).map_err(blame)
    }
}

/// The field of this name in each object that one of the parts can be.
pub(super) fn field_of(shape: &Shape, parts: &[PartId], name: &str) -> Result<Vec<PartId>, String> {
    let objects: Vec<&Object> = parts.iter().flat_map(|&part| objects(shape, part)).collect();
    let found: Vec<PartId> = objects.iter().filter_map(|object| object.field(name)).map(|field| field.part).collect();
    if found.is_empty() {
        let known = objects.iter().flat_map(|object| &object.fields).map(|field| field.name.as_str());
        return Err(format!("there is no {}{}", quoted(name), did_you_mean(name, known)));
    }
    Ok(found)
}

/// Whether some value of the part is of the type that the question is about.
fn may_answer(shape: &Shape, part: PartId, question: &Question) -> bool {
    match (&shape[part].kind, question) {
        (Kind::Any, _) | (_, Question::Present | Question::Exists | Question::Equals(_) | Question::In(_)) => true,
        (Kind::Union(members), _) => members.iter().any(|&member| may_answer(shape, member, question)),
        (Kind::Enum(values), _) => values.iter().any(|(value, _)| question.is_true_of(&Some(value))),
        (Kind::List(items), Question::Contains(literal)) => may_hold(shape, *items, literal),
        (Kind::List(items), Question::Matches(_)) => may_answer(shape, *items, question),
        (Kind::String, Question::Matches(_)) | (Kind::Integer | Kind::Number, Question::Compares(..)) => true,
        _ => false,
    }
}

fn may_hold(shape: &Shape, part: PartId, literal: &Value) -> bool {
    match &shape[part].kind {
        Kind::Any => true,
        Kind::Null => literal.is_null(),
        Kind::Bool => literal.is_boolean(),
        Kind::Integer | Kind::Number => literal.is_number(),
        Kind::String => literal.is_string(),
        Kind::Enum(values) => values.iter().any(|(value, _)| value == literal),
        Kind::List(_) => literal.is_array(),
        Kind::Object(_) | Kind::Tagged(_) => literal.is_object(),
        Kind::Union(members) => members.iter().any(|&member| may_hold(shape, member, literal)),
    }
}

fn objects(shape: &Shape, part: PartId) -> Vec<&Object> {
    match &shape[part].kind {
        Kind::Object(object) => vec![object],
        _ => shape[part].members().flat_map(|member| objects(shape, member)).collect(),
    }
}
