//! What cannot be carried over is listed with its place, and nothing panics.

use declarant_codegen::{Import, ImportOptions};
use fastrand::Rng;
use serde_json::{Value, json};

fn import(schema: &Value) -> Result<Import, String> {
    Import::from_json(schema.to_string(), &ImportOptions::default()).map_err(|error| error.to_string())
}

/// Expects these places below a field with this schema, with `!` before one that affects validity.
#[track_caller]
fn check(field: Value, expected: &[&str]) {
    let import = import(&json!({ "type": "object", "properties": { "a": field } })).unwrap();
    let places = import.losses.iter().map(|loss| {
        assert!(import.source.contains(&loss.to_string()));
        format!(
            "{}{}",
            if loss.affects_validity { "!" } else { "" },
            loss.place.strip_prefix("#/properties/a").unwrap()
        )
    });
    assert_eq!(places.collect::<Vec<_>>(), expected, "{:#?}", import.losses);
}

#[test]
fn rules_that_no_type_can_say() {
    let text = json!({ "type": "string" });
    check(json!({ "type": "integer", "multipleOf": 2 }), &[]);
    check(json!({ "not": text }), &["!/not"]);
    check(json!({ "type": "array", "items": [text] }), &["!/items"]);
    check(json!({ "type": "array", "prefixItems": [text], "items": false }), &["!/prefixItems"]);
    check(json!({ "type": "object", "patternProperties": { "^x-": text } }), &["!/patternProperties"]);
    let doubled = json!({ r"^(a)\1$": text, r"^(b)\1$": text });
    check(
        json!({ "type": "object", "patternProperties": doubled, "additionalProperties": false }),
        &["!/patternProperties"],
    );
    check(json!({ "oneOf": [text, { "type": "string", "minLength": 2 }] }), &["!/oneOf"]);
    check(json!({ "oneOf": [{ "type": "string", "maxLength": 1 }, { "type": "string", "minLength": 2 }] }), &[]);
    check(json!({ "type": "object", "if": { "required": ["b"] }, "then": { "maxProperties": 1 } }), &["!/if"]);
    check(json!({ "type": "integer", "maximum": u64::MAX }), &["!"]);
    check(json!({ "type": "array", "items": { "$ref": "#/properties/a" } }), &["!/items"]);
    check(json!({ "minLength": 1 }), &["!/minLength"]);
}

#[test]
fn mistakes_in_the_schema() {
    check(json!({ "type": "string", "pattern": "(" }), &["!/pattern"]);
    check(json!({ "type": "strng" }), &["!/type"]);
    check(json!({ "enum": 1, "allOf": {}, "$ref": "#/nowhere" }), &["!/enum", "!/allOf", "!/$ref"]);
    check(json!(7), &["!"]);
}

#[test]
fn annotations() {
    check(
        json!({ "type": "integer", "format": "int32", "readOnly": true, "x-powr": {}, "x-order": 1 }),
        &["!/x-powr", "/format", "/readOnly", "/x-order"],
    );
    let losses = import(&json!({ "type": "object", "$defs": { "Spare": {} } })).unwrap().losses;
    assert_eq!((losses[0].place.as_str(), losses[0].affects_validity), ("#/$defs/Spare", false));
}

#[test]
fn a_power_that_goes_with_its_branch_is_named() {
    let then = json!({ "properties": { "run": { "x-power": { "key": "run", "sentence": "runs" } } } });
    let schema = json!({ "type": "object", "properties": { "run": { "type": "boolean" } }, "if": {}, "then": then });
    let losses = import(&schema).unwrap().losses;
    assert!(losses.iter().any(|loss| loss.message.starts_with("the power `run` is left out")), "{losses:?}");
}

#[test]
fn a_meaning_that_no_type_can_place_stops_the_build() {
    let meanings = json!({
        "x-power": { "key": "run", "sentence": "runs" },
        "x-restricts": { "key": "jail", "sentence": "is jailed", "reach": "always" },
        "x-effect": "process", "x-path": "file", "x-cosmetic": true,
    });
    let text = json!({ "type": "string" });
    for (keyword, value) in meanings.as_object().unwrap() {
        let meant = json!({ "type": "string", keyword: value });
        let stops = |field: Value| {
            let import = import(&json!({ "type": "object", "properties": { "a": field } })).unwrap();
            assert_eq!(import.source.contains("compile_error!"), import.losses.iter().any(|loss| loss.is_meaning));
            import.source.contains("compile_error!")
        };
        for field in [
            json!({ "type": "string", "if": { "minLength": 2 }, "then": meant }),
            json!({ "type": "object", "dependentSchemas": { "b": { "properties": { "c": meant } } } }),
            json!({ "type": "array", "items": text, "contains": meant }),
            json!({ "type": "array", "prefixItems": [text, meant], "items": false }),
            json!({ "type": "object", "patternProperties": { "^a": text, "^b": meant } }),
            json!({ "anyOf": [{ "type": "string", "maxLength": 3 }, meant] }),
            json!({ "type": "object", "properties": { "b": meant, "c": { "x-alias-of": "b" } } }),
        ] {
            assert!(stops(field.clone()), "{field}");
        }
        for field in [
            json!({ "type": "array", "items": meant, "not": { "maxItems": 0 } }),
            json!({ "type": "object", "patternProperties": { "^b": meant }, "additionalProperties": false }),
            json!({ "anyOf": [{ "type": "integer" }, meant] }),
        ] {
            assert!(!stops(field.clone()), "{field}");
        }
    }
}

#[test]
fn a_mistaken_meaning_stops_the_import() {
    let run = json!({ "type": "boolean", "x-power": { "key": "run:{nmae}", "sentence": "runs" } });
    let error =
        import(&json!({ "type": "object", "properties": { "run": run }, "additionalProperties": false })).unwrap_err();
    assert!(error.starts_with("#/properties/run") && error.contains("nmae"), "{error}");
}

#[test]
fn a_power_without_its_prefix_stops_the_import() {
    let run = json!({ "type": "boolean", "power": { "key": "run", "sentence": "runs" } });
    let error = import(&json!({ "type": "object", "properties": { "run": run } })).unwrap_err();
    assert!(error.starts_with("#/properties/run/power") && error.contains("x-power"), "{error}");
}

#[test]
fn a_schemas_text_stays_text() {
    let odd = "\"#\n*/ fn injected() {} \u{1b}\u{202e}";
    let field = json!({ "description": odd, "enum": [odd], "default": odd, odd: 1 });
    let source = import(&json!({ "type": "object", "properties": { odd: field, "b": { "default": { odd: 1 } } } }))
        .unwrap()
        .source;
    assert!(!source.contains(['\u{1b}', '\u{202e}']), "{source:?}");
    assert!(syn::parse_file(&source).unwrap().items.iter().all(|item| !matches!(item, syn::Item::Fn(_))));
}

#[test]
fn any_mix_of_keywords_gives_rust_or_an_error() {
    let mut rng = Rng::with_seed(1);
    let imports = (0..400).filter_map(|_| import(&random_schema(&mut rng, 3)).ok());
    let parsed = imports.inspect(|import| assert!(syn::parse_file(&import.source).is_ok(), "{}", import.source));
    assert!(parsed.count() > 300);
}

fn random_schema(rng: &mut Rng, depth: usize) -> Value {
    let plain = json!([
        ["type", "object"],
        ["type", "array"],
        ["type", ["string", "null"]],
        ["type", []],
        ["enum", ["a", "A", "", null]],
        ["const", {}],
        ["required", ["self"]],
        ["$ref", "#"],
        ["$ref", "#/items"],
        ["title", "Self"],
        ["default", []],
        ["minimum", "1"],
        ["additionalProperties", false],
        ["properties", 1],
    ]);
    let keywords = (0..rng.usize(..4)).map(|_| {
        let kind = rng.usize(..if depth == 0 { 1 } else { 4 });
        let mut pick = |names: &[&str]| names[rng.usize(..names.len())].to_owned();
        match kind {
            0 => serde_json::from_value(plain[rng.usize(..plain.as_array().unwrap().len())].clone()).unwrap(),
            1 => (
                pick(&[
                    "items",
                    "additionalProperties",
                    "propertyNames",
                    "if",
                    "then",
                    "else",
                    "not",
                    "contains",
                    "unevaluatedProperties",
                ]),
                random_schema(rng, depth - 1),
            ),
            2 => (
                pick(&["anyOf", "oneOf", "allOf", "prefixItems"]),
                (0..rng.usize(..3)).map(|_| random_schema(rng, depth - 1)).collect(),
            ),
            _ => (
                pick(&["properties", "patternProperties", "dependentSchemas"]),
                ["self", "", "a-b", "aB"][rng.usize(..4)..]
                    .iter()
                    .map(|key| (*key, random_schema(rng, depth - 1)))
                    .collect(),
            ),
        }
    });
    keywords.collect::<Vec<(String, Value)>>().into_iter().collect()
}
