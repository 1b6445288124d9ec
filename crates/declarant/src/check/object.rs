//! Objects: known, unknown and missing keys.

use super::{Checker, DROPPED, FREE_KEY, Fault, Unknown};
use crate::diagnostic::Message;
use crate::document::Node;
use crate::shape::model::{Object, Requirement, Rest, is_same};
use crate::text::quoted;

impl<'doc> Checker<'_, 'doc> {
    pub(super) fn object(&mut self, node: Node<'doc>, object: &Object) -> Result<(), Unknown> {
        let mut required_seen = 0;
        let mut outcome = Ok(());
        for (key, value) in node.members() {
            if let Some(keys) = object.keys
                && let Err(unknown) = self.value(key, keys)
            {
                self.report_unknown(unknown, Fault::Invalid);
            }
            let position = object.position(key.bytes());
            let is_kept = match (position.map(|position| &object.fields[position]), object.rest) {
                (Some(field), _) if field.required => {
                    required_seen += 1;
                    let checked = self.value(value, field.part);
                    outcome = outcome.and(checked);
                    true
                }
                (Some(field), _) => self.entry(value, field.part),
                (None, Rest::Open(part)) => self.entry(value, part),
                (None, Rest::Closed | Rest::Sealed) => {
                    self.report_unknown_key(key, object);
                    false
                }
            };
            self.marks[key.index as usize] =
                if is_kept { position.map_or(FREE_KEY, |position| position as u32) } else { DROPPED };
        }
        if required_seen != object.required_count {
            for field in object.fields.iter().filter(|field| field.required && node.get(&field.name).is_none()) {
                self.report_missing(node, &field.name);
            }
        }
        for requirement in &object.requirements {
            self.requirement(node, requirement);
        }
        outcome
    }

    pub(super) fn report_missing(&mut self, object: Node<'doc>, name: &str) {
        self.report(Fault::Invalid, "missing-field", object, || {
            format!("the required field {} is missing", quoted(name))
        });
    }

    fn report_unknown_key(&mut self, key: Node<'doc>, object: &Object) {
        let fault = if object.rest == Rest::Sealed { Fault::Invalid } else { Fault::Ignored };
        self.report(fault, "unknown-key", key, || {
            let known = object.fields.iter().map(|field| field.name.as_str());
            Message::from(format!("unknown key {}", quoted(key.text()))).did_you_mean(key.text(), known)
        });
    }

    fn requirement(&mut self, node: Node<'doc>, Requirement { trigger, values, needs }: &Requirement) {
        let Some(value) = node.get(trigger) else { return };
        let applies = values.as_ref().is_none_or(|values| values.iter().any(|listed| is_same(value, listed)));
        let is_kept = |needed: Node<'_>| self.marks[needed.index as usize] != DROPPED;
        if applies && is_kept(value) && !node.get(needs).is_some_and(is_kept) {
            self.report(Fault::Invalid, "requires-field", node, || match values {
                Some(_) => format!("{} is required when {} is {}", quoted(needs), quoted(trigger), value.to_value()),
                None => format!("{} needs {} beside it", quoted(trigger), quoted(needs)),
            });
        }
    }
}
