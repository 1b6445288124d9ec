//! Enums and unions, in the spellings of `schemars`, of our own schemas and of other people's.

use std::collections::HashSet;

use serde_json::Value;

use super::layers::{JsonType, Layer, Layers};
use super::object::only_required;
use super::{Reader, Untyped};
use crate::document::Node;
use crate::shape::model::{Bound, Kind, Part, PartId, Tagged};

/// An `if` that compares one field with some values.
pub(super) struct FieldTest<'doc> {
    pub(super) field: &'doc str,
    pub(super) values: Vec<Node<'doc>>,
    pub(super) needs_presence: bool,
}

impl<'doc> FieldTest<'doc> {
    pub(super) fn read(condition: Node<'doc>) -> Option<Self> {
        let (field, schema) = only(condition.get("properties")?.entries())?;
        let values = match only(schema.entries())? {
            ("const", value) => vec![value],
            ("enum", values) => values.items().collect(),
            _ => return None,
        };
        let is_understood = |(keyword, value): (&str, Node<'_>)| {
            keyword == "properties"
                || (keyword == "required" && only(value.items()).is_some_and(|name| name.text() == field))
        };
        let needs_presence = condition.get("required").is_some();
        condition.entries().all(is_understood).then_some(Self { field, values, needs_presence })
    }
}

impl<'doc> Reader<'doc> {
    /// The kind of a part that is an enum or a union.
    pub(super) fn read_choice(&mut self, layers: &Layers<'doc>) -> Option<Kind> {
        if let Some(values) = allowed_values(layers) {
            return Some(self.read_enum(layers, values));
        }
        let with_choice =
            layers.list.iter().find_map(|&layer| Some((layer, layer.get("oneOf").or(layer.get("anyOf"))?)));
        match with_choice {
            Some((layer, alternatives)) => Some(self.read_alternatives(layers, layer, alternatives)),
            None => self.read_branches(layers),
        }
    }

    fn read_enum(&mut self, layers: &Layers<'doc>, mut values: Vec<Node<'doc>>) -> Kind {
        self.refuse_beside_values(layers, &values);
        if layers.all("type").next().is_some() {
            let types = self.types(layers).unwrap_or_default();
            values.retain(|&value| types.iter().any(|json_type| json_type.admits(value)));
        }
        let notes = |name| layers.notes().find(|(keyword, _)| *keyword == name).map(|(_, value)| value);
        let values = values.into_iter().map(|value| {
            let own = self.expand(Layers::default(), notes("x-values").and_then(|notes| notes.get(value.as_str()?)));
            let mut part = self.read_notes(&own);
            part.doc = part.doc.or_else(|| note_of_value(layers, value));
            (value.to_value(), self.push(part))
        });
        let kind = Kind::Enum(values.collect());
        for (name, stray) in notes("x-values").into_iter().flat_map(Node::entries) {
            if matches!(&kind, Kind::Enum(values) if values.iter().all(|(value, _)| value != name)) {
                self.refuse(stray, "this is no value of the `enum` beside it");
            }
        }
        kind
    }

    fn read_alternatives(&mut self, layers: &Layers<'doc>, choosing: Layer<'doc>, alternatives: Node<'doc>) -> Kind {
        let is_exclusive = choosing.get("oneOf").is_some();
        if let Some(second) = choosing.get("if").or(choosing.get("anyOf").filter(|_| is_exclusive)) {
            self.refuse(
                second,
                "one schema object can hold only one of `oneOf`, `anyOf` and `if`; put the others in an `allOf`",
            );
        }
        let shared = layers.taking_choice(|layer| layer == choosing);
        let members: Vec<Layers<'doc>> =
            alternatives.items().map(|member| self.expand(shared.clone(), [member])).collect();

        let constants: Option<Vec<Node<'doc>>> = members.iter().map(|member| member.all("const").next()).collect();
        if let Some(constants) = constants.filter(|constants| are_distinct(constants)) {
            let values = constants.iter().zip(&members).map(|(value, member)| {
                self.refuse_beside_values(member, &[*value]);
                let part = self.read_notes(member);
                (value.to_value(), self.push(part))
            });
            return Kind::Enum(values.collect());
        }
        if let Some((tag, values)) = self.find_tag(&members, is_exclusive) {
            let members = values
                .iter()
                .zip(members)
                .map(|(value, member)| (value.text().to_owned(), self.part(member.narrowed(JsonType::Object))));
            return Kind::Tagged(Box::new(Tagged { tag: tag.to_owned(), members: members.collect() }));
        }
        if is_exclusive && !self.differ_in_type(&members) {
            self.refuse(
                alternatives,
                "`oneOf` can be held only when its members differ in type or by a tag; the nearest is `anyOf`",
            );
        }
        Kind::Union(members.into_iter().map(|member| self.part(member)).collect())
    }

    /// A required field that has another constant string in each member.
    fn find_tag(&mut self, members: &[Layers<'doc>], is_exclusive: bool) -> Option<(&'doc str, Vec<Node<'doc>>)> {
        // Under `oneOf` any other value fits every untyped member, and so fails.
        let only_objects = (is_exclusive && members.len() > 1)
            || members.iter().all(|member| member.all("type").any(|name| name.text() == "object"));
        let mut names = members.first().filter(|_| only_objects)?.all("required").flat_map(Node::items).map(Node::text);
        names.find_map(|name| {
            let tag_of = |member| {
                self.required_values(member, name)
                    .and_then(|(_, values)| only(values.into_iter()))
                    .filter(|value| value.as_str().is_some())
            };
            let values: Vec<Node<'doc>> = members.iter().map(tag_of).collect::<Option<_>>()?;
            are_distinct(&values).then_some((name, values))
        })
    }

    /// A tagged union spelt as an `enum` on the tag and an `if`/`then` per member.
    fn read_branches(&mut self, layers: &Layers<'doc>) -> Option<Kind> {
        let branch = |layer: Layer<'doc>| {
            Some((FieldTest::read(layer.get("if")?)?, layer.get("then").filter(|then| only_required(*then).is_none())?))
        };
        let branches: Vec<_> = layers.list.iter().filter_map(|&layer| branch(layer)).collect();
        let is_object = layers.all("type").any(|name| name.text() == "object");
        let tag = branches.first().map(|(test, _)| test.field).filter(|_| is_object);
        let Some((tag, (tag_layers, values))) = tag
            .and_then(|tag| Some((tag, self.required_values(layers, tag)?)))
            .filter(|(_, (_, values))| values.iter().all(|value| value.as_str().is_some()))
        else {
            // An object reads its own `if`; nothing else can.
            for condition in layers.all("if").filter(|_| !is_object) {
                if self.untyped == Untyped::AnyType || layers.all("properties").next().is_none() {
                    self.refuse(condition, "`if` can be held only on a schema of type `object`");
                }
            }
            return None;
        };
        let shared = layers.taking_choice(|layer| branch(layer).is_some_and(|(test, _)| test.field == tag));
        let members = values.into_iter().map(|value| {
            let selected = branches.iter().filter(|(test, _)| {
                test.field == tag && test.values.iter().any(|named| named.as_str() == value.as_str())
            });
            let member = self.expand(shared.clone(), selected.map(|(_, then)| *then));
            let mut part = self.read_part(&member);
            part.doc = part.doc.or_else(|| note_of_value(&tag_layers, value));
            (value.text().to_owned(), self.push(part))
        });
        Some(Kind::Tagged(Box::new(Tagged { tag: tag.to_owned(), members: members.collect() })))
    }

    /// The layers and the listed values of a required field.
    fn required_values(&mut self, layers: &Layers<'doc>, name: &str) -> Option<(Layers<'doc>, Vec<Node<'doc>>)> {
        layers.all("required").flat_map(Node::items).find(|required| required.text() == name)?;
        let field = self.expand(Layers::default(), layers.all("properties").filter_map(|fields| fields.get(name)));
        allowed_values(&field).map(|values| (field, values))
    }

    fn differ_in_type(&mut self, members: &[Layers<'doc>]) -> bool {
        let mut seen = HashSet::new();
        members.iter().all(|member| {
            let as_number = |json_type| if json_type == JsonType::Integer { JsonType::Number } else { json_type };
            self.types(member).is_some_and(|types| types.into_iter().all(|json_type| seen.insert(as_number(json_type))))
        })
    }

    fn refuse_beside_values(&mut self, layers: &Layers<'doc>, values: &[Node<'doc>]) {
        let others = ["anyOf", "oneOf", "if", "x-check"].into_iter().flat_map(|keyword| layers.all(keyword));
        // An integer type brings a range and a `format`, which say nothing more of a constant within it.
        let met_bounds: HashSet<u32> = [Bound::AtLeast, Bound::AtMost]
            .into_iter()
            .flat_map(|bound| layers.all(bound.keyword()).map(move |limit| (bound, limit)))
            .filter(|(bound, limit)| {
                let mut numbers = values.iter().filter_map(|value| value.as_f64());
                limit.as_f64().is_some_and(|limit| numbers.all(|number| bound.admits(number, limit)))
            })
            .map(|(_, limit)| limit.index)
            .collect();
        let binding = layers.limits().filter(|(keyword, json_type)| {
            !met_bounds.contains(&keyword.index) && values.iter().any(|&value| json_type.admits(value))
        });
        for keyword in binding.map(|(keyword, _)| keyword).chain(others) {
            self.refuse(keyword, "this keyword cannot be held beside `enum` or `const`");
        }
    }

    fn push(&mut self, part: Part) -> PartId {
        self.parts.push(part);
        PartId(self.parts.len() as u32 - 1)
    }
}

/// The values that every `enum` and `const` among the layers allows.
fn allowed_values<'doc>(layers: &Layers<'doc>) -> Option<Vec<Node<'doc>>> {
    let lists = layers
        .all("enum")
        .map(|values| values.items().collect::<Vec<_>>())
        .chain(layers.all("const").map(|value| vec![value]));
    lists.reduce(|mut kept, others| {
        let others: HashSet<Value> = others.into_iter().map(Node::to_value).collect();
        kept.retain(|value| others.contains(&value.to_value()));
        kept
    })
}

fn note_of_value(layers: &Layers<'_>, value: Node<'_>) -> Option<String> {
    layers.list.iter().find_map(|layer| {
        let notes = layer.get("enumDescriptions").or(layer.get("markdownEnumDescriptions"))?;
        let (_, note) =
            layer.get("enum")?.items().zip(notes.items()).find(|(listed, _)| listed.index == value.index)?;
        note.as_str().map(str::to_owned)
    })
}

fn are_distinct(values: &[Node<'_>]) -> bool {
    let mut seen = HashSet::new();
    values.iter().all(|value| seen.insert(value.to_value()))
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
