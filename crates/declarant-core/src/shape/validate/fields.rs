//! What the values of some parts may have and be, for checking the paths and conditions that name them.

use serde_json::Value;

use crate::shape::Shape;
use crate::shape::condition::{Question, Test};
use crate::shape::model::{Kind, Object, PartId};
use crate::text::{did_you_mean, quoted};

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

pub(super) fn may_hold(shape: &Shape, part: PartId, literal: &Value) -> bool {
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

pub(super) fn objects(shape: &Shape, part: PartId) -> Vec<&Object> {
    match &shape[part].kind {
        Kind::Object(object) => vec![object],
        _ => shape[part].members().flat_map(|member| objects(shape, member)).collect(),
    }
}

/// A misspelt literal would make a power silently never held, or a rule never applied.
pub(super) fn check_test(shape: &Shape, parts: &[PartId], test: &Test) -> Result<(), String> {
    let may_be = |literal: &Value| parts.is_empty() || parts.iter().any(|&part| may_hold(shape, part, literal));
    if let Some(literal) = test.question.literals().iter().find(|literal| !may_be(literal)) {
        return Err(format!("{} is never {literal}", quoted(&test.path.source)));
    }
    let may_be_true = |&part: &PartId| may_answer(shape, part, &test.question);
    if parts.is_empty() || parts.iter().any(may_be_true) {
        Ok(())
    } else {
        Err(format!("{} is never true", quoted(&format!("{}{}", test.path.source, test.question))))
    }
}
