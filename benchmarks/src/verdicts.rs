//! From a document's text to a strict verdict under any schema, beside the fastest validators.

use std::error::Error;
use std::fs;
use std::hint::black_box;

use declarant::{Document, Format, Mode, Shape};
use jsonschema::json::JsonText;
use serde::de::IgnoredAny;
use serde_json::{Map, Value, json};

use crate::{cachegrind, timing};

const ROUNDS: usize = 51;
/// Random hash seeds make each start differ by some thousand instructions, which is shared among so many verdicts.
const LEAST_VERDICTS: usize = 500;
const SIDES: [&str; 5] = ["floor", "corvus", "jsonschema", "declarant", "withRules"];

/// The keywords that only Declarant checks. The sides do the same work on a schema that has none.
const OWN_CHECKS: [&str; 2] = ["x-rules", "x-unique-by"];

type Verdict = Box<dyn Fn(&str) -> bool>;

/// The microseconds and the instructions of each side, per document.
pub fn measure(schema: &str, files: &[&str]) -> Result<Value, Box<dyn Error>> {
    let texts = read_without_marks(files)?;
    let sides = SIDES.iter().map(|side| verdict_by(side, schema)).collect::<Result<Vec<_>, _>>()?;
    for (side, is_valid) in SIDES.iter().zip(&sides) {
        if let Some((file, _)) = files.iter().zip(&texts).find(|(_, text)| !is_valid(text)) {
            return Err(format!("{side} refuses {file}, so the sides would not do the same work").into());
        }
    }
    let jobs: [_; SIDES.len()] = std::array::from_fn(|side| {
        let (is_valid, texts) = (&sides[side], &texts);
        move || judge_all(is_valid, texts)
    });
    let seconds = timing::medians(ROUNDS, jobs.each_ref().map(|job| job as &dyn Fn()));
    let rounds = LEAST_VERDICTS.div_ceil(texts.len());
    let mut figures = Map::new();
    for (side, seconds) in SIDES.into_iter().zip(seconds) {
        let instructions = cachegrind::of_one_round(|times| {
            let times = (times * rounds).to_string();
            ["verdict", side, &times, schema].iter().chain(files).map(|&word| word.to_owned()).collect()
        })?;
        let count = texts.len() as f64;
        figures.insert(
            side.to_owned(),
            json!({ "microseconds": seconds * 1e6 / count, "instructions": instructions as f64 / rounds as f64 / count }),
        );
    }
    Ok(figures.into())
}

/// What `valgrind`, or a profiler, runs.
pub fn repeat(side: &str, times: usize, schema: &str, files: &[&str]) -> Result<(), Box<dyn Error>> {
    let (is_valid, texts) = (verdict_by(side, schema)?, read_without_marks(files)?);
    (0..times).for_each(|_| judge_all(&is_valid, &texts));
    Ok(())
}

#[inline(never)]
fn judge_all(is_valid: &Verdict, texts: &[String]) {
    for text in texts {
        black_box(is_valid(black_box(text)));
    }
}

fn verdict_by(side: &str, schema: &str) -> Result<Verdict, Box<dyn Error>> {
    let mut schema: Value = serde_json::from_slice(&fs::read(schema)?)?;
    if side != "withRules" {
        remove_own_checks(&mut schema);
    }
    Ok(match side {
        "floor" => Box::new(|text| serde_json::from_str::<IgnoredAny>(text).is_ok()),
        "corvus" => {
            let options = corvus_json_schema::CompileOptions { assert_format: Some(true), ..Default::default() };
            let validator = corvus_json_schema::compile_with(&schema, &options)?;
            Box::new(move |text| validator.validate_json(text).unwrap_or(false))
        }
        "jsonschema" => {
            let validator = jsonschema::options_for::<JsonText>().should_validate_formats(true).build(&schema)?;
            Box::new(move |text| JsonText::parse(text.as_bytes()).is_ok_and(|json| validator.is_valid(json.root())))
        }
        "declarant" | "withRules" => {
            let format = Format::<()>::new(Shape::from_schema(schema.to_string())?);
            Box::new(move |text| {
                Document::from_json(text).is_ok_and(|document| format.check_shape(&document, Mode::Strict).is_valid())
            })
        }
        _ => return Err(format!("there is no side `{side}`").into()),
    })
}

fn remove_own_checks(schema: &mut Value) {
    match schema {
        Value::Array(items) => items.iter_mut().for_each(remove_own_checks),
        Value::Object(keywords) => {
            keywords.retain(|keyword, _| !OWN_CHECKS.contains(&keyword.as_str()));
            keywords.values_mut().for_each(remove_own_checks);
        }
        _ => {}
    }
}

/// The peers refuse a byte order mark, which is no part of the work to compare.
fn read_without_marks(files: &[&str]) -> std::io::Result<Vec<String>> {
    files.iter().map(|file| Ok(fs::read_to_string(file)?.trim_start_matches('\u{feff}').to_owned())).collect()
}
