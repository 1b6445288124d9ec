//! Other people's schemas: what is reported, what is refused, and what is never followed.

use declarant::{Document, Mode};
use declarant_jsonschema::{ForeignSchema, ProblemKind, format_rule};
use serde_json::{Map, Value, json};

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
        "properties": { "colour": { "enum": ["red", "green"] }, "size": { "maximum": 3 } },
        "required": ["name"], "additionalProperties": false
    });
    let document = Document::from_json("{\n\"color\": 1,\n\"colour\": \"gren\",\n\"size\": 4, \"size\": 4}").unwrap();
    let report = ForeignSchema::compile(&schema).unwrap().check(&document, Mode::Strict);
    assert_eq!(
        report.to_string().lines().take(4).collect::<Vec<_>>(),
        [
            "1:1: error[missing-field]: the required field `name` is missing",
            "2:1: error[unknown-key]: unknown key `color`; did you mean `colour`?",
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
    assert_eq!(check(schema, "[[1], [1], [2]]", Mode::Strict), ["duplicate-entry ", "unknown-value /2"]);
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
fn a_check_that_doubles_with_the_document_ends_and_fails() {
    let branch = |least: u8| json!({ "type": "array", "minItems": least, "items": { "$ref": "#" } });
    let nested = format!("{}1{}", "[".repeat(60), "]".repeat(60));
    assert_eq!(check(json!({ "allOf": [branch(0), branch(1)] }), &nested, Mode::Strict), ["schema-too-costly "]);
}

#[test]
fn a_pattern_that_backtracks_without_end_fails() {
    let text = format!("\"{}!\"", "a".repeat(60));
    let pattern = json!({ "pattern": r"^(a|a?)+\1$" });
    for schema in [json!({ "not": pattern }), json!({ "if": pattern, "then": false }), pattern] {
        assert_eq!(check(schema, &text, Mode::Strict), ["schema-too-costly "]);
    }
}

#[test]
fn failures_that_each_copy_a_large_value_are_cut_short() {
    let large = "x".repeat(4 << 20);
    let schema = ForeignSchema::compile(&json!({ "items": { "not": { "title": large } } })).unwrap();
    let report = schema.check(&Document::from_json(json!(vec![0; 100]).to_string()).unwrap(), Mode::Strict);
    assert_eq!(report.diagnostics()[0].message, "the check met over 31 failures");

    let nested = (0..40).fold(json!({ "title": large }), |inner, _| Value::from_iter([("not", inner)]));
    assert_eq!(ForeignSchema::compile(&nested).unwrap_err().message, "the schema's values take over 128 MB");
}

#[test]
fn patterns_mean_what_they_do_in_javascript() {
    for (pattern, matching, other) in [
        (r"^[\w-.]+$", "a-b.c", "a,b"),
        (r"^[.-\d]+$", "1-.", "/"),
        (r"^[^]$", "\n", ""),
        (r"^a[]?$", "a", "aa"),
        (r"^{{\w{1,2}}}$", "{{ab}}", "{{abc}}"),
        (r"^\<\p{Lu}\>$", "<É>", "É"),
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
fn a_file_may_refer_to_its_neighbours_by_path_or_id() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("main")).unwrap();
    let write = |name: &str, schema: Value| std::fs::write(folder.path().join(name), schema.to_string()).unwrap();
    write("the text.json", json!({ "type": "string" }));
    write("main/count.json", json!({ "$id": "urn:count", "type": "integer" }));
    let mut schema = json!({ "prefixItems": [{ "$ref": "../the%20text.json" }, { "$ref": "urn:count" }] });
    for _ in ["without an $id", "with one"] {
        write("main/root.json", schema.clone());
        let compiled = ForeignSchema::from_file(&folder.path().join("main/root.json")).unwrap();
        assert_eq!(problems(&compiled, "[1, 1.5]", Mode::Strict), ["wrong-type /0", "wrong-type /1"]);
        schema["$id"] = "https://schemas.invalid/v1/main/root.json".into();
    }
    assert_eq!(ForeignSchema::from_file(&folder.path().join("absent.json")).unwrap_err().kind, ProblemKind::Unreadable);
}

#[test]
fn standard_formats_are_rules() {
    let document = Document::from_json(r#"["2026-02-28", "2026-02-30"]"#).unwrap();
    let rule = format_rule("date").unwrap();
    assert_eq!(document.root().items().map(|day| rule(day).is_ok()).collect::<Vec<_>>(), [true, false]);
    assert!(format_rule("shoe-size").is_none());
}
