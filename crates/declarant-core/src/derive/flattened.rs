//! Flattened fields. `schemars` merges such a type into the object around it, so what the type says of itself must
//! first be tied to its own keys.

use std::borrow::Cow;
use std::marker::PhantomData;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::{Map, Value, json};

use super::LAYERS;

const JUDGED: [&str; 2] = ["x-power", "x-restricts"];
pub(super) const APPLIED: [&str; 3] = ["oneOf", "anyOf", "allOf"];

/// On an object whose flattened field takes the keys that are no field.
pub const KEEPS_KEYS: &str = "x-keeps-keys";

/// Stands in for a flattened `T`.
pub struct Flattened<T>(PhantomData<T>);

/// Stands in for a flattened `Option<T>`, which is written whole or not at all.
pub struct FlattenedOption<T>(PhantomData<T>);

impl<T: JsonSchema> JsonSchema for Flattened<T> {
    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let mut schema = T::json_schema(generator).to_value();
        if schema == true {
            schema = json!({});
        }
        let keeps_keys = schema == json!({}) || schema.get("additionalProperties").is_some_and(|rest| *rest != false);
        if keeps_keys {
            schema[KEEPS_KEYS] = true.into();
        }
        tie_to_own_keys(&mut schema, generator);
        schema.try_into().unwrap_or_default()
    }
}

impl<T: JsonSchema> JsonSchema for FlattenedOption<T> {
    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let mut schema = Flattened::<T>::json_schema(generator).to_value();
        if APPLIED.iter().any(|keyword| schema.get(keyword).is_some()) {
            schema = or_none_of_its_keys(schema);
        } else {
            require_all_or_none(&mut schema);
        }
        schema.try_into().unwrap_or_default()
    }
}

/// The definition that a schema refers to, unless it is still being derived.
pub(super) fn definition<'a>(schema: &Value, generator: &'a SchemaGenerator) -> Option<&'a Value> {
    let name = schema.get("$ref")?.as_str()?.rsplit('/').next()?;
    generator.definitions().get(name).filter(|definition| definition.is_object())
}

/// Gives each meaning on the type, or on one of its variants, the keys that it speaks of. Returns all of them.
///
/// They are not known if a variant holds a type that is still being derived. Its meanings then watch the whole object.
fn tie_to_own_keys(schema: &mut Value, generator: &SchemaGenerator) -> Option<Vec<String>> {
    // A definition also serves places where the type is an object of its own.
    if let (Some(copy), Some(keywords)) = (definition(schema, generator).cloned(), schema.as_object_mut()) {
        keywords.remove("$ref");
        push(&mut schema["allOf"], copy);
    }
    let mut keys: Vec<String> = fields(schema).map(|(key, _)| key.clone()).collect();
    let mut are_known = schema.get("$ref").is_none();
    for keyword in APPLIED {
        for member in list(schema.get_mut(keyword)) {
            let further = tie_to_own_keys(member, generator);
            are_known &= further.is_some();
            let new: Vec<String> = further.into_iter().flatten().filter(|key| !keys.contains(key)).collect();
            keys.extend(new);
        }
    }
    let mut is_cosmetic = false;
    for layer in layers(schema) {
        is_cosmetic |= layer.remove("x-cosmetic").is_some();
        for judged in settings(layer, &JUDGED).filter(|_| are_known) {
            judged.entry("only").or_insert(json!(keys));
        }
    }
    if is_cosmetic {
        make_fields_cosmetic(schema);
    }
    are_known.then_some(keys)
}

fn make_fields_cosmetic(schema: &mut Value) {
    for (_, field) in fields(schema) {
        if !layers(field).any(|layer| settings(layer, &JUDGED).next().is_some()) {
            add_layer(field, json!({ "x-cosmetic": true }));
        }
    }
    for keyword in APPLIED {
        list(schema.get_mut(keyword)).for_each(make_fields_cosmetic);
    }
}

/// Makes a struct's required fields depend on any of its fields, and its meanings on the first of them.
fn require_all_or_none(schema: &mut Value) {
    // serde finds a struct in every manifest if it needs none of the fields, whatever `#[rule(required)]` says.
    if list(schema.get_mut("required")).next().is_none() {
        return;
    }
    let mut required: Vec<Value> = Vec::new();
    let mut take_required = |keywords: &mut Map<String, Value>| {
        if let Some(Value::Array(names)) = keywords.remove("required") {
            required.extend(names);
        }
    };
    schema.as_object_mut().map(&mut take_required);
    layers(schema).for_each(&mut take_required);
    let Some(sign) = required.first().and_then(Value::as_str).map(str::to_owned) else { return };
    let is_written = format!("{sign} exists");

    let mut dependencies = Map::new();
    for (key, field) in fields(schema) {
        dependencies.insert(key.clone(), required.iter().filter(|other| *other != key).cloned().collect());
        hold_only_when(field, &is_written);
    }
    let mut unconditional = Map::new();
    for layer in layers(schema) {
        for judged in settings(layer, &JUDGED) {
            add_condition(judged, &is_written);
        }
        // A rule with `each` finds nothing to judge in an absent struct.
        for rule in settings(layer, &["x-rules"]).filter(|rule| !rule.contains_key("each")) {
            add_condition(rule, &is_written);
        }
        if let Some(mut effects) = layer.remove("x-effect") {
            let all = unconditional.entry("x-effect").or_insert(json!([]));
            one_or_list(&mut effects).iter_mut().for_each(|effect| push(all, effect.take()));
        }
        unconditional.extend(layer.remove_entry("x-mints-server"));
    }
    if !unconditional.is_empty() {
        add_layer(&mut schema["properties"][&sign], unconditional.into());
    }
    // Under the name of a key, so that the layers of two such structs do not replace each other.
    schema[format!("{LAYERS}with {sign}")] = json!([{ "dependencies": dependencies }]);
}

/// A default or a condition would give a field its meaning while the whole struct is absent.
fn hold_only_when(field: &mut Value, is_written: &str) {
    let stated = layers(field).find_map(|layer| layer.get("default").cloned());
    let default = stated.or_else(|| field.pointer("/x-serde-default/value").cloned()).filter(|value| !value.is_null());
    for judged in layers(field).flat_map(|layer| settings(layer, &JUDGED)) {
        if default.as_ref().is_some_and(Value::is_boolean) {
            judged.entry("when").or_insert("$value".into());
        }
        if default.is_some() || judged.contains_key("when") {
            add_condition(judged, is_written);
        }
    }
}

fn add_condition(settings: &mut Map<String, Value>, condition: &str) {
    let both = match settings.get("when").and_then(Value::as_str) {
        Some(own) => format!("{condition} && ({own})"),
        None => condition.to_owned(),
    };
    settings.insert("when".to_owned(), both.into());
}

/// Without the ban, a host would take half of a variant for none of it.
fn or_none_of_its_keys(mut schema: Value) -> Value {
    let signs: Vec<String> = signs(&schema).iter().map(|key| escaped(key)).collect();
    let banned = json!({
        "pattern": format!("^(?!({})$)", signs.join("|")),
        "patternErrorMessage": "this key needs the other fields of its kind beside it",
    });
    let none = if signs.is_empty() { json!({}) } else { json!({ "propertyNames": banned }) };
    if let Some(keywords) = schema.as_object_mut() {
        keywords.retain(|keyword, _| !["x-name", "x-doc", "description"].contains(&keyword.as_str()));
    }
    json!({ "anyOf": [schema, none] })
}

/// The keys that show that a value is written: those that every variant needs, or else those that any does.
fn signs(schema: &Value) -> Vec<String> {
    let items = |keyword: &str| schema.get(keyword).and_then(Value::as_array).into_iter().flatten();
    let mut own: Vec<String> = items("required").filter_map(Value::as_str).map(str::to_owned).collect();
    own.extend(items("allOf").flat_map(signs));
    let by_variant: Vec<Vec<String>> = items("oneOf").chain(items("anyOf")).map(signs).collect();
    let is_common = |key: &String| by_variant.iter().all(|keys| keys.contains(key));
    let has_common = by_variant.iter().flatten().any(is_common);
    own.extend(by_variant.iter().flatten().filter(|key| !has_common || is_common(key)).cloned());
    own.sort();
    own.dedup();
    own
}

/// A pattern that matches this text.
fn escaped(text: &str) -> String {
    let mut pattern = String::new();
    for character in text.chars() {
        if r"\^$.*+?()[]{}|/".contains(character) {
            pattern.push('\\');
        }
        pattern.push(character);
    }
    pattern
}

fn fields(schema: &mut Value) -> impl Iterator<Item = (&String, &mut Value)> {
    schema.get_mut("properties").and_then(Value::as_object_mut).into_iter().flatten()
}

/// The schema objects that `#[shape]` made of attributes.
fn layers(schema: &mut Value) -> impl Iterator<Item = &mut Map<String, Value>> {
    let lists = schema.as_object_mut().into_iter().flatten().filter(|(keyword, _)| keyword.starts_with(LAYERS));
    lists.flat_map(|(_, layers)| list(Some(layers))).filter_map(Value::as_object_mut)
}

fn add_layer(field: &mut Value, layer: Value) {
    if !field.is_object() {
        *field = json!({});
    }
    push(&mut field[format!("{LAYERS}flattened")], layer);
}

/// The objects that some keywords of a layer list.
fn settings<'a>(
    layer: &'a mut Map<String, Value>,
    keywords: &'a [&str],
) -> impl Iterator<Item = &'a mut Map<String, Value>> {
    let lists = layer.iter_mut().filter(|(keyword, _)| keywords.contains(&keyword.as_str()));
    lists.flat_map(|(_, objects)| one_or_list(objects)).filter_map(Value::as_object_mut)
}

fn one_or_list(value: &mut Value) -> &mut [Value] {
    match value {
        Value::Array(items) => items,
        one => std::slice::from_mut(one),
    }
}

fn list(value: Option<&mut Value>) -> impl Iterator<Item = &mut Value> {
    value.and_then(Value::as_array_mut).into_iter().flatten()
}

fn push(list: &mut Value, item: Value) {
    match list {
        Value::Array(items) => items.push(item),
        _ => *list = json!([item]),
    }
}
