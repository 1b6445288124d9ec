//! How the library's work grows, in instructions. Unlike its time, they do not depend on whether
//! the input fits the processor's cache, or on what else the machine is doing.

use std::error::Error;
use std::ffi::OsString;
use std::process::Command;
use std::{env, fs};

use serde_json::{Value, json};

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

/// The difference leaves out starting the program, making the input and reading the Shape.
fn of_one_run(case: usize, size: usize) -> Result<u64, Box<dyn Error>> {
    Ok(of_process(case, size, 2)? - of_process(case, size, 1)?)
}

fn of_process(case: usize, size: usize, times: usize) -> Result<u64, Box<dyn Error>> {
    let counts = tempfile::NamedTempFile::new()?;
    let mut counts_flag = OsString::from("--cachegrind-out-file=");
    counts_flag.push(counts.path());
    let output = Command::new("valgrind")
        .args(["--tool=cachegrind", "--cache-sim=no"])
        .arg(counts_flag)
        .arg(env::current_exe()?)
        .arg("repeat")
        .args([case, size, times].map(|number| number.to_string()))
        .output()
        .map_err(|error| format!("valgrind did not start: {error}"))?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    let counts = fs::read_to_string(counts.path())?;
    let total = counts.lines().find_map(|line| line.strip_prefix("summary:")).ok_or("valgrind gave no total")?;
    Ok(total.trim().parse()?)
}
