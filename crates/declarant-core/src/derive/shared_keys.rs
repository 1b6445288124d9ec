//! Flattened maps that serde gives the keys of other fields too.
//!
//! Only a struct with no flattened field takes its keys away from the flattened fields after it. A map that gets
//! another's keys would hold entries whose meanings were never read, so the generator refuses an object with both
//! [`SHARES_KEYS`] and [`MAP_HAS_MEANINGS`].

use std::borrow::Cow;
use std::marker::PhantomData;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::Value;

use super::flattened::{APPLIED, KEEPS_KEYS, definition};
use super::reachable::{is_meaning, reachable, reference};

/// On an object with a flattened field.
pub const FLATTENS: &str = "x-flattens";
/// On an object whose flattened map, if it has one, is given other fields' keys.
pub const SHARES_KEYS: &str = "x-shares-keys";
/// On an object whose flattened map has meanings on its values.
pub const MAP_HAS_MEANINGS: &str = "x-map-has-meanings";

/// On an object whose flattened enum has a variant that keeps unknown keys.
pub const VARIANT_KEEPS_KEYS: &str = "x-variant-keeps-keys";

/// Wraps the stand-in of a flattened field. `schemars` merges its keywords into the object around it.
pub struct InOrder<StandIn, const IS_LAST: bool>(PhantomData<StandIn>);

impl<StandIn: JsonSchema, const IS_LAST: bool> JsonSchema for InOrder<StandIn, IS_LAST> {
    fn schema_name() -> Cow<'static, str> {
        StandIn::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let mut schema = StandIn::json_schema(generator);
        let objects = same_object(schema.as_value());
        let map_values: Vec<&Value> = objects.iter().filter_map(|object| values_of_map(object)).collect();
        let is_enum_or_flattens =
            |object: &&Value| ["oneOf", "anyOf", FLATTENS].iter().any(|key| object.get(key).is_some());
        let is_plain_struct = map_values.is_empty() && !objects.iter().any(is_enum_or_flattens);
        let keeps_keys = |object: &&Value| values_of_map(object).is_some() || object.get(KEEPS_KEYS).is_some();
        let variant_keeps_keys = objects[1..].iter().any(keeps_keys);
        if has_meanings(map_values, generator) {
            schema.insert(MAP_HAS_MEANINGS.to_owned(), true.into());
        }
        if variant_keeps_keys {
            schema.insert(VARIANT_KEEPS_KEYS.to_owned(), true.into());
        }
        if !IS_LAST && !is_plain_struct {
            schema.insert(SHARES_KEYS.to_owned(), true.into());
        }
        schema.insert(FLATTENS.to_owned(), true.into());
        schema
    }
}

/// A schema, and those in it that speak of the same object.
fn same_object(schema: &Value) -> Vec<&Value> {
    let members = APPLIED.iter().filter_map(|keyword| schema.get(keyword)?.as_array()).flatten();
    [schema].into_iter().chain(members.flat_map(same_object)).collect()
}

fn values_of_map(object: &Value) -> Option<&Value> {
    object.get("additionalProperties").or(object.get("unevaluatedProperties")).filter(|values| **values != false)
}

/// A type that is still being derived is taken to have some.
fn has_meanings<'a>(schemas: Vec<&'a Value>, generator: &'a SchemaGenerator) -> bool {
    let is_unfinished = |schema: &Value| reference(schema).is_some() && definition(schema, generator).is_none();
    let found = reachable(schemas, |schema| definition(schema, generator));
    found.into_iter().any(|schema| is_meaning(schema) || is_unfinished(schema))
}
