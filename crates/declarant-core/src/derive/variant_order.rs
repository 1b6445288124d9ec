//! Untagged variants that only the checker could tell apart.
//!
//! In a published schema, `equals` looks like a tag, `required` like a field that serde needs, and `sealed` like
//! `deny_unknown_fields`. The parser would trust serde to pass over a variant for them, and serde would take it.

use serde_json::Value;

use super::reachable::{is_meaning, reachable, reference};

/// On each variant of an enum that serde reads by trying them in order.
pub const TRIED_IN_ORDER: &str = "x-tried-in-order";
/// On a type or a variant that has one of those three, with its source line.
pub const UNKNOWN_TO_SERDE: &str = "x-unknown-to-serde";

/// Refuses a format in which the choice of such a variant over a later one decides a meaning.
pub fn check_variant_order(root: &Value) -> Result<(), String> {
    for variants in reachable(vec![root], |_| None).into_iter().filter_map(Value::as_array) {
        let variants: Vec<&Value> = variants.iter().filter(|variant| variant.get(TRIED_IN_ORDER).is_some()).collect();
        for (position, variant) in variants.iter().enumerate() {
            let within = |variant| reachable(vec![variant], |schema| definition(schema, root));
            let Some(source) = within(variant).into_iter().find_map(|schema| schema.get(UNKNOWN_TO_SERDE)?.as_str())
            else {
                continue;
            };
            let has_meanings = |variant| within(variant).into_iter().any(is_meaning);
            let mut rivals = variants[position + 1..].iter().filter(|later| may_be_alike(variant, later, root));
            if rivals.any(|later| has_meanings(variant) || has_meanings(later)) {
                return Err(format!(
                    "{source}: serde knows nothing of `equals`, `required` and `sealed`, so it could choose this in \
                     place of a later untagged variant that grants something else; write an enum of one value, \
                     a field that is not an `Option`, or `#[serde(deny_unknown_fields)]`"
                ));
            }
        }
    }
    Ok(())
}

fn definition<'a>(schema: &Value, root: &'a Value) -> Option<&'a Value> {
    root.pointer(reference(schema)?.strip_prefix('#')?)
}

fn may_be_alike(one: &Value, other: &Value, root: &Value) -> bool {
    match (type_of(one, root), type_of(other, root)) {
        (Some("integer" | "number"), Some("integer" | "number")) => true,
        (Some(one), Some(other)) => one == other,
        _ => true,
    }
}

fn type_of<'a>(schema: &'a Value, root: &'a Value) -> Option<&'a str> {
    schema.get("type").or_else(|| definition(schema, root)?.get("type"))?.as_str()
}
