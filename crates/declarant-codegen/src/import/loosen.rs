//! Common spellings that a Shape does not read well, rewritten so that they refuse nothing more.

use std::collections::{HashMap, HashSet};

use declarant::internal::Pattern;
use declarant::pointer_to;
use serde_json::{Map, Value, json};

/// Turns `patternProperties` into a rule for keys and one schema for values, and says what that
/// loses. `origins` learns where the schemas below `pointer` moved.
pub(super) fn pattern_properties(
    schema: &mut Map<String, Value>,
    origins: &mut HashMap<String, String>,
    pointer: &str,
) -> Option<&'static str> {
    let Some(Value::Object(by_pattern)) = schema.shift_remove("patternProperties") else { return None };
    if by_pattern.is_empty() {
        return None;
    }
    let patterns: Result<Vec<Pattern>, String> = by_pattern.keys().map(|source| Pattern::new(source)).collect();
    let others = schema.shift_remove("additionalProperties");
    schema.shift_remove("unevaluatedProperties");
    let matches_all = by_pattern.keys().any(|source| matches!(source.as_str(), "" | ".*" | "^.*"));
    let is_closed = others == Some(false.into()) && !schema.contains_key("propertyNames");
    let Some(patterns) = patterns.ok().filter(|_| matches_all || is_closed) else {
        return Some("a value's type cannot depend on its key, so any value passes under an undeclared key");
    };

    // Joining patterns renumbers their groups.
    let refers_back = |source: &String| {
        source.split('\\').skip(1).any(|rest| rest.starts_with(|next| matches!(next, '1'..='9' | 'k')))
    };
    if !matches_all && by_pattern.keys().skip(1).any(refers_back) {
        return Some("patterns with backreferences cannot be joined, so any value passes under an undeclared key");
    }

    let fields: Vec<String> =
        schema.get("properties").and_then(Value::as_object).into_iter().flat_map(Map::keys).cloned().collect();
    if !matches_all {
        let named = fields.iter().map(|field| format!("^{}$", escaped(field)));
        let pattern = by_pattern.keys().cloned().chain(named).collect::<Vec<_>>().join("|");
        schema.insert("propertyNames".to_owned(), json!({ "pattern": pattern }));
    }
    let is_one_schema = by_pattern.values().collect::<HashSet<_>>().len() == 1;
    let mut values = Vec::new();
    for (position, (source, value)) in
        by_pattern.into_iter().enumerate().take(if is_one_schema { 1 } else { usize::MAX })
    {
        let step = if is_one_schema { String::new() } else { format!("/anyOf/{position}") };
        let origin = origins.get(&pointer_to(&pointer_to(pointer, "patternProperties"), &source)).cloned();
        origins.extend(origin.map(|origin| (format!("{pointer}/additionalProperties{step}"), origin)));
        values.push(value);
    }
    schema.insert(
        "additionalProperties".to_owned(),
        if is_one_schema { values.remove(0) } else { json!({ "anyOf": values }) },
    );
    if !is_one_schema {
        return Some("a value's type cannot depend on its key, so the value for any pattern passes under each");
    }
    let overlaps = fields.iter().any(|field| patterns.iter().any(|pattern| pattern.is_match(field)));
    overlaps.then_some("this no longer applies to the declared fields that it matches")
}

/// Drops repeats from an `enum`, and takes `null` out of one of strings, which can then be a Rust enum.
pub(super) fn listed_values(schema: &mut Map<String, Value>) {
    let has_notes =
        ["enumDescriptions", "markdownEnumDescriptions", "x-values"].iter().any(|notes| schema.contains_key(*notes));
    let can_be_union = !["anyOf", "oneOf", "if", "x-tolerant"].iter().any(|keyword| schema.contains_key(*keyword))
        && schema.get("type").is_none_or(|types| types.to_string().contains("null"));
    let Some(Value::Array(values)) = schema.get_mut("enum") else { return };
    let mut seen = HashSet::new();
    values.retain(|value| seen.insert(value.clone()));
    let texts: Vec<Value> = values.iter().filter(|value| value.is_string()).cloned().collect();
    if can_be_union && !has_notes && !texts.is_empty() && texts.len() + 1 == values.len() && seen.contains(&Value::Null)
    {
        schema.shift_remove("enum");
        schema.insert("anyOf".to_owned(), json!([{ "enum": texts }, { "type": "null" }]));
    }
}

fn escaped(text: &str) -> String {
    let escape = |character| r"\^$.*+?()[]{}|/".contains(character).then_some('\\');
    text.chars().flat_map(|character| escape(character).into_iter().chain([character])).collect()
}
