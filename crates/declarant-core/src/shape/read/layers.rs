//! The schema objects that apply to one place.

use std::hash::{Hash, Hasher};

use super::Reader;
use super::types::JsonType;
use crate::document::Node;
use crate::shape::keywords::{Dialect, Holds, Keyword, Keywords};
use crate::shape::sources::{Origin, SchemaObject};

const MOST_LAYERS: usize = 2048;

/// A value in a schema's file, with what `$dynamicRef` means on the way by which it was reached.
#[derive(Clone, Copy)]
pub(super) struct Schema<'doc> {
    pub(super) node: Node<'doc>,
    pub(super) file: u32,
    /// A position among the reader's dynamic scopes.
    pub(super) scope: u32,
}

impl<'doc> Schema<'doc> {
    pub(super) fn origin(self) -> Origin {
        Origin { file: self.file, token: self.node.index }
    }

    pub(super) fn get(self, key: &str) -> Option<Self> {
        self.node.get(key).map(|node| Self { node, ..self })
    }

    pub(super) fn items(self) -> impl ExactSizeIterator<Item = Self> {
        self.node.items().map(move |node| Self { node, ..self })
    }

    pub(super) fn entries(self) -> impl Iterator<Item = (&'doc str, Self)> {
        self.node.entries().map(move |(key, node)| (key, Self { node, ..self }))
    }

    pub(super) fn is_false(self) -> bool {
        self.node.as_bool() == Some(false)
    }

    /// The subschemas in this value of a keyword.
    pub(super) fn subschemas(self, keyword: Keyword) -> Vec<Self> {
        match keyword.holds() {
            Holds::Data => Vec::new(),
            Holds::Schemas if self.node.is_list() => self.items().collect(),
            Holds::Schemas => vec![self],
            Holds::NamedSchemas => self.entries().map(|(_, named)| named).collect(),
        }
    }
}

impl PartialEq for Schema<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.origin() == other.origin() && self.scope == other.scope
    }
}

impl Eq for Schema<'_> {}

impl Hash for Schema<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(u64::from(self.node.index) << 32 | u64::from(self.file) << 20 | u64::from(self.scope));
    }
}

/// One schema object, less the keywords that its dialect ignores or an enclosing part has dealt with.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Layer<'doc> {
    pub(super) schema: Schema<'doc>,
    pub(super) keywords: Keywords,
}

impl<'doc> Layer<'doc> {
    pub(super) fn get(self, keyword: Keyword) -> Option<Schema<'doc>> {
        if self.keywords.has(keyword) { self.schema.get(keyword.name()) } else { None }
    }

    /// In the order they were written.
    pub(super) fn entries(self) -> impl Iterator<Item = (Keyword, Schema<'doc>)> {
        let known = self.schema.entries().filter_map(|(name, value)| Some((Keyword::named(name)?, value)));
        known.filter(move |(keyword, _)| self.keywords.has(*keyword))
    }

    pub(super) fn source(self) -> SchemaObject {
        let beside_reference = self.keywords - Keywords::NOTES - Keywords::LINKS - Keyword::Type;
        let extended = self.get(Keyword::AllOf).map_or(0, |all| all.items().len());
        SchemaObject {
            origin: self.schema.origin(),
            has_notes: self.keywords.has_any(Keywords::NOTES),
            is_alias: beside_reference.is_empty() && extended + usize::from(self.keywords.has(Keyword::Ref)) == 1,
        }
    }

    /// The text of a keyword for editors, such as `errorMessage`.
    pub(super) fn advice(self, name: &str) -> Option<String> {
        self.schema.node.get(name)?.as_str().map(str::to_owned)
    }
}

/// The layers of one place, outermost first.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Layers<'doc> {
    pub(super) list: Vec<Layer<'doc>>,
    pub(super) only: Option<JsonType>,
    /// Whether `false` is among them.
    pub(super) is_false: bool,
    /// What the value's tag has decided, which `unevaluatedProperties` needs to know.
    pub(super) settled: Vec<Settled>,
}

/// Where the layers stand tells nearly all places apart, and hashing the rest would take longer than comparing it.
impl Hash for Layers<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for layer in &self.list {
            layer.schema.hash(state);
        }
        for settled in &self.settled {
            settled.hash(state);
        }
    }
}

/// A fact about every value at a place.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Settled {
    /// Of this `anyOf` or `oneOf`, it fits the member at this position alone.
    Member(Origin, usize),
    /// Whether it fits this `if`.
    Test(Origin, bool),
}

impl<'doc> Layers<'doc> {
    pub(super) fn all(&self, keyword: Keyword) -> impl Iterator<Item = Schema<'doc>> {
        self.list.iter().filter_map(move |layer| layer.get(keyword))
    }

    pub(super) fn keywords(&self) -> Keywords {
        self.list.iter().fold(Keywords::default(), |all, layer| all | layer.keywords)
    }

    pub(super) fn with_notes(&self) -> impl Iterator<Item = Layer<'doc>> {
        self.list.iter().copied().filter(|layer| layer.keywords.has_any(Keywords::NOTES))
    }

    pub(super) fn note(&self, name: &str) -> Option<Schema<'doc>> {
        self.with_notes().find_map(|layer| layer.schema.get(name))
    }

    pub(super) fn requires(&self, name: &str) -> bool {
        self.all(Keyword::Required).flat_map(Schema::items).any(|required| required.node.text() == name)
    }

    pub(super) fn origin(&self) -> Origin {
        let outermost = self.with_notes().next().or(self.list.first().copied());
        outermost.map(|layer| layer.schema.origin()).unwrap_or_default()
    }

    /// What a union passes down to each of its members: no notes, and none of the keywords that it has dealt with.
    pub(super) fn passed_down(&self, dealt_with: impl Fn(Layer<'doc>) -> Keywords) -> Self {
        let left = |&layer: &Layer<'doc>| Layer {
            keywords: layer.keywords - Keywords::NOTES - Keywords::LINKS - dealt_with(layer),
            ..layer
        };
        let list = self.list.iter().map(left).filter(|layer| !layer.keywords.is_empty()).collect();
        Self { list, settled: self.settled.clone(), ..*self }
    }

    pub(super) fn narrowed(self, only: JsonType) -> Self {
        Self { only: Some(only), ..self }
    }
}

impl<'doc> Reader<'doc> {
    /// Adds schemas to some layers, with all that they bring in through references and `allOf`.
    pub(super) fn expand(
        &mut self,
        mut layers: Layers<'doc>,
        schemas: impl IntoIterator<Item = Schema<'doc>>,
    ) -> Layers<'doc> {
        let mut pending: Vec<Schema<'doc>> = schemas.into_iter().collect();
        pending.reverse();
        while let Some(schema) = pending.pop() {
            if !schema.node.is_object() {
                layers.is_false |= schema.is_false();
                if schema.node.as_bool().is_none() {
                    self.refuse(schema.node, "expected a schema: an object, `true` or `false`");
                }
                continue;
            }
            let layer = self.layer(schema);
            if layers.list.iter().any(|known| known.schema == layer.schema) {
                continue;
            }
            if layers.list.len() == MOST_LAYERS {
                self.refuse(schema.node, format!("more than {MOST_LAYERS} schemas apply to one place"));
                break;
            }
            layers.list.push(layer);
            if layer.keywords.has_any(Keywords::LINKS) {
                let linked = self.linked(layer);
                pending.extend(linked.into_iter().rev());
            }
        }
        layers
    }

    pub(super) fn layers_of(&mut self, schemas: impl IntoIterator<Item = Schema<'doc>>) -> Layers<'doc> {
        self.expand(Layers::default(), schemas)
    }

    pub(super) fn dialect(&self, schema: Schema<'_>) -> Dialect {
        self.files.resource_at(schema.origin()).dialect
    }

    fn linked(&mut self, layer: Layer<'doc>) -> Vec<Schema<'doc>> {
        let mut linked = Vec::new();
        for (keyword, value) in layer.entries() {
            match keyword {
                // What restates a rule is for editors. The rule itself gives the better message.
                Keyword::AllOf => linked.extend(value.items().filter(|entry| entry.get("x-restates").is_none())),
                Keyword::Ref | Keyword::DynamicRef | Keyword::RecursiveRef => {
                    let target = self.follow(keyword, value);
                    linked.extend(self.keep(target));
                }
                _ => {}
            }
        }
        linked
    }
}
