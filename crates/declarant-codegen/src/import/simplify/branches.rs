//! The fields that only a branch declares become optional fields of the object around it.

use std::collections::{HashMap, HashSet};

use declarant::internal::{Applicator, Field, Kind, Object, PartId, Rest};

use super::Simplifier;

impl Simplifier<'_> {
    pub(super) fn take_fields(&mut self, id: PartId, applicators: &[Applicator]) {
        let branches: Vec<PartId> = applicators.iter().flat_map(Applicator::beside).collect();
        let closing = applicators.iter().find_map(|applicator| match applicator {
            Applicator::Unevaluated { part, evaluated, is_sealed } if self.shape[*part].is_false() => {
                Some((evaluated, if *is_sealed { Rest::Sealed } else { Rest::Closed }))
            }
            _ => None,
        });
        if self.shape[id].kind == Kind::Any && !self.fields_of(&branches).is_empty() {
            let any = self.shared_part(PartId::ROOT, "any".to_owned(), |_| {});
            self.shape[id].kind = Kind::Object(Box::new(Object::with_rest(Rest::Open(any))));
            self.lose(id, &[], "no `type` is stated, so an object was assumed, as its branches describe");
        }
        let mut pending = vec![(id, branches)];
        while let Some((target, branches)) = pending.pop() {
            if !branches.is_empty() && self.extended.insert((target, branches.clone())) {
                pending.extend(self.extend(target, &branches));
            }
        }

        let Some((evaluated, closed)) = closing else { return };
        let mut all = vec![&**evaluated];
        let mut next = 0;
        while let Some(&outer) = all.get(next) {
            all.extend(outer.guarded.iter().map(|(_, inner)| inner));
            next += 1;
        }
        if let Kind::Object(object) = &mut self.shape[id].kind
            && let Some(any) = object.rest.part()
            && all.iter().all(|one| !one.all && one.patterns.len() <= object.patterns.len())
        {
            for name in all.iter().flat_map(|one| &one.names) {
                if object.field(name).is_none() {
                    object.add_optional(name, any);
                }
            }
            object.rest = closed;
        }
    }

    /// The fields of some branches, and of their own members and branches, each with all its parts.
    pub(super) fn fields_of(&self, branches: &[PartId]) -> Vec<(String, Vec<PartId>)> {
        let (mut fields, mut positions) = (Vec::<(String, Vec<PartId>)>::new(), HashMap::new());
        for id in self.with_those_beside(branches) {
            let Kind::Object(object) = &self.shape[id].kind else { continue };
            // A field that is only required, or only refused, has no type to give.
            let is_declared =
                |field: &&Field| !self.shape[field.part].sources.is_empty() && !self.shape[field.part].is_false();
            for field in object.fields.iter().filter(is_declared) {
                let position = *positions.entry(&field.name).or_insert(fields.len());
                if position == fields.len() {
                    fields.push((field.name.clone(), Vec::new()));
                }
                fields[position].1.push(field.part);
            }
        }
        fields
    }

    /// Gives the parts below that the branches speak of too.
    fn extend(&mut self, target: PartId, branches: &[PartId]) -> Vec<(PartId, Vec<PartId>)> {
        match self.shape[target].kind {
            Kind::Object(_) => self.extend_object(target, branches),
            Kind::List(items) => {
                let their_items = self.with_those_beside(branches).into_iter().filter_map(|id| self.shape[id].item(0));
                vec![(items, their_items.collect())]
            }
            Kind::Union(_) | Kind::Tagged(_) => {
                self.shape[target].members().map(|member| (member, branches.to_vec())).collect()
            }
            _ => Vec::new(),
        }
    }

    fn extend_object(&mut self, target: PartId, branches: &[PartId]) -> Vec<(PartId, Vec<PartId>)> {
        let mut below = Vec::new();
        for (name, parts) in self.fields_of(branches) {
            let Kind::Object(object) = &self.shape[target].kind else { break };
            let declared = object.field(&name).map(|field| field.part);
            let Some(own) = declared.or_else(|| object.free_part(&name)) else { continue };
            if !self.says_nothing(own) {
                below.extend(declared.map(|part| (part, parts)));
                continue;
            }
            let Some(part) = self.union_of(&parts) else { continue };
            if declared.is_some() && self.shape[part].doc.is_none() {
                self.shape[part].doc = self.shape[own].doc.clone();
            }
            let Kind::Object(object) = &mut self.shape[target].kind else { break };
            match object.fields.iter_mut().find(|field| field.name == name) {
                Some(field) => field.part = part,
                None => object.add_optional(&name, part),
            }
        }
        below
    }

    fn with_those_beside(&self, parts: &[PartId]) -> Vec<PartId> {
        let (mut all, mut seen, mut next) = (parts.to_vec(), HashSet::new(), 0);
        while let Some(&id) = all.get(next) {
            all.extend(self.shape[id].beside().filter(|part| seen.insert(*part)));
            next += 1;
        }
        all
    }
}
