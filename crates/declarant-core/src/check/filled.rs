//! Testing a value as a host has it, with its defaults filled in.

use serde_json::Value;

use super::applicators::names_at_any_depth;
use super::{Checker, Mode, run};
use crate::document::{Node, Tree};
use crate::shape::model::{Kind, PartId};

impl<'doc> Checker<'_, 'doc> {
    /// Whether a value fits a test once it has its defaults. `None` if it lacks none that the test names.
    pub(super) fn fits_with_defaults(&mut self, node: Node<'doc>, test: PartId) -> Option<bool> {
        let filled = self.with_defaults(node, test)?;
        self.steps += (node.after() - node.index) as usize;
        let document = Tree::value(filled, 0..0).into_document("").ok()?;
        Some(run(self.shape, test, self.rules, &document, Mode::Strict).1.finish().is_valid())
    }

    fn with_defaults(&self, node: Node<'doc>, test: PartId) -> Option<Value> {
        let found = self.shape.parts.get(self.mark_of(node)? as usize).filter(|_| node.is_object())?;
        let Kind::Object(object) = &found.kind else { return None };
        let mut filled = None;
        for field in &object.fields {
            let is_tested = || names_at_any_depth(self.shape, test, &field.name);
            let value = match (node.get(&field.name), &self.shape[field.part].default) {
                (Some(written), _) if written.is_object() && is_tested() => self.with_defaults(written, test),
                (None, Some(default)) if is_tested() => Some(default.clone()),
                _ => None,
            };
            if let Some(value) = value {
                filled.get_or_insert_with(|| node.to_value())[&field.name] = value;
            }
        }
        filled
    }
}
