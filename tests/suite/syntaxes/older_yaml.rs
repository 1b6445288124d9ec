//! A word that YAML 1.1 reads otherwise passes only where the schema allows one reading of it.

use declarant::{Mode, Syntax};
use serde_json::{Value, json};

use super::{check_in, places};
use crate::support::{closed, from_schema};

fn problems(schema: &Value, text: &str) -> Vec<String> {
    places(&check_in(&from_schema(schema), Syntax::Yaml, text, Mode::Lenient))
}

/// Each word, with its value in YAML 1.2 and in some older reader.
fn readings() -> Vec<(String, Value, Value)> {
    let texts = json!({
        "yes": true, "On": true, "y": true, "NO": false, "off": false, "tRUE": true, "nULL": null,
        "22:22": 1342, "-1:00:01": -3601, "1:30.5": 90.5, "1_000": 1000, "1_0.5": 10.5, "0_17": 15,
        "0b101": 5, "-0x1F": -31, "0x_1F": 31,
    });
    let texts = texts.as_object().unwrap().clone().into_iter();
    let mut readings: Vec<_> = texts.map(|(word, older)| (word.clone(), word.into(), older)).collect();
    for (word, number) in [("1e3", json!(1000)), ("1.5e3", json!(1500)), ("0o17", json!(15)), ("09", json!(9))] {
        readings.push((word.to_owned(), number, word.into()));
    }
    readings
}

#[test]
fn a_word_is_refused_exactly_where_both_of_its_readings_are_valid() {
    let choices = json!([
        { "type": "string" }, { "type": "boolean" }, { "type": "integer" }, { "type": "null" },
        { "type": "number", "maximum": 100 }, { "enum": ["yes", "off", "1e3", 1342] }, { "const": false },
    ]);
    let choices = choices.as_array().unwrap();
    let mut refused = 0;
    for (one, other) in choices.iter().flat_map(|one| choices.iter().map(move |other| (one, other))) {
        let field = closed(json!({ "a": { "anyOf": [one, other] } }));
        let whole = json!({ "anyOf": [closed(json!({ "a": one })), closed(json!({ "a": other }))] });
        for schema in [field, whole] {
            let (format, oracle) = (from_schema(&schema), jsonschema::validator_for(&schema).unwrap());
            for (word, newer, older) in readings() {
                let [newer, older] = [newer, older].map(|value| oracle.is_valid(&json!({ "a": value })));
                let report = check_in(&format, Syntax::Yaml, format!("a: {word}\n"), Mode::Lenient);
                assert_eq!(report.is_valid(), newer && !older, "{word} under {schema}: {report}");
                if newer && older {
                    assert_eq!(places(&report), ["ambiguous-yaml 1:4"], "{word} under {schema}");
                    refused += 1;
                }
            }
        }
    }
    assert!(refused > 100, "{refused}");
}

#[test]
fn what_every_reader_takes_alike_passes() {
    let schema = closed(json!({ "a": { "type": ["string", "number", "boolean"] } }));
    for word in [
        "'yes'",
        "\"22:22\"",
        "80:80",
        "1:2:345",
        "1.2.3",
        "_1",
        "0b2",
        "0x1E",
        "1.0e+3",
        "0.9",
        "--no",
        "yess",
        "True",
    ] {
        assert_eq!(problems(&schema, &format!("a: {word}\n")), [""; 0], "{word}");
    }
}

#[test]
fn a_word_counts_wherever_the_host_gets_it() {
    let schema = closed(json!({ "any": {}, "name": { "type": "string" } }));
    assert_eq!(problems(&schema, "any: {a: [no], b: 1e-9}\n"), ["ambiguous-yaml 1:11"]);
    assert_eq!(problems(&schema, "name: &word no\nany: *word\n"), ["ambiguous-yaml 2:6"]);
    assert_eq!(problems(&schema, "name: no\nignored: {a: [no]}\n"), [""; 0]);
}

#[test]
fn a_key_is_refused_where_its_other_reading_has_a_meaning() {
    let port = json!({ "x-power": { "key": "port:{$key}", "sentence": "listens" } });
    let schema = closed(json!({ "on": {}, "ports": { "type": "object", "additionalProperties": port } }));
    assert_eq!(problems(&schema, "on: {x: 1, y: 2}\nports: {80: a, '22:22': b}\n"), [""; 0]);
    assert_eq!(problems(&schema, "ports:\n  2_2: a\n"), ["ambiguous-yaml 2:3"]);
    assert_eq!(problems(&closed(json!({ "true": {} })), "yes: 1\n"), ["ambiguous-yaml 1:1"]);
}
