//! Objects: their fields across all layers, other keys, and fields that require one another.

use std::collections::{HashMap, HashSet};

use super::Reader;
use super::choices::FieldTest;
use super::layers::{JsonType, Layer, Layers};
use crate::document::Node;
use crate::shape::model::{Field, Object, Requirement, Rest};
use crate::text::quoted;

impl<'doc> Reader<'doc> {
    pub(super) fn read_object(&mut self, layers: &Layers<'doc>) -> Object {
        let required: Vec<&str> = layers.all("required").flat_map(|names| self.names(names)).collect();
        let (mut order, mut declared) = (Vec::new(), HashMap::<&str, Vec<(usize, Node<'doc>)>>::new());
        for (position, layer) in layers.list.iter().enumerate() {
            for (name, schema) in layer.get("properties").into_iter().flat_map(Node::entries) {
                declared
                    .entry(name)
                    .or_insert_with(|| {
                        order.push(name);
                        Vec::new()
                    })
                    .push((position, schema));
            }
        }
        for &name in &required {
            declared.entry(name).or_insert_with(|| {
                order.push(name);
                Vec::new()
            });
        }

        let others: Vec<(usize, Node<'doc>)> = layers
            .list
            .iter()
            .enumerate()
            .filter_map(|(position, layer)| Some((position, layer.get("additionalProperties")?)))
            .collect();
        let required: HashSet<&str> = required.into_iter().collect();
        let mut fields = Vec::new();
        for name in order {
            let own = &declared[name];
            let mut schemas: Vec<Node<'doc>> = own.iter().map(|(_, schema)| *schema).collect();
            for (_, other) in
                others.iter().filter(|(position, _)| own.iter().all(|(declaring, _)| declaring != position))
            {
                match other.as_bool() {
                    Some(false) => self
                        .refuse(*other, format!("this refuses {}, which another schema here declares", quoted(name))),
                    _ => schemas.push(*other),
                }
            }
            fields.push(Field {
                name: name.to_owned(),
                part: self.part_of(schemas),
                required: required.contains(name),
            });
        }

        let key_schemas: Vec<Node<'doc>> = layers.all("propertyNames").collect();
        let keys = (!key_schemas.is_empty()).then(|| {
            let layers = self.expand(Layers::default(), key_schemas);
            self.part(layers.narrowed(JsonType::String))
        });
        let is_wide = fields.len() > Object::WIDEST_SEARCHED;
        Object {
            rest: self.read_rest(layers, others.into_iter().map(|(_, schema)| schema).collect()),
            keys,
            requirements: layers.list.iter().flat_map(|&layer| self.read_requirements(layer, &required)).collect(),
            required_count: required.len(),
            positions: fields.iter().filter(|_| is_wide).map(|field| field.name.as_bytes().into()).zip(0..).collect(),
            fields,
        }
    }

    fn read_rest(&mut self, layers: &Layers<'doc>, mut schemas: Vec<Node<'doc>>) -> Rest {
        for layer in &layers.list {
            let Some(unevaluated) = layer.get("unevaluatedProperties") else { continue };
            // It sees only the layers below its own, and gives way to `additionalProperties`.
            let below = self.expand(Layers::default(), [layer.schema]);
            let is_below = |other: &Layer<'_>| below.list.iter().any(|seen| seen.schema.index == other.schema.index);
            let declares = |other: &&Layer<'_>| other.get("properties").or(other.get("additionalProperties")).is_some();
            if !layers.list.iter().filter(declares).all(is_below) {
                self.refuse(
                    unevaluated,
                    "`unevaluatedProperties` can be held only where it sees every field of the object",
                );
            }
            if schemas.is_empty() {
                schemas.push(unevaluated);
            }
        }
        // A declared type is closed by `x-closed`, which unlike any keyword waits for flattened fields.
        let is_declared_closed = layers.all("x-closed").next().and_then(Node::as_bool) == Some(true);
        if !is_declared_closed && !schemas.iter().any(|schema| schema.as_bool() == Some(false)) {
            Rest::Open(self.part_of(schemas))
        } else if layers.all("x-sealed").any(|sealed| sealed.as_bool() != Some(false)) {
            Rest::Sealed
        } else {
            Rest::Closed
        }
    }

    fn read_requirements(&mut self, layer: Layer<'doc>, required: &HashSet<&str>) -> Vec<Requirement> {
        let mut requirements = Vec::new();
        let mut require = |trigger: &str, values: Option<&[Node<'_>]>, names: Vec<&str>| {
            let values = values.map(|values| values.iter().map(|value| value.to_value()).collect::<Vec<_>>());
            requirements.extend(names.into_iter().map(|needs| Requirement {
                trigger: trigger.to_owned(),
                values: values.clone(),
                needs: needs.to_owned(),
            }));
        };
        for (trigger, names) in ["dependencies", "dependentRequired"]
            .iter()
            .filter_map(|keyword| layer.get(keyword))
            .flat_map(Node::entries)
        {
            require(trigger, None, self.names(names));
        }
        if let Some(condition) = layer.get("if") {
            let test = FieldTest::read(condition).filter(|test| test.needs_presence || required.contains(test.field));
            match (test, layer.get("then").and_then(only_required)) {
                (Some(test), Some(names)) => require(test.field, Some(&test.values), self.names(names)),
                _ => self.refuse(
                    condition,
                    "`if` can be held only to select a union's member, or to require fields when one has a given value",
                ),
            }
        }
        requirements
    }

    fn names(&mut self, list: Node<'doc>) -> Vec<&'doc str> {
        let names: Vec<&str> = list.items().filter_map(Node::as_str).collect();
        if !list.is_list() || names.len() < list.items().len() {
            self.refuse(list, "only a list of field names can be held here");
        }
        names
    }
}

/// The list of a schema that says nothing but `required`.
pub(super) fn only_required(schema: Node<'_>) -> Option<Node<'_>> {
    schema
        .get("required")
        .filter(|_| schema.entries().all(|(keyword, _)| matches!(keyword, "required" | "description" | "$comment")))
}
