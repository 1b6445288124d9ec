//! Which values of a schema are schemas themselves.

use declarant::pointer_to;
use serde_json::Value;

/// A schema right below another.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Subschema<'a> {
    /// The keyword that holds it, such as `properties`.
    pub keyword: &'a str,
    /// Its JSON Pointer, counted from the schema above.
    pub pointer: String,
    /// The subschema.
    pub schema: &'a Value,
}

impl Subschema<'_> {
    /// Whether it applies to the same value as the schema above, and not to a part of it.
    pub(crate) fn is_in_place(&self) -> bool {
        matches!(
            self.keyword,
            "allOf" | "anyOf" | "oneOf" | "not" | "if" | "then" | "else" | "dependencies" | "dependentSchemas"
        )
    }
}

/// The subschemas right below a schema, in any dialect. Data, as in `default` or `enum`, is none.
pub fn subschemas(schema: &Value) -> Vec<Subschema<'_>> {
    let mut found = Vec::new();
    for (keyword, value) in schema.as_object().into_iter().flatten() {
        let mut keep = |step: Option<&str>, schema| {
            let pointer = pointer_to("", keyword);
            let pointer = step.map_or_else(|| pointer.clone(), |step| pointer_to(&pointer, step));
            found.push(Subschema { keyword, pointer, schema });
        };
        match (keyword.as_str(), value) {
            (
                "properties" | "patternProperties" | "$defs" | "definitions" | "dependencies" | "dependentSchemas",
                Value::Object(named),
            ) => named.iter().for_each(|(name, schema)| keep(Some(name), schema)),
            ("allOf" | "anyOf" | "oneOf" | "prefixItems" | "items", Value::Array(listed)) => {
                listed.iter().enumerate().for_each(|(position, schema)| keep(Some(&position.to_string()), schema));
            }
            ("not" | "if" | "then" | "else" | "contains" | "contentSchema" | "propertyNames", _)
            | ("items" | "additionalItems" | "unevaluatedItems", _)
            | ("additionalProperties" | "unevaluatedProperties", _) => keep(None, value),
            _ => {}
        }
    }
    found.retain(|below| below.schema.is_object() || below.schema.is_boolean());
    found
}

/// The pointer of the first value, at any depth, that `is_wanted`.
pub(crate) fn pointer_of(value: &Value, is_wanted: &dyn Fn(&Value) -> bool) -> Option<String> {
    let below = |step: &str, child| pointer_of(child, is_wanted).map(|rest| pointer_to("", step) + &rest);
    match value {
        _ if is_wanted(value) => Some(String::new()),
        Value::Object(entries) => entries.iter().find_map(|(key, child)| below(key, child)),
        Value::Array(items) => items.iter().enumerate().find_map(|(at, child)| below(&at.to_string(), child)),
        _ => None,
    }
}
