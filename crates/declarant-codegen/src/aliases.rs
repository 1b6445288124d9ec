//! serde's aliases in the published schema. The declared Shape has none, so no type or page has to pass them over.

use std::collections::HashMap;

use declarant::Shape;
use declarant::formats::SchemaFiles;
use declarant::internal::{Field, Origin, Part};
use serde_json::{Value, json};

/// The older names that `#[shape]` noted, by the schema object that has them.
#[derive(Default)]
pub(crate) struct Aliases {
    keys: HashMap<Origin, Vec<String>>,
    values: HashMap<Origin, Vec<String>>,
}

impl Aliases {
    /// `schema` is what the Shape was read from.
    pub(crate) fn read(shape: &Shape, schema: &SchemaFiles) -> Self {
        let mut aliases = Self::default();
        for (_, part) in shape.parts() {
            let written = schema.node(part.origin);
            for (keyword, table) in [("x-former-keys", &mut aliases.keys), ("x-former-values", &mut aliases.values)] {
                if let Some(names) = written.get(keyword) {
                    table.insert(
                        part.origin,
                        names.items().filter_map(|name| name.as_str()).map(str::to_owned).collect(),
                    );
                }
            }
        }
        aliases
    }

    /// The older keys of the field that has this part.
    pub(crate) fn of_field(&self, part: &Part) -> &[String] {
        self.keys.get(&part.origin).map_or(&[], Vec::as_slice)
    }

    /// The older spellings of the variant that has this part.
    pub(crate) fn of_variant(&self, part: &Part) -> &[String] {
        self.values.get(&part.origin).map_or(&[], Vec::as_slice)
    }
}

/// Adds a field's older keys to its object's schema, and returns what belongs in that object's `allOf`.
pub(crate) fn add_keys(object: &mut Value, Field { name, required, .. }: &Field, older: &[String]) -> Vec<Value> {
    let mut layers = Vec::new();
    for (position, alias) in older.iter().enumerate() {
        // Our reader checks the value under its current name. Editors need to be told the same here.
        let mut restated = object["properties"][name].clone();
        restated["x-restates"] = "alias".into();
        object["properties"][alias] = json!({ "x-alias-of": name, "deprecationMessage": advice(name), "doNotSuggest": true, "allOf": [restated] });
        for other in [name].into_iter().chain(&older[..position]) {
            let message = format!("`{alias}` and `{other}` are one field; keep `{name}`");
            layers
                .push(json!({ "x-restates": "alias", "not": { "required": [other, alias] }, "errorMessage": message }));
        }
    }
    if *required && !older.is_empty() {
        layers.push(unless_written(older, json!({ "required": [name] })));
    }
    layers
}

/// A demand for a field, which one of its older keys meets too. Our reader renames those, and then asks again.
pub(crate) fn unless_written(older: &[String], mut demand: Value) -> Value {
    if older.is_empty() {
        return demand;
    }
    demand["type"] = "object".into();
    let any_older: Vec<Value> = older.iter().map(|alias| json!({ "required": [alias] })).collect();
    json!({ "if": { "anyOf": any_older }, "else": demand })
}

/// Adds the older spellings of a value to the schema that lists it.
pub(crate) fn add_values(listed: &mut Value, name: &str, older: &[String]) {
    for alias in older {
        for (keyword, entry) in [("enum", alias.clone()), ("markdownEnumDescriptions", advice(name))] {
            if let Some(Value::Array(entries)) = listed.get_mut(keyword) {
                entries.push(entry.into());
            }
        }
        listed["x-values"][alias] = json!({ "x-alias-of": name });
    }
}

fn advice(name: &str) -> String {
    format!("An older name. Write `{name}`.")
}
