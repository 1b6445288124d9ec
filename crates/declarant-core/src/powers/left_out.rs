//! What it means that a manifest leaves a value out. Saying less must not be a way to get more unseen.

use super::site::{Site, SiteStep};
use crate::check::{Checked, CheckedDocument};
use crate::document::Tree;
use crate::shape::meanings::PowerDeclaration;
use crate::shape::model::{Kind, Part, PartId};

type CapVisitor<'v> = dyn FnMut(&Site<'_>, &PowerDeclaration) + 'v;

impl Site<'_> {
    /// If this is a group of settings that is left out, visits each place in it as if it were written `{}`.
    #[inline]
    pub(super) fn each_in_left_out_group(&self, visit: &mut dyn FnMut(&Site<'_>)) {
        if self.shape[self.declared].is_group {
            self.enter_group(&mut Vec::new(), visit);
        }
    }

    /// Visits each cap that could stand here and does not, as when another member of a union was written.
    pub(super) fn each_missing_cap(&self, visit: &mut CapVisitor<'_>) {
        let mut entered = Vec::new();
        for part in self.parts() {
            for cap in caps(part).filter(|cap| !self.holds(cap.holding())) {
                visit(self, cap);
            }
            if is_a_power_of_its_own(part) && self.value.is_none_or(|value| !value.is_present()) {
                return;
            }
            let is_taken = |member: PartId| self.parts().any(|taken| std::ptr::eq(taken, &self.shape[member]));
            for member in part.members().filter(|&member| self.shape[member].has_caps && !is_taken(member)) {
                self.caps_of(member, &mut entered, visit);
            }
        }
        if self.value.is_none() {
            self.caps_in_fields(self.declared, &mut entered, visit);
        }
    }

    /// Each type is entered once, since one may contain itself or be used many times.
    fn enter_group(&self, entered: &mut Vec<PartId>, visit: &mut dyn FnMut(&Site<'_>)) {
        let group = self.shape[self.declared].besides_null(self.shape).unwrap_or(self.declared);
        let is_left_out = matches!(self.step, SiteStep::Field(_)) && self.value.is_none_or(|own| own.node().is_null());
        // Each use of a type is a part of its own, so only its fields tell it.
        let is_inside_itself =
            || self.upward().any(|site| site.value.is_some_and(|around| around.found().kind == self.shape[group].kind));
        if is_left_out && !entered.contains(&group) && !is_inside_itself() {
            entered.push(group);
            self.as_empty(group, |empty| empty.each_below(entered, visit));
        }
    }

    fn each_below(&self, entered: &mut Vec<PartId>, visit: &mut dyn FnMut(&Site<'_>)) {
        self.each_child(
            |part| part.has_meanings,
            |child| {
                visit(child);
                child.each_below(entered, visit);
                if self.shape[child.declared].is_group {
                    child.enter_group(entered, visit);
                }
            },
        );
    }

    /// The caps of a part that the value here is not.
    fn caps_of(&self, id: PartId, entered: &mut Vec<PartId>, visit: &mut CapVisitor<'_>) {
        let part = &self.shape[id];
        if !part.has_caps || entered.contains(&id) {
            return;
        }
        entered.push(id);
        caps(part).for_each(|cap| visit(self, cap));
        if !is_a_power_of_its_own(part) {
            part.members().for_each(|member| self.caps_of(member, entered, visit));
            self.caps_in_fields(id, entered, visit);
        }
    }

    fn caps_in_fields(&self, id: PartId, entered: &mut Vec<PartId>, visit: &mut CapVisitor<'_>) {
        let Kind::Object(object) = &self.shape[id].kind else { return };
        let mut in_fields = |around: &Site<'_>| {
            for field in &object.fields {
                let site = Site { value: None, ..around.field_site(&field.name, field.part, None) };
                site.caps_of(field.part, entered, visit);
            }
        };
        // Another member of a union may still have the fields that name a cap in its key.
        match self.value.and_then(Checked::object) {
            Some(_) => in_fields(self),
            None => self.as_empty(id, in_fields),
        }
    }

    /// Visits this place as if an object with no fields stood there.
    fn as_empty(&self, object: PartId, visit: impl FnOnce(&Site<'_>)) {
        let Ok(document) = Tree::value(serde_json::Map::new(), 0..0).into_document("") else { return };
        let empty = CheckedDocument { document, marks: vec![object.0], overlaps: Default::default() };
        let value = Some(Checked::root(self.shape, &empty, object));
        visit(&Site { declared: object, value, is_written: false, ..*self });
    }
}

fn caps(part: &Part) -> impl Iterator<Item = &PowerDeclaration> {
    part.meanings.powers.iter().filter(|power| power.is_cap())
}

/// What such a value caps goes away with it.
fn is_a_power_of_its_own(part: &Part) -> bool {
    part.meanings.powers.iter().any(|power| power.when.is_none() && !power.is_cap())
}
