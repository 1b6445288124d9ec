//! A meaning counts wherever its subschema applies, and nowhere else.

use std::collections::BTreeSet;

use declarant::{Format, Shape};
use serde_json::{Value, json};

use super::mistake;
use super::random::Random;
use crate::support::{from_schema, keys, powers};

/// Follows the specification keyword by keyword, and asks `jsonschema` which branches fit.
struct Oracle<'a> {
    root: &'a Value,
    /// The powers whose subschema applies to some value.
    applying: BTreeSet<&'a str>,
    /// Those of them whose value is not empty, and so must be held.
    held: BTreeSet<&'a str>,
}

impl<'a> Oracle<'a> {
    fn fits(&self, schema: &Value, value: &Value) -> bool {
        jsonschema::is_valid(&json!({ "definitions": self.root["definitions"], "allOf": [schema] }), value)
    }

    fn visit(&mut self, schema: &'a Value, value: &Value) {
        if let Some(key) = schema["x-power"]["key"].as_str() {
            self.applying.insert(key);
            if ![json!(null), json!(false), json!("")].contains(value) {
                self.held.insert(key);
            }
        }
        let listed = |keyword: &str| schema[keyword].as_array().into_iter().flatten();
        let named = |keyword: &str| schema[keyword].as_object().into_iter().flatten();

        let mut beside: Vec<&Value> = listed("allOf").collect();
        beside.extend(listed("anyOf").chain(listed("oneOf")).filter(|member| self.fits(member, value)));
        beside.extend(schema["$ref"].as_str().and_then(|reference| self.root.pointer(&reference[1..])));
        beside.extend(named("dependentSchemas").filter(|(key, _)| value.get(key).is_some()).map(|(_, inner)| inner));
        if let Some(test) = schema.get("if") {
            beside.extend(schema.get(if self.fits(test, value) { "then" } else { "else" }));
        }
        beside.into_iter().for_each(|inner| self.visit(inner, value));

        for (key, entry) in value.as_object().into_iter().flatten() {
            let matches = |pattern: &str| regress::Regex::new(pattern).unwrap().find(key).is_some();
            let by_pattern = named("patternProperties").filter(|(pattern, _)| matches(pattern)).map(|(_, inner)| inner);
            let mut below: Vec<&Value> = by_pattern.chain(schema["properties"].get(key)).collect();
            if below.is_empty() {
                below.extend(schema.get("additionalProperties"));
            }
            below.into_iter().for_each(|inner| self.visit(inner, entry));
        }
        for (position, item) in value.as_array().into_iter().flatten().enumerate() {
            let contained = schema.get("contains").filter(|inner| self.fits(inner, item));
            for inner in schema["prefixItems"].get(position).or(schema.get("items")).into_iter().chain(contained) {
                self.visit(inner, item);
            }
        }
    }
}

#[test]
fn random_schemas_hold_the_powers_of_the_subschemas_that_apply() {
    let mut held = 0;
    for seed in super::seeds(500) {
        let mut random = Random::with_powers(seed);
        let schema = random.schema();
        let shape = Shape::from_schema(schema.to_string()).unwrap_or_else(|error| panic!("{error} in {schema}"));
        let format: Format = Format::new(shape);
        for _ in 0..8 {
            let value = random.value(2);
            let Ok(parsed) = format.parse_strict(value.to_string()) else { continue };
            let mut oracle = Oracle { root: &schema, applying: BTreeSet::new(), held: BTreeSet::new() };
            oracle.visit(&schema, &value);
            let (for_author, for_host) = (parsed.powers(), powers(&format, &value));
            let found: BTreeSet<&str> = keys(&for_author).into_iter().collect();
            assert!(
                found.is_superset(&oracle.held),
                "seed {seed}: {found:?} lacks some of {:?}\n{value}\n{schema}",
                oracle.held
            );
            // A host ignores a closed object's unknown keys, so it may take a branch that does not quite fit.
            let has_closed_object = schema.to_string().contains("Properties\":false");
            assert!(
                has_closed_object || found.is_subset(&oracle.applying),
                "seed {seed}: {found:?} exceeds {:?}\n{value}\n{schema}",
                oracle.applying
            );
            assert_eq!(keys(&for_author), keys(&for_host), "seed {seed}");
            held += found.len();
        }
    }
    assert!(held > 500, "only {held} powers were held");
}

#[test]
fn a_meaning_that_could_only_test_a_value_is_refused() {
    let power = json!({ "x-power": { "key": "net", "sentence": "talks" } });
    for schema in [json!({ "not": power }), json!({ "if": power, "then": {} }), json!({ "propertyNames": power })] {
        assert!(mistake(&schema).contains("meaning cannot"), "{schema}");
    }
}

#[test]
fn a_meaning_under_a_keyword_that_the_dialect_ignores_is_refused() {
    let schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "prefixItems": [{ "x-power": { "key": "run", "sentence": "runs" } }],
    });
    assert_eq!(mistake(&schema), "#/prefixItems: draft 7 ignores `prefixItems`, so a meaning under it would be lost");
}

#[test]
fn a_foreign_keyword_is_passed_over_unless_it_is_close_to_ours() {
    assert!(Shape::from_schema(r#"{ "x-taplo": { "hidden": true } }"#).unwrap().notes().is_empty());
    assert!(mistake(&json!({ "x-powr": {} })).ends_with("did you mean `x-power`?"));
}

#[test]
fn a_key_that_a_host_ignores_cannot_hide_the_branch_that_it_will_take() {
    let format = from_schema(&json!({
        "properties": { "net": { "type": "boolean" } },
        "additionalProperties": false,
        "if": { "required": ["offline"] },
        "else": { "properties": { "net": { "x-power": { "key": "net", "sentence": "talks" } } } },
    }));
    assert_eq!(keys(&powers(&format, &json!({ "net": true, "offline": true }))), ["net"]);
}

#[test]
fn a_default_cannot_hide_the_branch_that_a_host_will_take() {
    for (default, held) in [("root", vec!["root"]), ("app", vec![])] {
        let format = from_schema(&json!({
            "properties": { "user": { "type": "string", "default": default } },
            "if": { "required": ["user"], "properties": { "user": { "const": "root" } } },
            "then": { "x-power": { "key": "root", "sentence": "runs as root" } },
        }));
        assert_eq!(keys(&powers(&format, &json!({}))), held);
        assert!(keys(&powers(&format, &json!({ "user": "app" }))).is_empty());
    }
}
