//! Other people's schemas: what is reported, what is refused, and what is never followed.

use declarant::foreign::{ForeignSchema, ProblemKind};
use declarant::{Document, Mode};
use jsonschema::error::ValidationErrorKind;
use serde_json::{Map, Value, json};

use super::random::{Draft, Random};

fn problems(schema: &ForeignSchema, json: &str, mode: Mode) -> Vec<String> {
    let report = schema.check(&Document::from_json(json).unwrap(), mode);
    report.diagnostics().iter().map(|found| format!("{} {}", found.code, found.pointer)).collect()
}

fn check(schema: Value, json: &str, mode: Mode) -> Vec<String> {
    problems(&ForeignSchema::compile(&schema).unwrap(), json, mode)
}

fn refusal(schema: Value) -> (ProblemKind, String) {
    let problem = ForeignSchema::compile(&schema).unwrap_err();
    (problem.kind, problem.pointer)
}

#[test]
fn reports_every_problem_with_its_place_and_a_hint() {
    let schema = json!({
        "properties": { "colour": { "enum": ["red", "green"] }, "size": { "maximum": 3 }, "name": true },
        "required": ["name"], "additionalProperties": false
    });
    let document = Document::from_json("{\n\"nmae\": 1,\n\"colour\": \"gren\",\n\"size\": 4, \"size\": 4}").unwrap();
    let report = ForeignSchema::compile(&schema).unwrap().check(&document, Mode::Strict);
    assert_eq!(
        report.to_string().lines().take(4).collect::<Vec<_>>(),
        [
            "1:1: error[missing-field]: the required field `name` is missing",
            "2:1: error[unknown-key]: unknown key `nmae`; did you mean `name`?",
            "3:11: error[unknown-value]: expected `red` or `green`, found the string `gren`; did you mean `green`?",
            "4:9: error[out-of-range]: must be at most 3, found 4",
        ]
    );
    assert_eq!(report.diagnostics()[4].code, "repeated-key");
}

#[test]
fn only_strict_mode_minds_unknown_keys() {
    let closed = json!({ "type": "object", "properties": { "a": true }, "additionalProperties": false });
    for schema in [
        json!({ "additionalProperties": false }),
        json!({ "anyOf": [{ "type": "string" }, closed] }),
        json!({ "allOf": [{ "properties": { "a": true } }], "unevaluatedProperties": false }),
    ] {
        assert_eq!(check(schema.clone(), r#"{"b": 1}"#, Mode::Strict), ["unknown-key /b"], "{schema}");
        assert_eq!(check(schema, r#"{"b": 1}"#, Mode::Lenient), [""; 0]);
    }
    let typed = json!({ "unevaluatedProperties": { "type": "string" } });
    assert_eq!(check(typed, r#"{"b": 1}"#, Mode::Lenient).len(), 1);
}

#[test]
fn compares_whole_values_and_points_at_keys() {
    let schema = json!({ "items": { "enum": [[1], { "a": 1 }] }, "uniqueItems": true });
    assert_eq!(check(schema.clone(), r#"[[1], {"a": 1}]"#, Mode::Strict), [""; 0]);
    assert_eq!(check(schema, "[[1], [1], [2]]", Mode::Strict), ["duplicate-entry /1", "unknown-value /2"]);
    assert_eq!(check(json!({ "const": { "a": [1] } }), r#"{"a": [1]}"#, Mode::Strict), [""; 0]);
    assert_eq!(check(json!({ "propertyNames": { "maxLength": 1 } }), r#"{"ab": 1}"#, Mode::Strict), ["too-long /ab"]);
}

#[test]
fn says_why_and_where_a_schema_is_refused() {
    use ProblemKind::{Invalid, RemoteReference, TooCostly, UnsupportedDialect};
    let under = |schema: Value| refusal(json!({ "properties": { "a": schema } }));
    assert_eq!(under(json!({ "type": "text" })), (Invalid, "/properties/a/type".into()));
    assert_eq!(under(json!({ "pattern": "(" })), (Invalid, "/properties/a".into()));
    assert_eq!(under(json!({ "$ref": "#/nowhere" })), (Invalid, "/properties/a/$ref".into()));
    assert_eq!(
        under(json!({ "$ref": "https://schemas.invalid/a#/b" })),
        (RemoteReference, "/properties/a/$ref".into())
    );
    assert_eq!(under(json!({ "$ref": "other.json" })), (RemoteReference, "/properties/a/$ref".into()));
    assert_eq!(under(json!({ "pattern": "((a{999}){999}){999}" })), (TooCostly, "/properties/a".into()));
    assert_eq!(refusal(json!({ "$schema": "urn:mine" })), (UnsupportedDialect, "/$schema".into()));
    assert_eq!(refusal(json!({ "anyOf": [{ "$ref": "#" }] })).0, Invalid);
    assert_eq!(refusal((0..200).fold(json!({}), |inner, _| json!({ "not": inner }))).0, TooCostly);
}

#[test]
fn follows_recursion_anchors_and_the_meta_schemas() {
    let nested = format!("{}1{}", "[".repeat(99), "]".repeat(99));
    assert_eq!(check(json!({ "type": "array", "items": { "$ref": "#" } }), &nested, Mode::Strict).len(), 1);
    let anchored =
        json!({ "$id": "urn:mine", "$ref": "#text", "$defs": { "a": { "$anchor": "text", "type": "string" } } });
    assert_eq!(check(anchored, "1", Mode::Strict), ["wrong-type "]);
    let meta = json!({ "$ref": "https://json-schema.org/draft/2020-12/schema" });
    assert_eq!(check(meta, r#"{"minLength": -1}"#, Mode::Strict), ["out-of-range /minLength"]);
}

#[test]
fn refuses_references_that_double_at_every_step() {
    let next = |level: usize| json!({ "$ref": format!("#/$defs/{}", level + 1) });
    let mut levels: Map<_, _> = (0..25).map(|at| (at.to_string(), json!({ "anyOf": [next(at), next(at)] }))).collect();
    levels.insert("25".into(), json!({ "type": "string" }));
    let problem = ForeignSchema::compile(&json!({ "$ref": "#/$defs/0", "$defs": levels })).unwrap_err();
    assert_eq!(problem.message, "over 10000 subschemas apply to one value");
}

#[test]
fn a_check_that_could_double_with_the_document_ends() {
    let branch = |least: u8| json!({ "type": "array", "minItems": least, "items": { "$ref": "#" } });
    let nested = format!("{}1{}", "[".repeat(60), "]".repeat(60));
    assert_eq!(
        check(json!({ "allOf": [branch(0), branch(1)] }), &nested, Mode::Strict),
        [format!("wrong-type {}", "/0".repeat(60))]
    );
}

#[test]
fn a_large_value_is_not_copied_into_each_failure() {
    let large = "x".repeat(4 << 20);
    let problems =
        check(json!({ "items": { "not": { "title": large } } }), &json!(vec![0; 100]).to_string(), Mode::Strict);
    assert_eq!(problems.len(), 100);

    let nested = (0..20).fold(json!({ "title": large }), |inner, _| Value::from_iter([("not", inner)]));
    assert_eq!(check(nested, "0", Mode::Strict), [""; 0]);
}

#[test]
fn patterns_mean_what_they_do_in_javascript() {
    for (pattern, matching, other) in [
        (r"^[\w-.]+$", "a-b.c", "a,b"),
        (r"^[.-\d]+$", "1-.", "/"),
        (r"^[^]$", "\n", ""),
        (r"^a[]?$", "a", "aa"),
        (r"^{{\w{1,2}}}$", "{{ab}}", "{{abc}}"),
        (r"^\<\w\>$", "<a>", "a"),
        (r"^\p{Lu}$", "É", "é"),
        (r"a\b", "aé", "ab"),
        (r"^[\ud83d\ude00-\u{1F602}]$", "😁", "a"),
        (r"^[[\]{-}]+\\[a-c]$", r"[|]\b", r"[\-"),
    ] {
        let as_key = json!({ "patternProperties": { pattern: true }, "additionalProperties": false });
        for (text, is_match) in [(matching, true), (other, false)] {
            let passes = |schema, value: Value| check(schema, &value.to_string(), Mode::Strict).is_empty();
            assert_eq!(passes(json!({ "items": { "pattern": pattern } }), json!([text])), is_match, "{pattern}");
            assert_eq!(passes(as_key.clone(), json!({ text: 1 })), is_match, "{pattern}");
        }
    }
}

#[test]
fn patterns_of_other_languages_are_read_too() {
    for (pattern, matching, other) in [
        (r"^(?P<x>[ab])(?P=x)$", "aa", "ab"),
        (r"^(a(?i)b|c)d$", "Cd", "aBD"),
        (r"(?s)^a.b$", "a\nb", "ab"),
        (r"^(?>a)[+]++$", "a++", "a"),
    ] {
        let passes =
            |text: &str| check(json!({ "pattern": pattern }), &json!(text).to_string(), Mode::Strict).is_empty();
        assert!(passes(matching) && !passes(other), "{pattern}");
    }
}

#[test]
fn older_javascript_is_valid_in_every_dialect() {
    for dialect in ["draft-04", "draft-07", "draft/2020-12"] {
        let schema =
            json!({ "$schema": format!("http://json-schema.org/{dialect}/schema#"), "pattern": r"^[\w-.]{1,300000}$" });
        assert_eq!(check(schema, r#""a-b.c""#, Mode::Strict), [""; 0]);
    }
}

#[test]
fn only_standard_keywords_count() {
    let ours =
        json!({ "x-power": 1, "x-powr": 1, "x-check": "date", "x-closed": true, "default": 7, "deprecated": true });
    let schema = json!({
        "properties": { "a": ours, "x-power": { "$ref": "#/components/text" } },
        "allOf": [{ "x-restates": "a", "required": ["b"] }],
        "components": { "text": { "type": "string", "x-rules": 1 }, "unused": ours },
    });
    assert_eq!(check(schema, r#"{"a": "b", "x-power": 1}"#, Mode::Strict), ["missing-field ", "wrong-type /x-power"]);
}

#[test]
fn a_format_is_checked_up_to_draft_7() {
    let in_draft_7 = |name: &str| json!({ "$schema": "http://json-schema.org/draft-07/schema#", "format": name });
    assert_eq!(check(in_draft_7("date"), r#""2026-02-30""#, Mode::Strict), ["format-mismatch "]);
    for schema in [in_draft_7("uuid"), in_draft_7("shoe-size"), json!({ "format": "date" })] {
        assert_eq!(check(schema, r#""2026-02-30""#, Mode::Strict), [""; 0]);
    }
}

/// Puts something else in the place of one value.
fn spoil(value: &mut Value, random: &mut fastrand::Rng) {
    let mut inside: Vec<&mut Value> = match value {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(entries) => entries.values_mut().collect(),
        _ => Vec::new(),
    };
    if inside.is_empty() || random.u8(..4) == 0 {
        *value =
            random.choice([json!(-1), json!(1.5), json!("a"), json!([]), json!({}), json!(null), json!(true)]).unwrap();
    } else {
        spoil(inside.swap_remove(random.usize(..inside.len())), random);
    }
}

#[test]
fn random_schemas_are_refused_and_applied_as_by_jsonschema() {
    let (mut usable, mut refused) = (0, 0);
    for seed in super::seeds(600) {
        let mut random = Random::new(seed, Draft::ALL[seed as usize % Draft::ALL.len()]);
        let mut schema = random.schema();
        if seed % 3 != 0 {
            spoil(&mut schema, &mut fastrand::Rng::with_seed(seed));
        }
        match (ForeignSchema::compile(&schema), jsonschema::validator_for(&schema)) {
            (Ok(ours), Ok(oracle)) => {
                usable += 1;
                for value in (0..8).map(|_| random.value(2)) {
                    let report = ours.check(&Document::from_json(value.to_string()).unwrap(), Mode::Strict);
                    assert_eq!(report.is_valid(), oracle.is_valid(&value), "seed {seed}: {value}\nunder {schema}");
                }
            }
            (Err(_), Err(_)) => refused += 1,
            // The oracle does not look at a definition that is not in use.
            (Err(problem), Ok(_)) if problem.pointer.ends_with("/$ref") => {}
            // It does follow a reference under a keyword that the dialect ignores.
            (Ok(_), Err(error)) if matches!(error.kind(), ValidationErrorKind::Referencing(_)) => {}
            (ours, oracle) => panic!("seed {seed}: {schema}\n{ours:?}\n{:?}", oracle.err()),
        }
    }
    assert!(usable > refused / 4 && refused > usable / 4, "too one-sided: {usable} usable, {refused} refused");
}

#[test]
fn many_schemas_are_refused_as_each_is_alone() {
    let schemas = [json!({}), json!({ "type": "text" }), json!({ "minimum": 1 }), json!({ "$ref": "#/nowhere" })];
    let alone: Vec<_> = schemas.iter().map(|schema| ForeignSchema::compile(schema).err()).collect();
    assert_eq!(ForeignSchema::problems(&schemas).collect::<Vec<_>>(), alone);
    assert_eq!(alone.iter().flatten().count(), 2);
}

#[test]
fn a_long_document_is_checked_to_its_end() {
    let schema = ForeignSchema::compile(&json!({ "items": { "anyOf": [{ "maximum": 0 }, { "const": 2 }] } })).unwrap();
    for length in [0, 200, 3000, 20_000] {
        let found = problems(&schema, &format!("[{}1]", "2,".repeat(length)), Mode::Strict);
        assert!(found.len() == 1 && found[0].ends_with(&format!(" /{length}")), "{found:?}");
    }
}
