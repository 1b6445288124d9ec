//! The schema objects that apply to one place, and the keywords they may have.

use std::hash::{Hash, Hasher};

use super::{Reader, Untyped};
use crate::document::Node;
use crate::text::{did_you_mean, quoted};

const MOST_LAYERS: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum JsonType {
    Object,
    Array,
    String,
    Number,
    Integer,
    Boolean,
    Null,
}

const TYPES: [(&str, JsonType); 7] = [
    ("object", JsonType::Object),
    ("array", JsonType::Array),
    ("string", JsonType::String),
    ("number", JsonType::Number),
    ("integer", JsonType::Integer),
    ("boolean", JsonType::Boolean),
    ("null", JsonType::Null),
];

impl JsonType {
    pub(super) fn admits(self, value: Node<'_>) -> bool {
        match self {
            Self::Object => value.is_object(),
            Self::Array => value.is_list(),
            Self::String => value.as_str().is_some(),
            Self::Number => value.as_f64().is_some(),
            Self::Integer => value.as_f64().is_some_and(|number| number.fract() == 0.0),
            Self::Boolean => value.as_bool().is_some(),
            Self::Null => value.to_value().is_null(),
        }
    }

    fn includes(self, other: Self) -> bool {
        self == other || (self, other) == (Self::Number, Self::Integer)
    }
}

/// What a keyword is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// Describes the place or gives it a meaning, and is not passed down to a union's members.
    Note,
    /// Brings in other layers.
    Link,
    /// Constrains values of any type.
    Structure,
    /// Constrains values of one type.
    Limit(JsonType),
}

/// The keywords that give a value its meaning.
pub const MEANINGS: [&str; 9] = [
    "x-power",
    "x-restricts",
    "x-effect",
    "x-mints-server",
    "x-cosmetic",
    "x-set",
    "x-first-match",
    "x-identity",
    "x-tolerant",
];

/// `None` for a keyword that a Shape cannot hold.
pub(super) fn role(keyword: &str) -> Option<Role> {
    Some(match keyword {
        "description"
        | "markdownDescription"
        | "title"
        | "default"
        | "examples"
        | "$comment"
        | "deprecated"
        | "deprecationMessage"
        | "readOnly"
        | "writeOnly"
        | "enumDescriptions"
        | "markdownEnumDescriptions"
        | "patternErrorMessage"
        | "errorMessage"
        | "defaultSnippets"
        | "$schema"
        | "definitions"
        | "$defs"
        | "x-name"
        | "x-variant"
        | "x-values"
        | "x-authoring-only"
        | "x-sealed"
        | "x-closed" => Role::Note,
        "$ref" | "allOf" => Role::Link,
        "type" | "enum" | "const" | "anyOf" | "oneOf" | "if" | "then" | "x-check" => Role::Structure,
        "minLength" | "maxLength" | "pattern" | "format" => Role::Limit(JsonType::String),
        "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" => Role::Limit(JsonType::Number),
        "items" | "minItems" | "maxItems" | "uniqueItems" | "x-unique-by" => Role::Limit(JsonType::Array),
        "properties"
        | "required"
        | "additionalProperties"
        | "unevaluatedProperties"
        | "propertyNames"
        | "minProperties"
        | "maxProperties"
        | "dependencies"
        | "dependentRequired" => Role::Limit(JsonType::Object),
        _ if MEANINGS.contains(&keyword) => Role::Note,
        _ => return None,
    })
}

/// One schema object, less the keywords that an enclosing part has dealt with.
#[derive(Clone, Copy)]
pub(super) struct Layer<'doc> {
    pub(super) schema: Node<'doc>,
    notes_taken: bool,
    /// Its `anyOf`, `oneOf` or `if` became the enclosing union.
    choice_taken: bool,
}

impl<'doc> Layer<'doc> {
    pub(super) fn get(self, keyword: &str) -> Option<Node<'doc>> {
        self.schema.get(keyword).filter(|_| !(self.choice_taken && is_choice(keyword)))
    }

    fn identity(self) -> (u32, bool, bool) {
        (self.schema.index, self.notes_taken, self.choice_taken)
    }

    fn has_structure(self) -> bool {
        self.schema.entries().any(|(keyword, _)| match role(keyword) {
            Some(Role::Structure | Role::Limit(_)) => !(self.choice_taken && is_choice(keyword)),
            _ => matches!(keyword, "x-sealed" | "x-closed"),
        })
    }
}

fn is_choice(keyword: &str) -> bool {
    matches!(keyword, "anyOf" | "oneOf" | "if" | "then")
}

impl PartialEq for Layer<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Layer<'_> {}

impl Hash for Layer<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

/// The layers of one place, outermost first.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Layers<'doc> {
    pub(super) list: Vec<Layer<'doc>>,
    only: Option<JsonType>,
}

impl<'doc> Layers<'doc> {
    pub(super) fn all(&self, keyword: &str) -> impl Iterator<Item = Node<'doc>> {
        self.list.iter().filter_map(move |layer| layer.get(keyword))
    }

    pub(super) fn notes(&self) -> impl Iterator<Item = (&'doc str, Node<'doc>)> {
        self.list.iter().filter(|layer| !layer.notes_taken).flat_map(|layer| layer.schema.entries())
    }

    /// The keywords that constrain one type of value, with that type.
    pub(super) fn limits(&self) -> impl Iterator<Item = (Node<'doc>, JsonType)> {
        self.list.iter().flat_map(|layer| layer.schema.entries()).filter_map(|(keyword, value)| match role(keyword) {
            Some(Role::Limit(json_type)) => Some((value, json_type)),
            _ => None,
        })
    }

    pub(super) fn origin(&self) -> u32 {
        self.list.iter().find(|layer| !layer.notes_taken).or(self.list.first()).map_or(0, |layer| layer.schema.index)
    }

    /// What a union passes down to each of its members.
    pub(super) fn structure(&self) -> Self {
        let list =
            self.list.iter().filter(|layer| layer.has_structure()).map(|&layer| Layer { notes_taken: true, ..layer });
        Self { list: list.collect(), only: self.only }
    }

    pub(super) fn taking_choice(&self, is_taken: impl Fn(Layer<'doc>) -> bool) -> Self {
        let list =
            self.list.iter().map(|&layer| Layer { choice_taken: layer.choice_taken || is_taken(layer), ..layer });
        Self { list: list.collect(), only: self.only }.structure()
    }

    pub(super) fn narrowed(self, only: JsonType) -> Self {
        Self { only: Some(only), ..self }
    }
}

impl<'doc> Reader<'doc> {
    /// Adds schemas to some layers, with all that they refer to.
    pub(super) fn expand(
        &mut self,
        mut layers: Layers<'doc>,
        schemas: impl IntoIterator<Item = Node<'doc>>,
    ) -> Layers<'doc> {
        let mut pending: Vec<Node<'doc>> = schemas.into_iter().collect();
        pending.reverse();
        while let Some(schema) = pending.pop() {
            if schema.as_bool() == Some(true) || layers.list.iter().any(|layer| layer.schema.index == schema.index) {
                continue;
            }
            if !schema.is_object() {
                self.refuse(schema, "expected a schema object; `false` and lists of schemas cannot be held");
                continue;
            }
            if layers.list.len() == MOST_LAYERS {
                self.refuse(schema, format!("more than {MOST_LAYERS} schemas apply to one place"));
                break;
            }
            layers.list.push(Layer { schema, notes_taken: false, choice_taken: false });
            let first_linked = pending.len();
            for (keyword, value) in schema.entries() {
                match (keyword, role(keyword)) {
                    ("allOf", _) if value.is_list() => pending.extend(value.items()),
                    ("allOf", _) => self.refuse(value, "expected a list of schemas"),
                    ("$ref", _) => pending.extend(self.resolve(schema, value)),
                    ("$id" | "id" | "x-effects" | "x-files", _) if schema.index == self.root.index => {}
                    (_, None) => {
                        let hint = did_you_mean(keyword, MEANINGS);
                        self.refuse(value, format!("the keyword {} cannot be held by a Shape{hint}", quoted(keyword)));
                    }
                    _ => {}
                }
            }
            pending[first_linked..].reverse();
        }
        layers
    }

    /// The types that every layer allows, or `None` if nothing constrains the value.
    pub(super) fn types(&mut self, layers: &Layers<'doc>) -> Option<Vec<JsonType>> {
        let mut allowed: Option<Vec<JsonType>> = layers.only.map(|only| vec![only]);
        for written in layers.all("type") {
            let names: Vec<Node<'_>> = if written.is_list() { written.items().collect() } else { vec![written] };
            let named: Vec<JsonType> = names
                .iter()
                .filter_map(|name| TYPES.iter().find(|(known, _)| name.text() == *known))
                .map(|(_, json_type)| *json_type)
                .collect();
            if named.len() < names.len() {
                self.refuse(written, "this is no JSON type");
                continue;
            }
            allowed = Some(match allowed {
                None => named,
                Some(before) => before
                    .iter()
                    .filter_map(|&one| {
                        named.iter().find_map(|&other| {
                            [(one, other), (other, one)].into_iter().find(|(wide, narrow)| wide.includes(*narrow))
                        })
                    })
                    .map(|(_, narrow)| narrow)
                    .collect(),
            });
        }
        if allowed.is_some() {
            return allowed;
        }
        let limit = layers.limits().next();
        if let (Some((keyword, json_type)), Untyped::Inferred) = (limit, self.untyped) {
            self.refuse(keyword, "no `type` is stated, so the one that this keyword is for was assumed");
            return Some(vec![json_type]);
        }
        let all = TYPES.iter().map(|(_, json_type)| *json_type).filter(|&json_type| json_type != JsonType::Integer);
        (limit.is_some() || layers.all("x-check").next().is_some()).then(|| all.collect())
    }

    fn resolve(&mut self, schema: Node<'doc>, reference: Node<'doc>) -> Option<Node<'doc>> {
        let constrains =
            |(keyword, _): &(&str, Node<'_>)| matches!(role(keyword), Some(Role::Structure | Role::Limit(_)));
        if let Some((_, hidden)) = schema.entries().find(constrains).filter(|_| self.ref_hides_siblings) {
            self.refuse(hidden, "this draft ignores a keyword beside `$ref`, but many validators apply it; put the `$ref` in an `allOf`");
        }
        let pointer =
            reference.text().strip_prefix('#').filter(|pointer| pointer.is_empty() || pointer.starts_with('/'));
        let target = pointer.and_then(|pointer| self.root.at(pointer));
        if target.is_none() {
            self.refuse(reference, format!("{} is no JSON Pointer into this file", quoted(reference.text())));
        }
        target
    }
}
