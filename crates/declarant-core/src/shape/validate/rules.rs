//! Every path of a rule must name a field inside the value that the rule stands on.

use super::fields::{check_test, field_of, objects};
use super::{Mistakes, Spot};
use crate::shape::Shape;
use crate::shape::condition::Condition;
use crate::shape::keywords::RULES;
use crate::shape::model::{Kind, PartId};
use crate::shape::rules::{Demand, Rule, Selector, SelectorStep};
use crate::shape::template::Start;
use crate::text::quoted;

pub(super) fn check(shape: &Shape, mistakes: &mut Mistakes) {
    for (id, part) in shape.parts() {
        for (position, rule) in part.rules.iter().enumerate() {
            if let Err(problem) = check_rule(Trail { shape, levels: vec![vec![id]] }, rule) {
                mistakes.push((
                    Spot::meaning(id, RULES, position),
                    format!("in the rule {}, {problem}", quoted(&rule.code)),
                ));
            }
        }
    }
}

fn check_rule(carrier: Trail<'_>, rule: &Rule) -> Result<(), String> {
    let subject = carrier.follow(&rule.each)?;
    let marked = subject.follow(&rule.at)?;
    rule.when.iter().try_for_each(|when| subject.check(when))?;
    match &rule.demand {
        Demand::Must(_) if rule.at.steps.contains(&SelectorStep::Every) => {
            Err("`at` marks one value; use `each` for every item".to_owned())
        }
        Demand::Must(condition) => subject.check(condition),
        Demand::Names(names) => {
            let name = carrier.follow(&names.selector)?;
            marked.check_is_name(&rule.at, "at")?;
            name.check_is_name(&names.selector, "names")?;
            names.condition.iter().try_for_each(|condition| name.check(condition))
        }
    }
}

/// The parts that each value may be, from the rule's own down to one inside it.
#[derive(Clone)]
struct Trail<'a> {
    shape: &'a Shape,
    levels: Vec<Vec<PartId>>,
}

impl Trail<'_> {
    fn last(&self) -> &[PartId] {
        self.levels.last().map_or(&[], Vec::as_slice)
    }

    fn follow(&self, selector: &Selector) -> Result<Self, String> {
        let blame = |problem: String| format!("{} leads nowhere: {problem}", quoted(&selector.source));
        let mut trail = self.clone();
        if selector.levels_out > 0 {
            trail.levels.truncate(self.object_out(selector.levels_out).map_err(blame)? + 1);
        }
        for step in &selector.steps {
            let below = match step {
                SelectorStep::Field(name) => field_or_entry(self.shape, trail.last(), name),
                SelectorStep::Every => entries_of(self.shape, trail.last()),
                SelectorStep::Key => Ok(Vec::new()),
            };
            trail.levels.push(below.map_err(blame)?);
        }
        Ok(trail)
    }

    /// The level of the nearest object, or of one that is further out.
    fn object_out(&self, levels_out: usize) -> Result<usize, String> {
        let has_fields = |part: &PartId| objects(self.shape, *part).iter().any(|object| !object.is_map());
        let mut outward = (0..self.levels.len()).rev().filter(|&level| self.levels[level].iter().any(has_fields));
        let advice = "a rule sees only the value that it stands on; write `value`, or move the rule further out";
        outward.nth(levels_out).ok_or_else(|| advice.to_owned())
    }

    fn check(&self, condition: &Condition) -> Result<(), String> {
        for test in condition.tests() {
            let blame = |problem: String| format!("{} names no field: {problem}", quoted(&test.path.source));
            let start = match test.path.start {
                Start::Value => self.last().to_vec(),
                Start::Object(levels_out) => self.levels[self.object_out(levels_out).map_err(blame)?].clone(),
                Start::Key => Vec::new(),
                _ => return Err(blame("a rule reads only fields, `value` and `$key`".to_owned())),
            };
            let parts = test.path.fields.iter().try_fold(start, |parts, name| field_or_entry(self.shape, &parts, name));
            check_test(self.shape, &parts.map_err(blame)?, test)?;
        }
        Ok(())
    }

    fn check_is_name(&self, selector: &Selector, setting: &str) -> Result<(), String> {
        if self.last().is_empty() || self.last().iter().any(|&part| may_be_scalar(self.shape, part)) {
            return Ok(());
        }
        let written = if selector.source.is_empty() { "the value itself".to_owned() } else { quoted(&selector.source) };
        Err(format!("`{setting}` must lead to text or a number, such as `views[].id`, and {written} is neither"))
    }
}

/// A map may have any key, so a name is checked only among fields.
fn field_or_entry(shape: &Shape, parts: &[PartId], name: &str) -> Result<Vec<PartId>, String> {
    field_of(shape, parts, name).or_else(|problem| {
        let maps = parts.iter().flat_map(|&part| objects(shape, part)).filter(|object| object.is_map());
        let entries: Vec<PartId> = maps.filter_map(|map| map.free_part(name)).collect();
        if entries.is_empty() { Err(problem) } else { Ok(entries) }
    })
}

/// The parts of the items of each list, and of the values of each map, that one of the parts can be.
fn entries_of(shape: &Shape, parts: &[PartId]) -> Result<Vec<PartId>, String> {
    let (mut pending, mut entries) = (parts.to_vec(), Vec::new());
    while let Some(id) = pending.pop() {
        match &shape[id].kind {
            Kind::List(items) => entries.extend(shape[id].prefix.iter().chain([items])),
            Kind::Object(object) => entries.extend(object.free_parts()),
            _ => pending.extend(shape[id].members()),
        }
    }
    if entries.is_empty() { Err("`[]` must follow a list or a map".to_owned()) } else { Ok(entries) }
}

fn may_be_scalar(shape: &Shape, id: PartId) -> bool {
    match &shape[id].kind {
        Kind::List(_) | Kind::Object(_) | Kind::Tagged(_) | Kind::Null => false,
        Kind::Union(members) => members.iter().any(|&member| may_be_scalar(shape, member)),
        _ => true,
    }
}
