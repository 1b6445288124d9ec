//! From JSON Schema to Shape.
//!
//! Several schema objects can apply to one place, through `$ref`, `allOf` or an enclosing union.
//! They are its *layers*, and each distinct list of layers becomes one part.

mod choices;
mod constraints;
pub(crate) mod layers;
mod object;

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use super::meanings::{each, flag, owned_text};
use super::model::{Kind, Part, PartId};
use super::{Shape, ShapeError};
use crate::document::{Document, Node};
use crate::pattern::Pattern;
use layers::{JsonType, Layers};

const MOST_PARTS: usize = 100_000;

/// How to read a schema that has, say, `properties` but no `type`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Untyped {
    /// As the specification does: values of other types pass.
    AnyType,
    /// As its author probably meant, which is then listed as a loss.
    Inferred,
}

pub(super) fn read(schema: &Document, untyped: Untyped) -> (Shape, Vec<ShapeError>) {
    let root = schema.root();
    let dialect = root.get("$schema").and_then(Node::as_str).unwrap_or_default();
    let mut reader = Reader {
        root,
        untyped,
        ref_hides_siblings: dialect.contains("draft-0"),
        parts: Vec::new(),
        known: HashMap::new(),
        pending: VecDeque::new(),
        patterns: HashMap::new(),
        rule_names: Vec::new(),
        errors: schema.repeated_keys().map(|key| ShapeError::at(key, "this key is repeated")).collect(),
    };
    reader.part_of([root]);
    while let Some((id, layers)) = reader.pending.pop_front() {
        if reader.parts.len() > MOST_PARTS {
            reader.refuse(root, format!("the schema has more than {MOST_PARTS} parts"));
            break;
        }
        reader.parts[id.index()] = reader.read_part(&layers);
    }
    let effects = root.get("x-effects").and_then(|names| reader.keep(each(names, owned_text)));
    let shape = Shape {
        url: root.get("$id").and_then(Node::as_str).map(str::to_owned),
        files: reader.keep(super::files::Files::of_schema(root)).unwrap_or_default(),
        effects: effects.unwrap_or_default(),
        parts: reader.parts,
        rule_names: reader.rule_names,
        defaults: Vec::new(),
    };
    (shape, reader.errors)
}

struct Reader<'doc> {
    root: Node<'doc>,
    untyped: Untyped,
    ref_hides_siblings: bool,
    parts: Vec<Part>,
    known: HashMap<Layers<'doc>, PartId>,
    /// A queue and not recursion, so that no chain of references can exhaust the stack.
    pending: VecDeque<(PartId, Layers<'doc>)>,
    patterns: HashMap<&'doc str, Arc<Pattern>>,
    rule_names: Vec<String>,
    errors: Vec<ShapeError>,
}

impl<'doc> Reader<'doc> {
    /// The part for a value that must satisfy all of these schemas.
    fn part_of(&mut self, schemas: impl IntoIterator<Item = Node<'doc>>) -> PartId {
        let layers = self.expand(Layers::default(), schemas);
        self.part(layers)
    }

    fn part(&mut self, layers: Layers<'doc>) -> PartId {
        *self.known.entry(layers).or_insert_with_key(|layers| {
            let id = PartId(self.parts.len() as u32);
            self.parts.push(Part::default());
            self.pending.push_back((id, layers.clone()));
            id
        })
    }

    fn read_part(&mut self, layers: &Layers<'doc>) -> Part {
        let mut part = self.read_notes(layers);
        part.kind = self.read_choice(layers).unwrap_or_else(|| match self.types(layers).as_deref() {
            None => Kind::Any,
            Some(&[only]) => {
                part.constraints = self.read_constraints(layers, only);
                self.read_kind(layers, only)
            }
            Some(types) => Kind::Union(types.iter().map(|&one| self.part(layers.structure().narrowed(one))).collect()),
        });
        if layers.all("enum").chain(layers.all("const")).next().is_none() {
            for (_, stray) in layers.notes().filter(|(keyword, _)| *keyword == "x-values") {
                self.refuse(stray, "`x-values` needs an `enum` beside it");
            }
        }
        part
    }

    fn read_kind(&mut self, layers: &Layers<'doc>, json_type: JsonType) -> Kind {
        match json_type {
            JsonType::Null => Kind::Null,
            JsonType::Boolean => Kind::Bool,
            JsonType::Integer => Kind::Integer,
            JsonType::Number => Kind::Number,
            JsonType::String => Kind::String,
            JsonType::Array => Kind::List(self.part_of(layers.all("items"))),
            JsonType::Object => Kind::Object(Box::new(self.read_object(layers))),
        }
    }

    /// Everything about a part but its structure. The outermost layer has the last word.
    fn read_notes(&mut self, layers: &Layers<'doc>) -> Part {
        let mut part = Part { origin: layers.origin(), ..Part::default() };
        for (keyword, value) in layers.notes() {
            let mut set_text = |slot: &mut Option<String>| {
                if slot.as_ref().is_none_or(String::is_empty) {
                    *slot = self.keep(owned_text(value));
                }
            };
            match keyword {
                "description" => set_text(&mut part.doc),
                "x-name" => set_text(&mut part.name),
                "x-variant" => set_text(&mut part.variant),
                "deprecationMessage" => set_text(&mut part.deprecated),
                "deprecated" if value.as_bool() == Some(true) => {
                    part.deprecated = part.deprecated.or(Some(String::new()))
                }
                "default" => part.default = part.default.or_else(|| Some(value.to_value())),
                "x-tolerant" => part.tolerant |= self.keep(flag(value)).unwrap_or(false),
                _ => drop(self.keep(part.meanings.read(keyword, value))),
            }
        }
        part
    }

    fn keep<T>(&mut self, result: Result<T, ShapeError>) -> Option<T> {
        result.map_err(|error| self.errors.push(error)).ok()
    }

    fn refuse(&mut self, at: Node<'_>, message: impl Into<String>) {
        self.errors.push(ShapeError::at(at, message));
    }
}
