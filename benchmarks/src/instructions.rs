//! How the library's work grows, in instructions.

use std::error::Error;

use serde_json::{Value, json};

use crate::cachegrind;
use crate::scaling::{CASES, LARGE, SMALL};

/// The instructions at each size, by case.
pub fn count() -> Result<Value, Box<dyn Error>> {
    let mut cases = Vec::new();
    for (case, (name, _)) in CASES.iter().enumerate() {
        let instructions = [of_one_run(case, SMALL)?, of_one_run(case, LARGE)?];
        cases.push(json!({ "name": format!("{LARGE} {name}"), "instructions": instructions }));
    }
    Ok(cases.into())
}

/// What `valgrind`, or a profiler, runs.
pub fn repeat(case: usize, size: usize, times: usize) -> Result<(), Box<dyn Error>> {
    let (_, work_of_size) = CASES.get(case).ok_or("there is no such case")?;
    let work = work_of_size(size);
    for _ in 0..times {
        work.in_library();
    }
    Ok(())
}

fn of_one_run(case: usize, size: usize) -> Result<u64, Box<dyn Error>> {
    cachegrind::of_one_round(|times| vec!["repeat".to_owned(), case.to_string(), size.to_string(), times.to_string()])
}
