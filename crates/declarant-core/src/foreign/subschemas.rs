//! Which values of a schema are schemas themselves.

use serde_json::Value;

use crate::document::{Node, pointer_to};
use crate::shape::keywords::{Holds, Keyword};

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

/// The subschemas right below a schema, in any dialect. Data, as in `default` or `enum`, is none.
pub fn subschemas(schema: &Value) -> Vec<Subschema<'_>> {
    let mut found = Vec::new();
    for (keyword, value) in schema.as_object().into_iter().flatten() {
        let mut keep = |step: Option<&str>, schema| {
            let pointer = pointer_to("", keyword);
            let pointer = step.map_or_else(|| pointer.clone(), |step| pointer_to(&pointer, step));
            found.push(Subschema { keyword, pointer, schema });
        };
        match (holds(keyword), value) {
            (Holds::NamedSchemas, Value::Object(named)) => {
                named.iter().for_each(|(name, schema)| keep(Some(name), schema));
            }
            (Holds::Schemas, Value::Array(listed)) => {
                listed.iter().enumerate().for_each(|(position, schema)| keep(Some(&position.to_string()), schema));
            }
            (Holds::Schemas, _) => keep(None, value),
            _ => {}
        }
    }
    found.retain(|below| below.schema.is_object() || below.schema.is_boolean());
    found
}

/// The same in a document, each after its keyword.
pub(super) fn below(schema: Node<'_>) -> Vec<(&str, Node<'_>)> {
    let mut found = Vec::new();
    for (keyword, value) in schema.entries() {
        match holds(keyword) {
            Holds::NamedSchemas => found.extend(value.entries().map(|(_, named)| (keyword, named))),
            Holds::Schemas if value.is_list() => found.extend(value.items().map(|item| (keyword, item))),
            Holds::Schemas => found.push((keyword, value)),
            Holds::Data => {}
        }
    }
    found.retain(|(_, node)| is_schema(*node));
    found
}

pub(super) fn is_schema(node: Node<'_>) -> bool {
    node.is_object() || node.as_bool().is_some()
}

fn holds(keyword: &str) -> Holds {
    if keyword == "contentSchema" {
        Holds::Schemas
    } else {
        Keyword::named(keyword).map_or(Holds::Data, Keyword::holds)
    }
}
