//! The instructions of the main jobs, beside those that were saved, so that lost speed is seen.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::hint::black_box;

use declarant::{Lock, Mode, Policy, Powers, Shape, diff};
use declarant_intentic as intentic;

use crate::cachegrind;

const SCHEMA: &str = include_str!("../../authoring-schema.json");
const SAVED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/instructions.json");
const EXAMPLES: [&str; 2] = [
    concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/intentic/inbox-1.0/intentic-extension.json"),
    concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/intentic/inbox-1.1/intentic-extension.json"),
];
const JOBS: [&str; 8] =
    ["read the schema", "start a format", "check", "parse", "list powers", "diff", "fingerprint", "open a lock"];

/// Prints today's counts beside the saved ones. The files are pairs of an old and a new manifest; with none, the
/// example update is counted.
pub fn compare(files: &[&str]) -> Result<(), Box<dyn Error>> {
    let saved: BTreeMap<String, u64> = serde_json::from_slice(&fs::read(SAVED)?)?;
    for job in JOBS {
        let today = count(job, files)?;
        match saved.get(job).filter(|_| files.is_empty()) {
            Some(&saved) => println!("{job:16} {today:>11}  {:.2} times the saved count", today as f64 / saved as f64),
            None => println!("{job:16} {today:>11}"),
        }
    }
    Ok(())
}

/// Saves today's counts for the example update.
pub fn save() -> Result<(), Box<dyn Error>> {
    let mut counts = BTreeMap::new();
    for job in JOBS {
        counts.insert(job, count(job, &[])?);
    }
    Ok(fs::write(SAVED, serde_json::to_string_pretty(&counts)? + "\n")?)
}

/// The mean for one manifest, or for one update in the case of `diff`.
fn count(job: &str, files: &[&str]) -> Result<u64, Box<dyn Error>> {
    let files = if files.is_empty() { &EXAMPLES } else { files };
    let arguments = |times: usize| {
        let times = times.to_string();
        ["job", job, &times].iter().chain(files).map(|&word| word.to_owned()).collect()
    };
    let items = match job {
        "read the schema" | "start a format" => 1,
        "diff" => files.len() / 2,
        _ => files.len(),
    };
    Ok(cachegrind::of_one_round(arguments)? / items.max(1) as u64)
}

/// What `valgrind`, or a profiler, runs.
pub fn repeat(job: &str, times: usize, texts: &[String]) -> Result<(), Box<dyn Error>> {
    let parsed: Vec<_> = texts.iter().map(intentic::parse).collect::<Result<_, _>>()?;
    let powers: Vec<Powers> = parsed.iter().map(|manifest| manifest.powers()).collect();
    let mut lock = Lock::default();
    for (position, requested) in powers.iter().enumerate() {
        lock.approve(&position.to_string(), requested)?;
    }
    let lock_file = lock.to_json();

    for _ in 0..times {
        match job {
            "read the schema" => drop(black_box(Shape::from_schema(SCHEMA)?)),
            "start a format" => drop(black_box(intentic::types::format().check(&texts[0], Mode::Strict))),
            "check" => texts.iter().for_each(|text| drop(black_box(intentic::format().check(text, Mode::Strict)))),
            "parse" => texts.iter().for_each(|text| drop(black_box(intentic::parse(text)))),
            "list powers" => parsed.iter().for_each(|manifest| drop(black_box(manifest.powers()))),
            "diff" => {
                for [old, new] in powers.as_chunks().0 {
                    black_box(diff(Some(old), new).needs_approval(Policy::default()));
                }
            }
            "fingerprint" => powers.iter().for_each(|requested| drop(black_box(requested.fingerprint()))),
            "open a lock" => drop(black_box(Lock::from_json(&lock_file)?)),
            _ => return Err(format!("there is no job `{job}`").into()),
        }
    }
    Ok(())
}
