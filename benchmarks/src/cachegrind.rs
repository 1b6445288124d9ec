//! Counting the instructions of this program. Unlike its time, they do not depend on whether the input fits the
//! processor's cache, or on what else the machine is doing.

use std::error::Error;
use std::ffi::OsString;
use std::process::Command;
use std::{env, fs};

/// The instructions of one round of some work, given the arguments for a number of rounds. The difference of two runs
/// leaves out starting the program, making the input and whatever is done only once.
pub fn of_one_round(arguments_for: impl Fn(usize) -> Vec<String>) -> Result<u64, Box<dyn Error>> {
    Ok(of_process(&arguments_for(2))? - of_process(&arguments_for(1))?)
}

fn of_process(arguments: &[String]) -> Result<u64, Box<dyn Error>> {
    let counts = tempfile::NamedTempFile::new()?;
    let mut counts_flag = OsString::from("--cachegrind-out-file=");
    counts_flag.push(counts.path());
    let output = Command::new("valgrind")
        .args(["--tool=cachegrind", "--cache-sim=no"])
        .arg(counts_flag)
        .arg(env::current_exe()?)
        .args(arguments)
        .output()
        .map_err(|error| format!("valgrind did not start: {error}"))?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    let counts = fs::read_to_string(counts.path())?;
    let total = counts.lines().find_map(|line| line.strip_prefix("summary:")).ok_or("valgrind gave no total")?;
    Ok(total.trim().parse()?)
}
