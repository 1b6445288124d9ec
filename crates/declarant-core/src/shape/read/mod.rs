//! From JSON Schema to Shape.
//!
//! Several schema objects can apply to one place, through `$ref`, `allOf` or an enclosing union.
//! They are its *layers*, and each distinct list of layers becomes one part. What cannot be merged
//! into that part's structure, such as `not`, stands beside it as an applicator.

mod branches;
mod choices;
mod constraints;
mod enums;
mod evaluated;
mod layers;
mod list;
mod logic;
mod meanings;
mod object;
mod references;
mod types;
mod vocabulary;

use std::collections::VecDeque;
use std::sync::Arc;

use foldhash::{HashMap, HashMapExt};

use super::keywords::Keywords;
use super::meanings::{each, flag, owned_text};
use super::model::{Alias, Kind, Part, PartId};
use super::sources::SchemaFiles;
use super::{Shape, ShapeError};
use crate::document::Node;
use crate::pattern::Pattern;
use crate::sort::Order;
use layers::{Layers, Schema};
use references::References;
use types::JsonType;
use vocabulary::Vocabulary;

const MOST_PARTS: usize = 200_000;

/// How many layers all parts together may have.
const MOST_LAYERS_IN_ALL: usize = 4_000_000;

/// How to read a schema that has, say, `properties` but no `type`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Untyped {
    /// As the specification does: values of other types pass.
    AnyType,
    /// As its author probably meant, which is then listed as a loss.
    Inferred,
}

/// How far the keywords beside a union are merged into its members.
#[derive(Clone, Copy, PartialEq)]
enum Merging {
    /// Wherever possible, which gives the best types and messages.
    Generous,
    /// Only where a meaning needs it, for a schema that would otherwise have too many parts.
    Frugal,
}

pub(crate) fn read<'doc>(files: &'doc SchemaFiles, root: Node<'doc>, untyped: Untyped) -> (Shape, Vec<ShapeError>) {
    let mut reader = Reader::new(files, untyped, Merging::Generous);
    if !reader.read_all(root) {
        reader = Reader::new(files, untyped, Merging::Frugal);
        if !reader.read_all(root) {
            reader.refuse(root, format!("the schema is too large: the limit is {MOST_PARTS} distinct places"));
        }
    }
    reader.report_passed_over();
    let effects = root.get("x-effects").and_then(|names| reader.keep(each(names, owned_text)));
    let code_rules = root.get("x-code-rules").and_then(|codes| reader.keep(each(codes, owned_text)));
    let mut patterns: Vec<_> = std::mem::take(&mut reader.patterns).into_values().collect();
    patterns.order_by(|one, other| one.source().cmp(other.source()));
    let shape = Shape {
        code_rules: code_rules.unwrap_or_default(),
        url: root.get("$id").and_then(Node::as_str).map(str::to_owned),
        files: reader.keep(super::files::Files::of_schema(root)).unwrap_or_default(),
        host_version: reader.keep(super::host_version::HostVersion::of_schema(root)).flatten(),
        effects: effects.unwrap_or_default(),
        has_overlaps: reader.parts.iter().any(Part::has_overlaps),
        parts: reader.parts,
        patterns,
        rule_names: reader.rule_names,
        notes: reader.notes,
        doubts: reader.doubts,
        defaults: Vec::new(),
        shortcuts: Default::default(),
    };
    (shape, reader.errors)
}

struct Reader<'doc> {
    files: &'doc SchemaFiles,
    untyped: Untyped,
    merging: Merging,
    references: References<'doc>,
    vocabulary: Vocabulary<'doc>,
    parts: Vec<Part>,
    known: HashMap<Layers<'doc>, PartId>,
    /// A queue and not recursion, so that no chain of references can exhaust the stack.
    pending: VecDeque<(PartId, Layers<'doc>)>,
    layer_count: usize,
    /// How many subschemas were followed for `unevaluatedProperties` and `unevaluatedItems`.
    evaluated_count: usize,
    patterns: HashMap<&'doc str, Arc<Pattern>>,
    rule_names: Vec<String>,
    errors: Vec<ShapeError>,
    notes: Vec<ShapeError>,
    doubts: Vec<ShapeError>,
}

impl<'doc> Reader<'doc> {
    fn new(files: &'doc SchemaFiles, untyped: Untyped, merging: Merging) -> Self {
        let repeated_keys = files.documents().iter().flat_map(|file| file.repeated_keys());
        Self {
            files,
            untyped,
            merging,
            references: References::default(),
            vocabulary: Vocabulary::new(files),
            parts: Vec::new(),
            known: HashMap::new(),
            pending: VecDeque::new(),
            layer_count: 0,
            evaluated_count: 0,
            patterns: HashMap::new(),
            rule_names: Vec::new(),
            errors: repeated_keys.map(|key| ShapeError::at(key, "this key is repeated")).collect(),
            notes: Vec::new(),
            doubts: Vec::new(),
        }
    }

    /// Says whether every part was read within the limits.
    fn read_all(&mut self, root: Node<'doc>) -> bool {
        self.part_of([Schema { node: root, file: 0, scope: 0 }]);
        while let Some((id, layers)) = self.pending.pop_front() {
            if self.is_too_large() {
                return false;
            }
            let mut part = self.read_part(layers);
            part.doc = part.doc.or(self.parts[id.index()].doc.take());
            self.parts[id.index()] = part;
        }
        !self.is_too_large()
    }

    fn is_too_large(&self) -> bool {
        self.parts.len() > MOST_PARTS || self.layer_count > MOST_LAYERS_IN_ALL
    }

    /// The part for a value that must satisfy all of these schemas.
    fn part_of(&mut self, schemas: impl IntoIterator<Item = Schema<'doc>>) -> PartId {
        let layers = self.layers_of(schemas);
        self.part(layers)
    }

    fn part(&mut self, layers: Layers<'doc>) -> PartId {
        if let Some(&known) = self.known.get(&layers) {
            return known;
        }
        let id = self.unshared_part(layers.clone(), None);
        self.known.insert(layers, id);
        id
    }

    /// A part that no other place has, with the hover text to use if its layers give none.
    fn unshared_part(&mut self, layers: Layers<'doc>, doc: Option<String>) -> PartId {
        let id = self.push(Part { doc, ..Part::default() });
        self.layer_count += layers.list.len() + layers.settled.len();
        self.pending.push_back((id, layers));
        id
    }

    fn push(&mut self, part: Part) -> PartId {
        self.parts.push(part);
        PartId(self.parts.len() as u32 - 1)
    }

    fn read_part(&mut self, mut layers: Layers<'doc>) -> Part {
        let mut part = self.read_notes(&layers);
        let has_values = layers.keywords().has_any(Keywords::VALUES);
        if let Some(stray) = layers.note("x-values").filter(|_| !has_values) {
            self.refuse(stray.node, "`x-values` needs an `enum` beside it");
        }
        if layers.is_false {
            part.kind = Kind::Union(Vec::new());
        } else if has_values {
            self.read_enum(&layers, &mut part);
        } else {
            part.also = self.take_logic(&mut layers);
            if !self.read_alternatives(&layers, &mut part) && !self.read_branches(&layers, &mut part) {
                self.read_by_type(&layers, &mut part);
            }
        }
        part
    }

    fn read_by_type(&mut self, layers: &Layers<'doc>, part: &mut Part) {
        match self.types(layers).as_deref() {
            None => part.kind = Kind::Any,
            Some(&[only]) => {
                part.constraints = self.read_constraints(layers, only);
                part.kind = match only {
                    JsonType::Null => Kind::Null,
                    JsonType::Boolean => Kind::Bool,
                    JsonType::Integer => Kind::Integer,
                    JsonType::Number => Kind::Number,
                    JsonType::String => Kind::String,
                    JsonType::Array => Kind::List(self.read_list(layers, part)),
                    JsonType::Object => Kind::Object(Box::new(self.read_object(layers, &mut part.also))),
                };
            }
            Some(types) => {
                let of_type = |json_type: JsonType| {
                    let mut of_other_types = Keywords::OF_ONE_TYPE - json_type.keywords();
                    if json_type != JsonType::Object {
                        // An `if` that is still here only requires fields.
                        of_other_types = of_other_types | Keywords::CONDITIONAL;
                    }
                    layers.passed_down(|_| of_other_types).narrowed(json_type)
                };
                part.kind = Kind::Union(types.iter().map(|&json_type| self.part(of_type(json_type))).collect());
            }
        }
    }

    /// Everything about a part but its structure. The outermost layer has the last word.
    fn read_notes(&mut self, layers: &Layers<'doc>) -> Part {
        let mut part = Part { origin: layers.origin(), ..Part::default() };
        if self.untyped == Untyped::Inferred {
            part.sources = layers.list.iter().map(|layer| layer.source()).collect();
        }
        for (keyword, written) in layers.with_notes().flat_map(|layer| layer.schema.entries()) {
            let value = written.node;
            let set_text = |slot: &mut Option<String>| {
                if slot.as_ref().is_none_or(String::is_empty) {
                    *slot = value.as_str().map(str::to_owned);
                }
            };
            match keyword {
                "description" => set_text(&mut part.doc),
                "x-name" => set_text(&mut part.name),
                "x-variant" => set_text(&mut part.variant),
                "deprecationMessage" => set_text(&mut part.deprecated),
                "deprecated" if value.as_bool() == Some(true) => {
                    part.deprecated.get_or_insert_default();
                }
                "default" if part.default.is_none() => part.default = Some(value.to_value()),
                "x-alias-of" => part.alias = self.keep(owned_text(value)).map(|of| Alias { of, is_of_value: false }),
                "x-tolerant" => {
                    part.tolerant |= self.keep(flag(value)).unwrap_or(false);
                    part.written_at.push(("x-tolerant", written.origin()));
                }
                _ => self.read_meaning(&mut part, keyword, written),
            }
        }
        part
    }

    /// The same for one value of an enum.
    fn read_notes_of_value(&mut self, layers: &Layers<'doc>) -> Part {
        let mut part = self.read_notes(layers);
        if let Some(alias) = &mut part.alias {
            alias.is_of_value = true;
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
