//! The diff of an update, beside parsing its two files.

use std::hint::black_box;

use declarant::{Policy, Powers, diff};
use declarant_intentic as intentic;
use serde_json::{Value, json};

use crate::timing;

const ROUNDS: usize = 101;

/// Microseconds per update, by job. The texts are each update's old manifest, then its new one.
pub fn time(texts: &[String]) -> Result<Value, String> {
    if texts.is_empty() || !texts.len().is_multiple_of(2) {
        return Err("each update needs an old manifest and a new one".to_owned());
    }
    let parsed: Vec<_> =
        texts.iter().map(intentic::parse).collect::<Result<_, _>>().map_err(|report| report.to_string())?;
    let powers: Vec<Powers> = parsed.iter().map(|manifest| manifest.powers()).collect();

    let parse_all = || {
        for text in texts {
            drop(black_box(intentic::parse(black_box(text))));
        }
    };
    let list_all = || {
        for manifest in &parsed {
            black_box(manifest.powers());
        }
    };
    let diff_all = || {
        for [old, new] in powers.as_chunks().0 {
            black_box(diff(Some(old), new).needs_approval(Policy::default()));
        }
    };
    let count = texts.len() / 2;
    let seconds = timing::medians(ROUNDS, [&parse_all, &list_all, &diff_all]);
    let [parse, list, diff] = seconds.map(|seconds| seconds * 1e6 / count as f64);
    Ok(json!({ "count": count, "parse": parse, "list": list, "diff": diff }))
}
