//! Declared rules said again in standard keywords, so that an editor underlines what breaks them.
//!
//! A restatement never refuses what its rule accepts. Where keywords cannot promise that, there is none.

use declarant::internal::{
    Comparison, Condition, Demand, Kind, Object, Part, Question, Rule, Selector, SelectorStep, Start, Test,
};
use declarant::{Severity, Shape};
use serde_json::{Value, json};

use crate::publish::number;

/// An entry for `allOf`, which Declarant's own reader passes over for its `x-restates`.
pub(crate) fn restated(shape: &Shape, carrier: &Part, rule: &Rule) -> Option<Value> {
    let Demand::Must(must) = &rule.demand else { return None };
    if rule.severity != Severity::Error {
        return None;
    }
    let subject = Possible { shape, parts: vec![carrier] }.along(&rule.each)?;
    let on_subject = subject.demand(rule, must)?;
    let mut schema = json!({ "x-restates": rule.code });
    let nested = rule.each.steps.iter().rev().fold(on_subject, |inner, step| match step {
        SelectorStep::Field(name) => json!({ "properties": { name: inner } }),
        SelectorStep::Every | SelectorStep::Key => json!({ "items": inner }),
    });
    schema.as_object_mut()?.extend(nested.as_object()?.clone());
    Some(schema)
}

/// The parts that one value may be.
struct Possible<'a> {
    shape: &'a Shape,
    parts: Vec<&'a Part>,
}

impl<'a> Possible<'a> {
    /// `None` for a selector through a map, whose values no keyword tells from an object's fields.
    fn along(self, selector: &Selector) -> Option<Self> {
        selector.steps.iter().try_fold(self, |possible, step| match step {
            SelectorStep::Field(name) => Some(possible.field(name)),
            SelectorStep::Every if possible.objects().is_empty() => Some(possible.items()),
            SelectorStep::Every | SelectorStep::Key => None,
        })
    }

    fn demand(&self, rule: &Rule, must: &Condition) -> Option<Value> {
        if let (None, [], Some(pattern)) = (&rule.when, &rule.at.steps[..], self.sole_pattern(must)) {
            return Some(json!({ "pattern": pattern, "patternErrorMessage": rule.outline }));
        }
        let unmet = negated(self.truth(must)?);
        let broken = match &rule.when {
            Some(when) => json!({ "allOf": [self.truth(when)?, unmet] }),
            None => unmet,
        };
        if rule.at.levels_out > 0 || rule.at.steps.is_empty() {
            return Some(json!({ "not": broken, "errorMessage": rule.outline }));
        }
        Some(json!({ "if": broken, "then": marking(&rule.at.steps, &rule.outline) }))
    }

    /// The pattern of `value matches '…'` on a string, which more editors word well than they do `not`.
    fn sole_pattern<'c>(&self, must: &'c Condition) -> Option<&'c str> {
        let Condition::Test(Test { path, question: Question::Matches(pattern) }) = must else { return None };
        (path.start == Start::Value && path.fields.is_empty() && self.is_string()).then(|| pattern.source())
    }

    /// The schema of the values of which a condition holds.
    fn truth(&self, condition: &Condition) -> Option<Value> {
        let of_each = |parts: &[Condition]| parts.iter().map(|part| self.truth(part)).collect::<Option<Vec<_>>>();
        match condition {
            Condition::Any(parts) => Some(json!({ "anyOf": of_each(parts)? })),
            Condition::All(parts) => Some(json!({ "allOf": of_each(parts)? })),
            Condition::Not(inner) => Some(negated(self.truth(inner)?)),
            Condition::Test(test) => {
                let has_fields = |kind: &Kind| matches!(kind, Kind::Object(object) if !object.is_map());
                let starts_here = test.path.start == Start::Value
                    || (test.path.start == Start::Object(0) && self.kinds().into_iter().all(has_fields));
                // The answer for a value that is not written: a default, or nothing.
                let answer = |value: Option<&Value>| test.question != Question::Exists && condition.holds(&|_| value);
                starts_here.then(|| self.truth_at(&test.path.fields, &test.question, &answer))?
            }
        }
    }

    fn truth_at(
        &self,
        fields: &[String],
        question: &Question,
        answer: &dyn Fn(Option<&Value>) -> bool,
    ) -> Option<Value> {
        let Some((name, below)) = fields.split_first() else { return Some(self.answering(question)) };
        let mut schema = json!({ "properties": { name: self.field(name).truth_at(below, question, answer)? } });
        if !answer(None) {
            schema["type"] = "object".into();
        }
        if !self.answer_without(name, below, answer)? {
            schema["required"] = json!([name]);
        }
        Some(schema)
    }

    /// The answer for an object that lacks a field, if it is the same whichever object that is.
    fn answer_without(&self, name: &str, below: &[String], answer: &dyn Fn(Option<&Value>) -> bool) -> Option<bool> {
        let mut answers = Vec::new();
        for object in self.objects() {
            let default = object.field(name).and_then(|field| self.shape[field.part].default.as_ref());
            let value = default.and_then(|default| below.iter().try_fold(default, |value, name| value.get(name)));
            if default.is_some() && value.is_none() && self.field(name).has_default_along(below) {
                return None;
            }
            answers.push(answer(value));
        }
        answers.dedup();
        if let [only] = answers[..] { Some(only) } else { None }
    }

    fn has_default_along(&self, fields: &[String]) -> bool {
        let Some((name, below)) = fields.split_first() else { return false };
        let field = self.field(name);
        field.parts.iter().any(|part| part.default.is_some()) || field.has_default_along(below)
    }

    fn answering(&self, question: &Question) -> Value {
        match question {
            Question::Present => json!({ "not": { "enum": [false, "", null] } }),
            Question::Exists => json!({}),
            Question::Equals(_) | Question::In(_) => json!({ "enum": question.literals() }),
            Question::Compares(comparison, bound) => {
                let keyword = match comparison {
                    Comparison::Below => "exclusiveMaximum",
                    Comparison::AtMost => "maximum",
                    Comparison::Above => "exclusiveMinimum",
                    Comparison::AtLeast => "minimum",
                };
                json!({ "type": "number", keyword: number(*bound) })
            }
            Question::Contains(literal) => json!({ "type": "array", "contains": { "const": literal } }),
            Question::Matches(pattern) => {
                let text = json!({ "type": "string", "pattern": pattern.source() });
                if self.is_string() { text } else { json!({ "anyOf": [text, { "type": "array", "contains": text }] }) }
            }
        }
    }

    /// What the value may be, below every union.
    fn kinds(&self) -> Vec<&'a Kind> {
        let (mut pending, mut kinds) = (self.parts.clone(), Vec::new());
        while let Some(part) = pending.pop() {
            match part.kind {
                Kind::Union(_) | Kind::Tagged(_) => pending.extend(part.members().map(|member| &self.shape[member])),
                _ => kinds.push(&part.kind),
            }
        }
        kinds
    }

    fn is_string(&self) -> bool {
        self.kinds().into_iter().all(|kind| *kind == Kind::String)
    }

    fn objects(&self) -> Vec<&'a Object> {
        let object = |kind: &'a Kind| if let Kind::Object(object) = kind { Some(&**object) } else { None };
        self.kinds().into_iter().filter_map(object).collect()
    }

    fn field(&self, name: &str) -> Self {
        let part_in = |object: &Object| match object.field(name) {
            Some(field) => Some(field.part),
            None => object.free_part(name).filter(|_| object.is_map()),
        };
        let parts = self.objects().into_iter().filter_map(part_in);
        Self { shape: self.shape, parts: parts.map(|part| &self.shape[part]).collect() }
    }

    fn items(&self) -> Self {
        let items = |kind: &Kind| if let Kind::List(items) = kind { Some(&self.shape[*items]) } else { None };
        Self { shape: self.shape, parts: self.kinds().into_iter().filter_map(items).collect() }
    }
}

/// A schema that nothing fits, and that puts the message on as much of a selector as is written.
fn marking(steps: &[SelectorStep], message: &str) -> Value {
    let here = json!({ "not": {}, "errorMessage": message });
    let [SelectorStep::Field(name), below @ ..] = steps else { return here };
    json!({
        "if": { "type": "object", "required": [name] },
        "then": { "properties": { name: marking(below, message) } },
        "else": here,
    })
}

fn negated(schema: Value) -> Value {
    match schema.get("not") {
        Some(inner) if schema.as_object().is_some_and(|keywords| keywords.len() == 1) => inner.clone(),
        _ => json!({ "not": schema }),
    }
}
