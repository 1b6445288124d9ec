//! Listed values and unions, put into the forms that give the plainest Rust enums.

use std::collections::HashSet;

use declarant::Mode;
use declarant::internal::{Applicator, Kind, Limit, Overlap, PartId};
use declarant_compat::members_may_overlap;
use serde_json::Value;

use super::Simplifier;
use crate::publish;

impl Simplifier<'_> {
    pub(super) fn overlapping_unions(&self) -> HashSet<PartId> {
        let exclusive = self.shape.parts().filter(|(_, part)| part.overlap == Overlap::Forbidden);
        exclusive.map(|(id, _)| id).filter(|&id| members_may_overlap(self.shape, id)).collect()
    }

    /// The keywords beside an `enum` come down to fewer values. Repeats go too.
    pub(super) fn drop_refused_values(&mut self) {
        let mut allowed = Vec::new();
        for (id, part) in self.shape.parts() {
            let Kind::Enum(values) = &part.kind else { continue };
            let mut seen = HashSet::new();
            let is_valid = |value: &Value| part.also.is_empty() || self.shape.admits(id, value, Mode::Strict);
            allowed.push((
                id,
                values.iter().filter(|(value, _)| seen.insert(value) && is_valid(value)).cloned().collect(),
            ));
        }
        for (id, values) in allowed {
            self.shape[id].kind = Kind::Enum(values);
            if !self.shape[id].also.iter().flat_map(Applicator::beside).any(|part| self.has_code_rule(part)) {
                self.shape[id].also.clear();
            }
        }
    }

    /// Strings can be a Rust enum once `null` is no longer among them.
    pub(super) fn split_off_null(&mut self, id: PartId) {
        let Kind::Enum(values) = &self.shape[id].kind else { return };
        let (texts, others): (Vec<_>, Vec<_>) = values.iter().cloned().partition(|(value, _)| value.is_string());
        let [(Value::Null, null)] = others[..] else { return };
        if texts.is_empty() || self.shape[id].tolerant || self.has_notes(null) {
            return;
        }
        let listed: Value = texts.iter().map(|(value, _)| value.clone()).collect();
        let texts = self.shared_part(id, listed.to_string(), |part| part.kind = Kind::Enum(texts));
        let null = self.shared_part(id, "null".to_owned(), |part| part.kind = Kind::Null);
        self.shape[id].kind = Kind::Union(vec![texts, null]);
    }

    /// The members of a union that only list strings become one enum.
    pub(super) fn join_enums(&mut self, id: PartId) {
        let members: Vec<PartId> = self.shape[id].members().collect();
        let (enums, mut kept): (Vec<PartId>, Vec<PartId>) =
            members.iter().partition(|&&member| self.as_values(member).is_some());
        let values: Vec<(Value, PartId)> =
            enums.iter().filter_map(|&member| self.as_values(member)).flatten().collect();
        let mut seen = HashSet::new();
        if enums.len() < 2 || !values.iter().all(|(value, _)| seen.insert(value)) {
            return;
        }
        if kept.is_empty() {
            self.shape[id].kind = Kind::Enum(values);
            return;
        }
        let joined = self.shared_part(enums[0], format!("{enums:?}"), |part| part.kind = Kind::Enum(values));
        kept.insert(members.iter().take_while(|member| !enums.contains(member)).count(), joined);
        self.shape[id].kind = Kind::Union(kept);
    }

    /// A member's strings, each with the part that describes it, if nothing is lost without the member.
    fn as_values(&self, member: PartId) -> Option<Vec<(Value, PartId)>> {
        let part = &self.shape[member];
        let Kind::Enum(values) = &part.kind else { return None };
        let is_plain = part.also.is_empty() && part.variant.is_none() && !part.tolerant;
        match &values[..] {
            _ if !is_plain || !values.iter().all(|(value, _)| value.is_string()) => None,
            [(value, own)] if !self.has_notes(*own) && self.shape[*own].doc.is_none() => {
                Some(vec![(value.clone(), member)])
            }
            _ => (part.name.is_none() && !self.has_notes(member)).then(|| values.clone()),
        }
    }

    fn has_notes(&self, id: PartId) -> bool {
        !publish::notes(self.shape, &self.shape[id]).is_empty()
    }

    fn has_code_rule(&self, id: PartId) -> bool {
        let part = &self.shape[id];
        part.constraints.iter().any(|constraint| matches!(constraint.limit, Limit::Rule { .. }))
            || part.beside().any(|other| self.has_code_rule(other))
    }
}
