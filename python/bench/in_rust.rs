//! The work that `run.py` times, without Python. It prints the microseconds of one call.

use std::hint::black_box;
use std::time::Instant;

use declarant::approvals::{OperatorPolicy, Update};
use declarant::{Format, Mode, Shape};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [job, calls, schema, old, new] = &arguments[..] else {
        return Err("usage: in-rust check|parse|diff CALLS SCHEMA OLD NEW".into());
    };
    let format: Format = Format::new(Shape::from_schema(schema)?);
    let (before, after) = (format.parse(old)?.powers(), format.parse(new)?.powers());
    let (calls, policy): (u32, _) = (calls.parse()?, OperatorPolicy::default());
    let start = Instant::now();
    for _ in 0..calls {
        match job.as_str() {
            "check" => drop(black_box(format.check(new, Mode::Strict))),
            "parse" => drop(black_box(format.parse(new)?.powers())),
            _ => drop(black_box(Update::between(Some(&before), &after, &policy))),
        }
    }
    println!("{}", start.elapsed().as_secs_f64() * 1e6 / f64::from(calls));
    Ok(())
}
