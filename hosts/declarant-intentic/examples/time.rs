//! Prints the median time of both scans of a file, in milliseconds, as JSON.
//!
//! `cargo run --release -p declarant-intentic --example time -- FILE`

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;
use std::{env, fs};

use declarant_intentic::bundle::{Imports, scan, scan_leading};
use serde_json::json;

const SAMPLES: usize = 51;

fn main() -> Result<(), Box<dyn Error>> {
    let source = fs::read_to_string(env::args_os().nth(1).ok_or("usage: time FILE")?)?;
    // A leading scan is too short to time alone.
    let (whole, leading) = (median(scan, &source, 1), median(scan_leading, &source, 100));
    println!("{}", json!({ "whole": whole, "leading": leading }));
    Ok(())
}

fn median(scanner: fn(&str) -> Imports<'_>, source: &str, scans_per_sample: u32) -> f64 {
    let mut samples: [_; SAMPLES] = std::array::from_fn(|_| {
        let start = Instant::now();
        for _ in 0..scans_per_sample {
            black_box(scanner(black_box(source)));
        }
        start.elapsed()
    });
    samples.sort_unstable();
    samples[SAMPLES / 2].as_secs_f64() * 1000.0 / f64::from(scans_per_sample)
}
