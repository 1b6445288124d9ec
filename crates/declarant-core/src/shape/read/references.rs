//! Following references, also those whose target depends on the way that led to them.

use foldhash::{HashMap, HashMapExt};

use super::Reader;
use super::layers::Schema;
use crate::shape::ShapeError;
use crate::shape::keywords::Keyword;
use crate::shape::meanings::text;
use crate::shape::sources::{Origin, Target};

/// Each dynamic anchor that was passed on a way down, where it was first declared.
type DynamicScope<'doc> = Vec<(&'doc str, Origin)>;

pub(super) struct References<'doc> {
    scopes: Vec<DynamicScope<'doc>>,
    scope_positions: HashMap<DynamicScope<'doc>, u32>,
    /// By the root of the resource that they count from, since a pointer into a long `definitions` is slow to follow.
    targets: HashMap<(Origin, &'doc str), Target<'doc>>,
}

impl Default for References<'_> {
    fn default() -> Self {
        Self { scopes: vec![Vec::new()], scope_positions: HashMap::new(), targets: HashMap::new() }
    }
}

impl<'doc> Reader<'doc> {
    /// The schema, with the dynamic anchors of its resource in scope.
    pub(super) fn enter(&mut self, schema: Schema<'doc>) -> Schema<'doc> {
        let References { scopes, scope_positions, .. } = &mut self.references;
        let (resource, outer) = (self.files.resource_at(schema.origin()), &scopes[schema.scope as usize]);
        let added: DynamicScope<'doc> = resource
            .anchors
            .iter()
            .filter(|anchor| anchor.is_dynamic && outer.iter().all(|(name, _)| *name != anchor.name))
            .map(|anchor| (anchor.name.as_str(), Origin { token: anchor.token, ..resource.root }))
            .collect();
        if added.is_empty() {
            return schema;
        }
        let scope = *scope_positions.entry([outer.clone(), added].concat()).or_insert_with_key(|scope| {
            scopes.push(scope.clone());
            scopes.len() as u32 - 1
        });
        Schema { scope, ..schema }
    }

    pub(super) fn follow(&mut self, keyword: Keyword, reference: Schema<'doc>) -> Result<Schema<'doc>, ShapeError> {
        let (from, written) = (self.files.resource_at(reference.origin()).root, text(reference.node)?);
        let target = match self.references.targets.get(&(from, written)) {
            Some(known) => *known,
            None => self.files.resolve(from, written).map_err(|problem| ShapeError::at(reference.node, problem))?,
        };
        self.references.targets.insert((from, written), target);

        let scope = &self.references.scopes[reference.scope as usize];
        let stand_in = scope.iter().find(|(name, _)| keyword != Keyword::Ref && Some(*name) == target.dynamic_anchor);
        let origin = stand_in.map_or(target.origin, |(_, origin)| *origin);
        Ok(Schema { node: self.files.node(origin), file: origin.file, ..reference })
    }
}
