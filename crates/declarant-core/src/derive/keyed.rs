//! Maps whose keys have a type.

use std::borrow::Cow;
use std::marker::PhantomData;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::Value;

/// Stands in for such a map, since `schemars` keeps only a part of what the key's type says.
pub struct Keyed<Key, Entry>(PhantomData<(Key, Entry)>);

impl<Key: JsonSchema, Entry: JsonSchema> JsonSchema for Keyed<Key, Entry> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("Map_from_{}_to_{}", Key::schema_name(), Entry::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let (key, entry) = (generator.subschema_for::<Key>(), generator.subschema_for::<Entry>());
        let defined = super::flattened::definition(key.as_value(), generator).unwrap_or(key.as_value());
        // Keys are text in every syntax, so a number or a switch is spelt out.
        let keys = match defined.get("type").and_then(Value::as_str) {
            Some("integer") => json_schema!({
                "type": "string",
                "pattern": "^(0|-?[1-9][0-9]*)$",
                "patternErrorMessage": "each key here is a whole number",
            }),
            Some("boolean") => json_schema!({ "enum": ["true", "false"] }),
            _ => key,
        };
        json_schema!({ "type": "object", "propertyNames": keys, "additionalProperties": entry })
    }
}
