//! Enums and unions: which member a value is, and what to say when it is none.

use serde_json::Value;
use smallvec::{SmallVec, smallvec};

use super::checked::leads_to;
use super::deprecated::Outdated;
use super::nearest::required_keys;
use super::trial::Fit;
use super::views::Subject;
use super::wording::{expected, found, listed};
use super::{Checker, Fault, Pass, Unknown, has_type_of};
use crate::diagnostic::Message;
use crate::document::{Node, Payload};
use crate::shape::model::{Kind, Overlap, PartId, Tagged, is_same};
use crate::text::quoted;

impl<'doc> Checker<'_, 'doc> {
    #[inline(never)]
    pub(super) fn enumeration(
        &mut self,
        node: Node<'doc>,
        id: PartId,
        values: &[(Value, PartId)],
    ) -> Result<(), Unknown> {
        let position = match node.payload() {
            Payload::Text { .. } => self.shape[id].position_of_text(node.bytes()),
            _ => values.iter().position(|(value, _)| is_same(node, value)),
        };
        let Some(&(_, part)) = position.map(|position| &values[position]) else {
            return self.unknown_value(node, id);
        };
        self.mark(node, part.0);
        if !self.shape[part].rules.is_empty() {
            self.declared_rules(node, &self.shape[part].rules);
        }
        if let Some(advice) = &self.shape[part].deprecated {
            self.warn_of_deprecation(Outdated::Value, node, advice);
        }
        Ok(())
    }

    pub(super) fn tagged(&mut self, node: Node<'doc>, id: PartId, tagged: &Tagged) -> Result<(), Unknown> {
        let Some(tag) = node.get(&tagged.tag) else {
            self.report_missing(node, &tagged.tag);
            return Ok(());
        };
        let written = tag.as_str();
        match tagged.members.iter().find(|(name, _)| written == Some(name)) {
            Some((_, member)) if matches!(self.shape[*member].kind, Kind::Object(_)) => self.value(node, *member),
            Some((_, member)) => self.take_member(node, id, *member),
            None => self.unknown_value(tag, id),
        }
    }

    #[inline(never)]
    pub(super) fn union(&mut self, node: Node<'doc>, id: PartId, members: &[PartId]) -> Result<(), Unknown> {
        let shape = self.shape;
        let mut candidates = members.iter().copied().filter(|&member| has_type_of(shape, node, member));
        self.deeper(|inner| match (candidates.next(), candidates.next()) {
            (None, _) => {
                inner.report_wrong_type(node, id);
                Ok(())
            }
            (Some(only), None) => inner.value(node, only),
            (Some(_), Some(_)) => inner.choose(node, id, members),
        })
    }

    /// Takes the first of the members that fit best. If none fits, reports the one that the author most likely meant.
    #[inline(never)]
    fn choose(&mut self, node: Node<'doc>, id: PartId, members: &[PartId]) -> Result<(), Unknown> {
        let overlap = self.shape[id].overlap;
        let needs_all = match overlap {
            Overlap::FirstCounts => false,
            Overlap::AllCount => self.pass != Pass::Trial && self.shape[id].is_read(),
            Overlap::Forbidden => true,
        };
        let (mut best, mut fitting) = (Fit::No, SmallVec::<[PartId; 4]>::new());
        for &member in members {
            let fit = self.fit(node, member);
            if fit > best {
                (best, fitting) = (fit, smallvec![member]);
            } else if fit == best && fit != Fit::No {
                fitting.push(member);
            }
            if best == Fit::Exact && !needs_all {
                break;
            }
        }
        match (best, &fitting[..]) {
            (Fit::Exact, [_, _, ..]) if overlap == Overlap::Forbidden => self.report_ambiguous(node, &fitting),
            (Fit::Newer, [first, ..]) => self.value(node, *first)?,
            _ if self.pass == Pass::Trial => self.count_fit(best),
            (_, []) => self.report_nearest(node, id)?,
            (_, [first, others @ ..]) => {
                self.take_member(node, id, *first)?;
                for &other in others.iter().filter(|_| needs_all) {
                    self.view_if_it_fits(Subject::itself(node), other);
                }
            }
        }
        Ok(())
    }

    /// Checks a value as one member. Its mark names only the innermost part, which an earlier member may lead to as well.
    fn take_member(&mut self, node: Node<'doc>, union: PartId, member: PartId) -> Result<(), Unknown> {
        self.value(node, member)?;
        if let Some(found) = self.mark_of(node).map(PartId)
            && self.shape[union].members().take_while(|&one| one != member).any(|one| leads_to(self.shape, one, found))
        {
            self.overlaps.members.insert((self.offset as u32 + node.index, union), member);
        }
        Ok(())
    }

    fn report_ambiguous(&mut self, node: Node<'doc>, fitting: &[PartId]) {
        let shape = self.shape;
        self.report(Fault::Invalid, "ambiguous-shape", node, || {
            let keys = |&member: &PartId| required_keys(shape, node, member);
            let by_member: Vec<Vec<&str>> = fitting.iter().map(keys).collect();
            let own_key = |keys: &Vec<&str>| {
                keys.iter().find(|key| by_member.iter().any(|other| !other.contains(key))).map(|key| quoted(key))
            };
            match by_member.iter().map(own_key).collect::<Option<Vec<String>>>() {
                Some(keys) => format!("only one of {} may be written here", keys.join(" and ")),
                None => format!("this fits {} of the allowed forms, and must fit exactly one", fitting.len()),
            }
        });
    }

    pub(super) fn report_wrong_type(&mut self, node: Node<'doc>, id: PartId) {
        let shape = self.shape;
        if shape[id].is_false() {
            return self.report(Fault::Invalid, "not-allowed", node, || match node.key() {
                Some(key) => format!("the key {} is not allowed here", quoted(key.text())),
                None => "no value is allowed here".to_owned(),
            });
        }
        self.report(Fault::Invalid, "wrong-type", node, || {
            let hint = if node.is_null() { "; `null` does not stand for an absent field" } else { "" };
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
        self.report_not_among(self.document.node(unknown.token), &[unknown.part], fault);
    }

    /// Reports a value that is none of those that some enums or tagged unions list.
    pub(super) fn report_not_among(&mut self, node: Node<'doc>, parts: &[PartId], fault: Fault) {
        let shape = self.shape;
        self.report(fault, "unknown-value", node, || {
            let mut values: Vec<Value> = Vec::new();
            for &part in parts {
                match &shape[part].kind {
                    Kind::Enum(listed) => values.extend(listed.iter().map(|(value, _)| value.clone())),
                    Kind::Tagged(tagged) => values.extend(tagged.members.iter().map(|(tag, _)| tag.as_str().into())),
                    _ => {}
                }
            }
            values.dedup();
            let dropped = if fault == Fault::Tolerated { " (a host skips this entry)" } else { "" };
            let message = Message::from(format!("expected {}, found {}{dropped}", listed(values.iter()), found(node)));
            match node.as_str() {
                Some(text) => message.did_you_mean(text, values.iter().filter_map(Value::as_str)),
                None => message,
            }
        });
    }
}
