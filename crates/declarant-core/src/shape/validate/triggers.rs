//! Which values must be written for a rule to have anything to say. Most rules are about fields that most
//! manifests lack, and the checker passes over those without following their selectors.

use foldhash::{HashMap, HashMapExt};
use serde_json::Value;

use crate::shape::Shape;
use crate::shape::condition::{Condition, Test};
use crate::shape::model::{Kind, PartId};
use crate::shape::rules::{Demand, Rule, Selector, SelectorStep, Triggers};
use crate::shape::template::Start;

/// Gives each rule its triggers, and each of those parts its bit.
pub(super) fn fill(shape: &mut Shape) {
    let mut bits: HashMap<PartId, Triggers> = HashMap::new();
    for index in 0..shape.parts.len() {
        let id = PartId(index as u32);
        for position in 0..shape[id].rules.len() {
            let mut needs = Vec::new();
            for parts in needed_by(shape, id, &shape[id].rules[position]) {
                let mut any_of = Triggers::default();
                for part in parts {
                    let next = Triggers::numbered(bits.len());
                    any_of.add(*bits.entry(part).or_insert(next));
                }
                needs.push(any_of);
            }
            shape[id].rules[position].needs = needs;
        }
    }
    for (id, bit) in bits {
        shape[id].trigger = bit;
    }
}

/// The rule can be broken only if a value of some part in each of these lists is written.
fn needed_by(shape: &Shape, carrier: PartId, rule: &Rule) -> Vec<Vec<PartId>> {
    let subject = Destination { shape, parts: vec![carrier], needed: None, is_lost: false }.follow(&rule.each);
    let for_when = rule.when.as_ref().and_then(|when| subject.needed_for(when));
    let for_name = matches!(rule.demand, Demand::Names(_)).then(|| subject.clone().follow(&rule.at).needed).flatten();
    [for_when, for_name, subject.needed].into_iter().flatten().collect()
}

/// Where some steps lead, as the checker's `Seen` takes them.
#[derive(Clone)]
struct Destination<'a> {
    shape: &'a Shape,
    /// The parts that a value there may be declared as.
    parts: Vec<PartId>,
    /// Those of the last value on the way that must be written.
    needed: Option<Vec<PartId>>,
    /// Whether the way may have entered a default or a free-form value, of which the checker meets nothing.
    is_lost: bool,
}

impl Destination<'_> {
    fn follow(mut self, selector: &Selector) -> Self {
        self.is_lost |= selector.levels_out > 0;
        for step in &selector.steps {
            match step {
                SelectorStep::Field(name) => self.descend(Some(name)),
                SelectorStep::Every => self.descend(None),
                SelectorStep::Key => self.is_lost = true,
            }
        }
        self
    }

    /// Goes to a field, or with no name to every item and entry.
    fn descend(&mut self, name: Option<&str>) {
        let (mut below, mut has_default) = (Vec::new(), false);
        for id in self.found() {
            match (&self.shape[id].kind, name) {
                (Kind::Any, _) => self.is_lost = true,
                (Kind::Enum(values), _) => self.is_lost |= values.iter().any(|(value, _)| has_contents(value)),
                (Kind::List(items), None) => below.extend(self.shape[id].prefix.iter().chain([items])),
                (Kind::Object(object), Some(name)) if !object.is_map() => {
                    let field = object.field(name).map(|field| field.part);
                    let default = field.and_then(|part| self.shape[part].default.as_ref());
                    has_default |= default.is_some();
                    self.is_lost |= default.is_some_and(has_contents);
                    below.extend(field);
                }
                (Kind::Object(object), _) => below.extend(object.free_parts()),
                _ => {}
            }
        }
        below.sort_unstable();
        below.dedup();
        if !self.is_lost && !has_default {
            self.needed = Some(below.clone());
        }
        self.parts = below;
    }

    /// The parts, with each union as its members.
    fn found(&self) -> Vec<PartId> {
        let (mut pending, mut found) = (self.parts.clone(), Vec::new());
        while let Some(id) = pending.pop() {
            match self.shape[id].kind {
                Kind::Union(_) | Kind::Tagged(_) => pending.extend(self.shape[id].members()),
                _ => found.push(id),
            }
        }
        found
    }

    /// `None` if the condition may hold whatever is written.
    fn needed_for(&self, condition: &Condition) -> Option<Vec<PartId>> {
        match condition {
            Condition::Any(parts) => {
                let each: Option<Vec<_>> = parts.iter().map(|part| self.needed_for(part)).collect();
                Some(each?.concat())
            }
            Condition::All(parts) => parts.iter().find_map(|part| self.needed_for(part)),
            Condition::Not(_) => None,
            Condition::Test(test) => self.needed_for_test(test),
        }
    }

    fn needed_for_test(&self, Test { path, question }: &Test) -> Option<Vec<PartId>> {
        let has_fields = |&id: &PartId| matches!(&self.shape[id].kind, Kind::Object(object) if !object.is_map());
        let starts_here = match path.start {
            Start::Value => true,
            Start::Object(0) => self.found().iter().all(has_fields),
            _ => false,
        };
        let absent: Option<&Value> = None;
        if !starts_here || question.is_true_of(&absent) {
            return None;
        }
        let mut tested = self.clone();
        for name in &path.fields {
            tested.descend(Some(name));
        }
        tested.needed
    }
}

fn has_contents(value: &Value) -> bool {
    value.as_array().is_some_and(|items| !items.is_empty()) || value.as_object().is_some_and(|map| !map.is_empty())
}
