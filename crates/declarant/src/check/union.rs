//! Enums and unions: which member a value is, and what to say when it is none.

use std::cmp::Reverse;

use serde_json::Value;

use super::{Checker, Fault, Faults, Unknown};
use crate::diagnostic::Message;
use crate::document::{Node, Payload};
use crate::shape::Shape;
use crate::shape::model::{Kind, PartId, Tagged, is_same};
use crate::text::{either, quoted};

const MOST_VALUES_LISTED: usize = 12;

impl<'doc> Checker<'_, 'doc> {
    pub(super) fn enumeration(
        &mut self,
        node: Node<'doc>,
        id: PartId,
        values: &[(Value, PartId)],
    ) -> Result<(), Unknown> {
        match values.iter().find(|(value, _)| is_same(node, value)) {
            Some((_, part)) => self.marks[node.index as usize] = part.0,
            None => self.unknown_value(node, id)?,
        }
        Ok(())
    }

    pub(super) fn tagged(&mut self, node: Node<'doc>, id: PartId, tagged: &Tagged) -> Result<(), Unknown> {
        let Some(tag) = node.get(&tagged.tag) else {
            self.report_missing(node, &tagged.tag);
            return Ok(());
        };
        match tagged.members.iter().find(|(name, _)| tag.as_str() == Some(name)) {
            Some((_, member)) => self.value(node, *member),
            None => self.unknown_value(tag, id),
        }
    }

    pub(super) fn union(&mut self, node: Node<'doc>, id: PartId, members: &[PartId]) -> Result<(), Unknown> {
        let mut candidates = members.iter().copied().filter(|&member| self.has_type_of(node, member));
        let chosen = match (candidates.next(), candidates.next()) {
            (None, _) => {
                self.report_wrong_type(node, id);
                return Ok(());
            }
            (Some(only), None) => Some(only),
            (Some(_), Some(_)) => self.choose(node, id, members),
        };
        if let Some(member) = chosen {
            return self.value(node, member);
        }
        let shape = self.shape;
        self.report(Fault::Invalid, "no-matching-shape", node, || format!("expected {}", expected(shape, id)));
        Ok(())
    }

    /// The first member that fits as it is; else the first that a host would accept; else the
    /// one that the author most likely meant, for its errors.
    fn choose(&mut self, node: Node<'doc>, id: PartId, members: &[PartId]) -> Option<PartId> {
        if let Some(&chosen) = self.choices.as_ref().and_then(|choices| choices.get(&(node.index, id))) {
            return chosen;
        }
        let outer = (self.faults, std::mem::replace(&mut self.is_trial, true));
        let mut tried = Vec::new();
        for &member in members {
            if self.has_type_of(node, member) {
                self.faults = Faults::default();
                self.faults.invalid += usize::from(self.value(node, member).is_err());
                tried.push((member, self.faults));
                if self.faults.invalid + self.faults.tolerated == 0 {
                    tried.reverse();
                    break;
                }
            }
        }
        (self.faults, self.is_trial) = outer;
        let known_keys = |member| node.entries().filter(|(key, _)| has_field(self.shape, member, key)).count();
        let chosen = tried.iter().find(|(_, faults)| faults.invalid == 0).or_else(|| {
            let likely = tried.iter().filter(|(member, _)| !node.is_object() || known_keys(*member) > 0);
            likely.min_by_key(|(member, faults)| (Reverse(known_keys(*member)), faults.invalid))
        });
        let chosen = chosen.map(|(member, _)| *member);
        self.choices.get_or_insert_default().insert((node.index, id), chosen);
        chosen
    }

    pub(super) fn has_type_of(&self, node: Node<'_>, id: PartId) -> bool {
        match (&self.shape[id].kind, node.payload()) {
            (Kind::Any, _)
            | (Kind::Null, Payload::Null)
            | (Kind::Bool, Payload::Bool(_))
            | (Kind::Integer | Kind::Number, Payload::Signed(_) | Payload::Unsigned(_))
            | (Kind::Number, Payload::Float(_))
            | (Kind::String, Payload::Text { .. })
            | (Kind::List(_), Payload::List { .. })
            | (Kind::Object(_) | Kind::Tagged(_), Payload::Object { .. }) => true,
            (Kind::Integer, Payload::Float(number)) => number.fract() == 0.0,
            (Kind::Enum(values), payload) => values.iter().any(|(value, _)| {
                is_same(node, value) || (value.is_string() && matches!(payload, Payload::Text { .. }))
            }),
            (Kind::Union(members), _) => members.iter().any(|&member| self.has_type_of(node, member)),
            _ => false,
        }
    }

    pub(super) fn report_wrong_type(&mut self, node: Node<'doc>, id: PartId) {
        let shape = self.shape;
        self.report(Fault::Invalid, "wrong-type", node, || {
            let hint = if matches!(node.payload(), Payload::Null) {
                "; `null` does not stand for an absent field"
            } else {
                ""
            };
            format!("expected {}, found {}{hint}", expected(shape, id), found(node))
        });
    }

    fn unknown_value(&mut self, node: Node<'doc>, part: PartId) -> Result<(), Unknown> {
        let unknown = Unknown { token: node.index, part };
        if self.shape[part].tolerant && node.as_str().is_some() {
            return Err(unknown);
        }
        self.report_unknown(unknown, Fault::Invalid);
        Ok(())
    }

    pub(super) fn report_unknown(&mut self, unknown: Unknown, fault: Fault) {
        let (shape, node) = (self.shape, self.document.node(unknown.token));
        self.report(fault, "unknown-value", node, || {
            let values: Vec<Value> = match &shape[unknown.part].kind {
                Kind::Enum(values) => values.iter().map(|(value, _)| value.clone()).collect(),
                Kind::Tagged(tagged) => tagged.members.iter().map(|(tag, _)| tag.as_str().into()).collect(),
                _ => Vec::new(),
            };
            let dropped = if fault == Fault::Tolerated { " (a host skips this entry)" } else { "" };
            let message = Message::from(format!("expected {}, found {}{dropped}", listed(values.iter()), found(node)));
            match node.as_str() {
                Some(text) => message.did_you_mean(text, values.iter().filter_map(Value::as_str)),
                None => message,
            }
        });
    }
}

fn has_field(shape: &Shape, id: PartId, key: &str) -> bool {
    match &shape[id].kind {
        Kind::Object(object) => object.field(key).is_some(),
        _ => shape[id].members().any(|member| has_field(shape, member, key)),
    }
}

fn expected(shape: &Shape, id: PartId) -> String {
    let member = |&member: &PartId| match &shape[member].kind {
        Kind::Object(object) if object.required_count > 0 => {
            let required: Vec<String> =
                object.fields.iter().filter(|field| field.required).map(|field| quoted(&field.name)).collect();
            format!("an object with {}", required.join(" and "))
        }
        _ => expected(shape, member),
    };
    match &shape[id].kind {
        Kind::Any => "any value",
        Kind::Null => "null",
        Kind::Bool => "true or false",
        Kind::Integer => "a whole number",
        Kind::Number => "a number",
        Kind::String => "a string",
        Kind::List(_) => "a list",
        Kind::Object(_) | Kind::Tagged(_) => "an object",
        Kind::Enum(values) => return listed(values.iter().map(|(value, _)| value)),
        Kind::Union(members) => return either(&members.iter().map(member).collect::<Vec<_>>()),
    }
    .to_owned()
}

fn listed<'a>(values: impl ExactSizeIterator<Item = &'a Value>) -> String {
    let others = values.len().saturating_sub(MOST_VALUES_LISTED);
    let shown = values.take(MOST_VALUES_LISTED).map(|value| value.as_str().map_or_else(|| value.to_string(), quoted));
    either(&shown.chain((others > 0).then(|| format!("one of {others} more"))).collect::<Vec<_>>())
}

fn found(node: Node<'_>) -> String {
    match node.payload() {
        Payload::Text { .. } => format!("the string {}", quoted(node.text())),
        Payload::List { .. } => "a list".to_owned(),
        Payload::Object { .. } => "an object".to_owned(),
        _ => node.to_value().to_string(),
    }
}
