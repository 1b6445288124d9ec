//! From a manifest's text to a verdict, or to its types and power keys.

use std::hint::black_box;

use declarant::{Document, Mode};
use declarant_intentic as intentic;
use jsonschema::Validator;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use crate::timing;

const ROUNDS: usize = 101;

/// Microseconds per manifest, by job.
pub fn time(peer: &Validator, texts: &[String]) -> Result<Value, String> {
    // serde_json refuses a byte order mark, which is no part of the work to compare.
    let texts: Vec<&str> = texts.iter().map(|text| text.trim_start_matches('\u{feff}')).collect();
    if let Some(text) = texts.iter().find(|text| check_shape(text) != check_by_peer(peer, text) || !parse_typed(text)) {
        return Err(format!("the two sides would not do the same work on {text}"));
    }
    let each = |job: &dyn Fn(&str) -> bool| {
        for text in &texts {
            black_box(job(black_box(text)));
        }
    };
    let by_peer = |text: &str| check_by_peer(peer, text);
    let seconds =
        timing::medians(ROUNDS, [&|| each(&scan), &|| each(&by_peer), &|| each(&check_shape), &|| each(&parse_typed)]);
    let [floor, jsonschema, shape, typed] = seconds.map(|seconds| seconds * 1e6 / texts.len() as f64);
    Ok(json!({ "floor": floor, "jsonschema": jsonschema, "shape": shape, "typed": typed }))
}

// No job is inlined, so that a profile shows each by its name.

#[inline(never)]
fn scan(text: &str) -> bool {
    serde_json::from_str::<IgnoredAny>(text).is_ok()
}

#[inline(never)]
fn check_by_peer(peer: &Validator, text: &str) -> bool {
    serde_json::from_str(text).is_ok_and(|value| peer.is_valid(&value))
}

#[inline(never)]
fn check_shape(text: &str) -> bool {
    Document::from_json(text).is_ok_and(|document| intentic::format().check_shape(&document, Mode::Strict).is_valid())
}

#[inline(never)]
fn parse_typed(text: &str) -> bool {
    intentic::parse(text).map(|parsed| black_box((parsed.power_keys(), parsed))).is_ok()
}
