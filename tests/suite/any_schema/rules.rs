//! Declared rules, and what restates them for editors.

use declarant::{Mode, Shape};
use declarant_codegen::Declaration;
use fastrand::Rng;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::{Value, json};

use super::{mistake, problems, problems_in};
use crate::support::from_schema;

fn closed(fields: Value) -> Value {
    json!({ "type": "object", "properties": fields, "additionalProperties": false })
}

fn garden(rule: Value) -> Value {
    let mut valve = closed(json!({
        "id": { "type": "string" },
        "state": { "enum": ["open", "shut"], "default": "open" },
        "kind": { "enum": ["drip", "spray"], "x-tolerant": true },
    }));
    valve["required"] = json!(["id", "kind"]);
    let mut schema = closed(json!({
        "pump": { "type": "string" },
        "litres": { "type": "number", "default": 5 },
        "tags": { "type": "array", "items": { "type": "string" } },
        "timer": closed(json!({ "daily": { "type": "boolean", "default": true }, "note": { "type": ["string", "null"] } })),
        "valves": { "type": "array", "items": valve },
        "beds": { "type": "object", "additionalProperties": closed(json!({ "valve": { "type": "string" } })) },
    }));
    schema["x-rules"] = json!([rule]);
    schema
}

fn rule(settings: Value) -> Value {
    let mut rule = json!({ "code": "broken", "message": "{value} will not do" });
    rule.as_object_mut().unwrap().extend(settings.as_object().unwrap().clone());
    rule
}

#[test]
fn a_condition_must_hold_of_each_subject_that_it_applies_to() {
    let schema = garden(rule(json!({ "each": "valves[]", "when": "state == 'open'", "must": "../pump", "at": "id" })));
    let valves = json!([{ "id": "a", "kind": "drip" }, { "id": "b", "kind": "drip", "state": "shut" }]);
    assert_eq!(problems(&schema, &json!({ "valves": valves })), ["broken /valves/0/id: `a` will not do"]);
    assert_eq!(problems(&schema, &json!({ "valves": valves, "pump": "p" })), [""; 0]);
}

#[test]
fn a_value_must_name_an_entry_that_meets_the_condition() {
    let names = json!({ "at": "beds[].valve", "names": "valves[].id", "where": "state == 'open'" });
    let valves = json!([{ "id": "north", "kind": "drip" }, { "id": "south", "kind": "drip", "state": "shut" }]);
    let beds = json!({ "a": { "valve": "north" }, "b": { "valve": "nroth" }, "c": { "valve": "south" }, "d": {} });
    assert_eq!(
        problems(&garden(rule(names)), &json!({ "valves": valves, "beds": beds })),
        [
            "broken /beds/b/valve: `nroth` will not do; did you mean `north`?",
            "broken /beds/c/valve: `south` will not do"
        ]
    );
}

#[test]
fn the_names_may_be_a_maps_keys_and_a_repeated_one_is_picked() {
    let by_key = garden(rule(json!({ "at": "tags[]", "names": "beds[].$key" })));
    let document = json!({ "beds": { "roses": {} }, "tags": ["roses", "kale"] });
    assert_eq!(problems(&by_key, &document), ["broken /tags/1: `kale` will not do"]);

    let document = json!({ "pump": "a", "valves": [{ "id": "a", "kind": "drip" }, { "id": "a", "kind": "spray" }] });
    for (pick, count) in [("first", 0), ("last", 1)] {
        let names = json!({ "at": "pump", "names": "valves[].id", "where": "kind == 'drip'", "pick": pick });
        assert_eq!(problems(&garden(rule(names)), &document).len(), count, "{pick}");
    }
}

#[test]
fn a_rule_does_not_see_an_entry_that_the_host_drops() {
    let schema = garden(rule(json!({ "at": "pump", "names": "valves[].id" })));
    let found = problems_in(Mode::Lenient, &schema, &json!({ "pump": "a", "valves": [{ "id": "a", "kind": "mist" }] }));
    assert_eq!(found[0], "broken /pump: `a` will not do");
}

#[test]
fn only_an_author_is_warned_and_no_rule_runs_on_an_invalid_value() {
    let schema =
        garden(rule(json!({ "must": "pump", "at": "timer.note", "severity": "warning", "message": "no pump" })));
    assert_eq!(problems(&schema, &json!({ "timer": {} })), ["broken /timer: no pump"]);
    assert_eq!(problems_in(Mode::Lenient, &schema, &json!({ "timer": {} })), [""; 0]);
    assert!(problems(&schema, &json!({ "timer": 1 })).iter().all(|found| found.starts_with("wrong-type")));
}

#[test]
fn a_rule_counts_wherever_its_subschema_applies() {
    let short = json!({ "type": "string", "x-rules": [rule(json!({ "must": "value matches '^.$'" }))] });
    let schemas = [
        json!({ "patternProperties": { "": {}, "^a": short } }),
        json!({ "if": { "minProperties": 1 }, "then": { "additionalProperties": short } }),
        json!({ "anyOf": [{ "minProperties": 1 }, { "properties": { "a": short } }] }),
    ];
    for schema in schemas {
        assert_eq!(problems(&schema, &json!({ "a": "long" })), ["broken /a: `long` will not do"], "{schema}");
        assert_eq!(problems(&schema, &json!({ "a": "s" })), [""; 0], "{schema}");
    }
}

#[test]
fn a_rule_that_cannot_work_is_refused_with_its_cause() {
    for (settings, cause) in [
        (json!({ "must": "pumb" }), "did you mean `pump`"),
        (json!({ "must": "../pump" }), "sees only the value that it stands on"),
        (json!({ "each": "valves[]", "must": "state == 'ajar'" }), "is never \"ajar\""),
        (json!({ "each": "pump[]", "must": "value" }), "must follow a list or a map"),
        (json!({ "at": "tags[]", "must": "pump" }), "use `each`"),
        (json!({ "at": "pump", "names": "valves[]" }), "must lead to text"),
        (json!({ "must": "pump", "names": "pump" }), "either `must` or `names`"),
        (json!({ "must": "pump", "code": "a b" }), "a code has letters"),
    ] {
        let found = mistake(&garden(rule(settings)));
        assert!(found.contains(cause), "{found}");
    }
    assert!(mistake(&json!({ "not": garden(rule(json!({ "must": "pump" }))) })).contains("cannot stand under `not`"));
}

#[test]
fn a_rule_names_a_key_of_a_map_and_asks_whether_a_field_with_a_default_is_written() {
    let schema = garden(rule(json!({ "when": "litres exists", "must": "beds.front.valve", "at": "litres" })));
    assert_eq!(problems(&schema, &json!({})), [""; 0]);
    assert_eq!(problems(&schema, &json!({ "litres": 5, "beds": { "front": { "valve": "a" } } })), [""; 0]);
    let elsewhere = json!({ "litres": 5, "beds": { "back": { "valve": "a" } } });
    assert_eq!(problems(&schema, &elsewhere), ["broken /litres: 5 will not do"]);
}

#[test]
fn a_rule_applies_to_what_only_a_default_holds() {
    let on_empty = |settings: Value| {
        let mut schema = garden(rule(settings));
        schema["properties"]["valves"]["default"] = json!([{ "id": "a", "kind": "drip" }]);
        schema["properties"]["timer"]["default"] = json!({});
        problems(&schema, &json!({})).len()
    };
    assert_eq!(on_empty(json!({ "each": "valves[]", "when": "id", "must": "../pump" })), 1);
    assert_eq!(on_empty(json!({ "at": "valves[].id", "names": "tags[]" })), 1);
    assert_eq!(on_empty(json!({ "when": "timer.daily", "must": "pump" })), 1);
    assert_eq!(on_empty(json!({ "when": "timer.note == null", "must": "pump" })), 1);
    assert_eq!(on_empty(json!({ "when": "timer.note", "must": "pump" })), 0);
}

#[test]
fn each_of_very_many_rules_waits_for_its_own_field() {
    let names: Vec<String> = (0..300).map(|number| format!("f{number}")).collect();
    let mut schema = closed(names.iter().map(|name| (name.clone(), json!({ "type": "boolean" }))).collect());
    schema["x-rules"] = names.iter().map(|name| rule(json!({ "when": name, "must": "f0", "at": name }))).collect();
    assert_eq!(problems(&schema, &json!({ "f129": true })), ["broken /f129: true will not do"]);
}

#[test]
fn a_file_cannot_make_a_rule_take_quadratic_time() {
    let schema = garden(rule(json!({ "each": "tags[]", "must": "tags contains 'a'" })));
    let found = problems(&schema, &json!({ "tags": vec!["a"; 6000] }));
    assert!(found.len() == 1 && found[0].starts_with("schema-too-costly"), "{found:?}");
}

#[test]
fn a_shape_lists_its_codes() {
    let schema = garden(rule(json!({ "must": "pump", "help": "Name one." })));
    let shape = Shape::from_schema(schema.to_string()).unwrap();
    let codes: Vec<_> = shape.codes().iter().map(|code| (code.name, code.meaning, code.advice)).collect();
    assert_eq!(codes, [("broken", "this value will not do", "Name one.")]);
}

thread_local! {
    static DECLARED: std::cell::RefCell<Value> = const { std::cell::RefCell::new(Value::Null) };
}

/// A type whose schema is whatever the test last put in `DECLARED`.
struct Garden;

impl JsonSchema for Garden {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Garden".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        DECLARED.with_borrow(|schema| schema.clone().try_into().unwrap())
    }
}

fn random_condition(rng: &mut Rng, depth: usize) -> String {
    let tests = [
        "pump",
        "pump exists",
        "litres exists",
        "pump in ['a', '']",
        "pump matches '^a'",
        "litres > 4",
        "litres <= 2",
        "tags contains 'a'",
        "tags matches '^b'",
        "timer",
        "timer.daily",
        "timer.daily == false",
        "timer.note == null",
        "timer.note exists",
    ];
    match rng.usize(..if depth == 0 { 1 } else { 4 }) {
        0 => rng.choice(tests).unwrap().to_owned(),
        1 => format!("!({})", random_condition(rng, depth - 1)),
        2 => format!("({}) && ({})", random_condition(rng, depth - 1), random_condition(rng, depth - 1)),
        _ => format!("({}) || ({})", random_condition(rng, depth - 1), random_condition(rng, depth - 1)),
    }
}

fn random_garden(rng: &mut Rng) -> Value {
    let choices = json!({
        "pump": ["", "a", "b"],
        "litres": [2, 4, 9],
        "tags": [[], ["a"], ["c", "bb"]],
        "timer": [{}, { "daily": false }, { "daily": true, "note": null }, { "note": "n" }],
    });
    let written = |(name, values): (&String, &Value)| Some((name.clone(), values.get(rng.usize(..5))?.clone()));
    choices.as_object().unwrap().iter().filter_map(written).collect()
}

#[test]
fn standard_keywords_restate_a_random_rule_exactly() {
    let mut refused = 0;
    for seed in super::seeds(150) {
        let mut rng = Rng::with_seed(seed);
        let (when, must) = (random_condition(&mut rng, 1), random_condition(&mut rng, 2));
        let at = rng.choice(["$value", "pump", "timer.note"]).unwrap();
        DECLARED.set(garden(rule(json!({ "when": when, "must": must, "at": at }))));
        let published = Declaration::of::<Garden>("garden", "https://example.com/garden.json").schema().unwrap();
        let published: Value = serde_json::from_str(&published).unwrap();
        let (format, editor) = (from_schema(&published), jsonschema::validator_for(&published).unwrap());
        for _ in 0..20 {
            let document = random_garden(&mut rng);
            let report = format.check(document.to_string(), Mode::Strict);
            assert_eq!(report.is_valid(), editor.is_valid(&document), "when {when}, must {must}: {document}\n{report}");
            assert!(report.diagnostics().iter().all(|found| found.code == "broken"), "{report}");
            refused += report.diagnostics().len();
        }
    }
    assert!(refused > 300, "only {refused} were refused");
}
