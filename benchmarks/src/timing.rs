//! Timing several jobs against each other.

use std::time::{Duration, Instant};

/// Short jobs are repeated for this long, so that reading the clock costs nothing.
const SAMPLE: Duration = Duration::from_millis(10);

/// The median seconds of each job. They take turns, so that a busy moment falls on all alike.
pub fn medians<const N: usize>(rounds: usize, jobs: [&dyn Fn(); N]) -> [f64; N] {
    let samples: Vec<[f64; N]> = (0..rounds).map(|_| jobs.map(sample)).collect();
    std::array::from_fn(|job| {
        let mut times: Vec<f64> = samples.iter().map(|round| round[job]).collect();
        times.sort_by(f64::total_cmp);
        times[rounds / 2]
    })
}

fn sample(job: &dyn Fn()) -> f64 {
    let (start, mut runs) = (Instant::now(), 0);
    while start.elapsed() < SAMPLE {
        job();
        runs += 1;
    }
    start.elapsed().as_secs_f64() / f64::from(runs)
}
