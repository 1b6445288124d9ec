//! Objects: known, unknown and missing keys.

use super::views::Subject;
use super::{Checker, DROPPED, FREE_KEY, Fault, Unknown};
use crate::document::Node;
use crate::shape::model::{Object, PartId, Requirement, Rest, is_same};
use crate::text::quoted;

impl<'doc> Checker<'_, 'doc> {
    #[inline(never)]
    pub(super) fn object(&mut self, node: Node<'doc>, object: &Object) -> Result<(), Unknown> {
        self.deeper(|inner| inner.members(node, object))
    }

    #[inline(always)]
    fn members(&mut self, node: Node<'doc>, object: &Object) -> Result<(), Unknown> {
        let (mut required_seen, mut dropped) = (0, Vec::new());
        let mut outcome = Ok(());
        self.steps += node.members().len();
        if let Some(keys) = object.keys {
            self.keys(node, keys);
        }
        for (key, value) in node.members() {
            let (key_mark, field) = match object.position(key.bytes()) {
                Some(position) => (position as u32, Some(&object.fields[position])),
                None => (FREE_KEY, None),
            };
            self.mark(key, key_mark);
            if let Some(field) = field {
                required_seen += usize::from(field.required);
                if self.is_settled(value, field.part) {
                    continue;
                }
            }
            let is_kept = match field {
                Some(field) => match self.unsettled_value(value, field.part) {
                    Ok(()) => true,
                    Err(unknown) if field.required => {
                        outcome = outcome.and(Err(unknown));
                        true
                    }
                    Err(unknown) => {
                        self.drop_entry(value, field.part, unknown);
                        false
                    }
                },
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
            self.report_missing_fields(node, object);
        }
        for requirement in &object.requirements {
            self.requirement(node, requirement, &dropped);
        }
        outcome
    }

    #[inline(never)]
    fn keys(&mut self, node: Node<'doc>, part: PartId) {
        for (key, _) in node.members() {
            if let Err(unknown) = self.value(key, part) {
                self.report_unknown(unknown, Fault::Invalid);
            }
        }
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

    #[cold]
    fn report_missing_fields(&mut self, node: Node<'doc>, object: &Object) {
        for field in object.fields.iter().filter(|field| field.required && node.get(&field.name).is_none()) {
            self.report_missing(node, &field.name);
            if self.has_failed_trial() {
                return;
            }
        }
    }

    pub(super) fn report_missing(&mut self, object: Node<'doc>, name: &str) {
        self.report(Fault::Invalid, "missing-field", object, || {
            format!("the required field {} is missing", quoted(name))
        });
    }

    #[inline(never)]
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
