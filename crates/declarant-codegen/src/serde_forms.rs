//! What `#[shape]` noted of serde's attributes and of Rust's types, as keywords that a Shape reads.

use declarant::internal::derive::{FLATTENS, KEEPS_KEYS, LAYERS, MAP_HAS_MEANINGS, SHARES_KEYS, VARIANT_KEEPS_KEYS};
use serde_json::{Map, Value};

type Keywords = Map<String, Value>;

/// Rewrites one schema object, and none below it.
pub(crate) fn rewrite(schema: &mut Keywords) -> Result<(), String> {
    move_to_content(schema);
    limit_whole_number(schema);
    refuse_shared_keys(schema)?;
    open_for_flattened(schema);
    match schema.shift_remove("x-serde-default") {
        Some(default) => settle_default(schema, &default),
        None => Ok(()),
    }
}

/// What a variant says goes to its data, where that stands under a key.
fn move_to_content(schema: &mut Keywords) {
    let Some(Value::Object(by_key)) = schema.shift_remove("x-content") else { return };
    for (key, keywords) in by_key {
        let content = schema.get_mut("properties").and_then(|fields| fields.get_mut(&key));
        match (content, keywords) {
            (Some(Value::Object(content)), Value::Object(keywords)) => content.extend(keywords),
            (Some(any_value), keywords) => *any_value = keywords,
            (None, _) => {}
        }
    }
}

/// An object that stayed closed would drop the keys that its flattened field is there to take.
fn open_for_flattened(schema: &mut Keywords) {
    let keeps_keys = schema.shift_remove(KEEPS_KEYS).is_some();
    let variant_keeps_keys = schema.shift_remove(VARIANT_KEEPS_KEYS).is_some();
    let has_one_enum = schema.contains_key("oneOf") && !schema.contains_key("allOf") && !schema.contains_key("anyOf");
    if variant_keeps_keys && has_one_enum && !keeps_keys && schema.get("x-closed") == Some(&Value::Bool(true)) {
        // Each variant then says for itself whether it is closed.
        schema.shift_remove("x-closed");
    } else if keeps_keys || variant_keeps_keys {
        schema.insert("x-closed".to_owned(), false.into());
    }
}

/// The host's map would hold entries that no meaning was read from.
fn refuse_shared_keys(schema: &mut Keywords) -> Result<(), String> {
    schema.shift_remove(FLATTENS);
    let shares_keys = schema.shift_remove(SHARES_KEYS).is_some();
    let map_has_meanings = schema.shift_remove(MAP_HAS_MEANINGS).is_some();
    if shares_keys && map_has_meanings {
        let name = schema.get("x-name").and_then(Value::as_str).unwrap_or("a struct");
        return Err(format!(
            "{name} has a flattened map with meanings, to which serde also gives the keys of other flattened fields; \
             flatten it last and only after plain structs, or give its powers with `Format::with_supplier`"
        ));
    }
    Ok(())
}

/// `schemars` states the range of the smaller types only. The larger ones stop where JavaScript's numbers do.
fn limit_whole_number(schema: &mut Keywords) {
    let (least, most): (i64, i64) = match schema.get("format").and_then(Value::as_str) {
        Some("int32") => (i32::MIN.into(), i32::MAX.into()),
        Some("uint32") => (0, u32::MAX.into()),
        _ => return,
    };
    schema.entry("minimum").or_insert(least.into());
    schema.entry("maximum").or_insert(most.into());
}

/// The meanings must read what the host gets, so serde's default is the schema's.
fn settle_default(field: &mut Keywords, default: &Value) -> Result<(), String> {
    let source = default["source"].as_str().unwrap_or_default();
    let lists = field.iter().filter(|(keyword, _)| keyword.starts_with(LAYERS)).filter_map(|(_, list)| list.as_array());
    let stated = lists.flatten().find_map(|layer| layer.get("default"));
    match (default.get("value"), stated) {
        (None, None) => Err(format!(
            "{source}: how a manifest would write this field's default is not known; \
             derive `Serialize` for its type, or state it with `#[rule(default = …)]`"
        )),
        (None | Some(Value::Null), _) => Ok(()),
        (Some(value), Some(stated)) if !may_be_the_same(value, stated) => {
            Err(format!("{source}: `#[rule(default = {stated})]` is not what serde fills in, which is {value}"))
        }
        (Some(value), _) => {
            field.insert("default".to_owned(), value.clone());
            Ok(())
        }
    }
}

/// Two objects can differ by fields that have defaults of their own.
fn may_be_the_same(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Object(_), Value::Object(_)) => true,
        (Value::Number(one), Value::Number(other)) => one.as_f64() == other.as_f64(),
        _ => one == other,
    }
}
