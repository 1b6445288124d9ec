//! Objects: known, unknown and missing keys.

use super::views::Subject;
use super::{Checker, DROPPED, FREE_KEY, Fault, Unknown};
use crate::document::Node;
use crate::shape::model::{Object, Requirement, Rest, is_same};
use crate::text::quoted;

impl<'doc> Checker<'_, 'doc> {
    pub(super) fn object(&mut self, node: Node<'doc>, object: &Object) -> Result<(), Unknown> {
        let (mut required_seen, mut dropped) = (0, Vec::new());
        let mut outcome = Ok(());
        self.steps += node.members().len();
        for (key, value) in node.members() {
            if let Some(keys) = object.keys
                && let Err(unknown) = self.value(key, keys)
            {
                self.report_unknown(unknown, Fault::Invalid);
            }
            let position = object.position(key.bytes());
            self.mark(key, position.map_or(FREE_KEY, |position| position as u32));
            let is_kept = match position.map(|position| &object.fields[position]) {
                Some(field) if field.required => {
                    required_seen += 1;
                    let checked = self.value(value, field.part);
                    outcome = outcome.and(checked);
                    true
                }
                Some(field) => self.entry(value, field.part),
                None => match object.rest {
                    Rest::Open(part) if object.patterns.is_empty() => self.entry(value, part),
                    _ => self.free_entry(node, key, value, object),
                },
            };
            if !is_kept {
                self.mark(key, DROPPED);
                dropped.push(value.index);
            }
            if self.has_failed_trial() {
                return Ok(());
            }
        }
        if required_seen != object.required_count {
            for field in object.fields.iter().filter(|field| field.required && node.get(&field.name).is_none()) {
                self.report_missing(node, &field.name);
            }
        }
        for requirement in &object.requirements {
            self.requirement(node, requirement, &dropped);
        }
        outcome
    }

    /// Checks an entry that is not a field, and says `false` if it was dropped for its value.
    #[inline(never)]
    fn free_entry(&mut self, node: Node<'doc>, key: Node<'doc>, value: Node<'doc>, object: &Object) -> bool {
        let mut matching =
            object.patterns.iter().filter(|field| field.pattern.is_match(key.text())).map(|field| field.part);
        let Some(first) = matching.next().or(object.rest.part()) else {
            self.report_unknown_key(key, value, object);
            self.skip(key);
            return true;
        };
        if !self.entry(value, first) {
            return false;
        }
        for further in matching {
            self.apply(Subject::entry(node, value), further);
        }
        true
    }

    pub(super) fn report_missing(&mut self, object: Node<'doc>, name: &str) {
        self.report(Fault::Invalid, "missing-field", object, || {
            format!("the required field {} is missing", quoted(name))
        });
    }

    fn requirement(&mut self, node: Node<'doc>, Requirement { trigger, values, needs }: &Requirement, dropped: &[u32]) {
        let Some(value) = node.get(trigger) else { return };
        let applies = values.as_ref().is_none_or(|values| values.iter().any(|listed| is_same(value, listed)));
        let is_kept = |needed: Node<'_>| dropped.binary_search(&needed.index).is_err();
        if applies && is_kept(value) && !node.get(needs).is_some_and(is_kept) {
            self.report(Fault::Invalid, "requires-field", node, || match values {
                Some(_) => format!("{} is required when {} is {}", quoted(needs), quoted(trigger), value.to_value()),
                None => format!("{} needs {} beside it", quoted(trigger), quoted(needs)),
            });
        }
    }
}
