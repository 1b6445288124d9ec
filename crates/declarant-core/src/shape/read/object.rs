//! Objects: their fields across all layers, other keys, and fields that require one another.

use std::sync::Arc;

use foldhash::{HashMap, HashMapExt, HashSet};

use super::Reader;
use super::branches::Branch;
use super::layers::{Layer, Layers, Schema};
use super::types::JsonType;
use crate::document::Node;
use crate::pattern::Pattern;
use crate::shape::ShapeError;
use crate::shape::applicators::{Applicator, Evaluated};
use crate::shape::keywords::Keyword;
use crate::shape::model::{Field, Object, PatternField, Requirement, Rest};
use crate::shape::name_index::NameIndex;
use crate::text::quoted;

/// An `additionalProperties` or `unevaluatedProperties`, with the keys that it leaves alone.
struct OtherKeys<'doc> {
    besides: Evaluated,
    schema: Schema<'doc>,
}

type Patterns<'doc> = Vec<(Arc<Pattern>, Schema<'doc>)>;

impl<'doc> Reader<'doc> {
    pub(super) fn read_object(&mut self, layers: &Layers<'doc>, also: &mut Vec<Applicator>) -> Object {
        let is_sealed = layers.all(Keyword::Sealed).any(|sealed| !sealed.is_false());
        let patterns = self.read_patterns(layers);
        let mut others = self.read_other_keys(layers);
        for (key, schema) in layers.list.iter().flat_map(|&layer| dependent_schemas(layer)) {
            also.push(Applicator::Dependent { key: key.to_owned(), part: self.part_beside(layers, schema) });
        }
        // One that depends on the value, or leaves alone only some of the patterns, cannot be merged.
        let stays_apart = |other: &mut OtherKeys<'_>| {
            let own = &other.besides.patterns;
            !other.besides.guarded.is_empty()
                || (!own.is_empty() && patterns.iter().any(|(pattern, _)| !own.contains(pattern)))
        };
        for OtherKeys { besides, schema } in others.extract_if(.., stays_apart).collect::<Vec<_>>() {
            also.push(Applicator::Unevaluated {
                evaluated: Box::new(besides),
                part: self.part_of([schema]),
                is_sealed,
            });
        }

        let fields = self.read_fields(layers, &patterns, &others);
        // A declared type is closed by `x-closed`, which unlike any keyword waits for flattened fields.
        let is_declared_closed =
            layers.all(Keyword::Closed).next().is_some_and(|closed| closed.node.as_bool() == Some(true));
        let rest = match is_declared_closed || others.iter().any(|other| other.schema.is_false()) {
            false => Rest::Open(self.part_of(others.iter().map(|other| other.schema))),
            true if is_sealed => Rest::Sealed,
            true => Rest::Closed,
        };
        let keys = layers.keywords().has(Keyword::PropertyNames).then(|| {
            let of_keys = self.layers_of(layers.all(Keyword::PropertyNames));
            self.part(of_keys.narrowed(JsonType::String))
        });
        Object {
            patterns: self.read_pattern_fields(patterns, &others),
            rest,
            keys,
            requirements: layers.list.iter().flat_map(|&layer| self.read_requirements(layer)).collect(),
            required_count: fields.iter().filter(|field| field.required).count(),
            counted_when_absent: Vec::new(),
            index: NameIndex::default(),
            fields,
        }
    }

    fn read_fields(
        &mut self,
        layers: &Layers<'doc>,
        patterns: &Patterns<'doc>,
        others: &[OtherKeys<'doc>],
    ) -> Vec<Field> {
        let required: Vec<&str> = layers.all(Keyword::Required).flat_map(|names| self.names(names.node)).collect();
        let declared =
            layers.all(Keyword::Properties).flat_map(Schema::entries).map(|(name, schema)| (name, Some(schema)));
        let declared_count: usize = layers.all(Keyword::Properties).map(|fields| fields.node.members().len()).sum();
        let mut in_order: Vec<(&str, Vec<Schema<'doc>>)> = Vec::with_capacity(declared_count);
        let mut positions = HashMap::with_capacity(declared_count + required.len());
        for (name, schema) in declared.chain(required.iter().map(|&name| (name, None))) {
            let position = *positions.entry(name).or_insert(in_order.len());
            if position == in_order.len() {
                in_order.push((name, Vec::new()));
            }
            in_order[position].1.extend(schema);
        }

        let required: HashSet<&str> = required.into_iter().collect();
        let mut fields = Vec::with_capacity(in_order.len());
        for (name, mut schemas) in in_order {
            let is_required = required.contains(name);
            let as_other_key = || others.iter().filter(|other| !other.besides.has_key(name)).map(|other| other.schema);
            if let Some(closing) = as_other_key().find(|schema| schema.is_false()) {
                let message = format!("this refuses {}, which another schema here declares", quoted(name));
                self.notes.push(ShapeError::at(closing.node, message));
                // It is then an unknown key like any other, unless its meanings must not be passed over.
                if !is_required && !schemas.iter().any(|&schema| self.leads_to_meaning(schema)) {
                    continue;
                }
            }
            schemas.extend(patterns.iter().filter(|(pattern, _)| pattern.is_match(name)).map(|(_, schema)| *schema));
            schemas.extend(as_other_key());
            fields.push(Field { name: name.to_owned(), part: self.part_of(schemas), required: is_required });
        }
        fields
    }

    fn read_patterns(&mut self, layers: &Layers<'doc>) -> Patterns<'doc> {
        let mut patterns = Vec::new();
        for by_pattern in layers.all(Keyword::PatternProperties) {
            for (key, node) in by_pattern.node.members() {
                let pattern = self.pattern(key);
                patterns.extend(self.keep(pattern).map(|pattern| (pattern, Schema { node, ..by_pattern })));
            }
        }
        patterns
    }

    fn read_pattern_fields(&mut self, patterns: Patterns<'doc>, others: &[OtherKeys<'doc>]) -> Vec<PatternField> {
        let on_every_free_key =
            others.iter().filter(|other| other.besides.patterns.is_empty()).map(|other| other.schema);
        let fields = patterns.into_iter().map(|(pattern, schema)| PatternField {
            pattern,
            part: self.part_of([schema].into_iter().chain(on_every_free_key.clone())),
        });
        fields.collect()
    }

    fn read_other_keys(&mut self, layers: &Layers<'doc>) -> Vec<OtherKeys<'doc>> {
        let mut others = Vec::new();
        let says_something = |schema: &Schema<'_>| schema.node.as_bool() != Some(true);
        for &layer in &layers.list {
            if let Some(schema) = layer.get(Keyword::AdditionalProperties).filter(says_something) {
                let mut besides = Evaluated::default();
                self.add_named_keys(layer, &mut besides);
                others.push(OtherKeys { besides, schema });
            }
            if let Some(schema) = layer.get(Keyword::UnevaluatedProperties).filter(says_something) {
                let besides = self.evaluated(layer, Keyword::UnevaluatedProperties, &layers.settled);
                if !besides.all {
                    others.push(OtherKeys { besides, schema });
                }
            }
        }
        others
    }

    fn read_requirements(&mut self, layer: Layer<'doc>) -> Vec<Requirement> {
        let mut lists = Vec::new();
        for (trigger, names) in layer.get(Keyword::DependentRequired).into_iter().flat_map(Schema::entries) {
            lists.push((trigger, None, names.node));
        }
        for (trigger, names) in layer.get(Keyword::Dependencies).into_iter().flat_map(Schema::entries) {
            lists.extend(names.node.is_list().then_some((trigger, None, names.node)));
        }
        if let Some(branch) = Branch::of(layer) {
            let values: Vec<_> = branch.values.iter().map(|value| value.to_value()).collect();
            lists.extend(branch.required_fields().map(|names| (branch.field, Some(values), names)));
        }
        let mut requirements = Vec::new();
        for (trigger, values, names) in lists {
            for needs in self.names(names) {
                requirements.push(Requirement {
                    trigger: trigger.to_owned(),
                    values: values.clone(),
                    needs: needs.to_owned(),
                });
            }
        }
        requirements
    }

    fn names(&mut self, list: Node<'doc>) -> Vec<&'doc str> {
        let names: Vec<&str> = list.items().filter_map(Node::as_str).collect();
        if !list.is_list() || names.len() < list.items().len() {
            self.refuse(list, "expected a list of field names");
        }
        names
    }
}

/// Each key that brings a subschema with it.
pub(super) fn dependent_schemas<'doc>(layer: Layer<'doc>) -> impl Iterator<Item = (&'doc str, Schema<'doc>)> {
    let of_older_drafts = layer.get(Keyword::Dependencies).into_iter().flat_map(Schema::entries);
    let of_newer_drafts = layer.get(Keyword::DependentSchemas).into_iter().flat_map(Schema::entries);
    of_older_drafts.filter(|(_, schema)| !schema.node.is_list()).chain(of_newer_drafts)
}
