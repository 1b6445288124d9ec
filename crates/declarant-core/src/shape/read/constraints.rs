//! The keywords that limit a value of one type.

use std::sync::Arc;

use super::Reader;
use super::layers::{Layer, Layers};
use super::types::JsonType;
use crate::document::Node;
use crate::pattern::Pattern;
use crate::shape::ShapeError;
use crate::shape::keywords::Keyword;
use crate::shape::meanings::{flag, owned_text, text};
use crate::shape::model::{Bound, Constraint, Limit, RuleKeyword, Size};

impl<'doc> Reader<'doc> {
    pub(super) fn read_constraints(&mut self, layers: &Layers<'doc>, json_type: JsonType) -> Vec<Constraint> {
        let mut applying = json_type.keywords();
        if json_type != JsonType::Null {
            applying = applying | Keyword::Check;
        }
        let mut constraints = Vec::new();
        for &layer in layers.list.iter().filter(|layer| layer.keywords.has_any(applying)) {
            let authoring_only = layer.schema.node.get("x-authoring-only").and_then(|value| self.keep(flag(value)));
            for (keyword, value) in layer.entries().filter(|(keyword, _)| applying.has(*keyword)) {
                let limit = self.read_limit(layer, keyword, value.node);
                let Some(limit) = self.keep(limit).flatten() else { continue };
                let constraint = Constraint { limit, authoring_only: authoring_only == Some(true) };
                if !constraints.contains(&constraint) {
                    constraints.push(constraint);
                }
            }
        }
        constraints
    }

    fn read_limit(
        &mut self,
        layer: Layer<'doc>,
        keyword: Keyword,
        value: Node<'doc>,
    ) -> Result<Option<Limit>, ShapeError> {
        // Draft 4 makes a bound exclusive with a flag beside it.
        let is_flagged = |exclusive| layer.get(exclusive).is_some_and(|flag| flag.node.as_bool() == Some(true));
        Ok(Some(match keyword {
            Keyword::MinLength => Limit::AtLeast(Size::Length, count(value)?),
            Keyword::MaxLength => Limit::AtMost(Size::Length, count(value)?),
            Keyword::Pattern => Limit::Pattern(self.pattern(value)?, layer.advice("patternErrorMessage")),
            Keyword::Format => self.rule(RuleKeyword::Format, value)?,
            Keyword::Minimum if is_flagged(Keyword::ExclusiveMinimum) => range(Bound::Above, value)?,
            Keyword::Maximum if is_flagged(Keyword::ExclusiveMaximum) => range(Bound::Below, value)?,
            Keyword::Minimum => range(Bound::AtLeast, value)?,
            Keyword::Maximum => range(Bound::AtMost, value)?,
            Keyword::ExclusiveMinimum if value.as_bool().is_none() => range(Bound::Above, value)?,
            Keyword::ExclusiveMaximum if value.as_bool().is_none() => range(Bound::Below, value)?,
            Keyword::MultipleOf => Limit::MultipleOf(divisor(value)?),
            Keyword::MinItems => Limit::AtLeast(Size::Items, count(value)?),
            Keyword::MaxItems => Limit::AtMost(Size::Items, count(value)?),
            Keyword::UniqueItems if flag(value)? => Limit::UniqueItems,
            Keyword::UniqueBy => Limit::UniqueBy(owned_text(value)?),
            Keyword::MinProperties => Limit::AtLeast(Size::Properties, count(value)?),
            Keyword::MaxProperties => Limit::AtMost(Size::Properties, count(value)?),
            Keyword::Check => self.rule(RuleKeyword::Check, value)?,
            _ => return Ok(None),
        }))
    }

    /// The pattern in a string or a key.
    pub(super) fn pattern(&mut self, value: Node<'doc>) -> Result<Arc<Pattern>, ShapeError> {
        let source = text(value)?;
        if let Some(known) = self.patterns.get(source) {
            return Ok(Arc::clone(known));
        }
        let pattern = Pattern::new(source).or_else(|why| {
            let note = format!("this pattern is read loosely, and an editor may refuse it: {why}");
            Pattern::without_unicode_flag(source).inspect(|_| self.notes.push(ShapeError::at(value, note)))
        });
        let pattern =
            pattern.map_err(|why| ShapeError::at(value, format!("this is not an ECMAScript pattern: {why}")))?;
        Ok(Arc::clone(self.patterns.entry(source).or_insert(Arc::new(pattern))))
    }

    fn rule(&mut self, keyword: RuleKeyword, value: Node<'_>) -> Result<Limit, ShapeError> {
        let name = owned_text(value)?;
        let slot = self.rule_names.iter().position(|known| *known == name).unwrap_or_else(|| {
            self.rule_names.push(name.clone());
            self.rule_names.len() - 1
        });
        Ok(Limit::Rule { keyword, name, slot })
    }
}

fn range(bound: Bound, value: Node<'_>) -> Result<Limit, ShapeError> {
    let rounded = value.as_f64().ok_or_else(|| ShapeError::at(value, "expected a number"))?;
    Ok(match value.as_whole() {
        Some(whole) if whole != rounded as i128 => Limit::WholeRange(bound, whole),
        _ => Limit::Range(bound, rounded),
    })
}

fn divisor(value: Node<'_>) -> Result<serde_json::Number, ShapeError> {
    match value.to_value() {
        serde_json::Value::Number(number) if value.as_f64() > Some(0.0) => Ok(number),
        _ => Err(ShapeError::at(value, "expected a number above 0")),
    }
}

pub(super) fn count(value: Node<'_>) -> Result<usize, ShapeError> {
    let whole = value.as_f64().filter(|number| *number >= 0.0 && number.fract() == 0.0);
    whole.map(|number| number as usize).ok_or_else(|| ShapeError::at(value, "expected a whole number, 0 or more"))
}
