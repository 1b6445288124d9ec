//! The words for what was expected, and for what was found.

use serde_json::Value;

use crate::document::{Node, Payload};
use crate::shape::Shape;
use crate::shape::model::{Kind, Object, PartId};
use crate::text::{either, quoted};

const MOST_LISTED: usize = 12;

pub(super) fn expected(shape: &Shape, id: PartId) -> String {
    let mut alternatives = Vec::new();
    add_alternatives(shape, id, false, &mut alternatives);
    first_few(alternatives.into_iter())
}

fn add_alternatives(shape: &Shape, id: PartId, is_member: bool, alternatives: &mut Vec<String>) {
    let words = match &shape[id].kind {
        Kind::Any => "any value".to_owned(),
        Kind::Null => "null".to_owned(),
        Kind::Bool => "true or false".to_owned(),
        Kind::Integer => "a whole number".to_owned(),
        Kind::Number => "a number".to_owned(),
        Kind::String => "a string".to_owned(),
        Kind::List(_) => "a list".to_owned(),
        Kind::Object(object) if is_member && object.required_count > 0 => object_with(object),
        Kind::Object(_) | Kind::Tagged(_) => "an object".to_owned(),
        Kind::Enum(values) if values.is_empty() => return,
        Kind::Enum(values) => listed(values.iter().map(|(value, _)| value)),
        Kind::Union(members) => {
            // Beside "a string", a list of particular strings says nothing.
            let takes_any_text = members.iter().any(|&member| shape[member].kind == Kind::String);
            let lists_texts = |member: PartId| match &shape[member].kind {
                Kind::Enum(values) => values.iter().all(|(value, _)| value.is_string()),
                _ => false,
            };
            for &member in members.iter().filter(|&&member| !(takes_any_text && lists_texts(member))) {
                add_alternatives(shape, member, true, alternatives);
            }
            return;
        }
    };
    if alternatives.len() < 10 * MOST_LISTED && !alternatives.contains(&words) {
        alternatives.push(words);
    }
}

fn object_with(object: &Object) -> String {
    let required: Vec<String> =
        object.fields.iter().filter(|field| field.required).map(|field| quoted(&field.name)).collect();
    format!("an object with {}", required.join(" and "))
}

/// Names the objects among some parts by the fields that they need.
pub(super) fn objects_with<'a>(objects: impl Iterator<Item = &'a Object>) -> String {
    let mut alternatives: Vec<String> = objects.map(object_with).collect();
    alternatives.dedup();
    first_few(alternatives.into_iter())
}

pub(super) fn listed<'a>(values: impl ExactSizeIterator<Item = &'a Value>) -> String {
    first_few(values.map(|value| value.as_str().map_or_else(|| value.to_string(), quoted)))
}

fn first_few(words: impl ExactSizeIterator<Item = String>) -> String {
    let others = words.len().saturating_sub(MOST_LISTED);
    let mut shown: Vec<String> = words.take(MOST_LISTED).collect();
    if others > 0 {
        shown.push(format!("one of {others} more"));
    }
    either(&shown)
}

pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(super) fn found(node: Node<'_>) -> String {
    match node.payload() {
        Payload::Text { .. } => format!("the string {}", quoted(node.text())),
        Payload::List { .. } => "a list".to_owned(),
        Payload::Object { .. } => "an object".to_owned(),
        _ => node.to_value().to_string(),
    }
}
