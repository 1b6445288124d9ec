//! The keywords that limit a value of one type.

use std::sync::Arc;

use super::Reader;
use super::layers::{JsonType, Layer, Layers};
use crate::document::Node;
use crate::pattern::Pattern;
use crate::shape::ShapeError;
use crate::shape::meanings::{flag, owned_text, text};
use crate::shape::model::{Bound, Constraint, Limit, Size};

impl<'doc> Reader<'doc> {
    pub(super) fn read_constraints(&mut self, layers: &Layers<'doc>, json_type: JsonType) -> Vec<Constraint> {
        let mut constraints = Vec::new();
        for &layer in &layers.list {
            let authoring_only =
                layer.get("x-authoring-only").and_then(|value| self.keep(flag(value))).unwrap_or(false);
            for (keyword, value) in layer.schema.entries() {
                let limit = self.read_limit(layer, keyword, value, json_type);
                let constraint = self.keep(limit).flatten().map(|limit| Constraint { limit, authoring_only });
                constraints.extend(constraint.filter(|new| !constraints.contains(new)));
            }
        }
        constraints
    }

    fn read_limit(
        &mut self,
        layer: Layer<'doc>,
        keyword: &str,
        value: Node<'doc>,
        json_type: JsonType,
    ) -> Result<Option<Limit>, ShapeError> {
        use JsonType::{Array, Integer, Number, Object, String};
        // Draft 4 makes a bound exclusive with a flag beside it.
        let bound = |inclusive, exclusive: Bound| {
            let is_exclusive = layer.get(exclusive.keyword()).and_then(Node::as_bool) == Some(true);
            number(value).map(|limit| Limit::Range(if is_exclusive { exclusive } else { inclusive }, limit))
        };
        Ok(Some(match (json_type, keyword) {
            (String, "minLength") => Limit::AtLeast(Size::Length, count(value)?),
            (String, "maxLength") => Limit::AtMost(Size::Length, count(value)?),
            (String, "pattern") => {
                Limit::Pattern(self.pattern(value)?, layer.get("patternErrorMessage").map(owned_text).transpose()?)
            }
            (String, "format") => self.rule("format", value)?,
            (Integer | Number, "minimum") => bound(Bound::AtLeast, Bound::Above)?,
            (Integer | Number, "maximum") => bound(Bound::AtMost, Bound::Below)?,
            (Integer | Number, "exclusiveMinimum") if value.as_bool().is_none() => {
                Limit::Range(Bound::Above, number(value)?)
            }
            (Integer | Number, "exclusiveMaximum") if value.as_bool().is_none() => {
                Limit::Range(Bound::Below, number(value)?)
            }
            (Array, "minItems") => Limit::AtLeast(Size::Items, count(value)?),
            (Array, "maxItems") => Limit::AtMost(Size::Items, count(value)?),
            (Array, "uniqueItems") if flag(value)? => Limit::UniqueItems,
            (Array, "x-unique-by") => Limit::UniqueBy(owned_text(value)?),
            (Object, "minProperties") => Limit::AtLeast(Size::Properties, count(value)?),
            (Object, "maxProperties") => Limit::AtMost(Size::Properties, count(value)?),
            (_, "x-check") if json_type != JsonType::Null => self.rule("x-check", value)?,
            _ => return Ok(None),
        }))
    }

    fn pattern(&mut self, value: Node<'doc>) -> Result<Arc<Pattern>, ShapeError> {
        let source = text(value)?;
        if !self.patterns.contains_key(source) {
            let pattern = Pattern::new(source)
                .map_err(|why| ShapeError::at(value, format!("this is no ECMAScript pattern: {why}")))?;
            self.patterns.insert(source, Arc::new(pattern));
        }
        Ok(Arc::clone(&self.patterns[source]))
    }

    fn rule(&mut self, keyword: &'static str, value: Node<'_>) -> Result<Limit, ShapeError> {
        let name = owned_text(value)?;
        let slot = self.rule_names.iter().position(|known| *known == name).unwrap_or_else(|| {
            self.rule_names.push(name.clone());
            self.rule_names.len() - 1
        });
        Ok(Limit::Rule { keyword, name, slot })
    }
}

fn number(value: Node<'_>) -> Result<f64, ShapeError> {
    value.as_f64().ok_or_else(|| ShapeError::at(value, "expected a number"))
}

fn count(value: Node<'_>) -> Result<usize, ShapeError> {
    let whole = value.as_f64().filter(|number| *number >= 0.0 && number.fract() == 0.0);
    whole.map(|number| number as usize).ok_or_else(|| ShapeError::at(value, "expected a whole number, 0 or more"))
}
